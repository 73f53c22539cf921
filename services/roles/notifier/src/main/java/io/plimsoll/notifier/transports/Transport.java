package io.plimsoll.notifier.transports;

import io.plimsoll.core.notices.Message;
import java.time.Duration;

/** The way to one destination. */
interface Transport {
  /** For each step of an attempt. */
  Duration TIMEOUT = Duration.ofSeconds(20);

  /** Blocks until the attempt has ended. */
  DeliveryAttempt send(Message message);
}
