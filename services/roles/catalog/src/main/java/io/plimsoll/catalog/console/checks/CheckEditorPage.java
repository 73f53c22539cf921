package io.plimsoll.catalog.console.checks;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;

import io.plimsoll.catalog.Catalog;
import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.charts.Chart;
import io.plimsoll.catalog.charts.ChartPeriod;
import io.plimsoll.catalog.charts.ChartRequest;
import io.plimsoll.catalog.charts.SegmentChart;
import io.plimsoll.catalog.checks.CheckEdits;
import io.plimsoll.catalog.checks.CheckView;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.PageContext;
import io.plimsoll.catalog.console.Redirects;
import io.plimsoll.catalog.console.UserNames;
import io.plimsoll.catalog.console.forms.Form;
import io.plimsoll.catalog.console.forms.FormInput;
import io.plimsoll.catalog.console.forms.FormValues;
import io.plimsoll.catalog.containers.ColumnView;
import io.plimsoll.catalog.containers.Container;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.catalog.http.QueryParameters;
import io.plimsoll.catalog.loads.VerdictView;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.rules.Rule;
import io.plimsoll.core.rules.RuleType;
import io.plimsoll.core.verdicts.Backtest;
import io.plimsoll.runtime.roles.ServiceContext;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Creates and edits checks, and shows what one would do while it is typed. */
@Path("/checks/editor")
@Produces(Html.TYPE)
@Blocking
public final class CheckEditorPage {
  private static final Duration DRY_RUN_TIMEOUT = Duration.ofMinutes(2);

  /** What the form states, on the first of its containers: its past, or one reading now. */
  public record Preview(
      String container,
      int containers,
      @Nullable Chart chart,
      VerdictView.@Nullable ResultView result,
      String obstacle) {}

  @CheckedTemplate(basePath = "checks")
  static final class Views {
    static native TemplateInstance editor(PageContext visit, CheckForm subject, Form form);

    static native TemplateInstance preview(Preview preview);
  }

  private final CatalogRole role;
  private final Clock clock;

  CheckEditorPage(CatalogRole role, ServiceContext context) {
    this.role = role;
    this.clock = context.clock();
  }

  @GET
  @RequiresPermission(Permission.DRAFT)
  public TemplateInstance open(@Context PageContext visit) {
    CheckForm subject = subject(visit);
    FormValues containers =
        FormValues.NOTHING.with(CheckForm.CONTAINERS.name(), visit.param("containers"));
    Form form = subject.filled(UserNames.of(role.catalog()), columns(visit, subject, containers));
    return Views.editor(visit, subject, Form.of(form.inputs(), containers.over(form.typed())));
  }

  /** The form again, after a choice that changes what it asks for. */
  @POST
  @Path("fields")
  @RequiresPermission(Permission.DRAFT)
  public TemplateInstance reshape(@Context PageContext visit, byte[] body) {
    CheckForm subject = subject(visit);
    return Views.editor(visit, subject, form(visit, subject, body));
  }

  @POST
  @RequiresPermission(Permission.DRAFT)
  public Response save(@Context PageContext visit, byte[] body) {
    CheckForm subject = subject(visit);
    Form form = form(visit, subject, body);
    return form.submit(
        fields -> {
          Fields stated = subject.request(fields);
          Fields check =
              form.typed()
                  .optional("status")
                  .map(it -> stated.with("status", it.raw()))
                  .orElse(stated);
          StoredCheck saved = subject.saved();
          CheckEdits edits = role.catalog().checkEdits();
          List<CheckView> checks =
              saved != null
                  ? List.of(edits.patch(saved.id(), check, visit.caller()))
                  : edits.createOnEach(
                      check.with("container_ids", targets(visit, subject, fields)), visit.caller());
          CheckView first = checks.get(0);
          String warnings =
              checks.stream()
                  .flatMap(it -> it.warnings().stream())
                  .distinct()
                  .collect(joining(" "));
          return checks.size() == 1
              ? Redirects.to("/checks/" + first.id(), "The check is saved. " + warnings)
              : Redirects.to(
                  "/checks" + FormValues.NOTHING.with("q", first.name()).query(),
                  "Saved " + Html.of(checks.size(), "check") + ". " + warnings);
        },
        again -> Views.editor(visit, subject, again));
  }

