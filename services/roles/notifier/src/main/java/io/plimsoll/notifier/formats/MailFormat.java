package io.plimsoll.notifier.formats;

import io.plimsoll.core.notices.Message;

/** Plain text, in which nothing that a user wrote can be markup. */
public final class MailFormat {
  private static final int IN_FULL = 200;

  private MailFormat() {}

  /**
   * One line, so it cannot start another header. Nor can it hold an encoded word, which a reader
   * would decode into one.
   */
  public static String subjectOf(Message message) {
    return "[Plimsoll] " + message.title().replace("=?", "= ?");
  }

  public static String bodyOf(Message message, ConsoleLinks links) {
    StringBuilder body = new StringBuilder();
    for (MessageSection section : MessageSection.of(message, IN_FULL, links)) {
      body.append(section.heading()).append("\r\n");
      section.lines().forEach(line -> body.append(line).append("\r\n"));
      section
          .link()
          .ifPresent(
              link -> body.append(link.label()).append(": ").append(link.url()).append("\r\n"));
      body.append("\r\n");
    }
    return body.toString();
  }
}
