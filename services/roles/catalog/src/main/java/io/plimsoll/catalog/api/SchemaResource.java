package io.plimsoll.catalog.api;

import static java.util.Objects.requireNonNull;

import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.checkfile.CheckFile;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** The JSON Schema of the files, for editors, which send no token. */
@Path("/schemas/checks.json")
@Produces(MediaType.APPLICATION_JSON)
public final class SchemaResource {
  @GET
  @Operation(hidden = true)
  @RequiresPermission(Permission.NOTHING)
  public InputStream schema() {
    return requireNonNull(CheckFile.class.getResourceAsStream(CheckFile.SCHEMA));
  }
}
