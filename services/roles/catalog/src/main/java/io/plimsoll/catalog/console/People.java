package io.plimsoll.catalog.console;

import io.plimsoll.catalog.Catalog;
import io.plimsoll.catalog.console.forms.Input;
import java.util.List;

/** Users' names, for the pages that show or offer an assignee. */
public record People(List<Input.Option> options) {
  public static People of(Catalog catalog) {
    return new People(
        catalog.users().all().stream()
            .map(it -> new Input.Option(Long.toString(it.id()), it.name()))
            .toList());
  }

  public String nameOf(Long id) {
    return options.stream()
        .filter(it -> it.value().equals(id.toString()))
        .map(Input.Option::label)
        .findFirst()
        .orElse("a former user");
  }
}
