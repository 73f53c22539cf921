package io.plimsoll.measurer.planner;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.commands.WorkType;
import io.plimsoll.core.containers.Commit;
import io.plimsoll.core.containers.CommitPage;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.measurer.messages.MeasureResponse;
import io.plimsoll.wire.messages.MeasureRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CommitLoadsTest extends PlannerFixture {
  private static final Map<String, DatastoreKind> LAKE = Map.of("lake", DatastoreKind.FILES);
  private static final ContainerName TABLE = new ContainerName("lake", "orders");

  /** The table's log. A cursor is its length. */
  private final List<Commit> log = new ArrayList<>();

  private String problem;
  private int polls;

  @BeforeEach
  void addLake() {
    restartWith(LAKE);
    commit("before");
  }

  @Test
  void theCommitsThatEachLookFindsAreOneLoadWithTheirRows() {
    define(TABLE, Map.of(), notEmpty());
    commit("first");
    work();
    commit("second");
    commit("third");
    poll();
    poll();

    assertThat(measurements())
        .map(it -> it.scan().identity() + " " + it.rowsWritten() + " " + it.checks().size())
        .containsExactly("load:first 10 1", "load:third 20 1");
  }

  @Test
  void aCommitIsJudgedOnceThroughARestartAndARepeatedAnswer() {
    monitorTable();
    commit("first");
    driver.advance(CommitLoads.POLL_INTERVAL);
    MeasureRequest poll = request();
    answerPoll(poll);
    answerPoll(poll);
    work();
    assertThat(judged()).containsExactly("first");

    commit("while-down");
    restartWith(LAKE);
    answerPoll(poll);
    poll();
    poll();

    assertThat(judged()).containsExactly("while-down");
  }

  @Test
  void aLoadThatIsReportedStandsForItsCommitsWhetherOrNotTheyWereSeenFirst() {
    monitorTable();
    commit("monday");
    report("run-1");
    poll();

    commit("tuesday-delete");
    poll();
    commit("tuesday-insert");
    poll();
    report("run-2");
    driver.advance(Duration.ofHours(1));
    poll();

    assertThat(judged()).containsExactly("run-1", "run-2");
  }

  @Test
  void aCommitWhoseReportNeverComesIsJudgedLateAndTheNextAtOnce() {
    monitorTable();
    report("run-1");
    commit("by-hand");
    poll();
    assertThat(judged()).containsExactly("run-1");

    clock.advance(CommitLoads.WAIT_FOR_MORE);
    poll();
    commit("next");
    poll();

    assertThat(judged()).containsExactly("by-hand", "next");
  }

  @Test
  void aTableWhoseLoadsWereReportedBeforeWaitsForTheNextReport() {
    report("run-1");
    monitorTable();
    commit("monday");
    poll();
    report("run-2");

    assertThat(judged()).containsExactly("run-1", "run-2");
  }

  @Test
  void manyTablesTakeTurnsAtABoundedRate() {
    int tables = 2 * CommitLoads.POLLS_AT_ONCE + 1;
    for (int number = 0; number < tables; number++) {
      define(new ContainerName("lake", "table" + number), Map.of(), notEmpty());
    }
    work();

    Set<ContainerName> polled = new HashSet<>();
    for (int round = 0; round < 3; round++) {
      driver.advance(CommitLoads.POLL_INTERVAL);
      List<MeasureRequest> asked = requests();
      assertThat(asked).hasSizeLessThanOrEqualTo(CommitLoads.POLLS_AT_ONCE);
      asked.forEach(it -> polled.add(it.container()));
    }
    assertThat(polled).hasSize(tables);
  }

  @Test
  void aFolderWithNoLogIsAskedEverMoreSeldomAndOneWithNoChecksNever() {
    define(new ContainerName("lake", "unchecked"), Map.of());
    define(TABLE, Map.of(), notEmpty());
    List<MeasureRequest> probes = new ArrayList<>();
    for (int minutes = 0; minutes < 60; minutes++) {
      driver.advance(Duration.ofMinutes(1));
      probes.addAll(requests());
    }
    assertThat(probes).hasSizeBetween(2, 10).allMatch(it -> it.container().equals(TABLE));

    commit("first");
    driver.advance(Duration.ofHours(1));
    work();
    assertThat(judged()).containsExactly("first");
  }

  @Test
  void aDeleteWaitsForTheRowsThatFollowItAndIsJudgedIfNoneDo() {
    monitorTable();
    commit("delete", 0);
    pollFor(Duration.ofMinutes(10));
    commit("insert", 10);
    poll();
    commit("truncate", 0);
    poll();
    assertThat(judged()).containsExactly("insert");

    pollFor(CommitLoads.WAIT_FOR_MORE);
    assertThat(judged()).containsExactly("truncate");
  }

  @Test
  void aLongJobThatReportsIsNotJudgedHalfway() {
    monitorTable();
    report("run-1");
    for (int step = 0; step < 4; step++) {
      commit("step-" + step);
      pollFor(Duration.ofMinutes(10));
    }
    report("run-2");

    assertThat(judged()).containsExactly("run-1", "run-2");
  }

  @Test
  void aStreamGetsAVerdictAMinuteAndNoRowIsLeftOut() {
    monitorTable();
    for (int number = 0; number < 100; number++) {
      commit("commit-" + number);
      poll();
    }
    pollFor(Duration.ofMinutes(2));

    List<Long> rows = measurements().stream().map(it -> it.rowsWritten()).toList();
    assertThat(rows).hasSizeBetween(PollPacing.BURST + 8, PollPacing.BURST + 12);
    assertThat(rows.stream().mapToLong(Long::longValue).sum()).isEqualTo(1000);
  }

  @Test
  void anIdleTableIsLookedAtTwiceAMinute() {
    monitorTable();
    pollFor(PollPacing.IDLE_AFTER.plusMinutes(1));
    polls = 0;
    for (int tick = 0; tick < 24; tick++) {
      poll();
    }

    assertThat(polls).isEqualTo(4);
  }

  @Test
  void aLogThatStaysUnreadableHasItsTableScannedOnceAndItsCommitsAreKept() {
    monitorTable();
    problem = "The token has expired.";
    commit("meanwhile");
    pollFor(Duration.ofMinutes(4));
    assertThat(judged()).isEmpty();
    pollFor(Duration.ofMinutes(6));
    assertThat(judged()).singleElement().asString().startsWith("unreadable-log-");

    problem = null;
    pollFor(Duration.ofMinutes(1));
    assertThat(judged()).containsExactly("meanwhile");
  }

  @Test
  void aTableThatIsFirstWrittenLongAfterItsCheckIsFoundWithinAMinute() {
    problem = "There is no file at 'orders'.";
    monitorTable();
    for (int hours = 0; hours < 30; hours++) {
      clock.advance(Duration.ofHours(1));
      poll();
    }
    problem = null;
    commit("first");
    pollFor(Duration.ofMinutes(1));

    assertThat(judged()).containsExactly("first");
  }

  /** Looks only once a minute, which is quicker to test. */
  private void pollFor(Duration time) {
    for (long left = time.toMinutes(); left > 0; left--) {
      driver.advance(Duration.ofMinutes(1));
      work();
    }
  }

  private void monitorTable() {
    define(TABLE, Map.of(), notEmpty());
    work();
  }

  private void commit(String id) {
    commit(id, 10);
  }

  private void commit(String id, long rows) {
    clock.advance(Duration.ofSeconds(1));
    log.add(new Commit(id, clock.instant(), rows));
  }

  private void report(String id) {
    send(load(TABLE, id, null));
    work();
  }

  private void poll() {
    driver.advance(CommitLoads.POLL_INTERVAL);
    work();
  }

  private void work() {
    for (List<MeasureRequest> asked = requests(); !asked.isEmpty(); asked = requests()) {
      for (MeasureRequest request : asked) {
        if (request.work() == WorkType.COMMITS) {
          answerPoll(request);
        } else {
          answer(request, 5);
        }
      }
    }
  }

  private void answerPoll(MeasureRequest request) {
    polls++;
    if (problem != null) {
      driver.send(
          MeasureResponse.topicOf(TOPICS),
          MeasureResponse.of(request, Reading.failed(clock.instant(), problem), null));
      return;
    }
    int from = request.cursor() == null ? log.size() - 1 : Integer.parseInt(request.cursor());
    driver.send(
        MeasureResponse.topicOf(TOPICS),
        MeasureResponse.of(request, Reading.of(clock.instant(), List.of()), null)
            .withCommits(new CommitPage(log.subList(from, log.size()), "" + log.size())));
  }

  private List<String> judged() {
    return measurements().stream().map(it -> it.scan().id()).toList();
  }
}
