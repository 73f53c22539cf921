package io.plimsoll.catalog.deadletters;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Needs;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.http.Parameters;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Value;
import io.plimsoll.runtime.roles.Platform;
import io.plimsoll.wire.codecs.Json;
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

  private final CatalogRole role;
  private final Platform platform;

  DeadLettersResource(CatalogRole role, Platform platform) {
    this.role = role;
    this.platform = platform;
  }

  @GET
  @Needs(Permission.ADMINISTER)
  public Page<DeadLetterView> list(
      @RestQuery @Nullable String topic,
      @RestQuery @Nullable String status,
      @BeanParam Parameters.Paging paging) {
    return letters()
        .list(
            Parameters.name("topic", topic),
            Parameters.optional("status", status)
                .map(it -> it.choice(DeadLetters.Status.class))
                .orElse(null),
            paging.request());
  }

  @POST
  @Needs(Permission.ADMINISTER)
  @Path("resend")
  @RequestBody(ref = "DeadLetterIds")
  public Resendings resend(byte[] body) {
    Fields fields = Json.fields(body);
    fields.only("ids");
    List<Long> ids = fields.required("ids").list().stream().map(Value::whole).distinct().toList();
    if (ids.size() > MAX_IDS) {
      throw new InvalidInputException("ids", "must be at most 1,000");
    }
    DeadLetters letters = letters();
    try (Producer<byte[], byte[]> producer =
        new KafkaProducer<>(
            platform.kafka().producer(), new ByteArraySerializer(), new ByteArraySerializer())) {
      return new Resendings(ids.stream().map(id -> letters.resend(id, producer)).toList());
    }
  }

  private DeadLetters letters() {
    return new DeadLetters(role.catalog().database(), platform.topics(), platform.clock());
  }
}
