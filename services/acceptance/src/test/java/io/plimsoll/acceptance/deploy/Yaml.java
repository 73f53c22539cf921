package io.plimsoll.acceptance.deploy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Unchecked;
import java.util.List;

/** Reads YAML as the JSON that it stands for. */
final class Yaml {
  private static final YAMLMapper MAPPER = new YAMLMapper();

  private Yaml() {}

  static Json parse(String text) {
    return documents(text).get(0);
  }

  static List<Json> documents(String text) {
    List<JsonNode> all =
        Unchecked.get(
            () ->
                MAPPER
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(MAPPER.createParser(text))
                    .readAll());
    return all.stream().filter(JsonNode::isObject).map(Json::new).toList();
  }
}
