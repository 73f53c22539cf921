package io.plimsoll.wire.training;

import static io.plimsoll.wire.mappings.AvroConversions.each;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.wire.avro.TrainingReplyMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.util.List;

/**
 * Inference's answer to a request, or a part of it.
 *
 * @param lost the keys of the series whose checkpoint it did not have
 * @param failed the keys of those that it could not learn
 * @param last whether it has now done all that was asked
 */
public record TrainingReply(
    ContainerName container,
    long requestId,
    List<LearnedForecast> forecasts,
    List<String> lost,
    List<String> failed,
    boolean last) {
  public static final Codec<TrainingReply> CODEC =
      AvroCodecs.singleObject(TrainingReplyMessage.class)
          .mapped(TrainingReply::toAvro, TrainingReply::fromAvro);

  /** So many fit into one record, even if each has as many groups as a model can. */
  public static final int MAX_FORECASTS = 6;

  /** A part of the answer. One with no forecasts says that the request is still queued. */
  public static TrainingReply partial(
      ContainerName container, long requestId, List<LearnedForecast> forecasts) {
    return new TrainingReply(container, requestId, forecasts, List.of(), List.of(), false);
  }

  private TrainingReplyMessage toAvro() {
    return new TrainingReplyMessage(
        container.datastore(),
        container.name(),
        requestId,
        each(forecasts, LearnedForecast::toAvro),
        lost,
        failed,
        last);
  }

  private static TrainingReply fromAvro(TrainingReplyMessage it) {
    return new TrainingReply(
        new ContainerName(it.getDatastore(), it.getContainer()),
        it.getRequestId(),
        each(it.getForecasts(), LearnedForecast::fromAvro),
        List.copyOf(it.getLost()),
        List.copyOf(it.getFailed()),
        it.getLast());
  }
}
