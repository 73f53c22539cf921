package io.plimsoll.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.client.http.ServerAddress;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Chooses among servers without connecting to any. */
class ServerDiscoveryTest {
  private final Map<String, String> variables = new HashMap<>();
  @TempDir Path home;

  private Closeable announce(int port, String token) {
    return new LocalServers(home).announce(URI.create("http://127.0.0.1:" + port), token);
  }

  private ServerAddress discover() {
    variables.put("PLIMSOLL_HOME", home.toString());
    return new ServerDiscovery(variables).get();
  }

  @Test
  void theHomeIsTheSettingOrBelowTheUsersHome() {
    assertThat(LocalServers.home(Map.of("PLIMSOLL_HOME", "a", "HOME", "b")))
        .isEqualTo(Path.of("a"));
    assertThat(LocalServers.home(Map.of("HOME", "b"))).isEqualTo(Path.of("b", ".plimsoll"));
    assertThat(LocalServers.home(Map.of()))
        .isEqualTo(Path.of(System.getProperty("user.home"), ".plimsoll"));
  }

  @Test
  void anEntryIsPrivateAndLastsUntilClosed() throws IOException {
    Closeable entry = announce(9001, "token");
    Path file = home.resolve("servers/9001");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");

    entry.close();

    assertThat(home.resolve("servers")).isEmptyDirectory();
  }

  @Test
  void closingLeavesASuccessorsEntry() throws IOException {
    Closeable first = announce(9001, "old");
    announce(9001, "new");

    first.close();

    assertThat(discover().token().get()).contains("new");
  }

  @Test
  void theOnlyLiveServerIsChosenWhateverElseLiesThere() throws IOException {
    announce(9001, "token");
    Files.writeString(
        home.resolve("servers/8080"), "url=http://127.0.0.1:8080\npid=" + Integer.MAX_VALUE);
    Files.write(home.resolve("servers/9002"), new byte[] {-1, 0});

    assertThat(discover().url()).hasPort(9001);
  }

  @Test
  void withNoServerItIsTheDefaultPort() {
    assertThat(discover().url()).hasToString("http://127.0.0.1:8080");
  }

  @Test
  void amongSeveralOnlyTheDefaultPortIsChosenUnasked() {
    announce(9001, "a");
    announce(9002, "b");
    assertThatThrownBy(this::discover).hasMessageContainingAll(":9001", ":9002", "PLIMSOLL_URL");

    announce(8080, "c");
    assertThat(discover().token().get()).contains("c");
  }

  @ParameterizedTest
  @CsvSource({
    "http://127.0.0.1:9001/,          local",
    "http://localhost:9001,           local",
    "http://127.0.0.1:9002,           ''",
    "http://127.0.0.2:9001,           ''",
    "http://example.invalid:9001,     ''",
    "http://localhost.invalid:9001,   ''",
  })
  void aLocalTokenGoesOnlyToItsServer(String url, String token) {
    announce(9001, "local");
    variables.put("PLIMSOLL_URL", url);

    assertThat(discover().token().get()).contains(token);
  }

  @Test
  void aLocalTokenIsWithheldWhileItsServerIsDownAndRenewedAfterwards() throws IOException {
    Closeable entry = announce(9001, "old");
    ServerAddress server = discover();

    entry.close();
    assertThat(server.token().get()).isEmpty();

    announce(9001, "new");
    assertThat(server.token().get()).contains("new");
  }

  @Test
  void aGivenTokenWinsOverTheLocalOne() {
    announce(9001, "local");
    variables.put("PLIMSOLL_TOKEN", "given\n");

    assertThat(discover().token().get()).contains("given");
  }

  @ParameterizedTest
  @CsvSource({
    "PLIMSOLL_URL, hunter2:9001",
    "PLIMSOLL_URL, ftp://hunter2.invalid",
    "PLIMSOLL_URL, http://me:hunter2@example.invalid",
    "PLIMSOLL_TOKEN, hunter2é",
  })
  void aBadSettingIsNamedButNotShown(String name, String value) {
    variables.put(name, value);

    assertThatThrownBy(this::discover)
        .hasMessageStartingWith(name)
        .hasMessageNotContaining("hunter2");
  }
}
