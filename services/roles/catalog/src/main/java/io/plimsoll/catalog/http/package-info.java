/** What every route shares: problem documents, bodies, parameters, and requests that wait. */
@NullMarked
package io.plimsoll.catalog.http;

import org.jspecify.annotations.NullMarked;
