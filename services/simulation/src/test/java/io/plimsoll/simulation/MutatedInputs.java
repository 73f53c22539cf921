package io.plimsoll.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.sun.management.ThreadMXBean;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.core.input.InvalidInputException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;
import org.apache.kafka.common.errors.SerializationException;

/** Input that is nearly valid, which gets further into a decoder than noise does, and noise. */
final class MutatedInputs {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final long HUGE_BYTES = 128L << 20;
  private static final Duration FOR_EVER = Duration.ofMinutes(1);
  private static final Pattern TOKEN = Pattern.compile("(?s)[\\w.+$%-]+|.");

  private static final List<String> AWKWARD =
      Stream.concat(
              Stream.of(
                  """
                  0 -0 -1 1.5 1e308 1e-308 1e309 1e999999999 1e-999999999 0e9999999999 NaN Infinity 366 2147483647
                  2147483648 9223372036854775807 -9223372036854775808 9223372036854775808 ٣ ² 0x10 1_000 1,000 .5 5.
                  null true ~ [] {} [[]] [null] {"a":null} "" '' " ' \\ % %zz * ** ? / : , ; | > # - -- --- ... ( ) [ ] { }
                  &a *a << !!binary !!null !x "\\UFFFFFFFF" "\\ud800" "\\u0000" 😀 é İ ß
                  0000-00-00 2026-02-30 +999999999-12-31 -999999999-01-01 +999999999-12-31T23:59:59-18:00 24:00
                  0d 36500d 999999999999999w P999999999999999D PT-1S 1ms mean_0d mean_99999999999d */0 59-0 L 1#6 +18:01
                  ${business_date-99999:yyyy} ${business_date: ${
                  """
                      .strip()
                      .split("\\s+")),
              Stream.of(
                  "",
                  " ",
                  "\t",
                  "\n",
                  "\r",
                  "\0",
                  "\u00a0",
                  "\ufeff",
                  "\u2028",
                  "\ud800",
                  "9".repeat(400),
                  "x".repeat(5_000),
                  "😀".repeat(700),
                  "[".repeat(3_000),
                  "*".repeat(900),
                  "1,".repeat(500),
                  " ".repeat(5_000)))
          .toList();

  /** As Avro writes them: lengths that are negative, huge, or too long to be one. */
  private static final List<String> AWKWARD_BYTES =
      List.of(
          "",
          "00",
          "01",
          "02",
          "7f",
          "ff",
          "feff7f",
          "feffffff0f",
          "feffffffffffffffff01",
          "ffffffffffffffffff01",
          "ffffffffffffffffffffff");

  private record Edit<T>(int place, boolean replaces, T with) {}

  private MutatedInputs() {}

  static Arbitrary<String> ofText(String... valid) {
    List<String> words = Stream.of(valid).flatMap(it -> tokensOf(it).stream()).distinct().toList();
    Arbitrary<String> pieces = Arbitraries.oneOf(Arbitraries.of(AWKWARD), Arbitraries.of(words));
    Arbitrary<String> mutants =
        Combinators.combine(Arbitraries.of(valid), edits(pieces)).as(MutatedInputs::edited);
    return Arbitraries.frequencyOf(Tuple.of(9, mutants), Tuple.of(1, Arbitraries.strings().all()));
  }

  static Arbitrary<byte[]> ofBytes(byte[] valid) {
    Arbitrary<byte[]> pieces =
        Arbitraries.oneOf(
            Arbitraries.of(AWKWARD_BYTES).map(HexFormat.of()::parseHex),
            Arbitraries.bytes().map(it -> new byte[] {it}),
            Arbitraries.bytes().array(byte[].class).ofMaxSize(40));
    return edits(pieces).map(edits -> edited(valid, edits));
  }

  /** Fails on any exception but a refusal in words, on a hang, and on a huge allocation. */
  static void assertReadOrRefused(Runnable decoding) {
    assertTimeoutPreemptively(
        FOR_EVER,
        () -> {
          long before = THREADS.getCurrentThreadAllocatedBytes();
          try {
            decoding.run();
          } catch (InvalidInputException | SerializationException refusal) {
            assertThat(refusal.getMessage()).isNotBlank();
          } catch (HttpProblem refusal) {
            assertThat(refusal.document().status()).isBetween(400, 499);
          }
          assertThat(THREADS.getCurrentThreadAllocatedBytes() - before).isLessThan(HUGE_BYTES);
        });
  }

  private static <T> Arbitrary<List<Edit<T>>> edits(Arbitrary<T> pieces) {
    Arbitrary<Integer> places =
        Arbitraries.randomValue(random -> random.nextInt(Integer.MAX_VALUE));
    return Combinators.combine(places, Arbitraries.of(true, true, true, false), pieces)
        .as(Edit<T>::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(2);
  }

  /** Three edits in four are to a word, since one to the punctuation is usually the end of it. */
  private static String edited(String valid, List<Edit<String>> edits) {
    List<String> tokens = new ArrayList<>(tokensOf(valid));
    for (Edit<String> edit : edits) {
      int[] places =
          IntStream.range(0, tokens.size())
              .filter(it -> edit.place() % 4 == 0 || it == 0 || tokens.get(it).matches("(?s)\\w.*"))
              .toArray();
      int place = places[edit.place() / 4 % places.length];
      tokens.set(place, edit.with() + (edit.replaces() ? "" : tokens.get(place)));
    }
    return String.join("", tokens);
  }

  private static byte[] edited(byte[] valid, List<Edit<byte[]>> edits) {
    byte[] bytes = valid;
    for (Edit<byte[]> edit : edits) {
      int place = edit.place() % bytes.length;
      int rest = edit.replaces() ? place + 1 : place;
      bytes =
          ByteBuffer.allocate(place + edit.with().length + bytes.length - rest)
              .put(bytes, 0, place)
              .put(edit.with())
              .put(bytes, rest, bytes.length - rest)
              .array();
    }
    return bytes;
  }

  private static List<String> tokensOf(String text) {
    return TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }
}
