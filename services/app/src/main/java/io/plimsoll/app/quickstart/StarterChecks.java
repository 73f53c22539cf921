package io.plimsoll.app.quickstart;

import io.plimsoll.checkfile.FileFormatText;
import io.plimsoll.core.containers.FileFormat;
import java.time.ZoneId;
import java.util.Locale;

/** The file for {@code apply} that puts the rule {@code auto} on every table of a datastore. */
record StarterChecks(String datastore, ZoneId zone, FileFormat format) {
  /** The pattern alone. */
  String yaml() {
    return """
        containers:
          - name: %s
            time_zone: %s%s
            checks:
              - {name: auto, rule: auto}
        """
        .formatted(
            quoted(datastore + "/*"),
            quoted(zone.getId()),
            format.isSet() ? "\n    file_format: " + FileFormatText.write(format) : "");
  }

  /** With comments that show the next steps, on one of the tables. */
  String yamlWithExamples(String table) {
    return """
        # The rule auto watches every table, also those that are added later.
        %s\
            # To leave tables out:
            # exclude: ["*_tmp"]

          # An entry for one table overrides the pattern. With blocking, 'plimsoll load --wait' stops
          # a pipeline when the check fails. Settings and properties correct what auto concluded.
          # - name: %s
          #   time_column: created_at
          #   checks:
          #     - {name: auto, rule: auto, blocking: true, properties: {lag_days: 1, at: "03:00"}}

        # For alerts, add a destination to plimsoll.yaml, below plimsoll:
        #   destinations:
        #     data-team: {type: slack, url: "${SLACK_WEBHOOK_URL}"}
        # and a route here:
        # routes:
        #   - {containers: %s, to: data-team}
        """
        .formatted(yaml(), quoted(datastore + "/" + table), quoted(datastore + "/*"));
  }

  /** Any text as a YAML string on one line. */
  static String quoted(String text) {
    StringBuilder yaml = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            c -> {
              if (c == '"' || c == '\\') {
                yaml.append('\\').appendCodePoint(c);
              } else if ((c >= ' ' && c <= '~') || Character.isLetterOrDigit(c)) {
                yaml.appendCodePoint(c);
              } else {
                yaml.append(
                    String.format(
                        Locale.ROOT, Character.isBmpCodePoint(c) ? "\\u%04X" : "\\U%08X", c));
              }
            });
    return yaml.append('"').toString();
  }
}
