package io.plimsoll.runtime.kafka;

import static org.apache.kafka.common.acl.AclOperation.CREATE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.apache.kafka.common.resource.ResourceType.TRANSACTIONAL_ID;

import io.plimsoll.runtime.roles.RoleName;
import io.plimsoll.wire.topics.Topics;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.kafka.common.config.TopicConfig;

/** All that an installation needs of Kafka: its topics, and each role's ACLs. */
public final class Requirements {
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
  private final Map<RoleName, List<Footprint>> footprints;

  public Requirements(String prefix, Topics topics, Map<RoleName, List<Footprint>> footprints) {
    this.prefix = prefix;
    this.topics = topics;
    this.footprints = footprints;
  }

  /** Every topic, and then every store's changelog. */
  public List<RequiredTopic> topics() {
    return Stream.concat(
            topics.all().stream()
                .map(it -> new RequiredTopic(it.name(), it.brokerSettings(), it.copartitioned())),
            footprintsOf(footprints.keySet()).stream()
                .flatMap(it -> it.changelogs().stream())
                .sorted()
                .map(name -> new RequiredTopic(name, CHANGELOG, true)))
        .toList();
  }

  /** What the account of a process that runs these roles must be allowed. */
  public List<Grant> grantsOf(Collection<RoleName> roles, boolean createsTopics) {
    Set<Grant> grants = new TreeSet<>(Grant.ORDER);
    // Every process checks every topic before it starts.
    grants.add(new Grant(DESCRIBE, TOPIC, prefix, true));
    grants.add(new Grant(DESCRIBE_CONFIGS, TOPIC, prefix, true));
    if (createsTopics) {
      grants.add(new Grant(CREATE, TOPIC, prefix, true));
    }
    for (Footprint footprint : footprintsOf(roles)) {
      grants.add(new Grant(READ, GROUP, footprint.group(), false));
      footprint
          .observedGroups()
          .forEach(group -> grants.add(new Grant(DESCRIBE, GROUP, group, false)));
      footprint.reads().forEach(topic -> grants.add(new Grant(READ, TOPIC, topic, false)));
      footprint.writes().forEach(topic -> grants.add(new Grant(WRITE, TOPIC, topic, false)));
      if (!footprint.stores().isEmpty()) {
        grants.add(new Grant(READ, TOPIC, footprint.ownPrefix(), true));
        grants.add(new Grant(WRITE, TOPIC, footprint.ownPrefix(), true));
      }
      if (footprint.transactional()) {
        grants.add(new Grant(WRITE, TRANSACTIONAL_ID, footprint.ownPrefix(), true));
      }
    }
    return List.copyOf(grants);
  }

  private List<Footprint> footprintsOf(Collection<RoleName> roles) {
    return roles.stream()
        .flatMap(role -> footprints.getOrDefault(role, List.of()).stream())
        .toList();
  }
}
