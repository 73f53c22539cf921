package io.plimsoll.client.http;

import io.plimsoll.client.json.Document;
import java.net.HttpURLConnection;

/** A successful response. */
public record Answer(int status, Document document) {
  /** Whether the server has the request but no result yet. */
  public boolean isPending() {
    return status == HttpURLConnection.HTTP_ACCEPTED;
  }
}
