package io.plimsoll.core.containers;

import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Value;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What people decide about a container, apart from its checks.
 *
 * @param volumeTracking whether its row count is recorded even when no check asks for it
 * @param scanOnLoad whether a load event judges its checks
 * @param timeZone the zone whose day is the business date of a reading that states none
 */
public record ContainerSettings(boolean volumeTracking, boolean scanOnLoad, ZoneId timeZone) {
  private static final List<String> FIELDS =
      List.of("volume_tracking", "scan_on_load", "time_zone");

  /** Files may state that these are off, which they always are. */
  private static final List<String> OFF =
      List.of("ai_volumetric_checks", "freshness_tracking", "ai_freshness_checks");

  public static final ContainerSettings DEFAULT = from(Fields.of(Map.of()));

  /** Of a container that first became known through a load event. */
  public static final ContainerSettings DISCOVERED_BY_LOAD =
      from(Fields.of(Map.of("volume_tracking", true)));

  /** Reads the settings of an object that may also hold {@code otherFields}, and no more. */
  public static ContainerSettings from(Fields fields, String... otherFields) {
    fields.only(Stream.of(List.of(otherFields), FIELDS, OFF).flatMap(List::stream).toList());
    for (String name : OFF) {
      if (fields.optional(name).map(Value::flag).orElse(false)) {
        throw fields.invalid(name, "cannot be turned on in this release");
      }
    }
    return new ContainerSettings(
        fields.optional("volume_tracking").map(Value::flag).orElse(false),
        fields.optional("scan_on_load").map(Value::flag).orElse(true),
        fields.optional("time_zone").map(Value::zone).orElse(ZoneId.of("UTC")));
  }

  /** The settings as {@link #from} reads them. */
  public Map<String, Object> toFields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("volume_tracking", volumeTracking);
    fields.put("scan_on_load", scanOnLoad);
    fields.put("time_zone", timeZone.getId());
    return fields;
  }
}
