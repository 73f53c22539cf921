package io.plimsoll.runtime.settings;

import io.plimsoll.core.input.DocumentValue;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Where messages go. None prints its address, which is often a secret too. */
public sealed interface Destination {
  DestinationType type();

  /**
   * An endpoint that takes Standard Webhooks.
   *
   * @param key the signing key, in base64
   */
  record Webhook(URI url, String key) implements Destination {
    @Override
    public DestinationType type() {
      return DestinationType.WEBHOOK;
    }

    @Override
    public String toString() {
      return "Webhook[hidden]";
    }
  }

  /** A Slack app's incoming webhook. */
  record Slack(URI url) implements Destination {
    @Override
    public DestinationType type() {
      return DestinationType.SLACK;
    }

    @Override
    public String toString() {
      return "Slack[hidden]";
    }
  }

  /** The webhook of a Teams workflow. */
  record Teams(URI url) implements Destination {
    @Override
    public DestinationType type() {
      return DestinationType.TEAMS;
    }

    @Override
    public String toString() {
      return "Teams[hidden]";
    }
  }

  /**
   * Mailboxes, and the server that takes mail for them.
   *
   * @param starttls whether an {@code smtp} server must switch to TLS
   */
  record Email(
      URI url,
      boolean starttls,
      @Nullable String username,
      @Nullable String password,
      DocumentValue from,
      DocumentValue to)
      implements Destination {
    @Override
    public DestinationType type() {
      return DestinationType.EMAIL;
    }

    @Override
    public String toString() {
      return "Email[hidden]";
    }
  }
}
