package io.plimsoll.schemas.registry;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.schemas.PublicTopic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaValidationException;
import org.apache.avro.SchemaValidatorBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
  void everyShippedVersionReadsEveryOther(PublicTopic topic) throws SchemaValidationException {
    List<Schema> versions = ShippedSchemas.INSTANCE.versionsOf(topic);
    assertThat(versions).isNotEmpty();
    new SchemaValidatorBuilder()
        .mutualReadStrategy()
        .validateAll()
        .validate(topic.schema(), versions);
  }

  @ParameterizedTest
  @EnumSource(PublicTopic.class)
  void everyTypeAndFieldIsDocumentedAndEveryEnumHasADefault(PublicTopic topic) {
    assertDocumented(topic.schema());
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
}
