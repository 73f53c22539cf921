package io.plimsoll.catalog.console.containers;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.access.ResourceKind;
import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.PageContext;
import io.plimsoll.catalog.console.Redirects;
import io.plimsoll.catalog.console.forms.Form;
import io.plimsoll.catalog.console.forms.FormInput;
import io.plimsoll.catalog.console.forms.FormValues;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.operations.OperationView;
import io.plimsoll.core.input.Fields;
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
import java.util.stream.Stream;

/** The list of operations, and the buttons that start and abort them. */
@Path("/operations")
@Produces(Html.TYPE)
@Blocking
public final class OperationsPage {
  private static final List<FormInput> REQUEST =
      Stream.of("type", "datastore")
          .map(name -> FormInput.of(name, name, FormInput.Type.TEXT, ""))
          .toList();

  @CheckedTemplate(basePath = "containers")
  static final class Views {
    static native TemplateInstance activity(PageContext visit, Page<OperationView> operations);
  }

  private final CatalogRole role;

  OperationsPage(CatalogRole role) {
    this.role = role;
  }

  @GET
  @RequiresPermission(Permission.READ)
  public TemplateInstance show(@Context PageContext visit) {
    return Views.activity(
        visit, role.catalog().operations().list(visit.reach(), null, visit.paging()));
  }

  @POST
  @RequiresPermission(Permission.OPERATE)
  public Response start(@Context PageContext visit, byte[] body) {
    FormValues typed = FormValues.of(body);
    Fields request = Form.of(REQUEST, typed).toFields();
    role.catalog()
        .operationRequests()
        .start(
            typed.mentions("container")
                ? request.with("container", typed.get("container"))
                : request,
            visit.caller());
    return Redirects.to(typed.get("back"), "The " + typed.get("type") + " has started.");
  }

  @POST
  @Path("{id}/abort")
  @RequiresPermission(value = Permission.OPERATE, on = ResourceKind.OPERATION)
  public Response abort(long id, byte[] body) {
    return Redirects.to(
        FormValues.of(body).get("back"),
        "The " + role.catalog().operations().abort(id).type() + " is aborted.");
  }
}
