package io.plimsoll.wire.codecs;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.io.IOException;
import java.util.Map;

/** Reads JSON documents into {@link Fields} with every digit kept. */
public final class Json {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  private Json() {}

  public static Fields fields(byte[] document) {
    return Fields.of(object(document));
  }

  private static Map<?, ?> object(byte[] document) {
    try (JsonParser parser = MAPPER.createParser(document)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new InvalidInputException("", "The document must be a JSON object");
      }
      Map<?, ?> object = MAPPER.readValue(parser, Map.class);
      if (parser.nextToken() != null) {
        throw new InvalidInputException(
            "", "The document must be one JSON object, but more follows it");
      }
      return object;
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String where =
          at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
      // What follows the bracket is advice on configuring the parser.
      throw notJson(where, e.getOriginalMessage().replaceFirst("(?s) \\(.*", ""));
    } catch (IOException | NumberFormatException e) {
      throw notJson("", String.valueOf(e.getMessage()));
    }
  }

  private static InvalidInputException notJson(String where, String cause) {
    return new InvalidInputException(
        "", "The document is not valid JSON" + where + ": " + Text.shortened(cause));
  }
}
