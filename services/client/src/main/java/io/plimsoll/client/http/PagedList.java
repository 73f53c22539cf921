package io.plimsoll.client.http;

import io.plimsoll.client.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads every page of a list. */
public final class PagedList {
  private static final int SIZE = 1_000;
  private static final int MAX_RESTARTS = 3;

  private PagedList() {}

  /** The items in the server's order. */
  public static List<JsonObject> readAll(ApiRequest list, Function<ApiRequest, ApiResponse> send) {
    List<JsonObject> items = new ArrayList<>();
    long firstTotal = 0;
    int restarts = 0;
    int number = 1;
    while (true) {
      JsonObject page = send.apply(list.with("page", number).with("size", SIZE)).document();
      long total = page.required("total").whole();
      if (number == 1) {
        firstTotal = total;
      }
      // A list that grows or shrinks moves items between pages, to be repeated or missed.
      if (total != firstTotal && restarts++ < MAX_RESTARTS) {
        items.clear();
        number = 1;
        continue;
      }
      List<JsonObject> found = page.children("items");
      items.addAll(found);
      if (found.isEmpty() || items.size() >= total) {
        return items;
      }
      number++;
    }
  }
}
