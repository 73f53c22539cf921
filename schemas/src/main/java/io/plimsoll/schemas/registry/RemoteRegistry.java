package io.plimsoll.schemas.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.kafka.common.errors.SerializationException;

/** A registry that speaks Confluent's REST API. Ids never change, so each is asked for once. */
public final class RemoteRegistry implements SchemaRegistry {
  public static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";

  private static final Duration TIMEOUT = Duration.ofSeconds(5);
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * Unknown schema, incompatible, invalid. A proxy's bare 404, or a 401, says nothing of the
   * schema.
   */
  private static final Set<Integer> REFUSALS = Set.of(40403, 409, 40901, 42201);

  private record Registration(String subject, Schema schema) {}

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT).build();
  private final Map<Registration, Integer> ids = new ConcurrentHashMap<>();
  private final Map<Integer, Schema> schemas = new ConcurrentHashMap<>();
  private final String base;
  private final String credentials;

  /** Signs in with {@code userInfo}, a name, a colon and a password, or else with the URL's. */
  public RemoteRegistry(URI url, String userInfo) {
    String account = userInfo.isEmpty() ? requireNonNullElse(url.getUserInfo(), "") : userInfo;
    this.credentials = Base64.getEncoder().encodeToString(account.getBytes(UTF_8));
    this.base = url.toString().replaceFirst("/+$", "");
  }

  @Override
  public int idOf(String subject, Schema schema) {
    return ids.computeIfAbsent(new Registration(subject, schema), this::register);
  }

  @Override
  public Schema schemaOf(int id) {
    Schema known = schemas.get(id);
    if (known != null) {
      return known;
    }
    JsonNode answer = lookUp(id);
    try {
      Schema schema = new Schema.Parser().parse(answer.path("schema").asText());
      schemas.put(id, schema);
      return schema;
    } catch (AvroRuntimeException e) {
      throw new SerializationException(
          "Schema id " + id + " is not a self-contained Avro schema", e);
    }
  }

  /**
   * A registry with access rules, such as Redpanda, answers 403 for an id that it does not have.
   * That is told from an account that has lost its rights by asking for an id that is known.
   */
  private JsonNode lookUp(int id) {
    HttpResponse<String> response = send(byId(id));
    Optional<Integer> known = schemas.keySet().stream().min(Integer::compare);
    if (response.statusCode() == 403
        && known.isPresent()
        && send(byId(known.get())).statusCode() == 200) {
      // The rights may have come back between the two requests.
      response = send(byId(id));
      if (response.statusCode() == 403) {
        throw new SerializationException(
            "The schema registry refuses schema id %d (HTTP 403): it has no such id, or the account may not read it"
                .formatted(id));
      }
    }
    return answerIn(response, "schema id " + id);
  }

  private HttpRequest.Builder byId(int id) {
    return request("/schemas/ids/" + id);
  }

  private int register(Registration registration) {
    String body =
        JSON.createObjectNode().put("schema", registration.schema().toString()).toString();
    HttpRequest.Builder request =
        request("/subjects/" + URLEncoder.encode(registration.subject(), UTF_8) + "/versions")
            .header("Content-Type", MEDIA_TYPE)
            .POST(HttpRequest.BodyPublishers.ofString(body));
    JsonNode id = answerIn(send(request), "the schema of " + registration.subject()).path("id");
    if (!id.isInt()) {
      throw new RegistryUnavailableException("its answer holds no id", null);
    }
    schemas.put(id.intValue(), registration.schema());
    return id.intValue();
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(base + path))
            .timeout(TIMEOUT)
            .header("Accept", MEDIA_TYPE);
    return credentials.isEmpty()
        ? request
        : request.header("Authorization", "Basic " + credentials);
  }

  private JsonNode answerIn(HttpResponse<String> response, String about) {
    if (response.statusCode() == 401 || response.statusCode() == 403) {
      String problem =
          credentials.isEmpty() ? "it wants credentials" : "it refuses the credentials";
      throw new RegistryUnavailableException(
          "%s (HTTP %d)".formatted(problem, response.statusCode()), null);
    }
    JsonNode answer = parse(response.body());
    if (response.statusCode() == 200 && answer.isObject()) {
      return answer;
    }
    if (REFUSALS.contains(answer.path("error_code").asInt())) {
      throw new SerializationException(
          "The schema registry refuses " + about + ": " + answer.path("message").asText());
    }
    throw new RegistryUnavailableException(
        "it answers HTTP "
            + response.statusCode()
            + (answer.isObject() ? "" : ", and not as a registry does"),
        null);
  }

  private HttpResponse<String> send(HttpRequest.Builder request) {
    try {
      return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    } catch (IOException e) {
      throw new RegistryUnavailableException(e.getClass().getSimpleName(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RegistryUnavailableException("interrupted", e);
    }
  }

  /** A proxy answers in HTML. */
  private static JsonNode parse(String body) {
    try {
      return JSON.readTree(body);
    } catch (JsonProcessingException e) {
      return JSON.missingNode();
    }
  }
}
