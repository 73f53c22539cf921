package io.plimsoll.datastores.files;

import static io.plimsoll.datastores.DatastoreContract.assertFails;
import static io.plimsoll.datastores.DatastoreContract.assertRows;
import static io.plimsoll.datastores.files.FolderFixture.unescape;

import io.plimsoll.datastores.Datastore;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
  private static final String MANY_ROWS = "id,amount\n" + "1,2\n".repeat(50_000);

  private static FolderFixture lake;
  @AutoClose private static Datastore datastore;

  @BeforeAll
  static void openLake(@TempDir Path home) {
    lake = new FolderFixture(home);
    datastore = lake.open();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          nothing                 ! 0 ! ``
          only a mark             ! 0 ! BOM\\n
          only a header           ! 0 ! id,name
          only text               ! 2 ! name,city\\nAnn,Rome\\nBo,Oslo
          numbers as names        ! 2 ! 2025,2026\\n1,2\\n3,4
          unnamed first column    ! 2 ! ,name\\n0,Ann\\n1,Bo
          unnamed last column     ! 2 ! id,name,\\n1,Ann,x\\n2,Bo,y
          header with a hash      ! 2 ! #id,name\\n1,Ann\\n2,Bo
          spaces in the header    ! 2 ! id, name\\n1,Ann\\n2,Bo
          one column              ! 2 ! name\\nAnn\\n\\nBo\\n
          one column with a comma ! 3 ! full name\\nAnn\\nDoe, Jane\\nBo
          semicolons              ! 2 ! id;amount\\n1;2,5\\n;\\n2;3,5
          tabs                    ! 2 ! id\\tnote\\n1\\t"a\\nb"\\n\\t\\n2\\ta,b,c
          bars                    ! 1 ! id|note\\n|\\n1|"a\\nb"
          Windows                 ! 2 ! BOM"id",name\\r\\n1,Ann\\r\\n2,Bo\\r\\n
          old Macintosh           ! 2 ! id,name\\r1,Ann\\r2,Bo\\r
          mixed line ends         ! 3 ! id,name\\r\\n1,"Ann"\\n2,Bo\\r\\n3,Cy\\n
          doubled returns         ! 2 ! id,name\\r\\r\\n1,Ann\\r\\r\\n2,Bo\\r\\r\\n
          quoted line ends        ! 2 ! "the\\nid",note\\r\\n1,"a\\n\\nb"\\r\\n2,"c""\\r\\nd"\\r\\n
          backslash escapes       ! 3 ! id,note\\n1,"a\\"b"\\n2,c\\n3,"d\\"e"
          a path in quotes        ! 2 ! id,path\\n1,"C:\\"\\n2,"D:\\"
          inches                  ! 3 ! id,size\\n1,5" nail\\n2,x\\n3,6" nail
          empty rows              ! 2 ! \\n,\\nid,name\\n\\n1,Ann\\n,\\n  \\n"",""\\n2,\\n\\n
          ragged rows             ! 4 ! id,name\\n1\\n2,Bo,x,y\\n3,Cy\\n,,z
          every row too long      ! 2 ! id,name\\n1,Ann,x\\n2,Bo,y
          trailing separators     ! 2 ! name,city\\nAnn,Rome,\\nBo,Oslo,
          title                   ! 2 ! Sales\\nid,name\\n1,Ann\\n2,Bo
          title above only text   ! 1 ! Our customers\\nname,city\\nAnn,Rome
          title and a gap         ! 1 ! Sales\\nBy region\\n\\nregion,2025,2026\\nNorth,1,2
          padded title            ! 1 ! Customers;\\nname;city\\nAnn;Rome
          title with a comma      ! 2 ! Sales, March\\nid,name\\n1,Ann\\n2,Bo
          title with a date       ! 1 ! Exported,2026-03-04\\n\\nname,city\\nAnn,Rome
          title above no rows     ! 0 ! Sales\\n\\nid,name\\n
          title above one column  ! 2 ! Sales\\n\\namount\\n1\\n2
          comments                ! 1 ! # one\\n# two, three\\nname,city,land\\nAnn,Rome,Italy
          comments on one column  ! 2 ! # Source: shop\\nname\\nAnn\\nBo
          a count as one column   ! 2 ! # of orders\\n1\\n2
          no values in row one    ! 2 ! low,high\\nn/a,n/a\\n1,2
          title with mixed ends   ! 2 ! Sales\\r\\r\\nid,name\\n1,Ann\\r\\n2,Bo
          one column, mixed ends  ! 2 ! id\\r\\n1\\r2
          comma only in the title ! 0 ! Sales, March\\nid;name
          Excel's separator line  ! 1 ! sep=;\\nname;city\\nAnn;Rome
          """)
  void csvIsCountedAsPeopleSaveIt(String kind, int rows, String text) throws IOException {
    assertRows(datastore, lake.write("a.csv", unescape(text)), rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          text,now\\n            ! 1
          1,2,3,4\\n5\\n         ! 2
          1,"a\\nb"\\n           ! 1
          1,"a\\"b"\\n2,"\\""\\n ! 2
          1,2\\r\\n3,4\\r\\n     ! 2
          """)
  void aSurpriseFarBelowTheHeaderChangesNothing(String tail, int rows) throws IOException {
    assertRows(datastore, lake.write("a.csv", MANY_ROWS + unescape(tail)), 50_000 + rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          a.json  ! 0 ! []
          a.json  ! 0 ! ``
          a.jsonl ! 0 ! ``
          a.jsonl ! 0 ! BOM\\n
          a.json  ! 2 ! BOM[\\r\\n  {"a": 1},\\r\\n  {"a": [{}, {}]}\\r\\n]\\r\\n
          a.json  ! 3 ! [1, "b", {}]
          a.json  ! 1 ! {\\n"a": 1,\\n"tags": ["x"]\\n}
          a.json  ! 2 ! {"a": [{}]}\\n{"a": []}
          a.jsonl ! 1 ! {"a": [{}, {}]}
          a.jsonl ! 2 ! BOM{"a": 1}\\r\\n\\r\\n{"b": "x"}\\r\\n \\n
          a.jsonl ! 2 ! [1, 2, 3]\\n[4, 5, 6]
          a.jsonl ! 2 ! [{"a": 1}, {"a": 2}]
          """)
  void jsonIsAnArrayOfRowsOrOneRowAfterAnother(String name, int rows, String text)
      throws IOException {
    assertRows(datastore, lake.write(name, unescape(text)), rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          a.csv     ! id,note\\n1,a\\n2,"secret\\n3,c           ! not closed within 2 MB, in row 3
          a.csv     ! id,note\\n1\\n2,"secret" b\\n3,"c"        ! misplaced
          a.csv     ! id,"secret\\n1,a                          ! in row 1
          a.csv     ! name\\nDoe, secret\\nRoe, Jane            ! header in row 1 or, below a title
          a.csv     ! amount\\n1,5\\n2,5                        ! header in row 1 or, below a title
          a.csv     ! Our customers\\n\\nname\\nAnn             ! in row 3
          a.csv     ! Report,Sales\\nBy,Ann\\n\\nid,sum\\n1,2   ! in row 4
          a.json    ! [{"a": "secret"},                         ! cut short
          a.json.gz ! [{"a": "secret"},                         ! cut short
          a.csv     ! Details,Values\\nid,sum\\n1,2              ! in row 2
          a.json    ! [{"a": [1]                                ! cut short
          a.json    ! [{"a": 1}]\\n[{"a": 2}]                   ! not valid JSON
          a.json    ! {"data": [{"a": 1}, {"a": 2}]}            ! one JSON object with lists
          a.json    ! {"data": []}                              ! one JSON object with lists
          a.jsonl   ! {"a": 1}\\nsecret\\n{"a": 2}              ! not valid JSON
          """)
  void aBrokenOrAmbiguousFileIsRefusedWithTheCause(String name, String text, String reason)
      throws IOException {
    assertFails(datastore, lake.write(name, unescape(text)), name, reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16", "UTF-16LE"})
  void textThatIsNotUtf8IsRefusedAsSuch(Charset charset) throws IOException {
    String csv = MANY_ROWS + "1,secret é\n";
    String json = "{\"a\": 1}\n".repeat(50_000) + "{\"a\": \"secret é\"}\n";

    assertFails(datastore, lake.write("a.csv", csv.getBytes(charset)), "is not UTF-8");
    assertFails(datastore, lake.write("a.jsonl", json.getBytes(charset)), "is not UTF-8");
  }
}
