package io.plimsoll.runtime.kafka;

import static org.apache.kafka.common.acl.AclOperation.CREATE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.apache.kafka.common.resource.ResourceType.TRANSACTIONAL_ID;

import io.plimsoll.runtime.settings.RoleName;
import io.plimsoll.wire.topics.Topics;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.kafka.common.config.TopicConfig;

/** All that an installation needs of Kafka: its topics, and each role's ACLs. */
public final class KafkaRequirements {
  /** As Streams would create one. */
  private static final Map<String, String> CHANGELOG =
      Map.of(
          TopicConfig.CLEANUP_POLICY_CONFIG,
          TopicConfig.CLEANUP_POLICY_COMPACT,
          TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG,
          "CreateTime");

  /** A topic as a broker knows it. */
  public record RequiredTopic(String name, Map<String, String> settings, boolean copartitioned) {}

  private final String prefix;
  private final Topics topics;
  private final Map<RoleName, List<TopicAccess>> accesses;

  public KafkaRequirements(
      String prefix, Topics topics, Map<RoleName, List<TopicAccess>> accesses) {
    this.prefix = prefix;
    this.topics = topics;
    this.accesses = accesses;
  }

  /** Every topic, and then every store's changelog. */
  public List<RequiredTopic> topics() {
    return Stream.concat(
            topics.all().stream()
                .map(it -> new RequiredTopic(it.name(), it.brokerSettings(), it.copartitioned())),
            accessesOf(accesses.keySet()).stream()
                .flatMap(it -> it.changelogs().stream())
                .sorted()
                .map(name -> new RequiredTopic(name, CHANGELOG, true)))
        .toList();
  }

  /** What the account of a process that runs these roles must be allowed. */
  public List<AclEntry> grantsOf(Collection<RoleName> roles, boolean createsTopics) {
    Set<AclEntry> grants = new TreeSet<>(AclEntry.ORDER);
    // Every process checks every topic before it starts.
    grants.add(new AclEntry(DESCRIBE, TOPIC, prefix, true));
    grants.add(new AclEntry(DESCRIBE_CONFIGS, TOPIC, prefix, true));
    if (createsTopics) {
      grants.add(new AclEntry(CREATE, TOPIC, prefix, true));
    }
    for (TopicAccess access : accessesOf(roles)) {
      grants.add(new AclEntry(READ, GROUP, access.group(), false));
      access
          .observedGroups()
          .forEach(group -> grants.add(new AclEntry(DESCRIBE, GROUP, group, false)));
      access.reads().forEach(topic -> grants.add(new AclEntry(READ, TOPIC, topic, false)));
      access.writes().forEach(topic -> grants.add(new AclEntry(WRITE, TOPIC, topic, false)));
      if (!access.stores().isEmpty()) {
        grants.add(new AclEntry(READ, TOPIC, access.ownPrefix(), true));
        grants.add(new AclEntry(WRITE, TOPIC, access.ownPrefix(), true));
      }
      if (access.transactional()) {
        grants.add(new AclEntry(WRITE, TRANSACTIONAL_ID, access.ownPrefix(), true));
      }
    }
    return List.copyOf(grants);
  }

  private List<TopicAccess> accessesOf(Collection<RoleName> roles) {
    return roles.stream().flatMap(role -> accesses.getOrDefault(role, List.of()).stream()).toList();
  }
}
