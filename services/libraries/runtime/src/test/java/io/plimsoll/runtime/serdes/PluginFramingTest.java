package io.plimsoll.runtime.serdes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.runtime.settings.RegistrySettings;
import io.plimsoll.schemas.PlimsollSerializer;
import io.plimsoll.schemas.ShippedSchemas;
import io.plimsoll.schemas.events.LoadCompleted;
import io.plimsoll.schemas.registry.RegistryUnavailableException;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.codecs.Framing;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PluginFramingTest {
  private static final int SMALLER_ID = 7;
  private static final Schema SMALLER =
      SchemaBuilder.record("MyLoad")
          .fields()
          .requiredString("container")
          .requiredString("datastore")
          .endRecord();

  /** Gives generic records in their writer's schema, as Confluent's does by default. */
  public static final class GenericDeserializer implements Deserializer<Object> {
    @Override
    public Object deserialize(String topic, byte[] bytes) {
      int id = ByteBuffer.wrap(bytes).getInt(1);
      Schema written = id == SMALLER_ID ? SMALLER : ShippedSchemas.INSTANCE.schemaOf(id);
      try {
        return new GenericDatumReader<>(written)
            .read(null, DecoderFactory.get().binaryDecoder(bytes, 5, bytes.length - 5, null));
      } catch (IOException e) {
        throw new SerializationException("Unreadable", e);
      }
    }
  }

  /** Remembers the ids that it has read, and gets 403 for any that its registry does not serve. */
  public static final class ForbiddenDeserializer implements Deserializer<Object> {
    static volatile boolean hasRights = true;
    private final Set<Integer> cached = new HashSet<>();

    @Override
    public Object deserialize(String topic, byte[] bytes) {
      int id = ByteBuffer.wrap(bytes).getInt(1);
      if (!cached.contains(id) && (!hasRights || id == SMALLER_ID)) {
        throw new AuthorizationException("No schema", new Exception("Forbidden; error code: 403"));
      }
      cached.add(id);
      return new GenericDeserializer().deserialize(topic, bytes);
    }
  }

  /** Writes no header. */
  public static final class TextSerializer implements Serializer<Object> {
    @Override
    public byte[] serialize(String topic, Object value) {
      return value.toString().getBytes(UTF_8);
    }
  }

  @Test
  void aGenericRecordBecomesPlimsollsOwnWhateverSchemaWroteIt() {
    Codec<SpecificRecord> loads =
        open(PlimsollSerializer.class.getName(), GenericDeserializer.class.getName())
            .of("plimsoll.loads");
    LoadCompleted plain = LoadCompleted.newBuilder().setDatastore("a").setContainer("b").build();
    LoadCompleted dated =
        LoadCompleted.newBuilder(plain)
            .setOccurredAt(Instant.parse("2026-03-04T06:00:00Z"))
            .setBusinessDate(LocalDate.parse("2026-03-03"))
            .build();

    assertThat(loads.decode(loads.encode(dated))).isEqualTo(dated);
    assertThat(loads.decode(new byte[] {0, 0, 0, 0, SMALLER_ID, 2, 'b', 2, 'a'})).isEqualTo(plain);
    assertThatThrownBy(() -> loads.decode(new byte[] {0, 1}))
        .isInstanceOf(SerializationException.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      io.example.Absent                                             | io.example.Absent, which no jar in plugins holds
      java.lang.String                                              | which is no org.apache.kafka.common.serialization.Serializer
      org.apache.kafka.common.serialization.Serializer              | fails to load
      org.apache.kafka.common.serialization.StringSerializer        | ClassCastException
      io.plimsoll.runtime.serdes.PluginFramingTest$TextSerializer   | must start with a zero byte
      """)
  void aSerdeThatCannotWorkIsRefusedAtTheStart(String serializer, String reason) {
    assertThatThrownBy(() -> open(serializer, GenericDeserializer.class.getName()))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("plimsoll.registry.serializer")
        .hasMessageContaining(reason);
  }

  @Test
  void a403ForOneIdMakesItsRecordBadAndForEveryIdIsAnOutage() {
    Codec<SpecificRecord> loads =
        open(PlimsollSerializer.class.getName(), ForbiddenDeserializer.class.getName())
            .of("plimsoll.loads");
    byte[] unknown = {0, 0, 0, 0, SMALLER_ID, 2, 'b', 2, 'a'};

    assertThatThrownBy(() -> loads.decode(unknown))
        .isExactlyInstanceOf(SerializationException.class)
        .hasMessageContaining("HTTP 403");

    ForbiddenDeserializer.hasRights = false;
    assertThatThrownBy(() -> loads.decode(unknown))
        .isInstanceOf(RegistryUnavailableException.class);
  }

  static Stream<Arguments> failures() {
    return Stream.of(
        Arguments.of(new ConnectException("Connection refused"), true),
        Arguments.of(new AuthenticationException("Unauthorized"), true),
        Arguments.of(new Exception("Backend error; error code: 50001"), true),
        Arguments.of(new Exception("Forbidden; error code: 40301"), true),
        Arguments.of(new Exception("Schema 9 not found; error code: 40403"), false),
        Arguments.of(new EOFException(), false));
  }

  @ParameterizedTest
  @MethodSource("failures")
  void theCauseTellsAnOutageFromABadRecord(Exception cause, boolean outage) {
    assertThat(PluginFailures.classify(new SerializationException("No schema", cause)))
        .isInstanceOf(outage ? RegistryUnavailableException.class : SerializationException.class);
  }

  private static Framing open(String serializer, String deserializer) {
    return FramingFactory.open(
        new RegistrySettings(Map.of(), serializer, deserializer), "plimsoll.", Path.of("plugins"));
  }
}
