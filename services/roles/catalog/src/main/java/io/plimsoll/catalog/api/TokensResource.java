package io.plimsoll.catalog.api;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.http.QueryParameters;
import io.plimsoll.catalog.users.Token;
import io.plimsoll.catalog.users.Tokens;
import io.plimsoll.json.JsonReader;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;

/** Tokens. */
@Path("/api/tokens")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Users and tokens")
public final class TokensResource {
  private final Tokens tokens;

  TokensResource(Tokens tokens) {
    this.tokens = tokens;
  }

  @GET
  @RequiresPermission(Permission.SIGN_IN)
  public Page<Token> list(@Context Caller caller, @BeanParam QueryParameters.Paging paging) {
    return tokens.list(caller, paging.request());
  }

  @POST
  @RequiresPermission(Permission.SIGN_IN)
  @ResponseStatus(201)
  @RequestBody(ref = "Token")
  public Token issue(@Context Caller caller, byte[] body) {
    return tokens.issue(JsonReader.fields(body), caller);
  }

  @DELETE
  @Path("{id}")
  @RequiresPermission(Permission.SIGN_IN)
  public void revoke(@Context Caller caller, long id) {
    tokens.revoke(id, caller);
  }
}
