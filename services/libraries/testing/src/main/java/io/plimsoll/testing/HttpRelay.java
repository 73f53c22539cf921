package io.plimsoll.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * Passes requests without a body on to a server byte for byte, so that their signatures hold, and
 * counts what comes back.
 */
public final class HttpRelay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final AtomicLong bytes = new AtomicLong();
  private final URI server;
  private volatile Function<String, Optional<String>> interceptor = line -> Optional.empty();

  public HttpRelay(URI server) throws IOException {
    this.server = server;
    run(
        () -> {
          while (true) {
            Socket client = listener.accept();
            run(() -> relay(client));
          }
        });
  }

  public String url() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  /** It is given each request's first line, and may give a whole answer in the server's place. */
  public void intercept(Function<String, Optional<String>> answers) {
    interceptor = answers;
  }

  /** The first lines of the requests since the last call. */
  public List<String> takeRequests() {
    List<String> taken = List.copyOf(requests);
    requests.clear();
    return taken;
  }

  /** The bytes of the answers since the last call, with their headers. */
  public long takeBytes() {
    return bytes.getAndSet(0);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }

  private void relay(Socket client) throws IOException {
    try (client;
        Socket upstream = new Socket(server.getHost(), server.getPort())) {
      client.setTcpNoDelay(true);
      run(() -> passBack(upstream.getInputStream(), client.getOutputStream()));
      BufferedReader lines =
          new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1));
      for (String first = lines.readLine(); first != null; first = lines.readLine()) {
        StringBuilder request = new StringBuilder(first).append("\r\n");
        for (String line = lines.readLine();
            line != null && !line.isEmpty();
            line = lines.readLine()) {
          request.append(line).append("\r\n");
        }
        requests.add(first);
        Optional<String> answer = interceptor.apply(first);
        if (answer.isPresent()) {
          client.getOutputStream().write(answer.get().getBytes(ISO_8859_1));
          return;
        }
        upstream.getOutputStream().write((request + "\r\n").getBytes(ISO_8859_1));
      }
    }
  }

  private void passBack(InputStream from, OutputStream to) throws IOException {
    byte[] buffer = new byte[64 * 1024];
    for (int read = from.read(buffer); read >= 0; read = from.read(buffer)) {
      bytes.addAndGet(read);
      to.write(buffer, 0, read);
    }
    to.close();
  }

  private interface Work {
    void run() throws IOException;
  }

  private void run(Work work) {
    threads.execute(
        () -> {
          try {
            work.run();
          } catch (IOException closed) {
            // One end has gone, and so the work is over.
          }
        });
  }
}
