package io.plimsoll.catalog.console.anomalies;

import io.plimsoll.catalog.Catalog;
import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Needs;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.Reach;
import io.plimsoll.catalog.anomalies.Anomalies;
import io.plimsoll.catalog.anomalies.AnomalyView;
import io.plimsoll.catalog.board.CheckBoard;
import io.plimsoll.catalog.board.ContainerBoard;
import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.People;
import io.plimsoll.catalog.console.Visit;
import io.plimsoll.catalog.containers.Container;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.lineage.UnmappedOutput;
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
      Page<CheckBoard.Line> erroring,
      Page<CheckBoard.Line> unasserted,
      List<VerdictView> loads,
      long containers,
      long unchecked,
      boolean hasDatastores,
      Page<UnmappedOutput> unmapped,
      People people) {
    public long warning() {
      return open.total() - failing;
    }

    public long unwatched() {
      return inaccessible.total() + erroring.total() + unasserted.total();
    }
  }

  @CheckedTemplate(basePath = "")
  static final class Views {
    static native TemplateInstance overview(Visit visit, Overview now);
  }

  private final CatalogRole role;

  OverviewPage(CatalogRole role) {
    this.role = role;
  }

  @GET
  @Needs(Permission.SIGN_IN)
  public TemplateInstance show(@Context Visit visit) {
    Catalog catalog = role.catalog();
    Reach reach = visit.reach();
    List<AnomalyStatus> open = AnomalyStatus.OPEN;
    ContainerBoard.Coverage coverage = catalog.containerBoard().coverage(reach);
    return Views.overview(
        visit,
        new Overview(
            catalog
                .anomalies()
                .list(
                    reach,
                    new Anomalies.Filter(open, null, null, null),
                    Anomalies.Order.WORST_FIRST,
                    WORST),
            catalog
                .anomalies()
                .count(
                    reach,
                    new Anomalies.Filter(open, null, null, null, Outcome.FAILED, null, null)),
            catalog.containers().inaccessible(reach, SOME),
            catalog.checkBoard().list(reach, CheckBoard.Filter.active(Outcome.ERROR), SOME),
            catalog.checkBoard().list(reach, CheckBoard.Filter.active(Outcome.NOT_ASSERTED), SOME),
            catalog.loads().newest(reach, 8),
            coverage.containers(),
            coverage.withoutChecks(),
            !catalog.containers().datastores().kinds().isEmpty(),
            reach.all() ? catalog.lineage().unmapped(SOME) : Page.of(List.of(), SOME),
            People.of(catalog)));
  }
}
