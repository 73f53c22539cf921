/** Buckets of Amazon S3, and of the servers that speak its protocol. */
@NullMarked
package io.plimsoll.datastores.connectors.s3;

import org.jspecify.annotations.NullMarked;
