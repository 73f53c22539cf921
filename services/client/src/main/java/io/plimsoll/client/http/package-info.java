/**
 * Sends requests to one server, and decides which failures are worth another try. The only package
 * that opens a connection.
 */
@NullMarked
package io.plimsoll.client.http;

import org.jspecify.annotations.NullMarked;
