package io.plimsoll.client.command;

import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.OutputFormat;
import io.plimsoll.client.output.Report;
import io.plimsoll.core.input.DocumentValue;
import java.util.List;
import java.util.function.BiFunction;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options and the work of a command that prints the first page of a list. */
public final class NewestItems {
  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "How many to list, up to 1000. Default: 50.")
  private int limit = 50;

  @Mixin private CommonOptions options = new CommonOptions();

  /** Prints the report of the page and its items, and says if there are more, or none. */
  public void print(
      CommandContext context,
      ApiRequest list,
      String plural,
      BiFunction<JsonObject, List<JsonObject>, Report> report) {
    ApiRequest firstPage = list.with("size", new DocumentValue("--limit", limit).whole(1, 1000));
    JsonObject page = context.api().sendOnce(firstPage).document();
    List<JsonObject> items = page.children("items");
    context.terminal().print(report.apply(page, items), options.format());
    long total = page.required("total").whole();
    if (total > items.size()) {
      context.terminal().note("These are the newest " + items.size() + " of " + total + ".");
    } else if (total == 0 && options.format() == OutputFormat.TABLE) {
      context.terminal().note("No " + plural + ".");
    }
  }
}
