package io.plimsoll.catalog.database;

import java.util.List;
import java.util.function.Function;

/** One page of a list. */
public record Page<T>(List<T> items, long total, int page, int size) {
  /** Which page, from 1, and how long. */
  public record Request(int page, int size) {
    public long offset() {
      return (page - 1L) * size;
    }
  }

  public static <T> Page<T> of(List<T> all, Request request) {
    return new Page<>(
        all.stream().skip(request.offset()).limit(request.size()).toList(),
        all.size(),
        request.page(),
        request.size());
  }

  public <R> Page<R> map(Function<T, R> mapping) {
    return new Page<>(items.stream().map(mapping).toList(), total, page, size);
  }
}
