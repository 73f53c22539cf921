package io.plimsoll.wire.codecs;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.Test;

class InternalSchemasTest {
  /** Of topics and stores that nothing reads any more. What they held is worked out again. */
  private static final Set<String> RETIRED =
      Set.of("ObservationMessage", "StudyMessage", "OutlookMessage");

  @Test
  void everyInternalSchemaIsShippedSoThatLaterReleasesCanReadWhatItWrote() throws Exception {
    List<String> current = new ArrayList<>();
    for (Schema schema : generatedRecords()) {
      current.add(SchemaNormalization.toParsingForm(schema));
    }
    Path fresh = Files.write(Path.of("target", "internal-schemas.jsonl"), current);

    assertThat(generatedRecords())
        .filteredOn(
            schema -> AvroCodecs.shipped(SchemaNormalization.parsingFingerprint64(schema)) == null)
        .map(Schema::getName)
        .as("append their lines of %s to %s", fresh, AvroCodecs.SHIPPED_SCHEMAS)
        .isEmpty();
  }

  @Test
  void everyShippedSchemaCanStillBeRead() throws Exception {
    Map<String, Schema> readers =
        generatedRecords().stream().collect(toMap(Schema::getFullName, it -> it));
    List<String> shipped =
        Files.readAllLines(Path.of("src/main/resources" + AvroCodecs.SHIPPED_SCHEMAS));

    assertThat(shipped)
        .isNotEmpty()
        .map(line -> new Schema.Parser().parse(line))
        .filteredOn(written -> !RETIRED.contains(written.getName()))
        .allSatisfy(
            written ->
                assertThat(
                        SchemaCompatibility.checkReaderWriterCompatibility(
                                readers.get(written.getFullName()), written)
                            .getResult()
                            .getIncompatibilities())
                    .isEmpty());
  }

  private static List<Schema> generatedRecords() throws Exception {
    List<Schema> records = new ArrayList<>();
    try (Stream<Path> files =
        Files.list(Path.of("target/generated-sources/avro/io/plimsoll/wire/avro"))) {
      for (Path file : files.sorted().toList()) {
        Class<?> type =
            Class.forName(
                "io.plimsoll.wire.avro." + file.getFileName().toString().replace(".java", ""));
        if (SpecificRecord.class.isAssignableFrom(type)) {
          records.add(SpecificData.getForClass(type).getSchema(type));
        }
      }
    }
    return records;
  }
}
