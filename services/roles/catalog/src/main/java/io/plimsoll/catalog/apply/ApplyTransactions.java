package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.database.Database;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** How the steps of a {@link ApplyPass} reach the database. */
sealed interface ApplyTransactions {
  <T> T read(Function<Handle, T> step);

  /** The step may be run more than once. */
  <T> T write(Function<Handle, T> step);

  /** All steps share a transaction, which the caller commits or undoes. */
  record Shared(Handle handle) implements ApplyTransactions {
    @Override
    public <T> T read(Function<Handle, T> step) {
      return step.apply(handle);
    }

    @Override
    public <T> T write(Function<Handle, T> step) {
      return step.apply(handle);
    }
  }

  /** Each step is undone at once, so none sees what an earlier one wrote. */
  record Undone(Database database) implements ApplyTransactions {
    @Override
    public <T> T read(Function<Handle, T> step) {
      return database.read(step);
    }

    @Override
    public <T> T write(Function<Handle, T> step) {
      return database.undone(step);
    }
  }

  /** Each step commits, provided that the lease still holds. */
  record Committed(Database database, ApplyLeases.Lease lease) implements ApplyTransactions {
    @Override
    public <T> T read(Function<Handle, T> step) {
      return database.read(step);
    }

    @Override
    public <T> T write(Function<Handle, T> step) {
      return database.transaction(
          handle -> {
            lease.renew(handle);
            return step.apply(handle);
          });
    }
  }
}
