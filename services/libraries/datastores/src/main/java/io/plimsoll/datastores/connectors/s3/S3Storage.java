package io.plimsoll.datastores.connectors.s3;

import io.plimsoll.datastores.storage.Storage;
import io.plimsoll.datastores.storage.StorageView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The objects below a prefix of a bucket, with a slash between folders. */
final class S3Storage implements Storage {
  private static final Logger LOG = LoggerFactory.getLogger(S3Storage.class);
  static final int REQUESTS_AT_ONCE = 16;

  private final Bucket bucket;
  private final StagingArea staging;
  private final ThreadPoolExecutor fetchers;

  S3Storage(String name, Bucket bucket, StagingArea staging) {
    this.bucket = bucket;
    this.staging = staging;
    fetchers =
        new ThreadPoolExecutor(
            REQUESTS_AT_ONCE,
            REQUESTS_AT_ONCE,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            BasicThreadFactory.builder()
                .namingPattern("fetch-" + name.replace("%", "%%"))
                .daemon()
                .build());
    fetchers.allowCoreThreadTimeOut(true);
  }

  @Override
  public Path localRoot() {
    return staging.folder();
  }

  @Override
  public StorageView view() {
    return new S3View(bucket, staging, fetchers);
  }

  @Override
  public void close() {
    fetchers.shutdownNow();
    bucket.close();
    try {
      staging.clear();
    } catch (IOException e) {
      LOG.warn("Copies of objects were left behind. They are removed at the next start.");
    }
  }
}
