/**
 * The routes of the HTTP API, and the filter that authorizes every request. They translate and
 * delegate to the features.
 */
@NullMarked
package io.plimsoll.catalog.api;

import org.jspecify.annotations.NullMarked;
