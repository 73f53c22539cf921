package io.plimsoll.catalog.console.containers;

import io.plimsoll.catalog.Catalog;
import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.access.ResourceKind;
import io.plimsoll.catalog.anomalies.Anomalies;
import io.plimsoll.catalog.anomalies.AnomalyView;
import io.plimsoll.catalog.charts.Chart;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.PageContext;
import io.plimsoll.catalog.console.UserNames;
import io.plimsoll.catalog.console.forms.Form;
import io.plimsoll.catalog.console.forms.PeriodsForm;
import io.plimsoll.catalog.containers.ColumnView;
import io.plimsoll.catalog.containers.Container;
import io.plimsoll.catalog.containers.ContainerView;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.listings.CheckListing;
import io.plimsoll.catalog.loads.VerdictView;
import io.plimsoll.catalog.operations.OperationView;
import io.plimsoll.core.anomalies.AnomalyStatus;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.rules.RuleType;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One container, in tabs. */
@Path("/containers/{id:\\d+}")
@Produces(Html.TYPE)
@Blocking
public final class ContainerPage {
  private static final int CARDS = 12;

  @CheckedTemplate(basePath = "containers")
  static final class Views {
    static native TemplateInstance charts(
        PageContext visit,
        ContainerView container,
        Form periods,
        ChartPanel volume,
        ChartPanel freshness,
        Page<AnomalyView> open,
        UserNames people);

    static native TemplateInstance metrics(
        PageContext visit, ContainerView container, Form periods, Page<ChartPanel> cards);

    static native TemplateInstance checks(
        PageContext visit, ContainerView container, Page<CheckListing.Line> checks);

    static native TemplateInstance loads(
        PageContext visit, ContainerView container, Page<VerdictView> loads);

    static native TemplateInstance operations(
        PageContext visit,
        ContainerView container,
        boolean queried,
        Page<OperationView> operations,
        ColumnView.@Nullable Profile profile);
  }

  private final CatalogRole role;

  ContainerPage(CatalogRole role) {
    this.role = role;
  }

  @GET
  @RequiresPermission(value = Permission.READ, on = ResourceKind.CONTAINER)
  public TemplateInstance charts(@Context PageContext visit, long id) {
    Catalog catalog = role.catalog();
    Container container = catalog.containers().get(id);
    List<StoredCheck> checks = catalog.checks().ofContainer(id);
    List<ChartPanel> panels =
        draw(
            container,
            List.of(
                ChartPanel.tracked(Series.ROW_COUNT, "volume_check", checks, visit.query()),
                ChartPanel.tracked(Series.STALENESS, "freshness_check", checks, visit.query())));
    Anomalies.Filter open =
        new Anomalies.Filter(
            AnomalyStatus.OPEN, container.name().datastore(), container.name().name(), null);
    return Views.charts(
        visit,
        ContainerView.of(container),
        PeriodsForm.of(visit.query()),
        panels.get(0),
        panels.get(1),
        catalog
            .anomalies()
            .list(visit.reach(), open, Anomalies.Order.WORST_FIRST, new Page.Request(1, 5)),
        UserNames.of(catalog));
  }

  @GET
  @Path("metrics")
  @RequiresPermission(value = Permission.READ, on = ResourceKind.CONTAINER)
  public TemplateInstance metrics(@Context PageContext visit, long id) {
    Container container = role.catalog().containers().get(id);
    Page<ChartPanel.Plan> plans =
        Page.of(
            role.catalog().checks().ofContainer(id).stream()
                .filter(it -> it.spec().rule().type() == RuleType.METRIC)
                .map(it -> ChartPanel.card(it, visit.query()))
                .toList(),
            new Page.Request(visit.paging().page(), CARDS));
    return Views.metrics(
        visit,
        ContainerView.of(container),
        Form.of(List.of(PeriodsForm.REPORT_DATE), visit.query()),
        new Page<>(
            plans.items().isEmpty() ? List.of() : draw(container, plans.items()),
            plans.total(),
            plans.page(),
            plans.size()));
  }

  @GET
  @Path("checks")
  @RequiresPermission(value = Permission.READ, on = ResourceKind.CONTAINER)
  public TemplateInstance checks(@Context PageContext visit, long id) {
    return Views.checks(
        visit,
        view(id),
        role.catalog()
            .checkBoard()
            .list(
                visit.reach(), new CheckListing.Filter(id, null, List.of(), null), visit.paging()));
  }

  @GET
  @Path("loads")
  @RequiresPermission(value = Permission.READ, on = ResourceKind.CONTAINER)
  public TemplateInstance loads(@Context PageContext visit, long id) {
    return Views.loads(visit, view(id), role.catalog().loads().ofContainer(id, visit.paging()));
  }

  @GET
  @Path("operations")
  @RequiresPermission(value = Permission.READ, on = ResourceKind.CONTAINER)
  public TemplateInstance operations(@Context PageContext visit, long id) {
    Catalog catalog = role.catalog();
    Container container = catalog.containers().get(id);
    return Views.operations(
        visit,
        ContainerView.of(container),
        catalog.containers().datastores().kinds().get(container.name().datastore())
            != DatastoreKind.PUSH,
        catalog.operations().list(visit.reach(), container.name(), visit.paging()),
        catalog.containers().profile(id).orElse(null));
  }

  private List<ChartPanel> draw(Container container, List<ChartPanel.Plan> plans) {
    List<Chart> charts =
        role.catalog()
            .charts()
            .drawAll(container, plans.stream().map(ChartPanel.Plan::request).toList());
    return IntStream.range(0, plans.size())
        .mapToObj(index -> plans.get(index).with(charts.get(index)))
        .toList();
  }

  private ContainerView view(long id) {
    return ContainerView.of(role.catalog().containers().get(id));
  }
}
