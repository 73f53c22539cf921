package io.plimsoll.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A PostgreSQL primary and its streaming standby, both of a test's own. */
public final class TestStandby implements AutoCloseable {
  /** An account that can read every table, and not the statistics of replication. */
  public static final String READER = "reader";

  public static final String OWNER = "postgres";

  private static final String VARIABLE = "PLIMSOLL_TEST_POSTGRES_BIN";

  private final String bin;
  private final String folder = run("mktemp", "-d", "/tmp/plimsoll-standby.XXXXXX");
  private final List<String> started = new ArrayList<>();
  private int primaryPort;
  private int standbyPort;

  private TestStandby(String bin) {
    this.bin = bin;
  }

  /** Starts the two, or skips the test if PostgreSQL's programs are not at hand. */
  public static TestStandby start() {
    String bin = System.getenv(VARIABLE);
    assumeTrue(
        bin != null,
        "Needs PostgreSQL: set " + VARIABLE + " to the folder of initdb, or run .ci/run");
    TestStandby pair = new TestStandby(requireNonNull(bin));
    try {
      pair.startBoth();
      return pair;
    } catch (RuntimeException e) {
      pair.close();
      throw e;
    }
  }

  public String primaryUrl(String account) {
    return url(primaryPort, account);
  }

  public String standbyUrl(String account) {
    return url(standbyPort, account);
  }

  public void onPrimary(String... statements) {
    TestDatabase.run(primaryUrl(OWNER), statements);
  }

  public void onStandby(String... statements) {
    TestDatabase.run(standbyUrl(OWNER), statements);
  }

  /** Returns once the standby holds all that the primary has committed. */
  public void catchUp() {
    onPrimary(
        """
        DO $$ DECLARE place pg_lsn := pg_current_wal_flush_lsn(); BEGIN
          WHILE NOT EXISTS (SELECT FROM pg_stat_get_wal_senders() WHERE replay_lsn >= place) LOOP
            PERFORM pg_sleep(0.02);
          END LOOP;
        END $$
        """);
  }

  /**
   * Sends the primary's end of the stream a signal. To the standby, STOP is a network gone silent.
   */
  public void signalSender(String signal) {
    String pid =
        run(
            bin + "/psql",
            "-XAt",
            "-h",
            "127.0.0.1",
            "-p",
            "" + primaryPort,
            "-U",
            OWNER,
            "-c",
            "SELECT pid FROM pg_stat_replication");
    run("sh", "-c", "kill -s \"$0\" $1", signal, pid);
  }

  @Override
  public void close() {
    for (String data : started) {
      run(bin + "/pg_ctl", "-D", data, "-m", "immediate", "stop");
    }
    run("rm", "-rf", folder);
  }

  private void startBoth() {
    run(
        bin + "/initdb",
        "-D",
        folder + "/primary",
        "-U",
        OWNER,
        "--auth=trust",
        "--locale=C",
        "--no-sync");
    primaryPort = serve("primary");
    onPrimary(
        "CREATE ROLE " + READER + " LOGIN",
        "ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO " + READER);
    run(
        bin + "/pg_basebackup",
        "-D",
        folder + "/standby",
        "-h",
        "127.0.0.1",
        "-p",
        "" + primaryPort,
        "-U",
        OWNER,
        "--write-recovery-conf",
        "--checkpoint=fast",
        "--no-sync");
    standbyPort = serve("standby");
  }

  private int serve(String name) {
    int port = freePort();
    String data = folder + "/" + name;
    String options =
        "-p %s -k %s -c listen_addresses=127.0.0.1 -c fsync=off -c autovacuum=off -c shared_buffers=8MB"
            + " -c wal_receiver_timeout=2s -c wal_receiver_status_interval=1s"
            + " -c wal_retrieve_retry_interval=100ms";
    run(
        bin + "/pg_ctl",
        "-D",
        data,
        "-l",
        data + ".log",
        "-w",
        "-o",
        options.formatted(port, folder),
        "start");
    started.add(0, data);
    return port;
  }

  private static String url(int port, String account) {
    return "jdbc:postgresql://127.0.0.1:%s/postgres?user=%s".formatted(port, account);
  }

  private static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** PostgreSQL refuses to run as root. */
  private static String run(String... arguments) {
    List<String> command = new ArrayList<>(List.of(arguments));
    if ("root".equals(System.getProperty("user.name"))) {
      command.addAll(0, List.of("/usr/sbin/runuser", "-u", "postgres", "--"));
    }
    try {
      Process process =
          new ProcessBuilder(command)
              .directory(Path.of("/").toFile())
              .redirectErrorStream(true)
              .start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(command + " failed: " + output);
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
