package io.plimsoll.console.checks;

import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.access.ResourceKind;
import io.plimsoll.catalog.charts.Chart;
import io.plimsoll.catalog.charts.ChartRequest;
import io.plimsoll.catalog.charts.Charts;
import io.plimsoll.catalog.checks.CheckView;
import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.checks.FieldChange;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.edits.CheckEdits;
import io.plimsoll.catalog.loads.Loads;
import io.plimsoll.catalog.users.Users;
import io.plimsoll.catalog.verdicts.VerdictView;
import io.plimsoll.console.Html;
import io.plimsoll.console.PageContext;
import io.plimsoll.console.PeriodsForm;
import io.plimsoll.console.Redirects;
import io.plimsoll.console.UserNames;
import io.plimsoll.console.forms.Form;
import io.plimsoll.console.forms.FormInput;
import io.plimsoll.console.forms.FormValues;
import io.plimsoll.core.input.Durations;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.rules.FreshnessRule;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One check: what it asserts, its chart, its results and who changed what. */
@Path("/checks/{id:\\d+}")
@Produces(Html.TYPE)
@Blocking
public final class CheckPage {
  private static final int RESULTS = 10;

  /** A check's part in one verdict. */
  public record Result(VerdictView verdict, VerdictView.ResultView result) {}

  /** A revision, in the form's own words and units. */
  public record Edit(long revision, String actor, Instant changedAt, List<Change> changes) {}

  /** A value that was not there before, or is gone, is empty. */
  public record Change(String label, String from, String to) {}

  @CheckedTemplate(basePath = "checks")
  static final class Views {
    static native TemplateInstance one(
        PageContext context,
        StoredCheck check,
        Form definition,
        Form periods,
        @Nullable Chart chart,
        List<Result> results,
        Page<Edit> edits);
  }

  private final Users users;
  private final Containers containers;
  private final Checks checks;
  private final CheckEdits checkEdits;
  private final Loads loads;
  private final Charts charts;

  CheckPage(
      Users users,
      Containers containers,
      Checks checks,
      CheckEdits checkEdits,
      Loads loads,
      Charts charts) {
    this.users = users;
    this.containers = containers;
    this.checks = checks;
    this.checkEdits = checkEdits;
    this.loads = loads;
    this.charts = charts;
  }

  @GET
  @RequiresPermission(value = Permission.READ, on = ResourceKind.CHECK)
  public TemplateInstance show(@Context PageContext context, long id) {
    StoredCheck check = checks.get(id);
    Form definition = CheckForm.editing(check).filled(UserNames.of(users), List.of());
    ChartRequest.Span span =
        ChartRequest.Span.of(context.param("group_by"), context.param("report_date"));
    return Views.one(
        context,
        check,
        definition,
        PeriodsForm.of(context.query()),
        Charts.exists(check.spec().rule())
            ? charts.draw(containers.get(check.containerId()), ChartRequest.of(check, span))
            : null,
        loads.ofCheck(id, null, RESULTS).stream()
            .map(it -> new Result(it, it.resultOf(id).orElseThrow()))
            .toList(),
        checks
            .revisionsNewestFirst(id, context.paging())
            .map(
                it ->
                    new Edit(
                        it.revision(),
                        it.actor(),
                        it.changedAt(),
                        it.changes().stream()
                            .map(change -> described(change, definition, check))
                            .filter(change -> !change.from().equals(change.to()))
                            .toList())));
  }

  /** Activates, archives or restores it. */
  @POST
  @Path("status")
  @RequiresPermission(value = Permission.AUTHOR, on = ResourceKind.CHECK)
  public Response changeStatus(@Context PageContext context, long id, byte[] body) {
    CheckView check =
        checkEdits.patch(
            id, Fields.of(Map.of("status", FormValues.of(body).get("status"))), context.caller());
    return Redirects.to(
        "/checks/" + id,
        "The check is now " + check.status() + ". " + String.join(" ", check.warnings()));
  }

  @POST
  @Path("delete")
  @RequiresPermission(value = Permission.AUTHOR, on = ResourceKind.CHECK)
  public Response delete(long id) {
    StoredCheck check = checks.get(id);
    checkEdits.delete(id);
    return Redirects.to("/containers/" + check.containerId() + "/checks", "The check is deleted.");
  }

  private static Change described(FieldChange change, Form definition, StoredCheck check) {
    FormInput input =
        definition.inputs().stream()
            .filter(it -> it.name().equals(change.field()))
            .findFirst()
            .orElseGet(
                () ->
                    FormInput.of(
                        change.field(),
                        Html.words(change.field().replace("properties.", "")),
                        FormInput.Type.TEXT,
                        ""));
    Function<@Nullable Object, String> shown =
        value -> {
          if (value instanceof Number age
              && check.spec().rule() instanceof FreshnessRule
              && input.path().size() > 1) {
            return Durations.exactly(Duration.ofMillis(age.longValue()));
          }
          String typed = input.write(value);
          return typed.isEmpty() ? "" : new Form.Field(input, typed, "").shown();
        };
    return new Change(input.label(), shown.apply(change.from()), shown.apply(change.to()));
  }
}
