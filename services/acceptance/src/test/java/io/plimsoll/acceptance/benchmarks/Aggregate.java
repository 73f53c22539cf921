package io.plimsoll.acceptance.benchmarks;

/**
 * One metric, as a check asks for it and as a person would write it.
 *
 * @param properties the rule's, in the shorthand of the tests' JSON
 */
record Aggregate(String properties, String field, String sql) {
  static Aggregate of(String metric, String field, String sql) {
    return new Aggregate("{metric: '" + metric + "'}", field, sql);
  }
}
