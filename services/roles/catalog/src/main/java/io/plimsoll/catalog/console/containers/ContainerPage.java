package io.plimsoll.catalog.console.containers;

import io.plimsoll.catalog.Catalog;
import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Needs;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.Subject;
import io.plimsoll.catalog.anomalies.Anomalies;
import io.plimsoll.catalog.anomalies.AnomalyView;
import io.plimsoll.catalog.board.CheckBoard;
import io.plimsoll.catalog.charts.Chart;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.People;
import io.plimsoll.catalog.console.Visit;
import io.plimsoll.catalog.console.forms.Form;
import io.plimsoll.catalog.console.forms.PeriodsForm;
import io.plimsoll.catalog.containers.ColumnView;
import io.plimsoll.catalog.containers.Container;
import io.plimsoll.catalog.containers.ContainerView;
import io.plimsoll.catalog.database.Page;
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
        Visit visit,
        ContainerView container,
        Form periods,
        Panel volume,
        Panel freshness,
        Page<AnomalyView> open,
        People people);

    static native TemplateInstance metrics(
        Visit visit, ContainerView container, Form periods, Page<Panel> cards);

    static native TemplateInstance checks(
        Visit visit, ContainerView container, Page<CheckBoard.Line> checks);

    static native TemplateInstance loads(
        Visit visit, ContainerView container, Page<VerdictView> loads);

    static native TemplateInstance operations(
        Visit visit,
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
  @Needs(value = Permission.READ, on = Subject.CONTAINER)
  public TemplateInstance charts(@Context Visit visit, long id) {
    Catalog catalog = role.catalog();
    Container container = catalog.containers().get(id);
    List<StoredCheck> checks = catalog.checks().ofContainer(id);
    List<Panel> panels =
        draw(
            container,
            List.of(
                Panel.tracked(Series.ROW_COUNT, "volume_check", checks, visit.query()),
                Panel.tracked(Series.STALENESS, "freshness_check", checks, visit.query())));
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
        People.of(catalog));
  }

  @GET
  @Path("metrics")
  @Needs(value = Permission.READ, on = Subject.CONTAINER)
  public TemplateInstance metrics(@Context Visit visit, long id) {
    Container container = role.catalog().containers().get(id);
    Page<Panel.Plan> plans =
        Page.of(
            role.catalog().checks().ofContainer(id).stream()
                .filter(it -> it.spec().rule().type() == RuleType.METRIC)
                .map(it -> Panel.card(it, visit.query()))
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
  @Needs(value = Permission.READ, on = Subject.CONTAINER)
  public TemplateInstance checks(@Context Visit visit, long id) {
    return Views.checks(
        visit,
        view(id),
        role.catalog()
            .checkBoard()
            .list(visit.reach(), new CheckBoard.Filter(id, null, List.of(), null), visit.paging()));
  }

  @GET
  @Path("loads")
  @Needs(value = Permission.READ, on = Subject.CONTAINER)
  public TemplateInstance loads(@Context Visit visit, long id) {
    return Views.loads(visit, view(id), role.catalog().loads().ofContainer(id, visit.paging()));
  }

  @GET
  @Path("operations")
  @Needs(value = Permission.READ, on = Subject.CONTAINER)
  public TemplateInstance operations(@Context Visit visit, long id) {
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

  private List<Panel> draw(Container container, List<Panel.Plan> plans) {
    List<Chart> charts =
        role.catalog()
            .charts()
            .drawAll(container, plans.stream().map(Panel.Plan::request).toList());
    return IntStream.range(0, plans.size())
        .mapToObj(index -> plans.get(index).with(charts.get(index)))
        .toList();
  }

  private ContainerView view(long id) {
    return ContainerView.of(role.catalog().containers().get(id));
  }
}
