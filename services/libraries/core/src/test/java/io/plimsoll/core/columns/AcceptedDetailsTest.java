package io.plimsoll.core.columns;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcceptedDetailsTest {
  private static final Detail NULLS = detail("nulls", "coupon", null, 0.4, 0.1);
  private static final Detail ROWS = detail("rows", null, null, 10, 500);

  @ParameterizedTest
  @CsvSource({
    "nulls, coupon, , 0.3, 0.1, true",
    "nulls, coupon, , 0.47, 0.1, true",
    "nulls, coupon, , 0.48, 0.1, false",
    "nulls, coupon, , 0, 0.1, false",
    "nulls, amount, , 0.4, 0.1, false",
    "zeros, coupon, , 0.4, 0.1, false",
    "segment, country, GB, 0, 0.22, true",
    "segment, country, FR, 0, 0.2, false",
    "size, amount, , 10, 110, true",
    "size, amount, , 0.5, 50, false",
    "size, amount, , 500, 50, false",
    "duplicates, , , 0.05, 0, true",
    "rows, , , 10, 500, false"
  })
  void onlyTheSameMoveUpToAQuarterFurtherIsAccepted(
      String measure, String column, String value, double observed, double usual, boolean accepts) {
    AcceptedDetails accepted =
        AcceptedDetails.NONE.with(
            1,
            List.of(
                NULLS,
                ROWS,
                detail("segment", "country", "GB", 0, 0.2),
                detail("size", "amount", null, 5, 50),
                detail("duplicates", null, null, 0.05, 0)));

    assertThat(accepted.accepts(detail(measure, column, value, observed, usual)))
        .isEqualTo(accepts);
  }

  @Test
  void aColumnThatWasAddedDoesNotExcuseItsLoss() {
    Detail added = new Detail("schema", "tax", null, null, false, "has gained tax.", null, null);
    Detail dropped = new Detail("schema", "tax", null, null, true, "has lost tax.", null, null);

    assertThat(List.of(added, dropped))
        .filteredOn(AcceptedDetails.NONE.with(1, List.of(added))::accepts)
        .containsExactly(added);
  }

  @Test
  void anAnomalyCanBeWithdrawnAndTheOldestMakeWay() {
    AcceptedDetails accepted = AcceptedDetails.NONE.with(1, List.of(NULLS));
    assertThat(accepted.without(1).accepts(NULLS)).isFalse();

    for (int id = 2; id <= 201; id++) {
      accepted = accepted.with(id, List.of(detail("nulls", "c" + id, null, 1, 0)));
    }

    assertThat(accepted.entries()).hasSize(200);
    assertThat(accepted.accepts(NULLS)).isFalse();
  }

  @Test
  void anAnomalyIsAboutRowsUnlessAllItsDetailsAreAboutTheirContent() {
    assertThat(
            List.of(
                List.<Detail>of(),
                List.of(NULLS, ROWS),
                List.of(NULLS, detail("hours", null, null, 0, 0.4))))
        .map(AcceptedDetails::isAboutRows)
        .containsExactly(true, true, false);
  }

  private static Detail detail(
      String measure, String column, String value, double observed, double usual) {
    boolean isShare = !measure.equals("size") && !measure.equals("rows");
    return new Detail(
        measure,
        column,
        value,
        null,
        true,
        "moved.",
        null,
        new Detail.Trend(isShare, observed, usual, usual, usual, new TreeMap<>()));
  }
}
