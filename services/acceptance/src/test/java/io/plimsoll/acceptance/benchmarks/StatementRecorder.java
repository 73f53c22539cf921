package io.plimsoll.acceptance.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * A relay to a test's PostgreSQL database that notes each statement. The server's own list cuts
 * long statements short, and its log may be out of reach.
 */
final class StatementRecorder implements AutoCloseable {
  private static final int PARSE = 'P';
  private static final int DEFAULT_PORT = 5432;

  private final URI database;
  private final ServerSocket listener;
  private final BlockingQueue<String> statements = new LinkedBlockingQueue<>();

  StatementRecorder(String jdbcUrl) throws IOException {
    database = URI.create(jdbcUrl.substring("jdbc:".length()));
    listener = new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    inBackground(listener, this::accept);
  }

  String url() {
    return "jdbc:postgresql://127.0.0.1:%s%s?sslmode=disable"
        .formatted(listener.getLocalPort(), database.getPath());
  }

  /** The statements since the last call. */
  List<String> take() {
    List<String> taken = new ArrayList<>();
    statements.drainTo(taken);
    return taken;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void accept() throws IOException {
    while (!listener.isClosed()) {
      Socket client = listener.accept();
      Socket server =
          new Socket(
              database.getHost(), database.getPort() < 0 ? DEFAULT_PORT : database.getPort());
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      inBackground(client, () -> server.getInputStream().transferTo(client.getOutputStream()));
      inBackground(server, () -> forward(client, server));
    }
  }

  /** Each message but the first starts with its type. Parse has a name, and then the statement. */
  private void forward(Socket client, Socket server) throws IOException {
    DataInputStream in = new DataInputStream(new BufferedInputStream(client.getInputStream()));
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(server.getOutputStream()));
    for (boolean first = true; !client.isClosed(); first = false) {
      int type = first ? 0 : in.readUnsignedByte();
      int length = in.readInt();
      byte[] body = in.readNBytes(length - Integer.BYTES);
      if (type == PARSE) {
        statements.add(new String(body, UTF_8).split("\0", -1)[1]);
      }
      if (!first) {
        out.writeByte(type);
      }
      out.writeInt(length);
      out.write(body);
      if (in.available() == 0) {
        out.flush();
      }
    }
  }

  private interface Transfer {
    void run() throws IOException;
  }

  private static void inBackground(AutoCloseable destination, Transfer transfer) {
    Thread thread =
        new Thread(
            () -> {
              try (destination) {
                transfer.run();
              } catch (Exception closed) {
                // One end has gone, and closing the other tells it so.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
