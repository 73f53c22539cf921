package io.plimsoll.datastores.files.listing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Random;
import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GlobTest {
  private static final List<String> PIECES =
      List.of(
          "a", "b", "é", ".", "*", "*", "?", "[a-b]", "[!a]", "{a,b*}", "{,a}", "\\*", "[", "]",
          "{", "}", ",", "-", "\\");

  private final Random random = new Random(8);

  @Test
  void itAcceptsAndMatchesWhatTheJdksDoes() {
    int matched = 0;
    for (int run = 0; run < 20_000; run++) {
      String text = anyOf(PIECES);
      String name = anyOf(List.of("a", "a", "b", "b", ".", "*", ",", "}"));
      PathMatcher expected;
      try {
        expected = FileSystems.getDefault().getPathMatcher("glob:" + text);
      } catch (PatternSyntaxException e) {
        assertThatThrownBy(() -> new Glob(text)).isInstanceOf(PatternSyntaxException.class);
        continue;
      }
      boolean matches = new Glob(text).matches(name);
      assertThat(matches).as("%s on %s", text, name).isEqualTo(expected.matches(Path.of(name)));
      matched += matches ? 1 : 0;
    }

    assertThat(matched).isGreaterThan(500);
  }

  @ParameterizedTest
  @ValueSource(strings = {"*?", "*", "{a,a}", "{*,*}"})
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void noNumberOfWildcardsMakesItHang(String piece) {
    assertThat(new Glob(piece.repeat(100) + "b").matches("a".repeat(250))).isFalse();
  }

  private String anyOf(List<String> pieces) {
    return random
        .ints(1 + random.nextInt(4), 0, pieces.size())
        .mapToObj(pieces::get)
        .collect(joining());
  }
}
