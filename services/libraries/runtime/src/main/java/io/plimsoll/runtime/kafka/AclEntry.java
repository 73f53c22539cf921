package io.plimsoll.runtime.kafka;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;

/** One ACL, but for its principal. */
public record AclEntry(
    AclOperation operation, ResourceType resource, String name, boolean prefixed) {
  static final Comparator<AclEntry> ORDER =
      comparing(AclEntry::resource)
          .thenComparing(AclEntry::operation)
          .thenComparing(AclEntry::name);

  /** The operation as Kafka's tools and Strimzi spell it, such as {@code DescribeConfigs}. */
  public String operationLabel() {
    return Stream.of(operation.name().split("_", -1))
        .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
        .collect(joining());
  }

  /** The kind of resource as Kafka's tools spell it, such as {@code transactional-id}. */
  public String resourceLabel() {
    return resource.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  boolean coversTopic(String topic) {
    return resource == ResourceType.TOPIC
        && (prefixed ? topic.startsWith(name) : topic.equals(name));
  }

  @Override
  public String toString() {
    return "%s on %s %s%s".formatted(operationLabel(), resourceLabel(), name, prefixed ? "*" : "");
  }
}
