package io.plimsoll.checkfile;

import io.plimsoll.core.containers.ContainerName;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entries that cover one container, the widest first. */
public record CoveringDeclarations(List<Declaration> entries) {
  /** No pattern covers a computed container: it is no table that was found. */
  public static CoveringDeclarations of(
      ContainerName container,
      ListedNames listed,
      boolean computed,
      Collection<Declaration> patterns,
      @Nullable Declaration own) {
    return new CoveringDeclarations(
        Stream.concat(
                patterns.stream().filter(it -> !computed && it.covers(container, listed)),
                Stream.ofNullable(own))
            .sorted(Declaration.WIDEST_FIRST)
            .toList());
  }

  /** Each setting that any of them mentions, as the last does. */
  public Map<String, @Nullable Object> settings() {
    Map<String, @Nullable Object> settings = new LinkedHashMap<>();
    entries.forEach(entry -> settings.putAll(entry.settings()));
    return settings;
  }

  /** For each check's name, the last of them that has a check of that name. */
  public Map<String, Declaration> declarers() {
    Map<String, Declaration> declarers = new LinkedHashMap<>();
    entries.forEach(entry -> entry.checks().keySet().forEach(name -> declarers.put(name, entry)));
    return declarers;
  }
}
