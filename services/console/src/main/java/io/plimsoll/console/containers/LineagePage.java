package io.plimsoll.console.containers;

import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.access.ResourceKind;
import io.plimsoll.catalog.containers.ContainerView;
import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.containers.StoredContainer;
import io.plimsoll.catalog.lineage.LineageQueries;
import io.plimsoll.console.Html;
import io.plimsoll.console.PageContext;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;

/** What a container is made from, and what is made from it. */
@Path("/containers/{id:\\d+}/lineage")
@Produces(Html.TYPE)
@Blocking
public final class LineagePage {
  @CheckedTemplate(basePath = "containers")
  static final class Views {
    static native TemplateInstance lineage(
        PageContext context, ContainerView container, LineageQueries.Relatives relatives);
  }

  private final Containers containers;
  private final LineageQueries lineage;

  LineagePage(Containers containers, LineageQueries lineage) {
    this.containers = containers;
    this.lineage = lineage;
  }

  @GET
  @RequiresPermission(value = Permission.READ, on = ResourceKind.CONTAINER)
  public TemplateInstance show(@Context PageContext context, long id) {
    StoredContainer container = containers.get(id);
    return Views.lineage(
        context,
        ContainerView.of(container),
        lineage.of(container.name(), context.visibleDatastores()::includes));
  }
}
