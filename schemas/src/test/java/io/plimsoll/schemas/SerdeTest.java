package io.plimsoll.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import io.plimsoll.schemas.events.LoadCompleted;
import io.plimsoll.schemas.registry.RegistryUnavailableException;
import io.plimsoll.schemas.registry.SchemaRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SerdeTest {
  private static final String TOPIC = PublicTopic.LOADS.topicName();
  private static final LoadCompleted LOAD =
      LoadCompleted.newBuilder()
          .setDatastore("warehouse")
          .setContainer("größe")
          .setOccurredAt(Instant.parse("2026-03-04T06:00:00Z"))
          .setBusinessDate(LocalDate.parse("2026-03-03"))
          .setTotalRows(Long.MAX_VALUE)
          .build();

  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final List<String> forbidden = new CopyOnWriteArrayList<>();
  private HttpServer registry;
  private volatile int status;
  private volatile String answer;

  @BeforeEach
  void startRegistry() throws IOException {
    registry = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    registry.createContext(
        "/",
        exchange -> {
          requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
          exchange.sendResponseHeaders(
              forbidden.contains(exchange.getRequestURI().getPath()) ? 403 : status, 0);
          exchange.getResponseBody().write(answer.getBytes(UTF_8));
          exchange.close();
        });
    registry.start();
  }

  @AfterEach
  void stopRegistry() {
    registry.stop(0);
  }

  @Test
  void aValueIsAZeroByteAnIdAndPlainAvro() throws IOException {
    byte[] bytes = new PlimsollSerializer<LoadCompleted>().serialize(TOPIC, LOAD);

    assertThat(bytes[0]).isZero();
    Schema schema = ShippedSchemas.INSTANCE.schemaOf(ByteBuffer.wrap(bytes).getInt(1));
    GenericRecord plain =
        new GenericDatumReader<GenericRecord>(schema)
            .read(null, DecoderFactory.get().binaryDecoder(bytes, 5, bytes.length - 5, null));
    assertThat(plain.get("container")).hasToString("größe");
    assertThat(plain.get("occurred_at")).isEqualTo(1772604000000L);
    assertThat(new PlimsollDeserializer<LoadCompleted>().deserialize(TOPIC, bytes)).isEqualTo(LOAD);
  }

  @Test
  void damagedBytesAreRefusedWithTheCause() {
    byte[] bytes = new PlimsollSerializer<LoadCompleted>().serialize(TOPIC, LOAD);
    Map.of(
            "zero byte",
            new byte[] {1, 2, 3, 4, 5},
            "not one that Plimsoll ships",
            new byte[] {0, 0, 0, 0, 9, 0},
            "ends too soon",
            Arrays.copyOf(bytes, 17),
            "left over",
            Arrays.copyOf(bytes, bytes.length + 1))
        .forEach(
            (cause, damaged) ->
                assertThatThrownBy(() -> new PlimsollDeserializer<>().deserialize(TOPIC, damaged))
                    .isInstanceOf(SerializationException.class)
                    .hasMessageContaining(cause));
  }

  @Test
  void aConfiguredRegistryIsAskedForTheIdOnce() {
    respond(200, "{\"id\": 7}");
    var serializer = new PlimsollSerializer<LoadCompleted>();
    serializer.configure(settings(), false);

    assertThat(serializer.serialize(TOPIC, LOAD)).startsWith(0, 0, 0, 0, 7);
    assertThat(serializer.serialize(TOPIC, LOAD)).startsWith(0, 0, 0, 0, 7);
    assertThat(requests).containsExactly("POST /subjects/plimsoll.loads-value/versions");
  }

  @Test
  void aProducersOwnSmallerSchemaIsReadWithTheDefaults() {
    Schema smaller =
        SchemaBuilder.record("MyLoad")
            .fields()
            .requiredString("datastore")
            .requiredString("container")
            .endRecord();
    respond(
        200, new ObjectMapper().createObjectNode().put("schema", smaller.toString()).toString());

    assertThat(remoteDeserializer().deserialize(TOPIC, new byte[] {0, 0, 0, 0, 7, 2, 'a', 2, 'b'}))
        .isEqualTo(LoadCompleted.newBuilder().setDatastore("a").setContainer("b").build());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          404 | {"error_code": 40403, "message": "Schema not found"} | SerializationException
          404 | <html>No such page</html>                            | RegistryUnavailableException
          401 | {"error_code": 401, "message": "Unauthorized"}       | RegistryUnavailableException
          403 | {"error_code": 403, "message": "Forbidden"}          | RegistryUnavailableException
          500 | {"error_code": 50001, "message": "Backend error"}    | RegistryUnavailableException
          """)
  void onlyADefiniteRefusalMakesARecordBad(int code, String body, String exception) {
    respond(code, body);

    assertThatThrownBy(() -> remoteDeserializer().deserialize(TOPIC, new byte[] {0, 0, 0, 0, 7}))
        .extracting(thrown -> thrown.getClass().getSimpleName())
        .isEqualTo(exception);
  }

  @Test
  void a403ForOneIdMakesItsRecordBadAndForEveryIdIsAnOutage() {
    SchemaRegistry remote = SchemaRegistry.configuredIn(settings()).orElseThrow();
    respond(200, "{\"id\": 7}");
    remote.idOf("loads-value", LOAD.getSchema());

    forbidden.add("/schemas/ids/8");
    assertThatThrownBy(() -> remote.schemaOf(8))
        .isExactlyInstanceOf(SerializationException.class)
        .hasMessageContaining("schema id 8 (HTTP 403)");

    forbidden.add("/schemas/ids/7");
    assertThatThrownBy(() -> remote.schemaOf(8)).isInstanceOf(RegistryUnavailableException.class);
  }

  private void respond(int code, String body) {
    status = code;
    answer = body;
  }

  private PlimsollDeserializer<LoadCompleted> remoteDeserializer() {
    var deserializer = new PlimsollDeserializer<LoadCompleted>();
    deserializer.configure(settings(), false);
    return deserializer;
  }

  private Map<String, String> settings() {
    return Map.of(
        "schema.registry.url", "http://127.0.0.1:" + registry.getAddress().getPort() + "/");
  }
}
