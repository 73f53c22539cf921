package io.plimsoll.app.backtest;

import static java.util.stream.Collectors.joining;

import io.plimsoll.checkfile.CheckFile;
import io.plimsoll.checkfile.CheckFile.Entry;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import io.plimsoll.client.files.TextFile;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.rules.RuleType;
import io.plimsoll.core.verdicts.Backtest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Picks the one check of a file that a backtest is about. */
public final class CheckSelector {
  private static final int LISTED = 8;

  private CheckSelector() {}

  /** A {@code dynamicThreshold} on the row count. */
  public static Entry standard() {
    return new Entry(
        TemplateLibrary.BUILT_IN.read(
            Fields.of(Map.of("rule", RuleType.DYNAMIC_THRESHOLD.label()))),
        null,
        ContainerSettings.DEFAULT,
        List.of());
  }

  /**
   * Among several, those of the container come first, then {@code auto}, then those on the row
   * count.
   *
   * @param names each is that of the wanted check or of its container
   */
  static Entry from(Path file, List<String> names, @Nullable ContainerName container) {
    List<Entry> all = CheckFile.read(file.toString(), TextFile.read(file));
    if (all.isEmpty()) {
      throw new InvalidInputException(file.toString(), "holds no check");
    }
    List<Entry> left =
        all.stream()
            .filter(entry -> names.stream().allMatch(name -> isNamed(entry, name)))
            .toList();
    if (left.isEmpty()) {
      throw new InvalidInputException(
          "--name", "fits no check of %s, which has %s".formatted(file, listed(all)));
    }
    left = preferring(left, entry -> container != null && container.equals(entry.container()));
    left = preferring(left, entry -> Backtest.supports(seriesOf(entry)));
    left = preferring(left, entry -> seriesOf(entry).equals(Series.ROW_COUNT) || isAuto(entry));
    left = preferring(left, CheckSelector::isAuto);
    if (left.stream()
            .map(
                it ->
                    List.of(
                        it.spec().rule().assertion(), it.settings().timeZone(), it.quietPeriods()))
            .distinct()
            .count()
        > 1) {
      throw new InvalidInputException(
          file.toString(),
          "has several checks that could be meant: %s. Add --name with a check's name, a container's, or once with each"
              .formatted(listed(left)));
    }
    return left.get(0);
  }

  private static boolean isNamed(Entry entry, String name) {
    ContainerName container = entry.container();
    return entry.spec().name().equals(name)
        || (container != null
            && (container.name().equals(name) || container.toString().equals(name)));
  }

  private static boolean isAuto(Entry entry) {
    return entry.spec().rule().type() == RuleType.AUTO;
  }

  private static Series seriesOf(Entry entry) {
    return entry.spec().rule().assertion().series();
  }

  private static List<Entry> preferring(List<Entry> entries, Predicate<Entry> better) {
    return entries.stream().anyMatch(better) ? entries.stream().filter(better).toList() : entries;
  }

  private static String listed(List<Entry> entries) {
    return entries.stream()
            .limit(LISTED)
            .map(
                it ->
                    Text.quoted(it.spec().name())
                        + (it.container() == null ? "" : " of " + it.container()))
            .collect(joining(", "))
        + (entries.size() > LISTED ? " and " + (entries.size() - LISTED) + " more" : "");
  }
}
