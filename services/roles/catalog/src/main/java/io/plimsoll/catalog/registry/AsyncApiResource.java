package io.plimsoll.catalog.registry;

import io.plimsoll.catalog.access.Needs;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.runtime.roles.Platform;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** The description of this installation's public topics. */
@Path("/api/asyncapi")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Kafka")
public final class AsyncApiResource {
  private final Platform platform;

  AsyncApiResource(Platform platform) {
    this.platform = platform;
  }

  @GET
  @Needs(Permission.SIGN_IN)
  public String describe() {
    return AsyncApi.describe(
            platform.topics(),
            platform.settings().kafka().topicPrefix(),
            platform.kafka().bootstrapServers(),
            ConfigProvider.getConfig().getValue("quarkus.application.version", String.class))
        .toPrettyString();
  }
}
