/** The stored verdicts of scans, and each check's results. */
@NullMarked
package io.plimsoll.catalog.verdicts;

import org.jspecify.annotations.NullMarked;
