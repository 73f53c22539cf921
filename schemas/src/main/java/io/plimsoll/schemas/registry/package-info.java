/**
 * Turns schemas into ids and back: from what this jar ships, or from a registry over HTTP. Touches
 * Avro, this jar's resources and Confluent's registry API.
 */
@NullMarked
package io.plimsoll.schemas.registry;

import org.jspecify.annotations.NullMarked;
