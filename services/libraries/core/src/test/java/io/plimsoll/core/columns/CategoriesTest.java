package io.plimsoll.core.columns;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CategoriesTest {
  @ParameterizedTest
  @CsvSource({
    "country, 1000, 40, true",
    "orderStatus, 1000, 5, true",
    "event_name, 1000, 20, true",
    "country, 100, 40, false",
    "sku, 100000, 5000, false",
    "first_name, 1000, 20, false",
    "CustomerID, 1000, 20, false",
    "invoiceno, 1000, 20, false",
    "EMAIL, 1000, 3, false",
    "created_by, 1000, 3, false",
    "ship_addr, 1000, 3, false",
    "db_pwd, 1000, 3, false",
    "apikey, 1000, 3, false",
    "zip_code, 1000, 3, false"
  })
  void onlyFewValuesThatAreNobodysOwnMayLeave(String name, long rows, long distinct, boolean may) {
    assertThat(Categories.includes(name, ColumnSummary.Kind.TEXT, rows, distinct, 8))
        .isEqualTo(may);
  }
}
