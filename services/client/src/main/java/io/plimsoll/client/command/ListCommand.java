package io.plimsoll.client.command;

import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.OutputFormat;
import io.plimsoll.client.output.Report;
import io.plimsoll.core.input.DocumentValue;
import java.util.List;
import java.util.function.BiFunction;
import picocli.CommandLine.Option;

/** A command that prints the first page of a list. */
public abstract class ListCommand extends ClientCommand {
  @Option(
      names = "--limit",
      order = 1,
      paramLabel = "N",
      description = "How many to list, up to 1000. Default: 50.")
  private int limit = 50;

  /** Prints the report of the page and its items, and says if there are more, or none. */
  protected int printNewest(
      ApiRequest list, String plural, BiFunction<JsonObject, List<JsonObject>, Report> report) {
    ApiRequest firstPage = list.with("size", new DocumentValue("--limit", limit).whole(1, 1000));
    JsonObject page = api().sendOnce(firstPage).document();
    List<JsonObject> items = page.children("items");
    print(report.apply(page, items));
    long total = page.required("total").whole();
    if (total > items.size()) {
      terminal().note("These are the newest " + items.size() + " of " + total + ".");
    } else if (total == 0 && format == OutputFormat.TABLE) {
      terminal().note("No " + plural + ".");
    }
    return ExitCode.OK.code();
  }
}
