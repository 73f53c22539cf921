package io.plimsoll.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.schemas.registry.Compatibility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ShippedSchemasTest {
  @ParameterizedTest
  @EnumSource(PublicTopic.class)
  void theSchemaThatIsWrittenIsTheNewestShipped(PublicTopic topic) throws IOException {
    String current = withoutJavaHints(topic.schema());
    Path fresh = Path.of("target", topic.topicName("") + ".avsc");
    Files.writeString(fresh, current + "\n");

    assertThat(ShippedSchemas.INSTANCE.versionsOf(topic))
        .as("copy %s into src/main/resources/avro as the next version", fresh)
        .map(schema -> schema.toString(true))
        .endsWith(current);
  }

  @ParameterizedTest
  @EnumSource(PublicTopic.class)
  void everyShippedVersionAndThisOneReadEachOther(PublicTopic topic) {
    assertThat(ShippedSchemas.INSTANCE.versionsOf(topic))
        .isNotEmpty()
        .allSatisfy(shipped -> assertThat(Compatibility.breaks(shipped, topic.schema())).isEmpty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          string id; timestamp_ms? at = null; long rows = 0; | false
          string id;                                         | false
          string id; timestamp_ms? at = null; long rows;     | true
          timestamp_ms? at = null;                           | true
          string key; timestamp_ms? at = null;               | true
          string? id; timestamp_ms? at = null;               | true
          long id; timestamp_ms? at = null;                  | true
          string id; long? at = null;                        | true
          """)
  void aChangeBreaksIfOldOrNewReadersWouldFailOrMisread(String fields, boolean breaks) {
    assertThat(
            Compatibility.breaks(record("string id; timestamp_ms? at = null;"), record(fields))
                .isEmpty())
        .isEqualTo(!breaks);
  }

  @ParameterizedTest
  @EnumSource(PublicTopic.class)
  void everyTypeAndFieldIsDocumentedAndEveryEnumHasADefault(PublicTopic topic) {
    assertDocumented(topic.schema());
  }

  /** Rewriting a version in place would get a change past the other tests. Its docs may change. */
  @Test
  void aShippedVersionIsNeverChangedOrRemoved() throws IOException {
    List<String> sums = new ArrayList<>();
    for (PublicTopic topic : PublicTopic.values()) {
      int version = 0;
      for (Schema schema : ShippedSchemas.INSTANCE.versionsOf(topic)) {
        JsonNode undocumented = new ObjectMapper().readTree(schema.toString());
        dropDocs(undocumented);
        sums.add(
            "%s.v%d %016x"
                .formatted(
                    topic.topicName(""),
                    ++version,
                    SchemaNormalization.fingerprint64(undocumented.toString().getBytes(UTF_8))));
      }
    }

    assertThat(sums)
        .as("add a line for each new version")
        .containsExactlyInAnyOrder(
            "loads.v1 b7074b6f8c9faca7",
            "measurements.v1 ce02eceaa6175fe7",
            "daily-summaries.v1 a6f6a3692952202c",
            "results.v1 8a5c4b1a513c69a0",
            "results.v2 f2d52403fd6a4834",
            "anomalies.v1 3329afccb83e16b7",
            "anomalies.v2 9a54c0179a592932",
            "dead-letters.v1 88760d5e0c358aa7");
  }

  @Test
  void noTwoSchemasShareAnId() {
    assertThat(
            Stream.of(PublicTopic.values())
                .flatMap(it -> ShippedSchemas.INSTANCE.versionsOf(it).stream()))
        .map(ShippedSchemas::fingerprintId)
        .doesNotHaveDuplicates()
        .allMatch(id -> id > 0);
  }

  private static void assertDocumented(Schema schema) {
    switch (schema.getType()) {
      case RECORD -> {
        assertThat(schema.getDoc()).as(schema.getName()).isNotBlank();
        for (Schema.Field field : schema.getFields()) {
          assertThat(field.doc()).as(schema.getName() + "." + field.name()).isNotBlank();
          assertDocumented(field.schema());
        }
      }
      case ENUM -> assertThat(schema.getEnumDefault()).as(schema.getName()).isEqualTo("UNKNOWN");
      case ARRAY -> assertDocumented(schema.getElementType());
      case UNION -> schema.getTypes().forEach(ShippedSchemasTest::assertDocumented);
      default -> {}
    }
  }

  private static String withoutJavaHints(Schema schema) {
    String plain =
        schema
            .toString()
            .replace("{\"type\":\"string\",\"avro.java.string\":\"String\"}", "\"string\"");
    return new Schema.Parser().parse(plain).toString(true);
  }

  /** Reads fields as the IDL writes them. */
  private static Schema record(String fields) {
    List<Schema.Field> parsed = new ArrayList<>();
    for (String field : fields.replaceFirst(";$", "").split("; ", -1)) {
      String[] words = field.split(" ", -1);
      Schema type =
          words[0].startsWith("timestamp_ms")
              ? LogicalTypes.timestampMillis().addToSchema(Schema.create(Schema.Type.LONG))
              : Schema.create(words[0].startsWith("long") ? Schema.Type.LONG : Schema.Type.STRING);
      if (words[0].endsWith("?")) {
        type = Schema.createUnion(Schema.create(Schema.Type.NULL), type);
      }
      Object fallback =
          words.length < 4
              ? null
              : words[3].equals("null") ? Schema.Field.NULL_DEFAULT_VALUE : Long.valueOf(words[3]);
      parsed.add(new Schema.Field(words[1], type, null, fallback));
    }
    return Schema.createRecord("Load", null, null, false, parsed);
  }

  private static void dropDocs(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.remove("doc");
    }
    node.forEach(ShippedSchemasTest::dropDocs);
  }
}
