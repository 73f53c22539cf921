package io.plimsoll.runtime.roles;

import java.util.concurrent.ThreadFactory;

/** Threads that call the outside world, where one that hangs must not keep the process alive. */
public final class DaemonThreads {
  private DaemonThreads() {}

  public static ThreadFactory named(String name) {
    return work -> {
      Thread thread = new Thread(work, name);
      thread.setDaemon(true);
      return thread;
    };
  }
}
