package io.plimsoll.datastores.connectors.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarehouseSelectTest {

  private final WarehouseSelect select = new WarehouseSelect(List.of());

  @ParameterizedTest
  @ValueSource(
      strings = {
        "note = 'it''s )' -- who's left?",
        "`a ) b` = \"delete\" /* it's ( odd */",
        "regexp_like(note, '^\\d+\\\\')",
        "price$ / 2 > -1"
      })
  void whatEveryEngineReadsAlikeIsAccepted(String sql) {
    assertThat(select.checked(sql)).isEqualTo(sql);
  }

  /** On some engine each closes the parenthesis around it. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a = '\\'' ) OR ( '\\'' = a",
        "a = '\\' ) OR ( a = '\\'",
        "a # (\n) OR (a # )",
        "a // (\n) OR (a // )",
        "a = $$($$) OR (a = $x$)$x$",
        "a /* /* */ ( */ ) OR ( /* /* */ ) */ a",
        "a -- \\\n(\n) OR (a -- \\\n)",
        "a -- \r(\n) OR (a -- \r)",
        "a = ‘(’) OR (a = ‘)’"
      })
  void whatEnginesReadDifferentlyIsRefused(String sql) {
    assertThatThrownBy(() -> select.checked(sql)).hasMessageContaining("unmatched or unclear");
  }
}
