package io.plimsoll.catalog.http;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.core.input.InvalidInputException;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.CompletionException;
import org.apache.kafka.common.KafkaException;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.jdbi.v3.core.ConnectionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers every failure with a problem document. */
public final class ProblemMapper {
  private static final Logger LOG = LoggerFactory.getLogger(ProblemMapper.class);

  @ServerExceptionMapper({RuntimeException.class, NotFoundException.class})
  public Response answer(RuntimeException failure) {
    return problemOf(failure).toResponse();
  }

  public static HttpProblem problemOf(RuntimeException failure) {
    if (failure instanceof CompletionException
        && failure.getCause() instanceof RuntimeException cause) {
      return problemOf(cause);
    }
    if (failure instanceof HttpProblem problem) {
      return problem;
    }
    if (failure instanceof InvalidInputException invalid) {
      return HttpProblem.of(invalid);
    }
    if (failure instanceof WebApplicationException web) {
      int status = web.getResponse().getStatus();
      return HttpProblem.of(
          status,
          status == 404
              ? "There is no such route; /q/openapi lists them."
              : "The route does not take this request; see /q/openapi.");
    }
    if (failure instanceof KafkaException) {
      return HttpProblem.unavailable("Kafka did not acknowledge the event.");
    }
    String state = Database.sqlState(failure);
    if (failure instanceof ConnectionException
        || state.startsWith("08")
        || state.startsWith("57")) {
      return HttpProblem.unavailable("The catalog's database cannot be reached.");
    }
    LOG.error("A request failed", failure);
    return HttpProblem.of(500, "The request failed unexpectedly; see the catalog's log.");
  }
}
