package io.plimsoll.wire.codecs;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** Reads JSON documents into {@link Fields} with every digit kept. */
public final class JsonReader {
  /** Two bytes of a document can take a hundred in memory, so its size is not limit enough. */
  private static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder().maxTokenCount(2_000_000).build();

  private static final ObjectMapper MAPPER =
      builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  /** Python writes NaN, and some serializers repeat a key, in parts that nobody here reads. */
  private static final ObjectMapper LENIENT =
      builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private JsonReader() {}

  public static Fields fields(byte[] document) {
    return new DocumentValue("", read(MAPPER, document, false)).fields();
  }

  /**
   * An object or an array in a format that is not Plimsoll's own. Its fractions may lose digits.
   */
  public static DocumentValue foreign(byte[] document) {
    return new DocumentValue("", read(LENIENT, document, true));
  }

  public static byte[] write(Map<String, Object> document) {
    try {
      return MAPPER.writeValueAsBytes(document);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonMapper.Builder builder() {
    return JsonMapper.builder(JsonFactory.builder().streamReadConstraints(LIMITS).build());
  }

  private static Object read(ObjectMapper mapper, byte[] document, boolean orArray) {
    try (JsonParser parser = mapper.createParser(document)) {
      JsonToken first = parser.nextToken();
      if (first != JsonToken.START_OBJECT && !(orArray && first == JsonToken.START_ARRAY)) {
        throw new InvalidInputException("", "The document must be a JSON object");
      }
      Object object = mapper.readValue(parser, Object.class);
      if (parser.nextToken() != null) {
        throw new InvalidInputException(
            "", "The document must be one JSON object, but more follows it");
      }
      return object;
    } catch (StreamConstraintsException e) {
      throw new InvalidInputException(
          "",
          "A JSON document may have 2,000,000 names, values and brackets, 1,000 levels, names of 50,000 characters, and numbers of 76 digits");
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
