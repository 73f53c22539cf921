package io.plimsoll.client.http;

import io.plimsoll.client.json.Document;
import java.io.IOException;
import java.io.InputStream;

/** Reads a successful answer as it comes, for one that is too large or too slow to be held. */
public interface Receiver {
  Document receive(InputStream body) throws IOException;
}
