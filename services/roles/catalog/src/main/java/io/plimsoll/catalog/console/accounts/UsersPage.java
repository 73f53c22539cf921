package io.plimsoll.catalog.console.accounts;

import io.plimsoll.catalog.CatalogRole;
import io.plimsoll.catalog.access.Grants;
import io.plimsoll.catalog.access.Level;
import io.plimsoll.catalog.access.Needs;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.console.Html;
import io.plimsoll.catalog.console.Redirects;
import io.plimsoll.catalog.console.Visit;
import io.plimsoll.catalog.console.forms.Form;
import io.plimsoll.catalog.console.forms.Input;
import io.plimsoll.catalog.console.forms.Typed;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.users.User;
import io.plimsoll.catalog.users.Users;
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
import java.util.Map;
import java.util.stream.Stream;

/** An admin's pages of users and their levels. */
@Path("/users")
@Produces(Html.TYPE)
@Blocking
public final class UsersPage {
  @CheckedTemplate(basePath = "accounts")
  static final class Views {
    static native TemplateInstance users(Visit visit, Page<User.View> users, Form form);

    static native TemplateInstance user(Visit visit, User user, Form form);
  }

  private final CatalogRole role;

  UsersPage(CatalogRole role) {
    this.role = role;
  }

  @GET
  @Needs(Permission.ADMINISTER)
  public TemplateInstance list(@Context Visit visit) {
    return list(visit, newcomer(Typed.NOTHING));
  }

  @POST
  @Needs(Permission.ADMINISTER)
  public Response create(@Context Visit visit, byte[] body) {
    return newcomer(Typed.of(body))
        .submit(
            fields -> Redirects.to("/users", "Added " + users().create(fields).name() + "."),
            again -> list(visit, again));
  }

  @GET
  @Path("{id}")
  @Needs(Permission.ADMINISTER)
  public TemplateInstance show(@Context Visit visit, long id) {
    User user = users().get(id);
    List<Input> inputs = inputs("Leave it blank to keep it.");
    return Views.user(
        visit,
        user,
        Form.of(
            inputs,
            Form.typedFor(
                inputs,
                Map.of(
                    "admin",
                    user.admin(),
                    "single_sign_on",
                    user.singleSignOn(),
                    "levels",
                    user.grants().toFields()))));
  }

  @POST
  @Path("{id}")
  @Needs(Permission.ADMINISTER)
  public Response change(@Context Visit visit, long id, byte[] body) {
    return Form.of(inputs("Leave it blank to keep it."), Typed.of(body))
        .submit(
            fields ->
                Redirects.to(
                    "/users",
                    "Saved "
                        + users()
                            .change(
                                id, fields.hasAny("password") ? fields : fields.without("password"))
                            .name()
                        + "."),
            again -> Views.user(visit, users().get(id), again));
  }

  @POST
  @Path("{id}/delete")
  @Needs(Permission.ADMINISTER)
  public Response delete(long id) {
    users().delete(id);
    return Redirects.to("/users", "The user is deleted, with their tokens.");
  }

  private TemplateInstance list(Visit visit, Form form) {
    return Views.users(visit, Page.of(users().all(), visit.paging()).map(User::view), form);
  }

  private Form newcomer(Typed typed) {
    return Form.of(
        Stream.concat(
                Stream.of(Input.of("name", "Name", Input.Type.TEXT, "")),
                inputs("At least 12 characters. Leave it blank for single sign-on.").stream())
            .toList(),
        typed);
  }

  private List<Input> inputs(String passwordHint) {
    List<Input> inputs = new ArrayList<>();
    inputs.add(Input.of("password", "Password", Input.Type.PASSWORD, passwordHint));
    inputs.add(level(Grants.EVERY, "Level on every datastore", "None"));
    role.catalog()
        .containers()
        .datastores()
        .kinds()
        .keySet()
        .forEach(name -> inputs.add(level(name, "Level on " + name, "As on every datastore")));
    inputs.add(
        Input.of(
            "single_sign_on",
            "May use single sign-on",
            Input.Type.FLAG,
            "Under the same name at the identity provider."));
    inputs.add(
        Input.of("admin", "Admin", Input.Type.FLAG, "Holds every level, and manages users."));
    return inputs;
  }

  private static Input level(String datastore, String label, String none) {
    return new Input(
        List.of("levels", datastore),
        label,
        Input.Type.CHOICE,
        "",
        Input.orNone(none, Input.options(Level.values())));
  }

  private Users users() {
    return role.catalog().users();
  }
}
