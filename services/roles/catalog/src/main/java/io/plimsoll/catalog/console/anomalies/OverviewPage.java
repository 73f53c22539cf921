package io.plimsoll.catalog.console.anomalies;

import io.plimsoll.catalog.Catalog;
import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.access.VisibleDatastores;
import io.plimsoll.catalog.anomalies.Anomalies;
import io.plimsoll.catalog.anomalies.AnomalyView;
import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.PageContext;
import io.plimsoll.catalog.console.UserNames;
import io.plimsoll.catalog.containers.Container;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.lineage.UnmappedOutput;
import io.plimsoll.catalog.listings.CheckListing;
import io.plimsoll.catalog.listings.ContainerListing;
import io.plimsoll.catalog.loads.VerdictView;
import io.plimsoll.core.anomalies.AnomalyStatus;
import io.plimsoll.core.verdicts.Outcome;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import java.util.List;

/** What is wrong now, and what is not being watched. */
@Path("/")
@Produces(Html.TYPE)
@Blocking
public final class OverviewPage {
  private static final Page.Request WORST = new Page.Request(1, 15);
  private static final Page.Request SOME = new Page.Request(1, 5);

  /** All that the page shows. */
  public record Overview(
      Page<AnomalyView> open,
      long failing,
      Page<Container> inaccessible,
      Page<CheckListing.Line> erroring,
      Page<CheckListing.Line> unasserted,
      List<VerdictView> loads,
      long containers,
      long unchecked,
      boolean hasDatastores,
      Page<UnmappedOutput> unmapped,
      UserNames people) {
    public long warning() {
      return open.total() - failing;
    }

    public long unwatched() {
      return inaccessible.total() + erroring.total() + unasserted.total();
    }
  }

  @CheckedTemplate(basePath = "")
  static final class Views {
    static native TemplateInstance overview(PageContext visit, Overview now);
  }

  private final CatalogRole role;

  OverviewPage(CatalogRole role) {
    this.role = role;
  }

  @GET
  @RequiresPermission(Permission.SIGN_IN)
  public TemplateInstance show(@Context PageContext visit) {
    Catalog catalog = role.catalog();
    VisibleDatastores visible = visit.reach();
    List<AnomalyStatus> open = AnomalyStatus.OPEN;
    ContainerListing.Coverage coverage = catalog.containerBoard().coverage(visible);
    return Views.overview(
        visit,
        new Overview(
            catalog
                .anomalies()
                .list(
                    visible,
                    new Anomalies.Filter(open, null, null, null),
                    Anomalies.Order.WORST_FIRST,
                    WORST),
            catalog
                .anomalies()
                .count(
                    visible,
                    new Anomalies.Filter(open, null, null, null, Outcome.FAILED, null, null)),
            catalog.containers().inaccessible(visible, SOME),
            catalog.checkBoard().list(visible, CheckListing.Filter.active(Outcome.ERROR), SOME),
            catalog
                .checkBoard()
                .list(visible, CheckListing.Filter.active(Outcome.NOT_ASSERTED), SOME),
            catalog.loads().newest(visible, 8),
            coverage.containers(),
            coverage.withoutChecks(),
            !catalog.containers().datastores().kinds().isEmpty(),
            visible.all() ? catalog.lineage().unmapped(SOME) : Page.of(List.of(), SOME),
            UserNames.of(catalog)));
  }
}
