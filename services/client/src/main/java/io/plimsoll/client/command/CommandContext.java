package io.plimsoll.client.command;

import io.plimsoll.client.http.ApiClient;
import io.plimsoll.client.http.ServerAddress;
import io.plimsoll.client.output.Terminal;
import java.time.Clock;
import java.util.function.Supplier;

/** What a command runs with. The server is looked for only when a command needs it. */
public record CommandContext(Terminal terminal, Clock clock, Supplier<ServerAddress> server) {
  public ApiClient api() {
    return new ApiClient(server.get(), terminal::note);
  }
}
