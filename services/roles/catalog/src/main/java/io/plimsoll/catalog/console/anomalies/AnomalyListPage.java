package io.plimsoll.catalog.console.anomalies;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Needs;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.anomalies.Anomalies;
import io.plimsoll.catalog.anomalies.AnomalyView;
import io.plimsoll.catalog.console.Download;
import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.People;
import io.plimsoll.catalog.console.Visit;
import io.plimsoll.catalog.console.forms.Form;
import io.plimsoll.catalog.console.forms.Input;
import io.plimsoll.catalog.console.forms.Typed;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.core.anomalies.AnomalyStatus;
import io.plimsoll.core.input.Value;
import io.plimsoll.core.verdicts.Outcome;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.stream.Stream;

/** The list of anomalies, and triage of many at once. */
@Path("/anomalies")
@Produces(Html.TYPE)
@Blocking
public final class AnomalyListPage {
  @CheckedTemplate(basePath = "anomalies")
  static final class Views {
    static native TemplateInstance list(
        Visit visit, Form filters, Page<AnomalyView> anomalies, People people, Form triage);
  }

  private final CatalogRole role;

  AnomalyListPage(CatalogRole role) {
    this.role = role;
  }

  @GET
  @Needs(Permission.READ)
  public TemplateInstance show(@Context Visit visit) {
    People people = People.of(role.catalog());
    return page(visit, people, TriageForm.of(visit, people, Typed.NOTHING));
  }

  @POST
  @Needs(Permission.COMMENT)
  public Response triage(@Context Visit visit, byte[] body) {
    People people = People.of(role.catalog());
    Form form = TriageForm.of(visit, people, Typed.of(body));
    return form.submit(
        fields -> TriageForm.submit(role.catalog(), visit, form.typed()),
        again -> page(visit, people, again));
  }

  @GET
  @Path("download")
  @Produces(Download.TYPE)
  @Needs(Permission.READ)
  public Response download(@Context Visit visit) {
    return Download.of(
        "anomalies",
        List.of(
            "id",
            "datastore",
            "container",
            "check",
            "severity",
            "status",
            "occurrences",
            "opened_at",
            "last_seen_at",
            "observed",
            "message"),
        list(visit, Download.ALL),
        it ->
            Stream.of(
                it.id(),
                it.datastore(),
                it.container(),
                it.check(),
                it.severity(),
                it.status(),
                it.occurrences(),
                it.openedAt(),
                it.lastSeenAt(),
                it.observed(),
                it.message()));
  }

  private TemplateInstance page(Visit visit, People people, Form triage) {
    List<Input.Option> statuses =
        Stream.concat(
                Stream.of(new Input.Option("archived", "Archived")),
                Input.options(AnomalyStatus.values()).stream())
            .toList();
    Form filters =
        Form.of(
            List.of(
                Input.of("q", "Search", Input.Type.TEXT, ""),
                Input.choice("status", "Status", "", Input.orNone("Open", statuses)),
                Input.choice(
                    "severity",
                    "Severity",
                    "",
                    Input.orNone(
                        "Any",
                        List.of(
                            new Input.Option("failed", "Failed"),
                            new Input.Option("warned", "Warned")))),
                Input.choice(
                    "assignee_id", "Assignee", "", Input.orNone("Anyone", people.options()))),
            visit.query());
    return Views.list(visit, filters, list(visit, visit.paging()), people, triage);
  }

  private Page<AnomalyView> list(Visit visit, Page.Request request) {
    Typed query = visit.query();
    return role.catalog()
        .anomalies()
        .list(
            visit.reach(),
            new Anomalies.Filter(
                Anomalies.Filter.statuses(
                    query.optional("status").orElse(new Value("status", "open"))),
                null,
                null,
                null,
                query.optional("severity").map(it -> it.choice(Outcome.class)).orElse(null),
                query.optional("assignee_id").map(Value::whole).orElse(null),
                query.optional("q").map(Value::name).orElse(null)),
            Anomalies.Order.WORST_FIRST,
            request);
  }
}
