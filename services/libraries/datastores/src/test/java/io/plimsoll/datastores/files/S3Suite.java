package io.plimsoll.datastores.files;

import io.plimsoll.core.containers.FileLocation;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.files.formats.FileType;
import io.plimsoll.datastores.measuring.Engine;
import io.plimsoll.datastores.measuring.Suite;
import io.plimsoll.testing.HttpRelay;
import io.plimsoll.testing.TestBucket;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A datastore on a real S3 server, behind a relay that counts and can interfere. */
abstract class S3Suite extends Suite {

  @AutoClose TestBucket bucket;
  @AutoClose HttpRelay relay;
  @AutoClose Datastore datastore;
  FolderFixture lake;

  @BeforeEach
  void createBucket(@TempDir Path home) throws IOException {
    bucket = TestBucket.create();
    relay = new HttpRelay(bucket.endpoint());
    lake = new FolderFixture(home, bucket);
    datastore = open("/lake/", Map.of());
  }

  @Override
  protected Engine engine() {
    return new FileEngine(lake, FileType.PARQUET, datastore);
  }

  Datastore open(String rest, Map<String, String> changed) {
    Map<String, String> options = bucket.options();
    options.put("endpoint", relay.url());
    options.putAll(changed);
    return lake.open(new FileLocation(bucket.url() + rest, options));
  }
}
