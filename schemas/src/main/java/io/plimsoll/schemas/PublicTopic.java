package io.plimsoll.schemas;

import io.plimsoll.schemas.events.AnomalyEvent;
import io.plimsoll.schemas.events.DailySummary;
import io.plimsoll.schemas.events.DeadLetter;
import io.plimsoll.schemas.events.LoadCompleted;
import io.plimsoll.schemas.events.Measurement;
import io.plimsoll.schemas.events.ScanResult;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;

/** The topics that other programs may use, and the type of each one's values. */
public enum PublicTopic {
  LOADS("loads", LoadCompleted.class, LoadCompleted.getClassSchema()),
  MEASUREMENTS("measurements", Measurement.class, Measurement.getClassSchema()),
  DAILY_SUMMARIES("daily-summaries", DailySummary.class, DailySummary.getClassSchema()),
  RESULTS("results", ScanResult.class, ScanResult.getClassSchema()),
  ANOMALIES("anomalies", AnomalyEvent.class, AnomalyEvent.getClassSchema()),
  DEAD_LETTERS("dead-letters", DeadLetter.class, DeadLetter.getClassSchema());

  public static final String DEFAULT_PREFIX = "plimsoll.";

  private final String suffix;
  private final Class<? extends SpecificRecord> type;

  @SuppressWarnings("ImmutableEnumChecker") // A generated class never changes its schema.
  private final Schema schema;

  PublicTopic(String suffix, Class<? extends SpecificRecord> type, Schema schema) {
    this.suffix = suffix;
    this.type = type;
    this.schema = schema;
  }

  /** The topic's name under the default prefix, such as {@code plimsoll.loads}. */
  public String topicName() {
    return topicName(DEFAULT_PREFIX);
  }

  public String topicName(String prefix) {
    return prefix + suffix;
  }

  public Class<? extends SpecificRecord> type() {
    return type;
  }

  /** The schema that this release writes. */
  public Schema schema() {
    return schema;
  }
}
