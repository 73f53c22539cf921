package io.plimsoll.console.accounts;

import io.plimsoll.catalog.access.AccessLevel;
import io.plimsoll.catalog.access.Grants;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.users.User;
import io.plimsoll.catalog.users.Users;
import io.plimsoll.console.Html;
import io.plimsoll.console.PageContext;
import io.plimsoll.console.Redirects;
import io.plimsoll.console.forms.Form;
import io.plimsoll.console.forms.FormInput;
import io.plimsoll.console.forms.FormValues;
import io.plimsoll.core.containers.KnownDatastores;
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
    static native TemplateInstance users(PageContext context, Page<User.View> users, Form form);

    static native TemplateInstance user(PageContext context, User user, Form form);
  }

  private final Users users;
  private final KnownDatastores datastores;

  UsersPage(Users users, KnownDatastores datastores) {
    this.users = users;
    this.datastores = datastores;
  }

  @GET
  @RequiresPermission(Permission.ADMINISTER)
  public TemplateInstance list(@Context PageContext context) {
    return list(context, newUserForm(FormValues.NOTHING));
  }

  @POST
  @RequiresPermission(Permission.ADMINISTER)
  public Response create(@Context PageContext context, byte[] body) {
    return newUserForm(FormValues.of(body))
        .submit(
            fields -> Redirects.to("/users", "Added " + users.create(fields).name() + "."),
            again -> list(context, again));
  }

  @GET
  @Path("{id}")
  @RequiresPermission(Permission.ADMINISTER)
  public TemplateInstance show(@Context PageContext context, long id) {
    User user = users.get(id);
    List<FormInput> inputs = inputs("Leave it blank to keep it.");
    return Views.user(
        context,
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
  @RequiresPermission(Permission.ADMINISTER)
  public Response change(@Context PageContext context, long id, byte[] body) {
    return Form.of(inputs("Leave it blank to keep it."), FormValues.of(body))
        .submit(
            fields ->
                Redirects.to(
                    "/users",
                    "Saved "
                        + users
                            .change(
                                id, fields.hasAny("password") ? fields : fields.without("password"))
                            .name()
                        + "."),
            again -> Views.user(context, users.get(id), again));
  }

  @POST
  @Path("{id}/delete")
  @RequiresPermission(Permission.ADMINISTER)
  public Response delete(long id) {
    users.delete(id);
    return Redirects.to("/users", "The user is deleted, with their tokens.");
  }

  private TemplateInstance list(PageContext context, Form form) {
    return Views.users(context, Page.of(users.all(), context.paging()).map(User::view), form);
  }

  private Form newUserForm(FormValues typed) {
    return Form.of(
        Stream.concat(
                Stream.of(FormInput.text("name", "Name", "")),
                inputs("At least 12 characters. Leave it blank for single sign-on.").stream())
            .toList(),
        typed);
  }

  private List<FormInput> inputs(String passwordHint) {
    List<FormInput> inputs = new ArrayList<>();
    inputs.add(FormInput.of("password", "Password", FormInput.Type.PASSWORD, passwordHint));
    inputs.add(level(Grants.EVERY, "Level on every datastore", "None"));
    datastores
        .kinds()
        .keySet()
        .forEach(name -> inputs.add(level(name, "Level on " + name, "As on every datastore")));
    inputs.add(
        FormInput.flag(
            "single_sign_on",
            "May use single sign-on",
            "Under the same name at the identity provider."));
    inputs.add(FormInput.flag("admin", "Admin", "Holds every level, and manages users."));
    return inputs;
  }

  private static FormInput level(String datastore, String label, String none) {
    return new FormInput(
        List.of("levels", datastore),
        label,
        FormInput.Type.CHOICE,
        "",
        FormInput.orNone(none, FormInput.options(AccessLevel.values())));
  }
}
