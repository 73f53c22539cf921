package io.plimsoll.catalog.containers;

import java.util.List;
import org.jdbi.v3.core.Handle;

/**
 * Gives containers that a sync or a load has just brought to light whatever was declared for them
 * in advance.
 */
public interface NewContainerListener {
  /** It must not fail on a declaration that no longer fits. The caller publishes the monitors. */
  void onRegistered(Handle handle, List<StoredContainer> newContainers);
}
