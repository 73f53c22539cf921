package io.plimsoll.catalog.console.containers;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Needs;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.Subject;
import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.Redirects;
import io.plimsoll.catalog.console.Visit;
import io.plimsoll.catalog.console.forms.Form;
import io.plimsoll.catalog.console.forms.Input;
import io.plimsoll.catalog.console.forms.Typed;
import io.plimsoll.catalog.containers.ColumnView;
import io.plimsoll.catalog.containers.Container;
import io.plimsoll.catalog.containers.ContainerView;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.CountSource;
import io.plimsoll.core.containers.DatastoreKind;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A container's settings, and registering a new container. */
@Path("/containers")
@Produces(Html.TYPE)
@Blocking
public final class SettingsPage {
  private static final List<Input> EVERY_KIND =
      List.of(
          Input.of(
              "volume_tracking",
              "Volume tracking",
              Input.Type.FLAG,
              "Records its row count every day. Turning it on reads the container once."),
          Input.of(
              "ai_volumetric_checks",
              "Create AI volumetric checks",
              Input.Type.FLAG,
              "Learns limits from the tracked counts."),
          Input.of(
              "freshness_tracking",
              "Freshness tracking",
              Input.Type.FLAG,
              "Records its age every day."),
          Input.of(
              "ai_freshness_checks",
              "Create AI freshness checks",
              Input.Type.FLAG,
              "Learns a maximum age from the tracked ages."),
          Input.of("scan_on_load", "Judge its checks at each load", Input.Type.FLAG, ""),
          Input.of("schedule", "Scan schedule", Input.Type.TEXT, "A cron, such as 15 7 * * *."),
          Input.of(
              "time_zone",
              "Time zone",
              Input.Type.TEXT,
              "Of its business dates and its schedule, such as Asia/Tokyo."));

  private static final Input QUERY =
      Input.of(
          "query",
          "Query",
          Input.Type.CODE,
          "The SELECT of a computed container. It is validated before it is saved.");

  @CheckedTemplate(basePath = "containers")
  static final class Views {
    static native TemplateInstance settings(Visit visit, ContainerView container, Form form);

    static native TemplateInstance register(Visit visit, Form form);
  }

  private final CatalogRole role;

  SettingsPage(CatalogRole role) {
    this.role = role;
  }

  @GET
  @Path("{id}/settings")
  @Needs(value = Permission.READ, on = Subject.CONTAINER)
  public TemplateInstance show(@Context Visit visit, long id) {
    Container container = role.catalog().containers().get(id);
    List<Input> inputs = inputs(container);
    return Views.settings(
        visit,
        ContainerView.of(container),
        Form.of(inputs, Form.typedFor(inputs, container.settings().toFields())));
  }

  @POST
  @Path("{id}/settings")
  @Needs(value = Permission.OPERATE, on = Subject.CONTAINER)
  public Response save(@Context Visit visit, long id, byte[] body) {
    Container container = role.catalog().containers().get(id);
    Typed typed = Typed.of(body);
    // Saying that tracking is off would turn its learning off too, without a word.
    String[] unchanged =
        Stream.of(ContainerSettings.VOLUME_TRACKING, ContainerSettings.FRESHNESS_TRACKING)
            .filter(
                name ->
                    Objects.equals(container.settings().toFields().get(name), typed.mentions(name)))
            .toArray(String[]::new);
    return Form.of(inputs(container), typed)
        .submit(
            fields -> {
              role.catalog().containerEdits().change(id, fields.without(unchanged), visit.caller());
              return Redirects.to(visit.path(), "The settings are saved.");
            },
            again -> Views.settings(visit, ContainerView.of(container), again));
  }

  @GET
  @Path("new")
  @Needs(Permission.OPERATE)
  public TemplateInstance blank(@Context Visit visit) {
    return Views.register(visit, newcomer(visit, visit.query()));
  }

  @POST
  @Path("new")
  @Needs(Permission.OPERATE)
  public Response register(@Context Visit visit, byte[] body) {
    return newcomer(visit, Typed.of(body))
        .submit(
            fields ->
                Redirects.to(
                    "/containers/"
                        + role.catalog().containerEdits().create(fields, visit.caller()).id()
                        + "/settings",
                    "The container is registered."),
            again -> Views.register(visit, again));
  }

  private Form newcomer(Visit visit, Typed typed) {
    List<String> datastores =
        role.catalog().containers().datastores().kinds().keySet().stream()
            .filter(it -> visit.caller().may(Permission.OPERATE, it))
            .toList();
    return Form.of(
        List.of(
            Input.choice("datastore", "Datastore", "", Input.plain(datastores)),
            Input.of(
                "name",
                "Name",
                Input.Type.TEXT,
                "A table such as public.orders, a file or glob, or any name for a computed container."),
            QUERY),
        typed);
  }

  private List<Input> inputs(Container container) {
    if (role.catalog().containers().datastores().kinds().get(container.name().datastore())
        == DatastoreKind.PUSH) {
      return EVERY_KIND;
    }
    List<Input.Option> columns =
        Input.plain(
            role.catalog().containers().columns(container.id()).stream()
                .map(ColumnView::name)
                .toList());
    List<Input> inputs = new ArrayList<>(EVERY_KIND);
    inputs.add(
        Input.choice(
            "count",
            "Row count",
            "Counted, from the database's statistics, or as each load reports it.",
            Input.options(CountSource.values())));
    inputs.add(
        Input.of(
                "freshness_column",
                "Freshness column",
                Input.Type.TEXT,
                "Tells when it was last modified.")
            .offering(columns));
    inputs.add(
        Input.of(
                "time_column",
                "Time column",
                Input.Type.TEXT,
                "Tells when a row came, so that a backfill can rebuild its history.")
            .offering(columns));
    if (container.settings().query() != null) {
      inputs.add(QUERY);
    }
    return inputs;
  }
}
