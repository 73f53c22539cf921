package io.plimsoll.datastores.connectors.s3;

import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.datastores.Connector;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreConfig;
import io.plimsoll.datastores.files.FileDatastore;
import java.util.List;

/** Opens a prefix of a bucket as a folder. */
public final class S3Connector implements Connector {
  private static final String DEFAULT_STAGING_MIB = "10240";

  @Override
  public DatastoreKind kind() {
    return DatastoreKind.FILES;
  }

  @Override
  public List<String> urlPrefixes() {
    return List.of("s3://", "s3a://");
  }

  @Override
  public Datastore open(DatastoreConfig config) {
    Bucket bucket = new Bucket(config.credentials().url(), config.options());
    long stagingMib =
        Long.parseLong(config.options().getOrDefault("staging-mib", DEFAULT_STAGING_MIB));
    StagingArea staging =
        new StagingArea(config.spillFolder().resolve("objects"), stagingMib << 20);
    return new FileDatastore(config, new S3Storage(config.name(), bucket, staging));
  }
}
