package io.plimsoll.measurer.workers;

import io.plimsoll.core.containers.Description;
import io.plimsoll.core.containers.SyncPage;
import io.plimsoll.core.containers.Target;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.measurer.datastores.Cancellation;
import io.plimsoll.measurer.datastores.Datastore;
import io.plimsoll.measurer.datastores.Inspection;
import io.plimsoll.wire.messages.Answer;
import io.plimsoll.wire.messages.MeasureRequest;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Does what a request asks of a datastore, on the calling thread, and always ends with an answer.
 */
record Fieldwork(Datastore datastore, Clock clock) {
  private static final Logger LOG = LoggerFactory.getLogger(Fieldwork.class);

  /** With its names counted at three bytes a character, a page stays well within a Kafka record. */
  private static final int PAGE_CHARACTERS = 60_000;

  private static final int PAGE_CONTAINERS = 250;

  void answer(MeasureRequest request, Cancellation cancellation, Consumer<Answer> answers) {
    try {
      if (request.work() == MeasureRequest.Work.LOOK_UP) {
        answers.accept(
            datastore
                .lookUp(request.names(), cancellation)
                .map(tables -> Answer.of(request, nothing(), null, tables))
                .orElseGet(() -> failed(request, "The datastore could not be asked.")));
        return;
      }
      Inspection found = inspect(request, cancellation, answers);
      answers.accept(Answer.of(request, found.reading(), found.description()));
    } catch (InvalidInputException tooLarge) {
      answers.accept(
          failed(
              request,
              "What was found does not fit in a Kafka record: a container has too many columns."));
    } catch (RuntimeException | LinkageError e) {
      // Its message could quote a row, so only its kind and its place are logged.
      String kind = e.getClass().getSimpleName();
      LOG.error(
          "Reading {} failed with {} at {}",
          request.container(),
          kind,
          Arrays.toString(e.getStackTrace()));
      answers.accept(
          failed(
              request, "The reading failed unexpectedly (" + kind + "); see the measurer's log."));
    }
  }

  private Inspection inspect(
      MeasureRequest request, Cancellation cancellation, Consumer<Answer> answers) {
    if (!clock.instant().isBefore(request.deadline())) {
      return new Inspection(request.expired(clock.instant()), null);
    }
    Target target = request.settings().target(request.container());
    return switch (request.work()) {
      case READ -> new Inspection(datastore.read(target, request.survey(), cancellation), null);
      case VALIDATE -> {
        Inspection described = datastore.describe(target, cancellation);
        yield described.description() == null || request.survey().questions().isEmpty()
            ? described
            : new Inspection(
                datastore.read(target, request.survey(), cancellation), described.description());
      }
      case VET -> new Inspection(datastore.vet(target, request.survey(), cancellation), null);
      case PROFILE -> datastore.profile(target, cancellation);
      case DISCOVER -> new Inspection(discover(request, cancellation, answers), null);
      case ACCOUNT -> new Inspection(outcomeOf(datastore.vetAccount(cancellation)), null);
      case CANCEL, CANARY, LOOK_UP ->
          throw new IllegalArgumentException("That is no work for a datastore");
    };
  }

  private Reading discover(
      MeasureRequest request, Cancellation cancellation, Consumer<Answer> answers) {
    Pages pages =
        new Pages(
            page ->
                answers.accept(
                    new Answer(request.id(), request.container(), nothing(), null, page, null)));
    Optional<String> failure = datastore.discover(pages, cancellation);
    pages.flush();
    return outcomeOf(failure);
  }

  private Reading outcomeOf(Optional<String> failure) {
    return failure.map(reason -> Reading.failed(clock.instant(), reason)).orElseGet(this::nothing);
  }

  private Reading nothing() {
    return Reading.of(clock.instant(), List.of());
  }

  private Answer failed(MeasureRequest request, String reason) {
    return Answer.of(request, Reading.failed(clock.instant(), reason), null);
  }

  /** Gathers the containers that a sync finds into pages. */
  private static final class Pages implements Datastore.Listener {
    private final Consumer<SyncPage> pages;
    private final List<Description> page = new ArrayList<>();
    private int characters;
    private int done;
    private int total;

    Pages(Consumer<SyncPage> pages) {
      this.pages = pages;
    }

    @Override
    public void found(Description container, int outOf) {
      page.add(container);
      done++;
      total = outOf;
      characters +=
          container.name().length()
              + container.columns().stream()
                  .mapToInt(it -> it.name().length() + it.type().length())
                  .sum();
      if (characters >= PAGE_CHARACTERS || page.size() >= PAGE_CONTAINERS) {
        flush();
      }
    }

    void flush() {
      if (!page.isEmpty()) {
        pages.accept(new SyncPage(List.copyOf(page), done, total));
        page.clear();
        characters = 0;
      }
    }
  }
}
