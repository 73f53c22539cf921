package io.plimsoll.checkfile.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.core.input.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** The parser's events, one at a time, with its failures put in words. */
final class YamlEvents {
  static final String STAR_HINT = ". Put a pattern that starts with a star in quotes";

  /** The parser's time grows with the square of a line's length. */
  private static final int MAX_BETWEEN_EVENTS = 256 * 1024;

  private final byte[] body;
  private final Parser parser;
  private int sinceEvent;
  private int line = 1;

  YamlEvents(byte[] body) {
    this.body = body;
    Reader text =
        new InputStreamReader(new ByteArrayInputStream(body), UTF_8.newDecoder()) {
          @Override
          public int read(char[] into, int offset, int length) throws IOException {
            if (sinceEvent > MAX_BETWEEN_EVENTS) {
              throw refusal("A value or a comment in YAML must be at most 256 KiB.");
            }
            sinceEvent += length;
            return super.read(into, offset, length);
          }
        };
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    this.parser = new ParserImpl(new StreamReader(text), options);
  }

  Event next() {
    try {
      Event event = parser.getEvent();
      sinceEvent = 0;
      line = event.getStartMark().getLine() + 1;
      return event;
    } catch (MarkedYAMLException e) {
      throw invalid(Text.shortened(e.getProblem()) + hintFor(e))
          .atLine(e.getProblemMark().getLine() + 1);
    } catch (YAMLException e) {
      String cause =
          e.getCause() instanceof CharacterCodingException
              ? "save it as UTF-8"
              : String.valueOf(e.getMessage());
      throw new InvalidYamlException("This is not valid YAML: " + Text.shortened(cause));
    } catch (IllegalArgumentException e) {
      throw invalid("an escape stands for no character");
    }
  }

  /** Of the last event. */
  int line() {
    return line;
  }

  InvalidYamlException refusal(String sentence) {
    return new InvalidYamlException(sentence).atLine(line);
  }

  InvalidYamlException invalid(String cause) {
    return refusal("This is not valid YAML: " + cause);
  }

  /** Two causes that cannot be seen in the file, nor guessed from the parser's words. */
  private String hintFor(MarkedYAMLException fault) {
    if (String.valueOf(fault.getMessage()).contains("scanning an alias")) {
      return STAR_HINT;
    }
    boolean noBreakSpace =
        new String(body, UTF_8)
            .lines()
            .skip(Math.max(0, fault.getProblemMark().getLine() - 1))
            .limit(2)
            .anyMatch(line -> line.contains("\u00A0"));
    return noBreakSpace
        ? ". This line or the one before holds a no-break space: retype its spaces"
        : "";
  }
}
