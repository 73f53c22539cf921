package io.plimsoll.runtime.metrics;

import static java.util.stream.Collectors.toMap;

import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;

/** One number in place of the hundreds that each Kafka client keeps. */
public final class ConsumerLag {
  private ConsumerLag() {}

  public static void watch(
      String consumer, Supplier<Map<MetricName, ? extends Metric>> clientMetrics) {
    ServiceMeter.CONSUMER_LAG.watch(
        () ->
            clientMetrics.get().values().stream()
                .filter(metric -> metric.metricName().name().equals("records-lag"))
                // A topic whose name has a dot is also listed with an underscore in its place.
                .collect(
                    toMap(
                        metric -> metric.metricName().tags().toString().replace('.', '_'),
                        metric -> ((Number) metric.metricValue()).doubleValue(),
                        Math::max))
                .values()
                .stream()
                .filter(Double::isFinite)
                .reduce(0.0, Double::sum),
        consumer);
  }
}
