package io.plimsoll.client.command;

import io.plimsoll.client.http.Api;
import io.plimsoll.client.http.Server;
import io.plimsoll.client.output.Terminal;
import java.time.Clock;
import java.util.function.Supplier;

/** What a command runs with. The server is looked for only when a command needs it. */
public record Context(Terminal terminal, Clock clock, Supplier<Server> server) {
  public Api api() {
    return new Api(server.get(), terminal::note);
  }
}
