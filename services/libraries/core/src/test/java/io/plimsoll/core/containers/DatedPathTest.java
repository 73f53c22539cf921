package io.plimsoll.core.containers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatedPathTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          feed_2026-10-05.csv                  | feed_????-??-??.csv                  | 2026-10-05
          in/feed20261005.csv.gz               | in/feed????????.csv.gz               | 2026-10-05
          2026_10_05_store12_v2.csv            | ????_??_??_store12_v2.csv            | 2026-10-05
          s3_7_2026.10.05.jsonl                | s3_7_????.??.??.jsonl                | 2026-10-05
          feed_05.10.2026.csv                  | feed_??.??.????.csv                  | 2026-10-05
          feed_2026_10_05_2030.csv             | feed_????_??_??_????.csv             | 2026-10-05 20:30
          feed_2026-10-05T03:15:09.123Z.csv    | feed_????-??-??T??:??:??.???Z.csv    | 2026-10-05 03:15:09 UTC
          feed_20261005T0315Z.csv              | feed_????????T????Z.csv              | 2026-10-05 03:15 UTC
          feed_20261005031509.csv              | feed_??????????????.csv              | 2026-10-05 03:15:09
          feed_2026-10-05_1759633200.csv       | feed_????-??-??_??????????.csv       | 2026-10-05
          feed_2026-10-05_part3.csv            | feed_????-??-??_part?.csv            | 2026-10-05
          feed_2026-10-05_03ab9f1c.csv         | feed_????-??-??_????????.csv         | 2026-10-05
          logs/2026/10/05/03/a.json            | logs/????/??/??/??/a.json            | 2026-10-05 03:00
          2026/10/05.csv                       | ????/??/??.csv                       | 2026-10-05
          2026/10/feed_2026-10-05.csv          | ????/??/feed_????-??-??.csv          | 2026-10-05
          2026/feed_20261005.csv               | ????/feed_????????.csv               | 2026-10-05
          week_2026-09-29-2026-10-05.csv       | week_????-??-??-????-??-??.csv       | 2026-10-05
          orders/2026-10-05                    | orders/????-??-??                    | 2026-10-05
          bills_2026-10.csv                    | bills_????-??.csv                    | 2026-10-01
          bills_202610.parquet                 | bills_??????.parquet                 | 2026-10-01
          20261005/run-20260101-aaaa-4bbb-8ccc-0123456789ab.csv | ????????/run-????????-????-????-????-????????????.csv | 2026-10-05
          """)
  void aPathGivesItsFeedAndItsTime(String path, String feed, String time) {
    DatedPath dated = DatedPath.of(path, DatedPath.Order.DAY_FIRST).orElseThrow();

    assertThat(dated.feed()).isEqualTo(feed);
    assertThat(
            dated.date()
                + (dated.time() == null ? "" : " " + dated.time())
                + (dated.isUtc() ? " UTC" : ""))
        .isEqualTo(time);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "census_2020.csv",
        "2026/orders.csv",
        "invoice_12345678.csv",
        "invoice_120261005.csv",
        "invoice_202610051.csv",
        "invoice_20261345.csv",
        "sku_200112.csv",
        "season_2023-24.csv",
        "feed_2026-02-30.csv",
        "3fa20261005bc.csv",
        "orders/2026-10-*.csv",
        "orders/day=2026-10-05/a.csv"
      })
  void otherNumbersAndGlobsAreLeftAlone(String path) {
    assertThat(DatedPath.feedOf(path)).isEmpty();
  }

  @Test
  void anIdAmongIdsIsNoDateButOneBadDateDoesNotEndAFeed() {
    assertThat(
            DatedPath.feedsOf(
                List.of(
                    "order_20260930.csv",
                    "order_20260931.csv",
                    "order_20260932.csv",
                    "feed_20260930.csv",
                    "feed_00000000.csv")))
        .containsOnlyKeys("feed_20260930.csv");
  }
}
