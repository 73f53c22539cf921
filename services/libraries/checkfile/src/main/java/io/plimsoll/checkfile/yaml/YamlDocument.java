package io.plimsoll.checkfile.yaml;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One YAML document that knows the line of each field. */
public final class YamlDocument {
  private final Object root;
  private final int firstLine;
  private final Map<Object, int[]> lines;

  /**
   * Takes the lines of each list's items and each map's keys, by the identity of the list or map.
   */
  YamlDocument(Object root, int firstLine, Map<Object, int[]> lines) {
    this.root = root;
    this.firstLine = firstLine;
    this.lines = lines;
  }

  public DocumentValue root() {
    return new DocumentValue("", root);
  }

  public Fields fields() {
    return root().fields();
  }

  /** Runs a step that concerns the object at {@code path}, and gives whatever it refuses a line. */
  public <T> T at(String path, Supplier<T> step) {
    try {
      return step.get();
    } catch (InvalidInputException e) {
      InvalidInputException placed = e.field().startsWith(path) ? e : e.within(path);
      throw new InvalidYamlException(placed, nearestLine(placed.field(), root, "", firstLine));
    } catch (LocatableException e) {
      throw e.line() == null ? e.atLine(nearestLine(path, root, "", firstLine)) : e;
    }
  }

  /** A field that is missing has the line of the object that lacks it. */
  private int nearestLine(String wanted, @Nullable Object value, String path, int line) {
    List<?> keys = value instanceof Map<?, ?> map ? List.copyOf(map.keySet()) : List.of();
    int[] within = lines.getOrDefault(value, new int[0]);
    int nearest = -1;
    String nearestPath = path;
    for (int index = 0; index < within.length; index++) {
      String inner =
          value instanceof List<?>
              ? path + "[" + index + "]"
              : (path.isEmpty() ? "" : path + ".") + Text.shortened(keys.get(index).toString());
      boolean leadsThere =
          wanted.equals(inner) || wanted.startsWith(inner + ".") || wanted.startsWith(inner + "[");
      if (leadsThere && inner.length() > nearestPath.length()) {
        nearest = index;
        nearestPath = inner;
      }
    }
    if (nearest < 0) {
      return line;
    }
    Object next =
        value instanceof List<?> items
            ? items.get(nearest)
            : ((Map<?, ?>) requireNonNull(value)).get(keys.get(nearest));
    return nearestLine(wanted, next, nearestPath, within[nearest]);
  }
}
