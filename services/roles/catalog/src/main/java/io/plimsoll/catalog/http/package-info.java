/**
 * What every route shares: the token, problem documents, parameters, and requests that wait.
 * Touches Quarkus REST; the routes themselves live with their features.
 */
@NullMarked
package io.plimsoll.catalog.http;

import org.jspecify.annotations.NullMarked;
