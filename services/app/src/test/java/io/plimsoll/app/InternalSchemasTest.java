package io.plimsoll.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.plimsoll.wire.codecs.AvroCodecs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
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

/** Holds the schemas of every service's topics and stores to what earlier releases wrote. */
class InternalSchemasTest {
  /** Of topics and stores that nothing reads any more. What they held is worked out again. */
  private static final Set<String> RETIRED =
      Set.of("ObservationMessage", "StudyMessage", "OutlookMessage", "PaceMessage");

  private static final List<Schema> CURRENT =
      new ClassFileImporter()
              .importPackages(
                  Stream.of("wire", "measurer", "evaluator", "inference", "notifier")
                      .map("io.plimsoll.%s.avro"::formatted)
                      .toList())
              .stream()
              .filter(type -> type.isAssignableTo(SpecificRecord.class))
              .map(type -> SpecificData.get().getSchema(type.reflect()))
              .toList();

  @Test
  void everyInternalSchemaIsShippedSoThatLaterReleasesCanReadWhatItWrote() throws IOException {
    List<String> missing =
        new ArrayList<>(CURRENT.stream().map(SchemaNormalization::toParsingForm).sorted().toList());
    missing.removeAll(shipped());
    Path fresh = Files.write(Path.of("target", "internal-schemas.jsonl"), missing);

    assertThat(missing)
        .map(line -> new Schema.Parser().parse(line).getName())
        .as("append %s to wire's %s", fresh.toAbsolutePath(), AvroCodecs.SHIPPED_SCHEMAS)
        .isEmpty();
  }

  @Test
  void everyShippedSchemaCanStillBeRead() throws IOException {
    Map<String, Schema> readers = new HashMap<>();
    for (Schema schema : CURRENT) {
      readers.put(schema.getFullName(), schema);
      schema.getAliases().forEach(alias -> readers.put(alias, schema));
    }

    assertThat(shipped())
        .isNotEmpty()
        .map(line -> new Schema.Parser().parse(line))
        .filteredOn(written -> !RETIRED.contains(written.getName()))
        .allSatisfy(
            written -> {
              assertThat(readers).containsKey(written.getFullName());
              assertThat(
                      SchemaCompatibility.checkReaderWriterCompatibility(
                              readers.get(written.getFullName()), written)
                          .getResult()
                          .getIncompatibilities())
                  .isEmpty();
            });
  }

  private static List<String> shipped() throws IOException {
    try (InputStream file = AvroCodecs.class.getResourceAsStream(AvroCodecs.SHIPPED_SCHEMAS)) {
      return new String(file.readAllBytes(), UTF_8).lines().toList();
    }
  }
}
