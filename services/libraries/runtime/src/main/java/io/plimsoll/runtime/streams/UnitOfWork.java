package io.plimsoll.runtime.streams;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * Makes one record's writes and outputs happen together or not at all. A Kafka transaction cannot
 * do that alone: it holds many records, and aborting it would only bring the bad one back.
 *
 * <p>Stores are written at once, so that the handler reads its own writes, and put back if it
 * fails. Outputs are held until it has succeeded.
 */
final class UnitOfWork {
  private record Output(String sink, Record<String, byte[]> record) {}

  private final ProcessorContext<String, byte[]> context;
  private final List<Runnable> undoLog = new ArrayList<>();
  private final List<Output> outputs = new ArrayList<>();
  private int depth;

  UnitOfWork(ProcessorContext<String, byte[]> context) {
    this.context = context;
  }

  /** Runs work, or undoes it and throws what it threw. Calls can be nested. */
  void atomically(Runnable work) {
    int writesBefore = undoLog.size();
    int outputsBefore = outputs.size();
    depth++;
    try {
      work.run();
    } catch (RuntimeException e) {
      outputs.subList(outputsBefore, outputs.size()).clear();
      while (undoLog.size() > writesBefore) {
        undoLog.remove(undoLog.size() - 1).run();
      }
      throw e;
    } finally {
      depth--;
    }
    if (depth == 0) {
      undoLog.clear();
      flush();
    }
  }

  /** Writes a value, or deletes the key if it is null. */
  void write(KeyValueStore<String, byte[]> store, String key, byte @Nullable [] value) {
    if (depth > 0) {
      byte[] before = store.get(key);
      if (Arrays.equals(before, value)) {
        return;
      }
      undoLog.add(() -> store.put(key, before));
    }
    store.put(key, value);
  }

  void send(String sink, Record<String, byte[]> record) {
    outputs.add(new Output(sink, record));
    if (depth == 0) {
      flush();
    }
  }

  private void flush() {
    try {
      outputs.forEach(output -> context.forward(output.record(), output.sink()));
    } finally {
      outputs.clear();
    }
  }
}
