package io.plimsoll.catalog.console.containers;

import static java.util.stream.Collectors.toMap;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Needs;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.board.ContainerBoard;
import io.plimsoll.catalog.board.State;
import io.plimsoll.catalog.console.Download;
import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.Trend;
import io.plimsoll.catalog.console.Visit;
import io.plimsoll.catalog.console.forms.Form;
import io.plimsoll.catalog.console.forms.Input;
import io.plimsoll.catalog.console.forms.Typed;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.core.input.Value;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateExtension;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The list of containers. */
@Path("/containers")
@Produces(Html.TYPE)
@Blocking
public final class ContainerListPage {
  @CheckedTemplate(basePath = "containers")
  static final class Views {
    static native TemplateInstance list(
        Visit visit, Form filters, Page<ContainerBoard.Line> containers);
  }

  private final CatalogRole role;

  ContainerListPage(CatalogRole role) {
    this.role = role;
  }

  @GET
  @Needs(Permission.READ)
  public TemplateInstance show(@Context Visit visit) {
    List<String> datastores =
        role.catalog().containers().datastores().kinds().keySet().stream()
            .filter(visit.reach()::includes)
            .toList();
    Form filters =
        Form.of(
            List.of(
                Input.of("q", "Search", Input.Type.TEXT, ""),
                Input.choice(
                    "datastore", "Datastore", "", Input.orNone("Any", Input.plain(datastores))),
                Input.choice(
                    "state", "State", "", Input.orNone("Any", Input.options(State.values())))),
            visit.query());
    return Views.list(
        visit,
        filters,
        role.catalog()
            .containerBoard()
            .listWithTrends(visit.reach(), filter(visit), visit.paging()));
  }

  @GET
  @Path("download")
  @Produces(Download.TYPE)
  @Needs(Permission.READ)
  public Response download(@Context Visit visit) {
    return Download.of(
        "containers",
        List.of("id", "datastore", "name", "state", "active_checks", "open_anomalies"),
        role.catalog().containerBoard().list(visit.reach(), filter(visit), Download.ALL),
        it ->
            Stream.of(
                it.id(),
                it.datastore(),
                it.name(),
                it.state().label(),
                it.checks(),
                it.anomalies()));
  }

  @TemplateExtension
  static Trend trendLine(ContainerBoard.Line container) {
    return Trend.of(
        container.trend().stream()
            .collect(
                toMap(
                    ContainerBoard.Count::day,
                    ContainerBoard.Count::rows,
                    (first, second) -> second,
                    TreeMap::new)),
        "rows");
  }

  private static ContainerBoard.Filter filter(Visit visit) {
    Typed query = visit.query();
    return new ContainerBoard.Filter(
        query.optional("datastore").map(Value::name).orElse(null),
        query.optional("q").map(Value::name).orElse(null),
        query.optional("state").map(it -> it.choice(State.class)).orElse(null));
  }
}
