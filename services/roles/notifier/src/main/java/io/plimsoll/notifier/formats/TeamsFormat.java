package io.plimsoll.notifier.formats;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.core.notices.Message;
import java.util.List;

/**
 * An Adaptive Card. Users' text goes only into text runs, which take no Markdown, and the card
 * declares no mention.
 */
public final class TeamsFormat {
  private static final int IN_FULL = 20;

  /** Teams takes 28 KB, and counts what it wraps the card in. */
  private static final int MAX_BYTES = 20_000;

  private TeamsFormat() {}

  public static String of(Message message, ConsoleLinks links) {
    return MessageSection.largestThatFits(
        IN_FULL, MAX_BYTES, inFull -> layOut(message, MessageSection.of(message, inFull, links)));
  }

  private static String layOut(Message message, List<MessageSection> sections) {
    ObjectNode body = JsonNodeFactory.instance.objectNode().put("type", "message");
    ObjectNode card =
        body.putArray("attachments")
            .addObject()
            .put("contentType", "application/vnd.microsoft.card.adaptive")
            .putObject("content")
            .put("type", "AdaptiveCard")
            .put("version", "1.4");
    card.putObject("msteams").put("width", "Full");
    ArrayNode blocks = card.putArray("body");
    addRun(blocks, "None", message.title()).put("weight", "Bolder").put("size", "Medium");
    for (MessageSection section : sections) {
      if (!section.heading().equals(message.title())) {
        addRun(blocks, "Medium", section.heading()).put("weight", "Bolder");
      }
      section.lines().forEach(line -> addRun(blocks, "Small", line));
      section
          .link()
          .ifPresent(
              link ->
                  addRun(blocks, "Small", link.label())
                      .put("color", "Accent")
                      .putObject("selectAction")
                      .put("type", "Action.OpenUrl")
                      .put("url", link.url()));
    }
    return body.toString();
  }

  private static ObjectNode addRun(ArrayNode blocks, String spacing, String text) {
    return blocks
        .addObject()
        .put("type", "RichTextBlock")
        .put("spacing", spacing)
        .putArray("inlines")
        .addObject()
        .put("type", "TextRun")
        .put("text", text);
  }
}
