package io.plimsoll.catalog.loads;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.plimsoll.catalog.verdicts.VerdictView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A load's verdict, with what else a gate must know.
 *
 * @param repeated whether the load had been sent before, so that nothing was measured this time
 * @param unchecked whether its container had no Active check
 * @param nearestChecked if so, the datastore's container of the most similar name that has one
 * @param twins the other containers that are known to read the same table
 */
public record LoadVerdict(
    @JsonUnwrapped VerdictView verdict,
    boolean repeated,
    boolean unchecked,
    @Nullable String nearestChecked,
    List<String> twins) {}
