package io.plimsoll.runtime.kafka;

import io.plimsoll.wire.codecs.Keys;
import java.util.Map;
import org.apache.kafka.clients.producer.Partitioner;
import org.apache.kafka.common.Cluster;

/** Gives a record its container's partition, as the topologies do, whatever else its key holds. */
public final class ContainerPartitioner implements Partitioner {
  @Override
  public int partition(
      String topic, Object key, byte[] keyBytes, Object value, byte[] valueBytes, Cluster cluster) {
    return Keys.partition((String) key, cluster.partitionsForTopic(topic).size());
  }

  @Override
  public void configure(Map<String, ?> settings) {}

  @Override
  public void close() {}
}
