package io.plimsoll.core.rules;

import io.plimsoll.core.checks.Assertion;
import java.util.Map;
import java.util.Optional;

/** A check as people write it: a rule's name and its properties. */
public sealed interface Rule permits VolumetricRule, FreshnessRule {
  RuleType type();

  /** The properties as {@link RuleType#parse} reads them, defaults included. */
  Map<String, Object> properties();

  Assertion assertion();

  /** The part that cannot change once a scan has included the check. */
  Optional<String> lockedComparison();

  /**
   * Two Active checks of one container conflict if these words, which say what they share, are
   * equal.
   */
  Optional<String> slot();

  /** A name for a check that was given none. */
  String suggestedName();
}
