package io.plimsoll.catalog.console.containers;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.PageContext;
import io.plimsoll.catalog.console.Sparkline;
import io.plimsoll.catalog.console.forms.Form;
import io.plimsoll.catalog.console.forms.FormInput;
import io.plimsoll.catalog.listings.ContainerListing;
import io.plimsoll.core.containers.DatastoreKind;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The configured datastores, each with how its containers stand. */
@Path("/datastores")
@Produces(Html.TYPE)
@Blocking
public final class DatastoresPage {
  /** A datastore in the list. */
  public record Line(
      String name, String kind, List<ContainerListing.Tally> states, Sparkline activity) {
    public long containers() {
      return states.stream().mapToLong(ContainerListing.Tally::containers).sum();
    }
  }

  @CheckedTemplate(basePath = "containers")
  static final class Views {
    static native TemplateInstance datastores(
        PageContext visit, Form filters, List<Line> datastores);
  }

  private final CatalogRole role;

  DatastoresPage(CatalogRole role) {
    this.role = role;
  }

  @GET
  @RequiresPermission(Permission.READ)
  public TemplateInstance show(@Context PageContext visit) {
    ContainerListing board = role.catalog().containerBoard();
    List<ContainerListing.Tally> tallies = board.tallies(visit.reach());
    List<ContainerListing.Activity> activity = board.activity(visit.reach());
    String text = visit.param("q").strip().toLowerCase(Locale.ROOT);
    Form filters =
        Form.of(
            List.of(
                FormInput.of("q", "Search", FormInput.Type.TEXT, ""),
                FormInput.choice(
                    "kind",
                    "Kind",
                    "",
                    FormInput.orNone("Any", FormInput.options(DatastoreKind.values())))),
            visit.query());
    return Views.datastores(
        visit,
        filters,
        role.catalog().containers().listDatastores(visit.reach()).stream()
            .filter(
                it ->
                    it.name().toLowerCase(Locale.ROOT).contains(text)
                        && it.kind().startsWith(visit.param("kind")))
            .map(
                it ->
                    new Line(
                        it.name(),
                        it.kind(),
                        tallies.stream()
                            .filter(tally -> tally.datastore().equals(it.name()))
                            .toList(),
                        trend(activity, it.name())))
            .toList());
  }

  /** A day with no verdict, after the first with one, is a zero. */
  private static Sparkline trend(List<ContainerListing.Activity> activity, String datastore) {
    NavigableMap<LocalDate, BigDecimal> days = new TreeMap<>();
    activity.stream()
        .filter(it -> it.datastore().equals(datastore))
        .forEach(it -> days.put(it.day(), BigDecimal.valueOf(it.verdicts())));
    if (!days.isEmpty()) {
      days.firstKey()
          .datesUntil(activity.get(activity.size() - 1).day().plusDays(1))
          .forEach(day -> days.putIfAbsent(day, BigDecimal.ZERO));
    }
    return Sparkline.of(days, "verdicts");
  }
}
