package io.plimsoll.runtime.kafka;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.input.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.resource.ResourceType;

/**
 * Finds the ACLs that an account lacks before any service starts. Otherwise each would show only
 * when it was first used, as an error that is retried for ever.
 */
public final class AccessCheck {
  private final Admin admin;
  private final Map<String, KafkaFuture<TopicDescription>> topics;

  private AccessCheck(Admin admin, KafkaRequirements requirements) {
    this.admin = admin;
    this.topics =
        admin
            .describeTopics(
                requirements.topics().stream().map(KafkaRequirements.RequiredTopic::name).toList(),
                new DescribeTopicsOptions().includeAuthorizedOperations(true))
            .topicNameValues();
  }

  /**
   * Asks the brokers, and changes nothing. A topic that does not exist yet can tell nothing.
   *
   * @throws InvalidInputException naming every grant that is missing
   */
  public static void require(Admin admin, KafkaRequirements requirements, List<AclEntry> grants)
      throws InterruptedException {
    AccessCheck check = new AccessCheck(admin, requirements);
    List<AclEntry> missing = new ArrayList<>();
    for (AclEntry grant : grants) {
      if (check.lacks(grant)) {
        missing.add(grant);
      }
    }
    if (!missing.isEmpty()) {
      throw new InvalidInputException(
          "",
          "This process's Kafka account lacks ACLs: %s. plimsoll kafka acls lists what each role needs."
              .formatted(missing.stream().map(AclEntry::toString).collect(joining(", "))));
    }
  }

  /** Being allowed to read or write a resource includes being allowed to describe it. */
  private boolean lacks(AclEntry grant) throws InterruptedException {
    if (grant.resource() == ResourceType.GROUP) {
      return isRefused(admin.listConsumerGroupOffsets(grant.name()).all());
    }
    if (grant.resource() == ResourceType.TRANSACTIONAL_ID) {
      return isRefused(admin.describeTransactions(List.of(grant.name() + "probe")).all());
    }
    for (var topic : topics.entrySet()) {
      if (grant.coversTopic(topic.getKey()) && lacks(grant.operation(), topic.getValue())) {
        return true;
      }
    }
    return false;
  }

  private static boolean lacks(AclOperation operation, KafkaFuture<TopicDescription> topic)
      throws InterruptedException {
    try {
      Set<AclOperation> allowed = topic.get().authorizedOperations();
      // Not every service that speaks Kafka's protocol says what is allowed.
      return allowed != null && !allowed.isEmpty() && !allowed.contains(operation);
    } catch (ExecutionException e) {
      return e.getCause() instanceof AuthorizationException;
    }
  }

  private static boolean isRefused(KafkaFuture<?> answer) throws InterruptedException {
    try {
      answer.get();
      return false;
    } catch (ExecutionException e) {
      return e.getCause() instanceof AuthorizationException;
    }
  }
}
