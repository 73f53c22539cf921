package io.plimsoll.acceptance.datastores;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Csv;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Workspace;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilesIT {
  private final Server server = Shared.server();
  private final Workspace workspace = server.workspace();
  private final String name = Api.uniqueName();

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          csv   | id,note~1,"two~lines"~2,b~3,c~
          json  | [{"id": 1}, {"id": 2}, {"id": 3}]
          jsonl | {"id": 1}~{"id": 2}~{"id": 3}~
          """)
  void aTextFileIsCounted(String extension, String lines) {
    workspace.write("lake/" + name + "." + extension, lines.replace('~', '\n'));

    assertThat(load(name + "." + extension).texts("row_count", "outcome"))
        .containsExactly("3", "passed");
  }

  @Test
  void aParquetFileIsCounted() throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute(
          "COPY (FROM range(1234)) TO '%s'".formatted(workspace.path("lake/" + name + ".parquet")));
    }

    assertThat(load(name + ".parquet").text("row_count")).isEqualTo("1234");
  }

  @Test
  void aFolderIsCountedWholeWhateverItsFilesAreCalled() {
    workspace.write("lake/" + name + "/größe 1.csv", Csv.withRows(3));
    workspace.write("lake/" + name + "/東京/2.csv", Csv.withRows(4));

    assertThat(load(name).text("row_count")).isEqualTo("7");
  }

  @Test
  void aMissingFileIsAnErrorThatNamesIt() {
    Json verdict = load(name + ".csv");

    assertThat(verdict.text("outcome")).isEqualTo("error");
    assertThat(verdict.text("error")).contains(name + ".csv");
  }

  private Json load(String container) {
    ContainerApi file = server.api().container("lake", container);
    file.addCheck("{comparison: 'Absolute Value', min: 1}");
    return file.load(file.event());
  }
}
