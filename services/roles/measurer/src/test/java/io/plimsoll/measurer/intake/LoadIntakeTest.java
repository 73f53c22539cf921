package io.plimsoll.measurer.intake;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.commands.Load;
import io.plimsoll.schemas.PlimsollSerializer;
import io.plimsoll.schemas.events.LoadCompleted;
import io.plimsoll.testing.TestClock;
import io.plimsoll.testing.TopologyDriver;
import io.plimsoll.wire.messages.DeadLetterRecord;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.streams.KeyValue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadIntakeTest {
  private static final String LOADS = TOPICS.loads().name();

  private final TestClock clock = new TestClock("2026-03-04T06:00:00Z");
  private TopologyDriver driver;

  @BeforeEach
  void start(@TempDir Path state) {
    driver =
        new TopologyDriver(
            "intake",
            LoadIntake.serviceTopology(
                TOPICS,
                DatasetMapTest.SETTINGS.known(),
                new DatasetMap(DatasetMapTest.SETTINGS),
                clock),
            clock,
            state);
  }

  @AfterEach
  void stop() {
    driver.close();
  }

  @Test
  void avroAndJsonUnderAnyKeyGiveTheSameCommandKeyedByContainer() {
    LoadCompleted event =
        LoadCompleted.newBuilder()
            .setDatastore("partner")
            .setContainer("orders")
            .setLoadId("run-81")
            .setTotalRows(300L)
            .setOccurredAt(Instant.parse("2026-03-04T05:00:00Z"))
            .setBusinessDate(LocalDate.parse("2026-03-03"))
            .build();
    driver.send(LOADS, "job-7", new PlimsollSerializer<LoadCompleted>().serialize(LOADS, event));
    json(
        "'load_id': 'run-81', 'total_rows': 300, 'occurred_at': '2026-03-04T14:00:00+09:00', 'business_date': '2026-03-03'");

    List<KeyValue<String, byte[]>> commands = driver.readRaw(TOPICS.commands().name());

    assertThat(commands)
        .map(record -> record.key)
        .containsExactly("partner/orders", "partner/orders");
    assertThat(commands.get(0).value).isEqualTo(commands.get(1).value);
  }

  @Test
  void eventsWithoutAnIdAreDifferentLoadsAsOfTheirSending() {
    json("'total_rows': 1");
    json("'total_rows': 1");

    List<Load> loads =
        driver.read(TOPICS.commands()).stream().map(it -> (Load) it.command()).toList();

    assertThat(loads).map(load -> load.scan().id()).hasSize(2).doesNotHaveDuplicates();
    assertThat(loads).map(Load::occurredAt).containsOnly(clock.instant());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'total_rows': -1                         | total_rows
          'total_rows': 1.5                        | total_rows
          'total_rows': 1e100000000                | total_rows
          'total_rows': 'many'                     | total_rows
          'attempt': 0                             | attempt
          'occurred_at': '2026-03-04T06:05:01Z'    | occurred_at
          'occurred_at': '2026-03-04T06:00:00'     | occurred_at
          'business_date': '2036-03-05'            | business_date
          'business_date': '2026-02-30'            | business_date
          'load_id': 'a\\u0000b'                   | load_id
          'load_id': '\\ud800'                     | load_id
          'backfill': 'no'                         | backfill
          'totalRows': 1                           | totalRows
          'container': 'again'                     |
          'total_rows': 1e99999999999              |
          'total_rows':                            |
          """)
  void aBadEventIsADeadLetterThatNamesItsField(String more, String field) {
    json(more);
    json("'total_rows': 1");

    assertThat(driver.read(TOPICS.deadLetters()))
        .singleElement()
        .extracting(DeadLetterRecord::field)
        .isEqualTo(field);
    assertThat(driver.read(TOPICS.commands())).hasSize(1);
  }

  @Test
  void bytesThatAreNoEventAreKeptWithTheirReason() {
    byte[] header =
        Arrays.copyOf(
            new PlimsollSerializer<LoadCompleted>()
                .serialize(
                    LOADS, LoadCompleted.newBuilder().setDatastore("").setContainer("").build()),
            5);
    driver.send(
        LOADS,
        null,
        ByteBuffer.allocate(10).put(header).put(new byte[] {-32, -1, -1, -1, 15}).array());
    driver.send(LOADS, null, new byte[1_000_000]);
    driver.send(LOADS, null, null);
    driver.send(LOADS, null, "{\"datastore\": \"nowhere\", \"container\": \"x\"}".getBytes(UTF_8));

    assertThat(driver.read(TOPICS.deadLetters()))
        .map(DeadLetterRecord::reason)
        .satisfiesExactly(
            reason -> assertThat(reason).contains("exceeds maximum"),
            reason -> assertThat(reason).contains("at most 64 KiB"),
            reason -> assertThat(reason).contains("no value"),
            reason -> assertThat(reason).contains("unknown datastore 'nowhere'"));
  }

  private void json(String more) {
    driver.send(
        LOADS,
        null,
        ("{'datastore': 'partner', 'container': 'orders', " + more + "}")
            .replace('\'', '"')
            .getBytes(UTF_8));
  }
}
