/**
 * Forms, described as data: they keep what was typed, turn it into a request's fields, and show a
 * refusal at its field. It touches no feature.
 */
@NullMarked
package io.plimsoll.console.forms;

import org.jspecify.annotations.NullMarked;
