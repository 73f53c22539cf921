package io.plimsoll.catalog.console;

import io.plimsoll.catalog.Catalog;
import io.plimsoll.catalog.console.forms.FormInput;
import java.util.List;

/** Users' names, for the pages that show or offer an assignee. */
public record UserNames(List<FormInput.Option> options) {
  public static UserNames of(Catalog catalog) {
    return new UserNames(
        catalog.users().all().stream()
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
