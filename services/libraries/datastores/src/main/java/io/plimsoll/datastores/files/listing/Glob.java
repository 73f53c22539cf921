package io.plimsoll.datastores.files.listing;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * One part of a glob, in the JDK's syntax. The JDK's own matcher backtracks, so twenty stars would
 * hold a worker for years. This follows every way of matching at once, as a set of places in the
 * name.
 */
final class Glob {
  private static final Pattern PIECE =
      Pattern.compile("(?s)\\\\.|\\[[^]]*+]|\\{(?:\\\\.|\\[[^]]*+]|[^}])*+}|.");

  /** From the places that have been reached in a name, gives those reached one piece later. */
  private interface Step extends BiFunction<int[], BitSet, BitSet> {}

  private final Step whole;

  /** Throws {@link java.util.regex.PatternSyntaxException} if it is not well formed. */
  Glob(String text) {
    matcherOf(text);
    this.whole = sequence(piecesOf(text));
  }

  boolean matches(String name) {
    int[] characters = name.codePoints().toArray();
    return whole.apply(characters, BitSet.valueOf(new long[] {1})).get(characters.length);
  }

  private static Step sequence(List<String> pieces) {
    List<Step> steps = pieces.stream().map(Glob::stepOf).toList();
    return (name, start) -> {
      BitSet places = start;
      for (int index = 0; index < steps.size() && !places.isEmpty(); index++) {
        places = steps.get(index).apply(name, places);
      }
      return places;
    };
  }

  private static Step stepOf(String piece) {
    return switch (piece.charAt(0)) {
      case '*' -> Glob::anyLater;
      case '?' -> one(character -> true);
      case '{' -> anyOf(piecesOf(piece.substring(1, piece.length() - 1)));
      case '[' -> {
        PathMatcher set = matcherOf(piece);
        yield one(character -> set.matches(Path.of(Character.toString(character))));
      }
      default -> one(character -> character == piece.codePointBefore(piece.length()));
    };
  }

  private static BitSet anyLater(int[] name, BitSet places) {
    BitSet next = new BitSet();
    next.set(places.nextSetBit(0), name.length + 1);
    return next;
  }

  private static Step one(IntPredicate fits) {
    return (name, places) -> {
      BitSet next = new BitSet();
      places.stream()
          .filter(at -> at < name.length && fits.test(name[at]))
          .forEach(at -> next.set(at + 1));
      return next;
    };
  }

  private static Step anyOf(List<String> pieces) {
    List<Step> choices = new ArrayList<>();
    for (int from = 0, to = 0; to <= pieces.size(); to++) {
      if (to == pieces.size() || pieces.get(to).equals(",")) {
        choices.add(sequence(pieces.subList(from, to)));
        from = to + 1;
      }
    }
    return (name, places) -> {
      BitSet next = new BitSet();
      choices.forEach(choice -> next.or(choice.apply(name, places)));
      return next;
    };
  }

  private static List<String> piecesOf(String text) {
    return PIECE.matcher(text).results().map(MatchResult::group).toList();
  }

  private static PathMatcher matcherOf(String glob) {
    return FileSystems.getDefault().getPathMatcher("glob:" + glob);
  }
}
