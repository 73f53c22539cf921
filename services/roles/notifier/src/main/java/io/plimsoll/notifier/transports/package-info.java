/**
 * Makes one attempt at sending a message, over HTTP or SMTP. Only it knows the addresses, and
 * nothing that it returns or logs holds one.
 */
@NullMarked
package io.plimsoll.notifier.transports;

import org.jspecify.annotations.NullMarked;
