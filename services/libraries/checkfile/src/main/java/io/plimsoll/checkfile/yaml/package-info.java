/** Reads YAML within limits, remembers the line of each field, and writes YAML. */
@NullMarked
package io.plimsoll.checkfile.yaml;

import org.jspecify.annotations.NullMarked;
