package io.plimsoll.client.http;

import io.plimsoll.client.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;

/** Reads a successful answer as it comes, for one that is too large or too slow to be held. */
public interface StreamingResponseReader {
  JsonObject receive(InputStream body) throws IOException;
}
