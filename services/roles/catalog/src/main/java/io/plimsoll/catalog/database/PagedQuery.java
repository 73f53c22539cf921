package io.plimsoll.catalog.database;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jspecify.annotations.Nullable;

/** A paged query with optional filters. Values are always bound, never written into the SQL. */
public final class PagedQuery {
  /** More letters than an alphabet has, and less nesting than a database refuses. */
  private static final int MOST_FOLDED = 40;

  private final String select;
  private final List<String> conditions = new ArrayList<>(List.of("TRUE"));
  private final List<Object> values = new ArrayList<>();

  public PagedQuery(String select) {
    this.select = select;
  }

  /** Keeps the rows whose column equals the value, or all rows if there is none. */
  public PagedQuery where(String column, @Nullable Object value) {
    return whereIn(column, value == null ? List.of() : List.of(value));
  }

  /** Keeps the rows whose column holds any of the values, or all rows if there are none. */
  public PagedQuery whereIn(String column, List<?> any) {
    if (!any.isEmpty()) {
      conditions.add(
          column + " IN (" + String.join(", ", Collections.nCopies(any.size(), "?")) + ")");
      values.addAll(any);
    }
    return this;
  }

  public <T> Page<T> page(Handle handle, String order, Page.Request request, RowMapper<T> mapper) {
    return new Page<>(
        items(handle, order, request, mapper), count(handle), request.page(), request.size());
  }

  /** As {@link #page}, in one pass: for a query that costs as much to count as to run. */
  public <T> Page<T> countedPage(
      Handle handle, String order, Page.Request request, RowMapper<T> mapper) {
    List<Map.Entry<T, Long>> rows =
        run(
            handle,
            "SELECT *, count(*) OVER () AS total FROM (" + filtered() + ") listed",
            order,
            request,
            (row, context) -> Map.entry(mapper.map(row, context), row.getLong("total")));
    return new Page<>(
        rows.stream().map(Map.Entry::getKey).toList(),
        rows.isEmpty() ? count(handle) : rows.get(0).getValue(),
        request.page(),
        request.size());
  }

  /** One page's rows, where the total does not matter. */
  public <T> List<T> items(Handle handle, String order, Page.Request request, RowMapper<T> mapper) {
    return run(handle, filtered(), order, request, mapper);
  }

  public long count(Handle handle) {
    return handle
        .select("SELECT count(*) FROM (" + filtered() + ") listed", values.toArray())
        .mapTo(Long.class)
        .one();
  }

  private <T> List<T> run(
      Handle handle, String query, String order, Page.Request request, RowMapper<T> mapper) {
    Object[] paged =
        Stream.concat(values.stream(), Stream.of(request.size(), request.offset())).toArray();
    return handle
        .select(query + " ORDER BY " + order + " LIMIT ? OFFSET ?", paged)
        .map(mapper)
        .list();
  }

  private String filtered() {
    return select + " WHERE " + String.join(" AND ", conditions);
  }

  /** Keeps the rows whose column names a visible datastore. */
  public PagedQuery within(String column, VisibleDatastores visible) {
    if (!visible.all() && visible.datastores().isEmpty()) {
      conditions.add("FALSE");
    }
    return whereIn(column, List.copyOf(visible.datastores()));
  }

  /** Keeps the rows that meet a condition, which has a {@code ?} for each value. */
  public PagedQuery having(String condition, Object... bound) {
    conditions.add("(" + condition + ")");
    values.addAll(List.of(bound));
    return this;
  }

  /** Keeps the rows in which the expression holds each word of the text, in any letter case. */
  public PagedQuery containing(String expression, @Nullable String text) {
    for (String word : requireNonNullElse(text, "").strip().split("\\s+", 10)) {
      if (!word.isEmpty()) {
        containingWord(expression, word);
      }
    }
    return this;
  }

  /**
   * SQLite's lower() knows only ASCII, as does PostgreSQL's in the C locale, so the word's other
   * letters are folded by name.
   */
  private void containingWord(String expression, String word) {
    Map<String, String> folds = new LinkedHashMap<>();
    for (int letter :
        word.codePoints().filter(it -> it > 127).distinct().limit(MOST_FOLDED).toArray()) {
      int capital = Character.toUpperCase(letter);
      int small = Character.toLowerCase(capital);
      IntStream.of(letter, capital)
          .filter(it -> it != small)
          .forEach(it -> folds.put(Character.toString(it), Character.toString(small)));
    }
    String pattern = "%" + word.replaceAll("[!%_]", "!$0") + "%";
    List<Object> bound = new ArrayList<>();
    for (Map.Entry<String, String> fold : folds.entrySet()) {
      pattern = pattern.replace(fold.getKey(), fold.getValue());
      bound.addAll(List.of(fold.getKey(), fold.getValue()));
    }
    bound.add(pattern);
    String folded = "replace(".repeat(folds.size()) + expression + ", ?, ?)".repeat(folds.size());
    having("lower(" + folded + ") LIKE lower(?) ESCAPE '!'", bound.toArray());
  }
}
