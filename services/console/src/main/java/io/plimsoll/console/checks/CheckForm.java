package io.plimsoll.console.checks;

import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.checkfile.definitions.Template;
import io.plimsoll.console.UserNames;
import io.plimsoll.console.forms.Form;
import io.plimsoll.console.forms.FormInput;
import io.plimsoll.console.forms.FormValues;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Durations;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.rules.FreshnessRule;
import io.plimsoll.core.rules.RuleComparison;
import io.plimsoll.core.rules.RuleType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The form of a check: a new one of a rule, a new one from a template, or a saved one.
 *
 * @param start the fields that it starts from: the template's, or the saved check's
 * @param template set only for a new check
 */
public record CheckForm(
    RuleType rule,
    Map<String, Object> start,
    @Nullable Template template,
    @Nullable StoredCheck saved) {
  static final FormInput CONTAINERS =
      FormInput.of(
          "containers",
          "Containers",
          FormInput.Type.LIST,
          "Names such as warehouse/public.orders, with commas between them. A star stands for anything.");

  static CheckForm of(RuleType rule) {
    return new CheckForm(rule, Map.of(), null, null);
  }

  static CheckForm from(Template template) {
    return new CheckForm(
        Fields.of(template.check()).required("rule").choice(RuleType.class),
        template.check(),
        template,
        null);
  }

  static CheckForm editing(StoredCheck check) {
    Map<String, Object> fields = check.spec().toFields();
    if (check.spec().rule() instanceof FreshnessRule freshness) {
      fields.put("properties", Map.of("value", Durations.exactly(freshness.maximumAge())));
    }
    return new CheckForm(check.spec().rule().type(), fields, null, check);
  }

  public String title() {
    return template == null ? RuleLabels.of(rule).title() : template.name();
  }

  /** Says to each of the editor's routes which form this is. */
  public String query() {
    return saved != null
        ? "?check=" + saved.id()
        : template != null ? "?template=" + template.id() : "?rule=" + rule.label();
  }

  /** As it first appears. */
  Form filled(UserNames userNames, List<FormInput.Option> columns) {
    return with(
        choices().over(Form.typedFor(inputs(choices(), userNames, columns), start)),
        userNames,
        columns);
  }

  Form with(FormValues typed, UserNames userNames, List<FormInput.Option> columns) {
    return Form.of(inputs(typed.over(choices()), userNames, columns), typed);
  }

  /**
   * The check that the form's fields state. What it started from and no longer asks for is cleared.
   */
  Fields request(Fields fields) {
    Fields stated =
        fields.without(CONTAINERS.name(), RuleInputs.LIMIT_STYLE).with("rule", rule.label());
    if (template != null) {
      stated = stated.with("template_id", template.id());
    }
    if (builtIn() != null) {
      return stated;
    }
    Map<Object, @Nullable Object> cleared = cleared(start, stated);
    cleared.keySet().retainAll(Set.of("properties", "fields", "filter"));
    return stated.over(cleared);
  }

  private List<FormInput> inputs(
      FormValues choices, UserNames userNames, List<FormInput.Option> columns) {
    List<FormInput.Option> users = FormInput.orNone("Nobody", userNames.options());
    return Stream.of(
            saved == null ? List.of(CONTAINERS) : List.<FormInput>of(),
            new RuleInputs(choices, columns).of(rule).stream().filter(this::isAsked).toList(),
            List.of(
                FormInput.flag("blocking", "Stop the pipeline when it fails", ""),
                FormInput.text("name", "Name", saved == null ? "Made up if blank." : ""),
                FormInput.of("tags", "Tags", FormInput.Type.LIST, "With commas between them."),
                FormInput.choice("owner_id", "Owner", "", withCurrent(users, "owner_id")),
                FormInput.choice(
                    "default_anomaly_assignee_id",
                    "Assign its anomalies to",
                    "",
                    withCurrent(users, "default_anomaly_assignee_id")),
                FormInput.of("description", "Description", FormInput.Type.PROSE, "")))
        .flatMap(List::stream)
        .toList();
  }

  /** A user who has been deleted stays until someone else is chosen. */
  private List<FormInput.Option> withCurrent(List<FormInput.Option> users, String field) {
    String current = Objects.toString(start.get(field), "");
    return users.stream().anyMatch(it -> it.value().equals(current))
        ? users
        : Stream.concat(users.stream(), Stream.of(new FormInput.Option(current, "A former user")))
            .toList();
  }

  /** A built-in template asks only for what it needs. */
  private boolean isAsked(FormInput input) {
    Template.BuiltIn builtIn = builtIn();
    if (builtIn == null || input.path().size() == 1) {
      return builtIn == null || !input.name().equals(RuleInputs.LIMIT_STYLE);
    }
    String property = input.path().get(1);
    return builtIn.needs().contains(property)
        || (Set.of("volatility", "sensitivity").contains(property)
            && !properties().containsKey(property));
  }

  /** The choices on which other inputs depend, as the form starts. */
  private FormValues choices() {
    Template.BuiltIn builtIn = builtIn();
    String style =
        RuleInputs.limitStyleOf(properties(), builtIn == null ? List.of() : builtIn.needs());
    FormValues choices = FormValues.NOTHING.with(RuleInputs.LIMIT_STYLE, style);
    Fields properties = Fields.of(properties());
    String comparison =
        properties
            .optional("comparison")
            .map(DocumentValue::text)
            .orElse(style.equals("thresholds") ? RuleComparison.PERCENTAGE_CHANGE.label() : "");
    return choices
        .with("properties.comparison", comparison)
        .with(
            "properties.metric", properties.optional("metric").map(DocumentValue::text).orElse(""));
  }

  private Map<?, ?> properties() {
    return start.get("properties") instanceof Map<?, ?> properties ? properties : Map.of();
  }

  private Template.@Nullable BuiltIn builtIn() {
    return template == null ? null : template.builtIn();
  }

  /**
   * Nulls for all of these. An object that is stated anew is merged, so it needs them for each of
   * its parts.
   */
  private static Map<Object, @Nullable Object> cleared(Map<?, ?> fields, Fields stated) {
    Map<Object, @Nullable Object> nulls = new HashMap<>();
    fields.forEach(
        (name, value) ->
            nulls.put(
                name,
                value instanceof Map<?, ?> inner
                    ? stated
                        .optional(name.toString())
                        .filter(it -> it.raw() instanceof Map<?, ?>)
                        .map(it -> cleared(inner, it.fields()))
                        .orElse(null)
                    : null));
    return nulls;
  }
}
