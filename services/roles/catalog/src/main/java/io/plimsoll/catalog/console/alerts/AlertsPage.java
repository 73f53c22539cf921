package io.plimsoll.catalog.console.alerts;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.PageContext;
import io.plimsoll.catalog.console.Redirects;
import io.plimsoll.catalog.console.forms.Form;
import io.plimsoll.catalog.console.forms.FormInput;
import io.plimsoll.catalog.console.forms.FormValues;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.deliveries.Deliveries;
import io.plimsoll.catalog.deliveries.DeliveryView;
import io.plimsoll.catalog.routes.StoredRoute;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.notices.DeliveryStatus;
import io.plimsoll.runtime.settings.DestinationType;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Who is told of what, and the record of what was sent. */
@Path("/alerts")
@Produces(Html.TYPE)
@Blocking
public final class AlertsPage {
  @CheckedTemplate(basePath = "")
  static final class Views {
    static native TemplateInstance alerts(
        PageContext visit,
        Form filters,
        Page<DeliveryView> deliveries,
        Map<String, DestinationType> destinations,
        List<StoredRoute> routes);
  }

  private final CatalogRole role;

  AlertsPage(CatalogRole role) {
    this.role = role;
  }

  @GET
  @RequiresPermission(Permission.ADMINISTER)
  public TemplateInstance show(@Context PageContext visit) {
    Deliveries deliveries = role.catalog().deliveries();
    Map<String, DestinationType> destinations = new TreeMap<>(deliveries.destinations().types());
    FormValues query = visit.query();
    Form filters =
        Form.of(
            List.of(
                FormInput.choice(
                    "destination",
                    "Destination",
                    "",
                    FormInput.orNone("Any", FormInput.plain(List.copyOf(destinations.keySet())))),
                FormInput.choice(
                    "status",
                    "Status",
                    "",
                    FormInput.orNone("Any", FormInput.options(DeliveryStatus.values())))),
            query);
    return Views.alerts(
        visit,
        filters,
        deliveries.list(
            query.optional("destination").map(DocumentValue::name).orElse(null),
            query.optional("status").map(it -> it.choice(DeliveryStatus.class)).orElse(null),
            visit.paging()),
        destinations,
        role.catalog().routes().all());
  }

  @POST
  @RequiresPermission(Permission.ADMINISTER)
  public Response sendTest(byte[] body) {
    role.catalog()
        .deliveries()
        .test(Fields.of(Map.of("destination", FormValues.of(body).get("destination"))));
    return Redirects.to("/alerts", "A test message is on its way.");
  }

  @POST
  @Path("{id}/resend")
  @RequiresPermission(Permission.ADMINISTER)
  public Response resend(long id) {
    role.catalog().deliveries().resend(id);
    return Redirects.to("/alerts", "The message is on its way again.");
  }
}
