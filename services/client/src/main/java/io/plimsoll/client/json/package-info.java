/**
 * JSON documents as the server wrote them, digit for digit. Touches only Jackson's streaming API:
 * an object mapper takes longer to start than a load takes.
 */
@NullMarked
package io.plimsoll.client.json;

import org.jspecify.annotations.NullMarked;
