package io.plimsoll.checkfile;

import static java.util.Comparator.comparing;

import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import io.plimsoll.checkfile.yaml.Positioned;
import io.plimsoll.checkfile.yaml.SourcePosition;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerPatterns;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Text;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One item of {@code containers}: a container, or a pattern that covers many.
 *
 * @param settings only those that it mentions, where a null stands for the default
 * @param checks by name. Those of one container are not kept with its entry, as they are its own by
 *     then.
 */
public record Declaration(
    ContainerName name,
    boolean isPattern,
    List<String> exclude,
    Map<String, @Nullable Object> settings,
    Map<String, Positioned<CheckSpec>> checks,
    @Nullable String source,
    SourcePosition origin) {
  static final List<String> OWN_FIELDS = List.of("name", "literal", "exclude", "checks");

  /**
   * Of several that cover a container, a later one overrides an earlier, wherever they are written.
   */
  public static final Comparator<Declaration> WIDEST_FIRST =
      comparing((Declaration entry) -> !entry.isPattern())
          .thenComparing(entry -> entry.name().name().replace("*", "").length())
          .thenComparing(entry -> entry.name().name());

  /**
   * A load can register a container under a pattern's very name, and then each may have an entry.
   */
  public record Key(DeclarationKind kind, ContainerName name) {
    @Override
    public String toString() {
      return name.toString();
    }
  }

  public static Declaration read(
      Fields fields, TemplateLibrary templates, @Nullable String source, SourcePosition origin) {
    DocumentValue written = fields.required("name");
    ContainerName name = ContainerName.parse(written.path(), written.text());
    boolean isPattern = name.name().contains("*") && !fields.flag("literal");
    Map<String, @Nullable Object> settings = settingsOf(fields, isPattern);
    List<String> exclude =
        fields.oneOrMore("exclude").stream().map(DocumentValue::name).distinct().toList();
    if (!isPattern && !exclude.isEmpty()) {
      throw fields.invalid("exclude", "needs a name with a star, such as warehouse/public.*");
    }
    if (isPattern && fields.hasAny("query")) {
      throw fields.invalid(
          "query", "makes one computed container, so it cannot stand in a pattern");
    }
    if (fields.list("checks").size() > CheckSpec.MAX_PER_CONTAINER) {
      throw fields.invalid("checks", "must be at most 1,000 for one container");
    }
    Map<String, Positioned<CheckSpec>> checks = new LinkedHashMap<>();
    for (DocumentValue check : fields.list("checks")) {
      CheckSpec spec = templates.read(check.fields().only(CheckSpec.FIELDS));
      if (checks.put(
              spec.name(),
              new Positioned<>(spec, new SourcePosition(origin.document(), check.path())))
          != null) {
        throw check
            .fields()
            .invalid(
                "name",
                "is "
                    + Text.quoted(spec.name())
                    + ", as is that of an earlier check of this container");
      }
    }
    return new Declaration(name, isPattern, exclude, settings, checks, source, origin);
  }

  public Key key() {
    return new Key(kind(), name);
  }

  public DeclarationKind kind() {
    return isPattern ? DeclarationKind.PATTERN : DeclarationKind.CONTAINER;
  }

  /**
   * A pattern and its exclusions match the container's own name or its table's. An exclusion may
   * leave out the datastore.
   */
  public boolean covers(ContainerName container, ListedNames listed) {
    if (!isPattern) {
      return name.equals(container);
    }
    String datastore = name.datastore() + "/";
    List<ContainerName> spellings = listed.spellingsOf(container);
    ContainerPatterns excluded =
        new ContainerPatterns(
            exclude.stream().map(it -> it.startsWith(datastore) ? it : datastore + it).toList());
    return name.datastore().equals(container.datastore())
        && spellings.stream().anyMatch(new ContainerPatterns(List.of(name.toString()))::covers)
        && spellings.stream().noneMatch(excluded::covers);
  }

  /** The entry as {@link #read} reads it. */
  public Map<String, @Nullable Object> toFields(
      Function<CheckSpec, Map<String, @Nullable Object>> spelling) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("name", name.toString());
    if (!isPattern && name.name().contains("*")) {
      fields.put("literal", true);
    }
    if (!exclude.isEmpty()) {
      fields.put("exclude", exclude);
    }
    fields.putAll(settings);
    if (!checks.isEmpty()) {
      fields.put("checks", checks.values().stream().map(it -> spelling.apply(it.value())).toList());
    }
    return fields;
  }

  public Declaration with(
      Map<String, @Nullable Object> otherSettings, Map<String, Positioned<CheckSpec>> otherChecks) {
    return new Declaration(name, isPattern, exclude, otherSettings, otherChecks, source, origin);
  }

  private static Map<String, @Nullable Object> settingsOf(Fields fields, boolean isPattern) {
    // One container may learn from the tracking that a pattern turns on.
    Fields complete =
        isPattern
            ? fields
            : fields.over(
                Map.of(
                    ContainerSettings.VOLUME_TRACKING,
                    true,
                    ContainerSettings.FRESHNESS_TRACKING,
                    true));
    Map<String, Object> all =
        ContainerSettings.from(complete, OWN_FIELDS.toArray(String[]::new)).toFields();
    Map<String, @Nullable Object> mentioned = new LinkedHashMap<>();
    ContainerSettings.FIELDS.stream()
        .filter(fields::mentions)
        .forEach(key -> mentioned.put(key, all.get(key)));
    return mentioned;
  }
}
