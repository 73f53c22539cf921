package io.plimsoll.client.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.core.input.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a whole UTF-8 file. */
public final class TextFile {
  /** The most that the server takes in one request. */
  public static final int MAX_MEBIBYTES = 16;

  public static final int MAX_BYTES = MAX_MEBIBYTES << 20;

  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private TextFile() {}

  /**
   * The text without a byte order mark, with every line break as a line feed.
   *
   * @throws InvalidInputException if the file is unreadable, too large or not UTF-8
   */
  public static String read(Path file) {
    return read(file, MAX_MEBIBYTES);
  }

  /** The same, with another limit. */
  public static String read(Path file, int maxMebibytes) {
    int maxBytes = maxMebibytes << 20;
    String text;
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(maxBytes + 1);
      if (bytes.length > maxBytes) {
        throw invalid(file, "is larger than the limit of " + maxMebibytes + " MiB");
      }
      text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw notText(file);
    } catch (NoSuchFileException e) {
      throw invalid(file, "does not exist");
    } catch (AccessDeniedException e) {
      throw invalid(file, "cannot be read: permission denied");
    } catch (IOException e) {
      throw invalid(file, "cannot be read: " + e.getMessage());
    }
    if (text.indexOf('\0') >= 0) {
      throw notText(file);
    }
    return text.substring(text.startsWith(BYTE_ORDER_MARK) ? 1 : 0)
        .replace("\r\n", "\n")
        .replace('\r', '\n');
  }

  private static InvalidInputException notText(Path file) {
    return invalid(
        file, "is not UTF-8 text. Save it again as UTF-8 (in a spreadsheet, as 'CSV UTF-8')");
  }

  private static InvalidInputException invalid(Path file, String problem) {
    return new InvalidInputException(file.toString(), problem);
  }
}
