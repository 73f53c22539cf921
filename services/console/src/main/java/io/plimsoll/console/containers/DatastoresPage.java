package io.plimsoll.console.containers;

import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.listings.ContainerListing;
import io.plimsoll.console.Html;
import io.plimsoll.console.PageContext;
import io.plimsoll.console.Sparkline;
import io.plimsoll.console.forms.Form;
import io.plimsoll.console.forms.FormInput;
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
      String name, String kind, List<ContainerListing.HealthCount> states, Sparkline activity) {
    public long containers() {
      return states.stream().mapToLong(ContainerListing.HealthCount::containers).sum();
    }
  }

  @CheckedTemplate(basePath = "containers")
  static final class Views {
    static native TemplateInstance datastores(
        PageContext context, Form filters, List<Line> datastores);
  }

  private final Containers containers;
  private final ContainerListing containerListing;

  DatastoresPage(Containers containers, ContainerListing containerListing) {
    this.containers = containers;
    this.containerListing = containerListing;
  }

  @GET
  @RequiresPermission(Permission.READ)
  public TemplateInstance show(@Context PageContext context) {
    List<ContainerListing.HealthCount> healthCounts =
        containerListing.healthCounts(context.visibleDatastores());
    List<ContainerListing.Activity> activity =
        containerListing.activity(context.visibleDatastores());
    String text = context.param("q").strip().toLowerCase(Locale.ROOT);
    Form filters =
        Form.of(
            List.of(
                FormInput.SEARCH,
                FormInput.optionalChoice(
                    "kind", "Kind", "Any", FormInput.options(DatastoreKind.values()))),
            context.query());
    return Views.datastores(
        context,
        filters,
        containers.listDatastores(context.visibleDatastores()).stream()
            .filter(
                it ->
                    it.name().toLowerCase(Locale.ROOT).contains(text)
                        && it.kind().startsWith(context.param("kind")))
            .map(
                it ->
                    new Line(
                        it.name(),
                        it.kind(),
                        healthCounts.stream()
                            .filter(healthCount -> healthCount.datastore().equals(it.name()))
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
