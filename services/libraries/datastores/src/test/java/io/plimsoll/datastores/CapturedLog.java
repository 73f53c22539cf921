package io.plimsoll.datastores;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;
import org.jboss.logmanager.LogContext;

/** What is logged at INFO and above while it is open, through SLF4J or java.util.logging. */
public final class CapturedLog extends Handler implements AutoCloseable {
  private final List<Logger> roots =
      Stream.of(Logger.getLogger(""), LogContext.getLogContext().getLogger("")).distinct().toList();
  private final List<String> entries = new CopyOnWriteArrayList<>();

  public CapturedLog() {
    roots.forEach(root -> root.addHandler(this));
  }

  public List<String> entries() {
    return entries;
  }

  @Override
  public void publish(LogRecord entry) {
    if (entry.getLevel().intValue() >= Level.INFO.intValue()) {
      entries.add(new SimpleFormatter().format(entry));
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    roots.forEach(root -> root.removeHandler(this));
  }
}
