package io.plimsoll.catalog.api;

import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.deadletters.DeadLetterView;
import io.plimsoll.catalog.deadletters.DeadLetters;
import io.plimsoll.catalog.http.QueryParameters;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.json.JsonReader;
import io.plimsoll.runtime.roles.ServiceContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Dead letters. Their bytes can come from any datastore's pipeline, so they are an admin's. */
@Path("/api/dead-letters")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Recovery")
public final class DeadLettersResource {
  private static final int MAX_IDS = 1_000;

  /** One for each id, in their order. */
  public record Resendings(List<DeadLetters.Resending> items) {}

  private final DeadLetters deadLetters;
  private final ServiceContext context;

  DeadLettersResource(DeadLetters deadLetters, ServiceContext context) {
    this.deadLetters = deadLetters;
    this.context = context;
  }

  @GET
  @RequiresPermission(Permission.ADMINISTER)
  public Page<DeadLetterView> list(
      @RestQuery @Nullable String topic,
      @RestQuery @Nullable String status,
      @BeanParam QueryParameters.Paging paging) {
    return deadLetters.list(
        QueryParameters.name("topic", topic),
        QueryParameters.choice("status", status, DeadLetters.Status.class),
        paging.request());
  }

  @POST
  @RequiresPermission(Permission.ADMINISTER)
  @Path("resend")
  @RequestBody(ref = "DeadLetterIds")
  public Resendings resend(byte[] body) {
    Fields fields = JsonReader.fields(body);
    fields.only("ids");
    List<Long> ids =
        fields.required("ids").list().stream().map(DocumentValue::whole).distinct().toList();
    if (ids.size() > MAX_IDS) {
      throw new InvalidInputException("ids", "must be at most 1,000");
    }
    try (Producer<byte[], byte[]> producer =
        new KafkaProducer<>(
            context.kafka().producer(), new ByteArraySerializer(), new ByteArraySerializer())) {
      return new Resendings(ids.stream().map(id -> deadLetters.resend(id, producer)).toList());
    }
  }
}
