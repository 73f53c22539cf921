package io.plimsoll.measurer.planner;

import io.plimsoll.core.containers.Monitor;
import io.plimsoll.measurer.avro.ContainerQueueState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.MonitorMapping;
import io.plimsoll.wire.messages.MeasureRequest;
import java.time.Instant;

/**
 * A container with a reading in flight, and the commands that wait for it or behind it.
 *
 * @param head the number of the first command in the queue
 * @param tail the number that the next command will get
 * @param answered how many commands, from the head, the request answers
 * @param monitor the monitor from which the request was planned
 * @param dueAt when the request is sent again
 */
record ContainerQueue(
    long head,
    long tail,
    int answered,
    MeasureRequest request,
    Monitor monitor,
    Instant requestedAt,
    Instant dueAt) {
  static final Codec<ContainerQueue> CODEC =
      AvroCodecs.singleObject(ContainerQueueState.class)
          .mapped(ContainerQueue::toAvro, ContainerQueue::fromAvro);

  long length() {
    return tail - head;
  }

  ContainerQueue longerByOne() {
    return new ContainerQueue(head, tail + 1, answered, request, monitor, requestedAt, dueAt);
  }

  ContainerQueue hurried() {
    return new ContainerQueue(head, tail, answered, request.hurried(), monitor, requestedAt, dueAt);
  }

  ContainerQueue dueAgainAt(Instant time) {
    return new ContainerQueue(head, tail, answered, request, monitor, requestedAt, time);
  }

  private ContainerQueueState toAvro() {
    return new ContainerQueueState(
        head, tail, answered, request.toAvro(), MonitorMapping.toAvro(monitor), requestedAt, dueAt);
  }

  private static ContainerQueue fromAvro(ContainerQueueState state) {
    return new ContainerQueue(
        state.getHead(),
        state.getTail(),
        state.getAnswered(),
        MeasureRequest.fromAvro(state.getRequest()),
        MonitorMapping.fromAvro(state.getMonitor()),
        state.getRequestedAt(),
        state.getDueAt());
  }
}
