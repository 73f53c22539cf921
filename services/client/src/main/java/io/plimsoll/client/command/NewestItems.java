package io.plimsoll.client.command;

import io.plimsoll.client.http.Request;
import io.plimsoll.client.json.Document;
import io.plimsoll.client.output.Format;
import io.plimsoll.client.output.Report;
import io.plimsoll.core.input.Value;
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
      Context context,
      Request list,
      String plural,
      BiFunction<Document, List<Document>, Report> report) {
    Request firstPage = list.with("size", new Value("--limit", limit).whole(1, 1000));
    Document page = context.api().sendOnce(firstPage).document();
    List<Document> items = page.children("items");
    context.terminal().print(report.apply(page, items), options.format());
    long total = page.required("total").whole();
    if (total > items.size()) {
      context.terminal().note("These are the newest " + items.size() + " of " + total + ".");
    } else if (total == 0 && options.format() == Format.TABLE) {
      context.terminal().note("No " + plural + ".");
    }
  }
}
