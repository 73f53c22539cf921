package io.plimsoll.wire.mappings;

import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the mappings share: decimals as text, enums by name, and optional values. */
public final class AvroConversions {
  private static final Pattern PLAIN_DECIMAL = Pattern.compile("-?\\d{1,1000}(\\.\\d{1,1000})?");

  private AvroConversions() {}

  /** A copy of what remains in a buffer, which stays as it is. */
  public static byte[] bytesOf(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }

  /** Reads a number that Plimsoll worked out, which may have more digits than any input. */
  public static BigDecimal decimal(String text) {
    if (!isShortCount(text) && !PLAIN_DECIMAL.matcher(text).matches()) {
      throw new InvalidInputException("", Text.quoted(text) + " is not a plain decimal number");
    }
    return new BigDecimal(text);
  }

  /** Most numbers are, and the pattern costs more than reading one. */
  private static boolean isShortCount(String text) {
    boolean digits = !text.isEmpty() && text.length() < 20;
    for (int index = 0; digits && index < text.length(); index++) {
      digits = text.charAt(index) >= '0' && text.charAt(index) <= '9';
    }
    return digits;
  }

  /** Reads a decimal, or a fraction of two. */
  public static Ratio ratio(String text) {
    return Ratio.parse(text, AvroConversions::decimal);
  }

  /** The constant of the same name. One from a later release is read as UNKNOWN, and has none. */
  public static <E extends Enum<E>> E as(Class<E> type, Enum<?> constant) {
    if (constant.name().equals("UNKNOWN")) {
      throw new InvalidInputException(
          "", "The record's " + type.getSimpleName() + " is unknown to this release");
    }
    return Enum.valueOf(type, constant.name());
  }

  public static <A, B> @Nullable B ifPresent(@Nullable A value, Function<A, B> mapping) {
    return value == null ? null : mapping.apply(value);
  }

  public static <A, B> List<B> each(Collection<A> values, Function<A, B> mapping) {
    List<B> mapped = new ArrayList<>(values.size());
    for (A value : values) {
      mapped.add(mapping.apply(value));
    }
    return List.copyOf(mapped);
  }
}
