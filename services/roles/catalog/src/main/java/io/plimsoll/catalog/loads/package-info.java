/**
 * Takes load events over HTTP, and keeps the verdicts of loads and scans. Touches the catalog's
 * database, the containers and the commands topic.
 */
@NullMarked
package io.plimsoll.catalog.loads;

import org.jspecify.annotations.NullMarked;
