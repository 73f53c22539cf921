package io.plimsoll.catalog;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.canary.Canaries;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.messages.Canary;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

@OnBothDatabases
class CanariesTest extends CatalogFixture {
  @Test
  void replicasSendOneCanaryToEachPartitionAtEachIntervalBetweenThem() {
    Canaries one = replica(7);
    Canaries other = replica(7);

    assertThat(sentBy(one, other))
        .map(it -> Keys.partition(it.key(), 7))
        .containsExactly(0, 1, 2, 3, 4, 5, 6);
    clock.advance(ofSeconds(29));
    assertThat(sentBy(one, other)).isEmpty();
    clock.advance(ofSeconds(1));
    assertThat(sentBy(other, one)).hasSize(7);
  }

  @Test
  void theAgeGrowsFromTheFirstRoundIfNoneEverComesBackEvenAcrossARestart() {
    sentBy(replica(3));
    assertThat(refreshed(replica(3)).recentRound()).isEmpty();
    clock.advance(ofMinutes(10));
    sentBy(replica(3));

    assertThat(refreshed(replica(3)).age()).isEqualTo(ofMinutes(10));
  }

  @Test
  void theAgeIsThatOfThePartitionFurthestBehindOnEveryReplica() {
    comeBack(sentBy(replica(3)));
    clock.advance(ofMinutes(2));
    List<Canary> round = sentBy(replica(3));
    comeBack(round.subList(0, 2));
    clock.advance(ofSeconds(1));

    assertThat(refreshed(replica(3)).age()).isEqualTo(ofSeconds(121));
    assertThat(refreshed(replica(3)).recentRound()).isEmpty();

    comeBack(round);
    assertThat(refreshed(replica(3)).age()).isEqualTo(ofSeconds(1));
    assertThat(refreshed(replica(3)).recentRound()).contains(round.get(0).sentAt());
  }

  @Test
  void aBacklogOfOldCanariesIsNoSignOfHealth() {
    List<Canary> old = sentBy(replica(3));
    clock.advance(ofMinutes(10));
    comeBack(old);

    assertThat(refreshed(replica(3)).age()).isEqualTo(ofMinutes(10));
    assertThat(refreshed(replica(3)).recentRound()).isEmpty();
  }

  @Test
  void theAgeGoesOnGrowingWithoutTheDatabase() {
    Canaries canaries = replica(3);
    comeBack(sentBy(canaries));
    canaries.refresh();
    catalog.database().close();
    clock.advance(ofMinutes(10));

    assertThat(canaries.age()).isEqualTo(ofMinutes(10));
    assertThat(canaries.recentRound()).isEmpty();
  }

  @Test
  void whileNothingReachesKafkaOneRoundWaits() {
    Canaries canaries = replica(3);
    for (int round = 0; round < 5; round++) {
      clock.advance(ofMinutes(1));
      canaries.sendIfDue();
    }

    assertThat(sentBy(canaries)).hasSize(3);
  }

  @Test
  void aClockThatGoesBackNeitherStopsTheCanariesNorHidesTheirAbsence() {
    Canaries canaries = replica(3);
    comeBack(sentBy(canaries));
    clock.advance(Duration.ofDays(-1));

    assertThat(refreshed(canaries).age()).isEqualTo(Duration.ofDays(1));
    comeBack(sentBy(canaries));
    assertThat(refreshed(canaries).age()).isZero();
  }

  @Test
  void partitionsThatNoLongerExistAreNotAwaited() {
    sentBy(replica(7));
    clock.advance(ofMinutes(10));
    comeBack(sentBy(replica(2)));

    assertThat(refreshed(replica(2)).age()).isZero();
  }

  private Canaries replica(int partitions) {
    return new Canaries(
        catalog.database(), TOPICS.canaries(), () -> partitions, ofSeconds(30), clock);
  }

  private static Canaries refreshed(Canaries canaries) {
    canaries.refresh();
    return canaries;
  }

  private List<Canary> sentBy(Canaries... replicas) {
    kafka.clear();
    List.of(replicas).forEach(Canaries::sendIfDue);
    catalog.outbox().commitAndSend(handle -> true);
    return published(TOPICS.canaries());
  }

  private void comeBack(List<Canary> round) {
    catalog
        .ingestion()
        .ingest(
            round.stream()
                .map(it -> new Canary(it.key(), Canary.Stage.NOTIFIER, it.sentAt()))
                .map(it -> record(TOPICS.canaries(), it))
                .toList());
  }
}
