package io.plimsoll.notifier.formats;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.core.notices.Message;
import java.util.List;

/**
 * Block Kit. Users' text goes only into {@code plain_text}, where Slack finds no mention and no
 * markup.
 */
public final class SlackFormat {
  /** Two blocks each, of the 50 that a message can have. */
  private static final int IN_FULL = 20;

  private static final int LONGEST_HEADER = 150;
  private static final int LONGEST_SECTION = 3_000;
  private static final int MAX_BYTES = 12_000;

  private SlackFormat() {}

  public static String of(Message message, ConsoleLinks links) {
    return MessageSection.largestThatFits(
        IN_FULL, MAX_BYTES, inFull -> layOut(message, MessageSection.of(message, inFull, links)));
  }

  private static String layOut(Message message, List<MessageSection> sections) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    // What a phone shows. It has no plain form, so it is escaped.
    body.put("text", escaped(message.title()))
        .put("mrkdwn", false)
        .put("unfurl_links", false)
        .put("unfurl_media", false);
    ArrayNode blocks = body.putArray("blocks");
    addPlain(blocks, "header", cut(message.title(), LONGEST_HEADER));
    for (MessageSection section : sections) {
      String lines = String.join("\n", section.lines());
      boolean inHeader = section.heading().equals(cut(message.title(), LONGEST_HEADER));
      addPlain(
          blocks,
          "section",
          cut(inHeader ? lines : section.heading() + "\n" + lines, LONGEST_SECTION));
      section
          .link()
          .ifPresent(
              link ->
                  blocks
                      .addObject()
                      .put("type", "context")
                      .putArray("elements")
                      .addObject()
                      .put("type", "mrkdwn")
                      .put("verbatim", true)
                      .put("text", "<" + escaped(link.url()) + "|" + link.label() + ">"));
    }
    return body.toString();
  }

  private static void addPlain(ArrayNode blocks, String type, String text) {
    blocks
        .addObject()
        .put("type", type)
        .putObject("text")
        .put("type", "plain_text")
        .put("emoji", false)
        .put("text", text);
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  /** Counts UTF-16 units, which is safe however Slack counts. */
  private static String cut(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    int end = length - 3;
    return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "...";
  }
}
