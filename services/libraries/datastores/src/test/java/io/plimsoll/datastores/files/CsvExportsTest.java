package io.plimsoll.datastores.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.FileLocation;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.Targets;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is a row, and which column a cell is in. */
class CsvExportsTest extends ExportsSuite {
  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          1,Ann,2¶2,Bo,3¶§3,Cy,1¶4,Di,1¶§5,Ed,9¶6,Flo,2¶ ! row_count ! ! 6
          1,Ann,2¶2,Bo,3¶ ! sum column3 ! ! 5
          1,Ann,2¶2,Bo,3¶ ! sum n ! 'columns': ['id', 'name', 'n'] ! 5
          5¶6¶7¶ ! row_count ! ! 3
          A-17,Ann¶B-2,Bo¶A-3,Cy¶ ! row_count ! ! 3
          2026-03-04,NA¶2026-03-05,7¶ ! row_count ! ! 2
          id,n¶1,2¶§2,30¶3,4¶§9,1¶ ! sum n ! ! 37
          id,n¶1,2¶§2,30¶ ! sum n ! 'columns': ['id', 'n'] ! 32
          id,n¶1,2¶§2,3,x¶3,4,y¶ ! row_count ! ! part-1.csv' may have no header … columns
          Ann,Rome¶Bo,Oslo¶§Cy,Bern¶Di,Riga¶ ! row_count ! ! may have no header … header: true
          Ann,Rome¶Bo,Oslo¶§Cy,Bern¶Di,Riga¶ ! row_count ! 'header': false ! 4
          Ann,DE¶Bo,DE¶ ! row_count ! ! may have no header
          name,city¶Ann,Rome¶§Cy,Bern¶Di,Riga¶ ! row_count ! 'columns': ['name', 'city'] ! 3
          region,1,2,3¶North,5,6,7¶ ! row_count ! ! may have no header
          region,1,2,3¶North,5,6,7¶ ! sum 2 ! 'header': true ! 6
          region,2026-01,2026-02¶North,5,6¶South,7,8¶ ! sum 2026-01 ! ! 12
          region,0-14,15-64¶North,5,6¶ ! row_count ! ! 1
          ,count,25%,50%¶a,1,2,3¶ ! row_count ! ! 1
          region,2024,2025¶North,2010,6¶South,7,8¶ ! row_count ! ! 2
          region,0.25,0.5¶North,5,6¶ ! row_count ! ! may have no header
          ,0¶0,5¶1,6¶ ! row_count ! ! may have no header
          player1,player2¶player7,Bo¶Ann,Cy¶ ! row_count ! ! 2
          1,,¶2,Bo,5¶3,Cy,6¶ ! row_count ! ! 3
          1,Ann,5¶2,Bo,6¶§3,Cy,¶4,Di,7¶5,Ed,8¶ ! row_count ! ! 5
          id,name,n¶1,Ann,5¶§3,,¶4,Di,7¶5,Ed,8¶ ! row_count ! ! 4
          Ann,\\N¶Bo,5¶Cy,6¶ ! row_count ! ! 3
          Ann,¶Bo,5¶Cy,6¶ ! row_count ! ! may have no header
          a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,Ann¶fbeebc99-9c0b-4ef8-bbad-6bb9bd380abc,Bo¶ ! row_count ! ! 2
          Ann,DE¶§Bo,DE¶§Cy,DE¶ ! row_count ! ! may have no header
          2001,1950¶2500,30¶2600,40¶ ! row_count ! ! may have no header
          1;Ann;1,50¶2;Bo;2,25¶ ! sum column3 ! ! 3.75
          id,n¶--,----¶1,2¶ ! sum n ! ! 2
          id | n ¶----+---¶  1 | 2¶(1 row)¶ ! row_count ! ! 1
          land,2026-03-03,2026-03-04¶DE,1,2¶ ! sum 2026-03-04 ! ! 2
          Details,Values¶id,sum¶1,2¶ ! row_count ! ! {header: 2}
          Details,Values¶id,sum¶1,2¶ ! sum sum ! 'header': 2 ! 2
          id,n¶1,2¶ ! row_count ! 'header': 3 ! nothing in row 3
          """)
  void aFirstRowIsAHeaderOnlyIfItIsUnlikeTheRest(
      String files, String question, String format, String answer) throws IOException {
    write(files);
    assertAnswer(folder, question, format, answer);
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          name,n¶1,Ann,2¶2,Bo,3¶ ! row_count ! ! 2
          name,n¶1,Ann,2¶2,Bo,3¶ ! sum n ! ! 3 cells in row 2, but names for only 2 … columns
          name,n¶1,Ann,2¶2,Bo,3¶ ! sum n ! 'columns': ['row', 'name', 'n'] ! 5
          id,n¶1,2¶2,1,234¶ ! sum n ! ! 3 cells in row 3
          id,name,n¶1,2¶2,3¶ ! sum name ! ! names for 3 columns, but no row with over 2
          id,name,n¶1,Ann¶2,Bo,3¶ ! null_count n ! ! 1
          id,n¶1,2,¶2,3,¶ ! sum n ! ! 5
          id,name,n¶1,Ann,2¶2,B ! row_count ! ! stops in the middle of row 3
          id,name,n¶1,Ann,2¶2,Bo,3 ! sum n ! ! 5
          a.tsv>id→note¶1→"a"¶2→"secr ! row_count ! ! cut short
          """)
  void cellsThatDoNotFitTheHeaderAreCountedButNeverSummed(
      String files, String question, String format, String answer) throws IOException {
    write(files);
    assertAnswer(folder, question, format, answer);
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          id,Amount¶1,2¶§amount,ID¶3,2¶ ! sum amount ! ! 5
          id,Amount¶1,2¶§id,amount¶2,3¶ ! null_count Amount ! ! 0
          a,A¶1,10¶§A,a¶20,2¶ ! sum A ! ! 30
          a.jsonl>{"Amount": 2}§b.jsonl>{"amount": 3} ! sum amount ! ! 5
          a.jsonl>{"Amount": 2}§b.jsonl>{"amount": 3} ! null_count Amount ! ! 0
          a.jsonl>{"a": 1, "A": 10}§b.jsonl>{"a": 2} ! sum a ! ! 3
          """)
  void filesAreCombinedByTheirNamesInAnyCase(
      String files, String question, String format, String answer) throws IOException {
    write(files);
    assertAnswer(folder, question, format, answer);
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          n¶1¶""¶3¶""¶ ! row_count ! ! 4
          Title¶¶n¶1¶""¶3¶¶""¶ ! null_count n ! ! 2
          a.tsv>id→title¶1→"Quiet" Night¶2→Day¶ ! unmatched_count title: "Quiet" Night;Day ! ! 0
          a.tsv>id→title¶1→"Quiet¶2→Day¶3→12"¶4→x¶ ! row_count ! ! 4
          a.tsv>id→title¶1→"Quiet¶2→Day¶ ! row_count ! ! 2
          a.tsv>id→title¶1→"two¶lines"¶2→Day¶ ! row_count ! ! 2
          id,title¶1,"Quiet" Night¶2,Day¶ ! row_count ! ! row 2 … {quote: none}
          id,title¶1,"Quiet" Night¶2,Day¶ ! row_count ! 'quote': 'none' ! 2
          id,title¶1,~a,b~¶ ! unmatched_count title: a,b ! 'quote': '~' ! 0
          id:n¶1:2¶ ! sum n ! 'delimiter': ':' ! 2
          id,n¶1,2¶id,n¶2,3¶BOM"id","n"¶3,4¶ ! sum n ! ! 9
          Title¶¶name,city¶Ann,Rome¶name,city¶Bo,Oslo¶ ! row_count ! ! 2
          id,land,n¶1,DE,2¶2,FR,3¶Total,,5¶ ! sum n ! ! 5
          land,n¶DE,2¶FR,3¶TOTAL:,5¶¶# checked ! row_count ! ! 2
          land,n¶DE,2¶Total,2¶FR,3¶Total,3¶ ! row_count ! ! 4
          id,land,n¶1,DE,2¶¶Source: the shop,,¶ ! row_count ! ! 1
          id|n¶1|2¶(1 row)¶ ! row_count ! ! 1
          name,land,n¶Ann Lee,DE,2¶Bo Li,,¶ ! row_count ! ! 2
          company,n¶Shell,1¶BP,2¶Total,30¶ ! sum n ! ! 33
          surname,first,age¶Lee,Ann,30¶Sum,Bo,41¶ ! row_count ! ! 2
          a,b,c,n¶x,y,z,2¶x,y,z,3¶,,Total,5¶ ! sum n ! ! 5
          code,a,b¶100,x,y¶200,x,y¶AB 12,,¶ ! row_count ! ! 3
          day,n¶4 Mar 2026,1¶5 Mar ! row_count ! ! half written
          id¶1¶""¶2¶(3 rows)¶ ! row_count ! ! 3
          id,n¶1,2¶ID,N¶3,4¶ ! row_count ! ! 2
          id,n¶1,2¶n,id¶3,4¶ ! row_count ! ! another header in row 3
          id,n¶1,2¶5,6¶id,n,m¶1,2,3¶1,2,3¶1,2,3¶1,2,3¶ ! row_count ! ! header in row
          a.tsv>title¶"Quiet¶Day¶12"¶x¶ ! row_count ! ! {quote: none}
          a.tsv>id→t→n¶1→"Quiet→1¶2→Day¶3→12"→3¶ ! row_count ! ! {quote: none}
          a.tsv>id→a→b¶1→"Quiet→12"¶2→x→y¶ ! null_count b ! ! 0
          a.tsv>id→t→n¶1→one\\¶two→5¶2→x→6¶ ! row_count ! ! backslash in row 2
          n¶1¶n¶2¶ ! row_count ! ! 2
          word¶a¶word¶b¶ ! row_count ! ! may have no header
          word¶a¶word¶b¶ ! row_count ! 'header': true ! 3
          """)
  void noRowVanishesAndNoneIsAdded(String files, String question, String format, String answer)
      throws IOException {
    write(files);
    assertAnswer(folder, question, format, answer);
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          a.json>{"id":{"0":1,"1":2,"2":3},"n":{"0":4,"1":5,"2":6}} ! row_count ! ! rows are unclear … {type: jsonl}
          a.json>{"0":4,"1":5,"2":6} ! row_count ! ! rows are unclear
          a.json>{"count":2,"users":{"u1":{"a":1},"u2":{"a":2}}} ! row_count ! ! rows are unclear
          a.json>{"data":[{}],"page":1}§b.json>{"data":null,"page":2} ! row_count ! ! rows are unclear
          a.json>{"id":1,"tags":[]}§b.json>{"id":2,"tags":[]} ! row_count ! ! 2
          a.json>{"id":[1,2,3],"n":[4,5,6]} ! row_count ! ! rows are unclear
          a.json>{"data":[{},{}],"page":1}§b.json>{"data":[{}],"page":2} ! row_count ! ! rows are unclear
          a.json>{"id":1,"items":[{}]}§b.json>{"id":2,"items":[{}]} ! row_count ! 'type': 'jsonl' ! 2
          a.json>{"id":1,"buyer":{"age":3}}§b.json>{"id":2} ! row_count ! ! 2
          a.jsonl>{"id":1}¶{"id":2}§stats.json>{"rows":2} ! row_count ! ! stats.json' is one JSON object with none
          """)
  void aJsonDocumentIsNoRow(String files, String question, String format, String answer)
      throws IOException {
    write(files);
    assertAnswer(folder, question, format, answer);
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          a.json>{"id":1}¶{"id":2}§manifest.json>{"entries":[]} ! row_count ! ! 2
          q.csv>id,n¶1,2¶§q.csv.metadata>x§manifest>x§q.csv.md5>x ! row_count ! ! 1
          id,n¶1,2¶§summary.csv>rows,bytes¶1,9¶ ! row_count ! ! none of the other files' columns
          a.csv>id,n¶1,2¶§a.csv.bak>id,n¶1,2¶ ! row_count ! ! a.csv.bak' is in another format
          a.csv>id,n¶1,2¶§a.csv.1>id,n¶1,2¶ ! row_count ! ! in another format
          a.csv>id,n¶1,2¶§b.csv._COPYING_>id,n¶1,2¶ ! row_count ! ! in another format
          part.aa>id,n¶1,2¶§part.ab>id,n¶1,2¶ ! row_count ! 'type': 'csv' ! 2
          id,n¶1,2¶§README>Written each night.¶ ! row_count ! ! README' does not look like CSV
          run-1679-part-r-00000>id,n¶1,2¶§run-1679-part-r-00001>id,n¶2,3¶§000002_0> ! sum n ! ! 5
          run-1679-part-r-00000>{"n":2}¶{"n":3}¶ ! sum n ! ! 5
          a.txt>id→n¶1→2¶ ! sum n ! ! 2
          a.txt>n¶1¶2¶ ! sum n ! ! does not look like CSV … type
          a.txt>n¶1¶2¶ ! sum n ! 'type': 'csv' ! 3
          a.json>{"n":1}§b.json>{"n":2}§_spark_metadata/0>v1¶{"path":"s3://b/t/b.json","action":"add"} ! sum n ! ! 2
          """)
  void onlyTheTablesOwnFilesCount(String files, String question, String format, String answer)
      throws IOException {
    write(files);
    assertAnswer(folder, question, format, answer);
  }

  @ParameterizedTest
  @CsvSource({
    "windows-1252, a.csv",
    "UTF-16, a.csv",
    "UTF-16LE, a.tsv",
    "windows-1252, a.jsonl",
    "UTF-16, a"
  })
  void anotherEncodingIsReadOnceItIsNamed(String encoding, String name) throws IOException {
    String text = name.endsWith("jsonl") ? "{\"größe\": \"5 €\"}\n" : "id\tgröße\r\n1\t5 €\r\n";
    lake.write(folder + "/" + name, text.getBytes(Charset.forName(encoding)));
    String question = "unmatched_count größe: 5 €";

    assertAnswer(folder, question, null, "file_format … encoding");
    assertAnswer(folder, question, "'encoding': '" + encoding + "'", "0");
    try (Stream<Path> left = Files.walk(lake.home().resolve("spill"))) {
      assertThat(left).noneMatch(Files::isRegularFile);
    }
  }

  @Test
  void bytesThatAreNotInTheNamedEncodingAreRefused() throws IOException {
    lake.write(folder + "/a.csv", "name\né\n".getBytes(UTF_8));
    assertAnswer(folder, "row_count", "'encoding': 'us-ascii'", "is not us-ascii text");
  }

  @Test
  void whatTheFirstRowsDoNotShowIsFoundFarDown() throws IOException {
    String rows = "1→a¶".repeat(30_000);
    write(
        "a.tsv>id→note¶" + rows + "2→\"b¶3→c\"¶id→note¶§w.csv>word¶" + "a¶".repeat(300) + "word¶");

    assertAnswer(folder + "/a.tsv", "sum id", null, "30005");
    assertAnswer(folder + "/w.csv", "row_count", null, "comes again in row 302");
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/0.json, day=1, a Delta",
    "metadata/v1.metadata.json, data, an Iceberg",
    "metadata/00001-6ab1.metadata.json, data/day=1/a.csv, an Iceberg",
    ".hoodie/hoodie.properties, day=*, a Hudi"
  })
  void noPartOfATableWithALogIsCountedAsFiles(String log, String part, String format)
      throws IOException {
    write(log + ">{}§day=1/a.csv>id¶1¶§data/day=1/a.csv>id¶1¶");

    assertAnswer(folder + "/" + part, "row_count", null, format + " table");
    try (Datastore inside =
        lake.open(FileLocation.of(lake.root().resolve(folder).resolve("data")))) {
      assertThat(Targets.read(inside, ReadTarget.named("day=1"), Series.ROW_COUNT).error())
          .contains("one above it", format);
    }
  }
}
