package io.plimsoll.catalog;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.plimsoll.catalog.deliveries.Deliveries;
import io.plimsoll.catalog.deliveries.DeliveryView;
import io.plimsoll.core.notices.Delivery;
import io.plimsoll.core.notices.DeliveryStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@OnBothDatabases
class DeliveriesTest extends CatalogFixture {
  @Test
  void aDeliveryFollowsTheNotifierAndOnlyOnceFailedCanBeSentAgain() {
    Deliveries deliveries = catalog.deliveries();
    long id = deliveries.test(json("{'destination': 'on-call'}")).id();
    Delivery queued = published(TOPICS.deliveries()).get(0);
    ingest(queued, after(id, DeliveryStatus.RETRYING, clock.instant()));
    assertThat(deliveries.list("on-call", DeliveryStatus.RETRYING, ALL).items())
        .extracting(DeliveryView::id, DeliveryView::nextAttemptAt, DeliveryView::problem)
        .containsExactly(tuple(id, clock.instant(), "It answered HTTP 404."));
    assertThat(refusal(() -> deliveries.resend(id)).status()).isEqualTo(409);

    ingest(after(id, DeliveryStatus.FAILED, null));
    assertThat(deliveries.resend(id).status()).isEqualTo("queued");
    assertThat(published(TOPICS.deliveries()))
        .map(Delivery::message)
        .containsExactly(queued.message(), queued.message());
  }

  @Test
  void onlyDeliveriesThatHaveEndedExpire() {
    long ended = catalog.deliveries().test(json("{'destination': 'on-call'}")).id();
    long waiting = catalog.deliveries().test(json("{'destination': 'on-call'}")).id();
    ingest(after(ended, DeliveryStatus.DELIVERED, null));
    clock.advance(Duration.ofDays(92));
    catalog.ingestion().expireEntries();

    assertThat(catalog.deliveries().list(null, null, ALL).items())
        .map(DeliveryView::id)
        .containsExactly(waiting);
  }

  private Delivery after(long id, DeliveryStatus status, Instant next) {
    return new Delivery(
        id, "on-call", status, clock.instant(), 1, next, 404, "It answered HTTP 404.", null);
  }

  private void ingest(Delivery... changes) {
    catalog
        .ingestion()
        .ingest(Stream.of(changes).map(it -> record(TOPICS.deliveries(), it)).toList());
  }
}
