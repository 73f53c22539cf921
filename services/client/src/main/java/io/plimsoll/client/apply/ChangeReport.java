package io.plimsoll.client.apply;

import static java.util.stream.Collectors.joining;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an apply changed, or would change. For a person, containers that change alike are one item.
 */
record ChangeReport(JsonObject json, boolean dryRun) implements Report {
  private static final List<String> NAMED_KINDS =
      List.of("pattern", "template", "quiet_period", "route");
  private static final int LISTED = 3;

  /** All of a change but its container. */
  private record Item(String action, String subject, List<String> fields) {}

  @Override
  public List<String> table() {
    Map<Item, List<String>> items = new LinkedHashMap<>();
    Map<String, Integer> counts = new LinkedHashMap<>();
    List.of("created", "updated", "unchanged").forEach(action -> counts.put(action, 0));
    for (JsonObject change : rows()) {
      counts.merge(change.text("action"), 1, Integer::sum);
      if (!change.text("action").equals("unchanged")) {
        List<String> containers = items.computeIfAbsent(itemOf(change), item -> new ArrayList<>());
        if (kindOf(change).isEmpty()) {
          containers.add(change.text("container"));
        }
      }
    }
    List<String> lines = new ArrayList<>();
    items.forEach(
        (item, containers) -> {
          lines.add(signOf(item.action()) + " " + item.subject() + listed(containers));
          item.fields().forEach(field -> lines.add("    " + field));
        });
    lines.add(
        counts.entrySet().stream()
                .map(
                    count -> String.format(Locale.ROOT, "%,d %s", count.getValue(), count.getKey()))
                .collect(joining(", "))
            + (dryRun ? ". This was a dry run: nothing was applied." : "."));
    if (json.get("backtest") != null) {
      lines.addAll(new AlertReport(json.child("backtest")).lines());
    }
    return lines;
  }

  @Override
  public List<String> columns() {
    return Stream.concat(Stream.of("action", "container", "check"), NAMED_KINDS.stream()).toList();
  }

  @Override
  public List<JsonObject> rows() {
    return json.children("changes");
  }

  private static Item itemOf(JsonObject change) {
    String action = change.text("action");
    String subject =
        kindOf(change)
            .map(kind -> kind.replace('_', ' ') + " " + change.text(kind))
            .orElse(change.text("check").isEmpty() ? "" : "check " + change.text("check") + " of ");
    List<JsonObject> fields = change.get("fields") == null ? List.of() : change.children("fields");
    return new Item(
        action,
        subject,
        fields.stream()
            .map(
                it ->
                    it.text("field")
                        + ": "
                        + (action.equals("created") ? "" : shown(it.get("from")) + " -> ")
                        + shown(it.get("to")))
            .toList());
  }

  private static Optional<String> kindOf(JsonObject change) {
    return NAMED_KINDS.stream().filter(kind -> !change.text(kind).isEmpty()).findFirst();
  }

  private static String signOf(String action) {
    return action.equals("created") ? "+" : action.equals("updated") ? "~" : "-";
  }

  private static String shown(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(ChangeReport::shown).collect(joining(", ", "[", "]"));
    }
    return value == null ? "(none)" : JsonObject.textOf(value);
  }

  private static String listed(List<String> containers) {
    return containers.stream().limit(LISTED).collect(joining(", "))
        + (containers.size() > LISTED
            ? String.format(Locale.ROOT, " and %,d more", containers.size() - LISTED)
            : "");
  }
}
