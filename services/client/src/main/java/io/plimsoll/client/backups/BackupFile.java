package io.plimsoll.client.backups;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.core.input.InvalidInputException;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** The first and the last line of a backup that has been read to its end and found whole. */
record BackupFile(JsonObject header, JsonObject end) {
  private static final int LONGEST_HEADER = 1024 * 1024;

  /** Complaints call the file by {@code name}. */
  static BackupFile verify(Path file, String name) {
    JsonObject header = JsonObject.empty();
    try (InputStream raw = Files.newInputStream(file);
        BufferedReader lines =
            new BufferedReader(new InputStreamReader(new GZIPInputStream(raw, 64 * 1024), UTF_8))) {
      header = parse(firstLine(lines));
      if (header.text("kind").equals("failure")) {
        throw failed(name, header);
      }
      if (!header.text("kind").equals("plimsoll-backup")) {
        throw foreign(name);
      }
      JsonObject end = parse(lastLine(lines));
      return switch (end.text("kind")) {
        case "end" -> new BackupFile(header, end);
        case "failure" -> throw failed(name, end);
        default -> throw cutShort(name);
      };
    } catch (NoSuchFileException e) {
      throw new InvalidInputException("", name + " does not exist.");
    } catch (EOFException e) {
      throw file.toFile().length() == 0 ? foreign(name) : cutShort(name);
    } catch (ZipException e) {
      throw header.get("kind") == null
          ? foreign(name)
          : new InvalidInputException("", name + " is damaged: it cannot be unpacked.");
    } catch (IOException e) {
      throw new InvalidInputException("", name + " cannot be read: " + reasonOf(e) + ".");
    }
  }

  static String reasonOf(IOException fault) {
    if (fault instanceof AccessDeniedException) {
      return "permission denied";
    }
    return fault instanceof NoSuchFileException
        ? "its folder does not exist"
        : String.valueOf(fault.getMessage());
  }

  private static String firstLine(BufferedReader lines) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = lines.read();
        next >= 0 && next != '\n' && line.length() < LONGEST_HEADER;
        next = lines.read()) {
      line.append((char) next);
    }
    return line.toString();
  }

  private static String lastLine(BufferedReader lines) throws IOException {
    String last = "";
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      last = line;
    }
    return last;
  }

  private static JsonObject parse(String line) {
    return JsonObject.parse(line.getBytes(UTF_8)).orElse(JsonObject.empty());
  }

  private static InvalidInputException failed(String name, JsonObject failure) {
    return new InvalidInputException("", name + " was not completed. " + failure.text("detail"));
  }

  private static InvalidInputException foreign(String name) {
    return new InvalidInputException("", name + " is not a backup of Plimsoll.");
  }

  private static InvalidInputException cutShort(String name) {
    return new InvalidInputException("", name + " is cut short.");
  }
}
