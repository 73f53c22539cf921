package io.plimsoll.catalog.console.accounts;

import static java.util.Objects.requireNonNull;

import io.plimsoll.catalog.Catalog;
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
import io.plimsoll.catalog.users.Token;
import io.plimsoll.catalog.users.User;
import io.plimsoll.core.input.Fields;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A user's own levels, password and tokens. */
@Path("/account")
@Produces(Html.TYPE)
@Blocking
public final class AccountPage {
  private static final String INGEST = "ingest/";
  private static final List<FormInput> PASSWORDS =
      List.of(
          FormInput.of("current", "Current password", FormInput.Type.PASSWORD, ""),
          FormInput.of(
              "password", "New password", FormInput.Type.PASSWORD, "At least 12 characters."));

  @CheckedTemplate(basePath = "accounts")
  static final class Views {
    static native TemplateInstance account(
        PageContext visit,
        User.View user,
        Page<Token> tokens,
        Form tokenForm,
        Form passwordForm,
        String secret);
  }

  private final CatalogRole role;

  AccountPage(CatalogRole role) {
    this.role = role;
  }

  @GET
  @RequiresPermission(Permission.SIGN_IN)
  public TemplateInstance show(@Context PageContext visit) {
    return page(
        visit, tokenForm(visit, FormValues.NOTHING), Form.of(PASSWORDS, FormValues.NOTHING), "");
  }

  /** Answers with the page itself, since the secret is kept nowhere for a later request to show. */
  @POST
  @RequiresPermission(Permission.SIGN_IN)
  public Response issue(@Context PageContext visit, byte[] body) {
    Form form = tokenForm(visit, FormValues.of(body));
    Form passwords = Form.of(PASSWORDS, FormValues.NOTHING);
    return form.submit(
        fields -> {
          String scope = form.typed().get("scope");
          Fields request = fields.without("scope");
          if (scope.startsWith(INGEST)) {
            request = request.with("kind", "ingest");
            request =
                scope.equals(INGEST)
                    ? request
                    : request.with("datastore", scope.substring(INGEST.length()));
          }
          Token token = role.catalog().tokens().issue(request, visit.caller());
          return Response.ok(
                  page(
                          visit,
                          tokenForm(visit, FormValues.NOTHING),
                          passwords,
                          requireNonNull(token.token()))
                      .render())
              .build();
        },
        again -> page(visit, again, passwords, ""));
  }

  @POST
  @Path("tokens/{id}/revoke")
  @RequiresPermission(Permission.SIGN_IN)
  public Response revoke(@Context PageContext visit, long id) {
    role.catalog().tokens().revoke(id, visit.caller());
    return Redirects.to("/account", "The token is revoked.");
  }

  @POST
  @Path("password")
  @RequiresPermission(Permission.SIGN_IN)
  public Response changePassword(
      @Context PageContext visit, @Context RoutingContext routing, byte[] body) {
    return Form.of(PASSWORDS, FormValues.of(body))
        .submit(
            fields -> {
              User user =
                  role.sessions()
                      .verified(
                          visit.caller().name(),
                          fields.required("current").text(),
                          routing.request().remoteAddress().host())
                      .orElseThrow(() -> fields.invalid("current", "is wrong"));
              role.catalog()
                  .users()
                  .change(
                      user.id(), Fields.of(Map.of("password", fields.required("password").raw())));
              return Redirects.to("/sign-in", "Your password is changed. Sign in with it.");
            },
            again -> page(visit, tokenForm(visit, FormValues.NOTHING), again, ""));
  }

  private TemplateInstance page(
      PageContext visit, Form tokenForm, Form passwordForm, String secret) {
    Catalog catalog = role.catalog();
    return Views.account(
        visit,
        catalog.users().get(requireNonNull(visit.caller().userId())).view(),
        catalog.tokens().list(visit.caller(), visit.paging()),
        tokenForm,
        passwordForm,
        secret);
  }

  private Form tokenForm(PageContext visit, FormValues typed) {
    FormInput name =
        FormInput.of(
            "name", "Token name", FormInput.Type.TEXT, "What will use it, such as airflow.");
    if (!visit.caller().maySomewhere(Permission.ADMINISTER)) {
      return Form.of(List.of(name), typed);
    }
    List<FormInput.Option> scopes =
        Stream.concat(
                Stream.of(new FormInput.Option(INGEST, "Only report loads, to any datastore")),
                role.catalog().containers().datastores().kinds().keySet().stream()
                    .map(it -> new FormInput.Option(INGEST + it, "Only report loads, to " + it)))
            .toList();
    return Form.of(
        List.of(
            name,
            FormInput.choice("scope", "It can", "", FormInput.orNone("Do all that I can", scopes))),
        typed);
  }
}
