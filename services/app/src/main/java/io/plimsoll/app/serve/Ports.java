package io.plimsoll.app.serve;

import io.plimsoll.core.input.InvalidInputException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Finds out whether a port can be had before anything slow has started. */
final class Ports {
  private Ports() {}

  /** The port itself if it is free, or any free one for 0. */
  static int claim(String host, int port, String flag) {
    try (ServerSocket probe = new ServerSocket()) {
      probe.setReuseAddress(true);
      probe.bind(new InetSocketAddress(host, port));
      if (port == 0) {
        reserve(probe);
      }
      return probe.getLocalPort();
    } catch (IOException e) {
      throw new InvalidInputException(
          "",
          String.valueOf(e.getMessage()).contains("in use")
              ? "Port %d is already in use: stop what is using it, or choose another with %s."
                  .formatted(port, flag)
              : "Cannot listen on %s:%d (%s): check --host and %s."
                  .formatted(host, port, e.getMessage(), flag));
    }
  }

  /**
   * Leaves a closed connection on the port. For a minute the system then gives the port to no other
   * process that asks for any, while a server that names it can still bind it.
   */
  private static void reserve(ServerSocket probe) throws IOException {
    try (Socket caller = new Socket()) {
      caller.connect(probe.getLocalSocketAddress());
      probe.accept().close();
    }
  }
}
