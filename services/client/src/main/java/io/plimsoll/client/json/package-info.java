/**
 * JSON documents as the server wrote them, digit for digit. Touches only core and the json library.
 */
@NullMarked
package io.plimsoll.client.json;

import org.jspecify.annotations.NullMarked;
