package io.plimsoll.catalog.console.containers;

import static java.util.stream.Collectors.toMap;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.console.CsvDownload;
import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.PageContext;
import io.plimsoll.catalog.console.Sparkline;
import io.plimsoll.catalog.console.forms.Form;
import io.plimsoll.catalog.console.forms.FormInput;
import io.plimsoll.catalog.console.forms.FormValues;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.listings.ContainerHealth;
import io.plimsoll.catalog.listings.ContainerListing;
import io.plimsoll.core.input.DocumentValue;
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
        PageContext visit, Form filters, Page<ContainerListing.Line> containers);
  }

  private final CatalogRole role;

  ContainerListPage(CatalogRole role) {
    this.role = role;
  }

  @GET
  @RequiresPermission(Permission.READ)
  public TemplateInstance show(@Context PageContext visit) {
    List<String> datastores =
        role.catalog().containers().datastores().kinds().keySet().stream()
            .filter(visit.reach()::includes)
            .toList();
    Form filters =
        Form.of(
            List.of(
                FormInput.of("q", "Search", FormInput.Type.TEXT, ""),
                FormInput.choice(
                    "datastore",
                    "Datastore",
                    "",
                    FormInput.orNone("Any", FormInput.plain(datastores))),
                FormInput.choice(
                    "state",
                    "State",
                    "",
                    FormInput.orNone("Any", FormInput.options(ContainerHealth.values())))),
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
  @Produces(CsvDownload.TYPE)
  @RequiresPermission(Permission.READ)
  public Response download(@Context PageContext visit) {
    return CsvDownload.of(
        "containers",
        List.of("id", "datastore", "name", "state", "active_checks", "open_anomalies"),
        role.catalog().containerBoard().list(visit.reach(), filter(visit), CsvDownload.ALL),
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
  static Sparkline trendLine(ContainerListing.Line container) {
    return Sparkline.of(
        container.trend().stream()
            .collect(
                toMap(
                    ContainerListing.Count::day,
                    ContainerListing.Count::rows,
                    (first, second) -> second,
                    TreeMap::new)),
        "rows");
  }

  private static ContainerListing.Filter filter(PageContext visit) {
    FormValues query = visit.query();
    return new ContainerListing.Filter(
        query.optional("datastore").map(DocumentValue::name).orElse(null),
        query.optional("q").map(DocumentValue::name).orElse(null),
        query.optional("state").map(it -> it.choice(ContainerHealth.class)).orElse(null));
  }
}
