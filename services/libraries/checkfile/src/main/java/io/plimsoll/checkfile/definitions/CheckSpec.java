package io.plimsoll.checkfile.definitions;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.checks.Check;
import io.plimsoll.core.checks.CheckReference;
import io.plimsoll.core.checks.CheckStatus;
import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.UnquotedScalar;
import io.plimsoll.core.rules.ExpectedLoadRule;
import io.plimsoll.core.rules.Rule;
import io.plimsoll.core.rules.RuleType;
import io.plimsoll.runtime.schedules.Schedule;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Everything about a check that people write. */
public record CheckSpec(
    String name,
    Rule rule,
    CheckStatus status,
    boolean blocking,
    @Nullable String description,
    List<String> tags,
    Map<String, Object> additionalMetadata,
    @Nullable Long templateId,
    @Nullable Long ownerId,
    @Nullable Long defaultAssigneeId) {

  public static final List<String> FIELDS =
      List.of(
          "name",
          "rule",
          "properties",
          "status",
          "blocking",
          "description",
          "tags",
          "fields",
          "filter",
          "coverage",
          "additional_metadata",
          "template",
          "template_id",
          "owner_id",
          "default_anomaly_assignee_id");

  public static final int MAX_PER_CONTAINER = 1000;

  private static final int MAX_LABELS = 50;

  /** Reads a check, and asks {@code naming} for a name if it has none. */
  public static CheckSpec from(Fields check, Function<Rule, String> naming) {
    Rule rule = RuleType.parse(check);
    if (rule instanceof ExpectedLoadRule expected) {
      Optional.ofNullable(expected.expectation().cron())
          .ifPresent(cron -> check.build(() -> Schedule.parse("properties.cron", cron, UTC)));
    }
    if (check.list("tags").size() > MAX_LABELS) {
      throw check.invalid("tags", "must be at most " + MAX_LABELS);
    }
    return new CheckSpec(
        check.optional("name").map(DocumentValue::name).orElseGet(() -> naming.apply(rule)),
        rule,
        check.optional("status").map(it -> it.choice(CheckStatus.class)).orElse(CheckStatus.ACTIVE),
        check.optional("blocking").map(DocumentValue::flag).orElse(false),
        check.optional("description").map(DocumentValue::prose).orElse(null),
        check.list("tags").stream().map(DocumentValue::name).distinct().toList(),
        check.optional("additional_metadata").map(CheckSpec::metadata).orElse(Map.of()),
        check.optional("template_id").map(DocumentValue::whole).orElse(null),
        check.optional("owner_id").map(DocumentValue::whole).orElse(null),
        check.optional("default_anomaly_assignee_id").map(DocumentValue::whole).orElse(null));
  }

  public List<String> userSql() {
    return rule.assertion().series().userSql();
  }

  /**
   * Whether saving it would store SQL that its earlier version, if any, did not have, or run SQL
   * that was not running. A draft's SQL is run when it is activated, or validated anew.
   */
  public boolean addsSqlTo(@Nullable CheckSpec before) {
    if (before == null) {
      return !userSql().isEmpty();
    }
    boolean staysIdle =
        status.isArchived()
            || (status == before.status
                && rule.assertion().series().equals(before.rule.assertion().series()));
    return (before.status == CheckStatus.ACTIVE || staysIdle)
        ? !before.userSql().containsAll(userSql())
        : !userSql().isEmpty();
  }

  public CheckSpec with(Rule other) {
    return new CheckSpec(
        name,
        other,
        status,
        blocking,
        description,
        tags,
        additionalMetadata,
        templateId,
        ownerId,
        defaultAssigneeId);
  }

  public CheckSpec named(String other) {
    return new CheckSpec(
        other,
        rule,
        status,
        blocking,
        description,
        tags,
        additionalMetadata,
        templateId,
        ownerId,
        defaultAssigneeId);
  }

  /** The same check, with no template behind it. */
  public CheckSpec withoutTemplate() {
    Map<String, Object> fields = toFields();
    fields.remove("template_id");
    return from(Fields.of(fields), unused -> name);
  }

  public CheckSpec discarded() {
    return from(
        Fields.of(toFields()).with("status", CheckStatus.DISCARDED.label()), unused -> name);
  }

  /** The check in the general form that the other services judge. */
  public Check toCheck(long id, Revision revision, @Nullable ManagedCheckKind learner) {
    return new Check(
        new CheckReference(id, revision, name, rule.type().label()),
        rule.category(),
        blocking,
        tags,
        defaultAssigneeId,
        rule.assertion(),
        learner);
  }

  /** The check as {@link #from} reads it. */
  public Map<String, Object> toFields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("name", name);
    fields.put("rule", rule.type().label());
    fields.put("properties", rule.properties());
    if (!rule.fields().isEmpty()) {
      fields.put("fields", rule.fields());
    }
    Optional.ofNullable(rule.filter()).ifPresent(it -> fields.put("filter", it));
    Optional.ofNullable(templateId).ifPresent(it -> fields.put("template_id", it));
    fields.put("status", status.label());
    fields.put("blocking", blocking);
    fields.put("tags", tags);
    fields.put("additional_metadata", additionalMetadata);
    Optional.ofNullable(description).ifPresent(it -> fields.put("description", it));
    Optional.ofNullable(ownerId).ifPresent(it -> fields.put("owner_id", it));
    Optional.ofNullable(defaultAssigneeId)
        .ifPresent(it -> fields.put("default_anomaly_assignee_id", it));
    return fields;
  }

  private static Map<String, Object> metadata(DocumentValue object) {
    Fields entries = object.fields();
    if (entries.names().size() > MAX_LABELS) {
      throw object.invalid("must have at most " + MAX_LABELS + " entries");
    }
    Map<String, Object> metadata = new TreeMap<>();
    for (String key : entries.names()) {
      entries
          .optional(Text.name(object.path(), key))
          .ifPresent(value -> metadata.put(key, scalar(value)));
    }
    return Collections.unmodifiableMap(metadata);
  }

  private static Object scalar(DocumentValue value) {
    // Here no field gives a YAML scalar its type, so its looks do.
    String plain = value.raw() instanceof UnquotedScalar unquoted ? unquoted.text() : "";
    if (value.raw() instanceof Boolean || plain.matches("true|false")) {
      return value.flag();
    }
    return value.raw() instanceof Number || plain.matches("-?(0|[1-9]\\d*)(\\.\\d*[1-9])?")
        ? value.decimal()
        : value.prose();
  }
}