  /** Replays the stored history, which costs the datastore nothing. */
  @POST
  @Path("preview")
  @RequiresPermission(Permission.DRAFT)
  public TemplateInstance preview(@Context PageContext visit, byte[] body) {
    return previewed(visit, body, false);
  }

  @POST
  @Path("dry-run")
  @RequiresPermission(Permission.DRAFT)
  public TemplateInstance dryRun(@Context PageContext visit, byte[] body) {
    return previewed(visit, body, true);
  }

  private TemplateInstance previewed(PageContext visit, byte[] body, boolean now) {
    Catalog catalog = role.catalog();
    CheckForm subject = subject(visit);
    Form form = form(visit, subject, body);
    try {
      Fields fields = form.toFields();
      List<Long> ids = targets(visit, subject, fields);
      Container container = catalog.containers().get(ids.get(0));
      Fields check = subject.request(fields).with("container_id", container.id());
      Rule rule = catalog.templates().readCheck(check, suggested -> suggested).rule();
      Series series = rule.assertion().series();
      VerdictView.ResultView result =
          now ? catalog.dryRuns().run(check, DRY_RUN_TIMEOUT, visit.caller()) : null;
      Chart chart = null;
      if (series.segments() != null && result != null) {
        chart =
            SegmentChart.of(
                result, null, series.segments(), LocalDate.ofInstant(clock.instant(), UTC));
      } else if (Backtest.supports(series)) {
        chart =
            catalog
                .charts()
                .draw(
                    container,
                    ChartRequest.preview(rule, new ChartRequest.Span(ChartPeriod.DAY, null)));
      }
      return Views.preview(new Preview(container.name().toString(), ids.size(), chart, result, ""));
    } catch (InvalidInputException | HttpProblem refusal) {
      return Views.preview(new Preview("", 0, null, null, form.refused(refusal).refusal()));
    }
  }

  private CheckForm subject(PageContext visit) {
    Catalog catalog = role.catalog();
    FormValues query = visit.query();
    Optional<StoredCheck> saved =
        query.optional("check").map(id -> catalog.checks().get(id.whole()));
    saved.ifPresent(
        check ->
            visit
                .caller()
                .require(CheckEdits.neededFor(check.spec()), check.container().datastore()));
    return saved
        .map(CheckForm::editing)
        .or(
            () ->
                query
                    .optional("template")
                    .map(id -> CheckForm.from(catalog.templates().get(id.whole()))))
        .orElseGet(
            () ->
                CheckForm.of(
                    QueryParameters.required("rule", query.get("rule")).choice(RuleType.class)));
  }

  private Form form(PageContext visit, CheckForm subject, byte[] body) {
    FormValues typed = FormValues.of(body);
    return subject.with(typed, UserNames.of(role.catalog()), columns(visit, subject, typed));
  }

  private List<Long> targets(PageContext visit, CheckForm subject, Fields fields) {
    StoredCheck saved = subject.saved();
    return saved != null
        ? List.of(saved.containerId())
        : NewCheckContainers.of(role.catalog().containers(), visit.caller(), fields);
  }

  /** Of the first container, as suggestions. There are none until one is named rightly. */
  private List<FormInput.Option> columns(PageContext visit, CheckForm subject, FormValues typed) {
    try {
      long first =
          targets(visit, subject, Form.of(List.of(CheckForm.CONTAINERS), typed).toFields()).get(0);
      return FormInput.plain(
          role.catalog().containers().columns(first).stream().map(ColumnView::name).toList());
    } catch (InvalidInputException unfinished) {
      return List.of();
    }
  }
}
