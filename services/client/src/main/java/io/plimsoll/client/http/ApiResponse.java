package io.plimsoll.client.http;

import io.plimsoll.client.json.JsonObject;
import java.net.HttpURLConnection;

/** A successful response. */
public record ApiResponse(int status, JsonObject document) {
  /** Whether the server has the request but no result yet. */
  public boolean isPending() {
    return status == HttpURLConnection.HTTP_ACCEPTED;
  }
}
