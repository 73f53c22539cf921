package io.plimsoll.app.firstlook;

import io.plimsoll.client.json.Document;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.Table;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The past days that look like incidents, table by table. */
record TryReport(List<Story> stories, List<Look.Skipped> skipped) implements Report {
  private static final int LISTED = 10;
  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ofPattern("uuuu-MM-dd EEE", Locale.ENGLISH);

  @Override
  public List<String> table() {
    List<String> lines = new ArrayList<>();
    for (Story story : stories) {
      lines.add(story.look().table() + ": " + story.summary());
      int earlier = Math.max(0, story.incidents().size() - LISTED);
      if (earlier > 0) {
        lines.add("  (%d earlier, which --output csv lists)".formatted(earlier));
      }
      story.incidents().stream()
          .skip(earlier)
          .forEach(it -> lines.add("  " + DAY.format(it.date()) + "  " + it.sentence()));
      lines.add("");
    }
    lines.add(
        "Found %s in %s%s."
            .formatted(
                Table.counted(
                    stories.stream().mapToLong(it -> it.incidents().size()).sum(),
                    "likely incident"),
                Table.counted(stories.size(), "table"),
                skipped.isEmpty() ? "" : ", and skipped " + skipped.size()));
    return lines;
  }

  @Override
  public Document json() {
    return Document.empty()
        .with(
            "containers",
            stories.stream()
                .map(
                    story ->
                        head(story)
                            .with("row_count", story.look().rows().total())
                            .with("days", story.days())
                            .with("judged_days", story.judged())
                            .with("last_day", story.look().lastDay())
                            .with("stopped", story.look().hasStopped())
                            .with(
                                "incidents",
                                story.incidents().stream()
                                    .map(it -> with(Document.empty(), it))
                                    .toList()))
                .toList())
        .with(
            "skipped",
            skipped.stream()
                .map(
                    it ->
                        Document.empty().with("container", it.table()).with("reason", it.reason()))
                .toList());
  }

  @Override
  public List<String> columns() {
    return List.of("container", "time_column", "date", "rows_added", "expected", "message");
  }

  @Override
  public List<Document> rows() {
    return stories.stream()
        .flatMap(story -> story.incidents().stream().map(it -> with(head(story), it)))
        .toList();
  }

  private static Document head(Story story) {
    return Document.empty()
        .with("container", story.look().table())
        .with("time_column", story.look().column());
  }

  private static Document with(Document row, Story.Incident incident) {
    return row.with("date", incident.date())
        .with("rows_added", incident.rows())
        .with("expected", incident.expected())
        .with("message", incident.sentence());
  }
}
