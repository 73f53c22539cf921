package io.plimsoll.tables;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.CommitPage;
import io.plimsoll.core.containers.FileLocation;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.core.timeline.TimelineRequest;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.CommitsResult;
import io.plimsoll.datastores.Connectors;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreFolders;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.TimelineResult;
import io.plimsoll.testing.HttpRelay;
import io.plimsoll.testing.TestBucket;
import io.plimsoll.testing.tables.SampleTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A datastore to put tables in, and short ways to ask it something. */
public final class Lake implements AutoCloseable {
  /** Where a lake keeps its files. */
  public enum Kind {
    FOLDER,
    BUCKET
  }

  public final Path folder;
  public final Datastore datastore;
  final TestBucket bucket;
  final HttpRelay relay;

  public Lake(Kind kind, Path home, Map<String, String> options) throws IOException {
    folder = Files.createDirectories(home.resolve("lake")).toRealPath();
    bucket = kind == Kind.BUCKET ? TestBucket.create() : null;
    relay = bucket == null ? null : new HttpRelay(bucket.endpoint());
    FileLocation location = new FileLocation(folder.toString(), options);
    if (bucket != null) {
      Map<String, String> s3 = bucket.options();
      s3.put("endpoint", relay.url());
      location = new FileLocation(bucket.url() + "/lake", s3);
    }
    datastore =
        new Connectors(new DatastoreFolders(home, home.resolve("plugins"), home.resolve("spill")))
            .openFiles(
                "lake",
                location,
                new QueryLimits(2, Duration.ofMinutes(5), Duration.ZERO),
                Clock.systemUTC());
  }

  Lake(Kind kind, Path home) throws IOException {
    this(kind, home, Map.of());
  }

  void put(String path, byte[] bytes) {
    if (bucket == null) {
      SampleTables.into(folder).accept(path, bytes);
    } else {
      bucket.put("lake/" + path, bytes);
    }
  }

  Reading read(ReadTarget target, Series... series) {
    return datastore.read(target, ReadingRequest.of(List.of(series)), new Cancellation());
  }

  /** The number, or the sentence that stands in its place. */
  public String answer(String table, Series series) {
    Reading reading = read(ReadTarget.named(table), series);
    return reading
        .valueOf(series)
        .map(it -> it.decimal().toPlainString())
        .or(() -> reading.gapOf(series).map(Gap::reason))
        .orElse(reading.error());
  }

  Timeline timeline(ReadTarget target, String column) {
    TimelineResult result =
        datastore.timeline(
            target, new TimelineRequest(column, true, null, 10_000), null, new Cancellation());
    assertThat(result.reading().error()).isNull();
    assertThat(result.problem()).isNull();
    return result.timeline();
  }

  public CommitPage commits(String table, String cursor) {
    CommitsResult result = datastore.commits(table, cursor, new Cancellation());
    assertThat(result.problem()).isNull();
    return result.page();
  }

  /** Each container as its name, its kind and the number of its columns; or why none is listed. */
  public List<String> sync() {
    List<String> found = new ArrayList<>();
    datastore
        .discover(
            (it, total) ->
                found.add(it.name() + " " + it.kind().label() + " " + it.columns().size()),
            new Cancellation())
        .ifPresent(found::add);
    return found;
  }

  @Override
  public void close() throws IOException {
    datastore.close();
    if (bucket != null) {
      relay.close();
      bucket.close();
    }
  }
}
