package io.plimsoll.catalog.console.checks;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Needs;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.board.CheckBoard;
import io.plimsoll.catalog.console.Download;
import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.Visit;
import io.plimsoll.catalog.console.forms.Form;
import io.plimsoll.catalog.console.forms.Input;
import io.plimsoll.catalog.console.forms.Typed;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.templates.Template;
import io.plimsoll.core.checks.CheckStatus;
import io.plimsoll.core.input.Value;
import io.plimsoll.core.verdicts.Outcome;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The list of checks, and the choice of a rule or a template for a new one. */
@Path("/checks")
@Produces(Html.TYPE)
@Blocking
public final class CheckListPage {
  /** The templates of one category. */
  public record Shelf(String category, List<Template> templates) {}

  @CheckedTemplate(basePath = "checks")
  static final class Views {
    static native TemplateInstance list(Visit visit, Form filters, Page<CheckBoard.Line> checks);

    static native TemplateInstance choose(
        Visit visit, String containers, List<RuleWords> rules, List<Shelf> shelves);
  }

  private final CatalogRole role;

  CheckListPage(CatalogRole role) {
    this.role = role;
  }

  @GET
  @Needs(Permission.READ)
  public TemplateInstance show(@Context Visit visit) {
    Typed query = visit.query();
    Form filters =
        Form.of(
            List.of(
                Input.of("q", "Search", Input.Type.TEXT, ""),
                Input.choice(
                    "status",
                    "Status",
                    "",
                    Input.orNone("Active and Draft", Input.options(CheckStatus.values()))),
                Input.choice(
                    "outcome",
                    "Latest result",
                    "",
                    Input.orNone(
                        "Any",
                        Stream.of(Outcome.values())
                            .map(it -> new Input.Option(it.label(), Html.words(it.label())))
                            .toList()))),
            query);
    return Views.list(
        visit,
        filters,
        role.catalog()
            .checkBoard()
            .list(
                visit.reach(),
                new CheckBoard.Filter(
                    null,
                    query.optional("q").map(Value::name).orElse(null),
                    query
                        .optional("status")
                        .map(it -> List.of(it.choice(CheckStatus.class)))
                        .orElse(List.of(CheckStatus.ACTIVE, CheckStatus.DRAFT)),
                    query.optional("outcome").map(it -> it.choice(Outcome.class)).orElse(null)),
                visit.paging()));
  }

  /** Takes any number of {@code container}s, each as {@code datastore/name}. */
  @GET
  @Path("new")
  @Needs(Permission.DRAFT)
  public TemplateInstance choose(@Context Visit visit) {
    Map<String, List<Template>> byCategory =
        role.catalog().templates().list(null, Download.ALL).items().stream()
            .sorted(comparing(it -> it.builtIn() != null))
            .collect(
                groupingBy(
                    it ->
                        Optional.ofNullable(it.builtIn())
                            .map(Template.BuiltIn::category)
                            .orElse("Your own"),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return Views.choose(
        visit,
        CheckForm.CONTAINERS.write(visit.query().all("container")),
        RuleWords.ALL,
        byCategory.entrySet().stream().map(it -> new Shelf(it.getKey(), it.getValue())).toList());
  }
}
