package io.plimsoll.console;

import io.plimsoll.catalog.users.Users;
import io.plimsoll.console.forms.FormInput;
import java.util.List;

/** Users' names, for the pages that show or offer an assignee. */
public record UserNames(List<FormInput.Option> options) {
  public static UserNames of(Users users) {
    return new UserNames(
        users.all().stream()
            .map(it -> new FormInput.Option(Long.toString(it.id()), it.name()))
            .toList());
  }

  public String nameOf(Long id) {
    return options.stream()
        .filter(it -> it.value().equals(id.toString()))
        .map(FormInput.Option::label)
        .findFirst()
        .orElse("a former user");
  }
}
