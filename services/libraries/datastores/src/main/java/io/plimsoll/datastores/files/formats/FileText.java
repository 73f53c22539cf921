package io.plimsoll.datastores.files.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;

/** Reads a text file outside DuckDB, for what that would guess wrongly or let pass. */
public final class FileText {
  public static final String NOT_UTF_8 =
      "is not UTF-8 text. Name its encoding, as in file_format: {encoding: windows-1252}, or utf-16.";
  public static final String DAMAGED = "is damaged or cut short. Write it again.";

  private static final int BUFFER_SIZE = 64 * 1024;
  private static final int BYTE_ORDER_MARK = 0xFEFF;

  private FileText() {}

  /** What to find out from a file's content. */
  public interface TextParser<C, T> {
    T parse(C content) throws IOException;
  }

  /** Looks at the text, without its byte-order mark. */
  public static <T> T read(DataFile file, TextParser<Reader, T> parser) throws IOException {
    return readBytes(
        file,
        bytes -> {
          Reader text = new BufferedReader(new InputStreamReader(bytes, UTF_8.newDecoder()));
          text.mark(1);
          if (text.read() != BYTE_ORDER_MARK) {
            text.reset();
          }
          return parser.parse(text);
        });
  }

  /** Up to {@code length} characters from the start. */
  public static String head(DataFile file, int length) throws IOException {
    CharBuffer buffer = CharBuffer.allocate(length);
    read(
        file,
        text -> {
          int read = 0;
          while (buffer.hasRemaining() && read >= 0) {
            read = text.read(buffer);
          }
          return buffer.flip();
        });
    String head = buffer.toString();
    // UTF-16 without a byte-order mark decodes, with a NUL beside each ASCII character.
    if (head.chars().limit(2).anyMatch(character -> character == 0)) {
      throw file.failure(NOT_UTF_8);
    }
    return head;
  }

  /** The last byte that is not white space, or -1. Fails if compressed data is cut short. */
  static int lastByte(DataFile file) throws IOException {
    long skippable = file.compression() == Compression.NONE ? file.size() - BUFFER_SIZE : 0;
    return readBytes(
        file,
        bytes -> {
          bytes.skipNBytes(skippable);
          byte[] buffer = new byte[BUFFER_SIZE];
          int last = -1;
          for (int read = bytes.read(buffer); read >= 0; read = bytes.read(buffer)) {
            stopIfInterrupted();
            int end = read - 1;
            while (end >= 0 && Character.isWhitespace(buffer[end])) {
              end--;
            }
            last = end < 0 ? last : Byte.toUnsignedInt(buffer[end]);
          }
          return last;
        });
  }

  /** DuckDB counts a cut-off Zstandard file as far as it goes, without a word. */
  public static void requireWhole(DataFile file) throws IOException {
    if (file.compression() == Compression.ZSTD) {
      if (file.size() == 0) {
        throw file.failure(DAMAGED);
      }
      lastByte(file);
    }
  }

  public static void stopIfInterrupted() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException();
    }
  }

  static <T> T readBytes(DataFile file, TextParser<InputStream, T> parser) throws IOException {
    stopIfInterrupted();
    try (InputStream stored = file.open()) {
      try (InputStream bytes = file.compression().decompress(stored)) {
        return parser.parse(bytes);
      } catch (CharacterCodingException e) {
        String encoding = file.format().encoding();
        throw file.failure(
            encoding == null
                ? NOT_UTF_8
                : "is not %s text. Correct file_format's encoding.".formatted(encoding));
      } catch (IOException e) {
        stopIfInterrupted();
        throw file.failure(DAMAGED);
      }
    }
  }
}
