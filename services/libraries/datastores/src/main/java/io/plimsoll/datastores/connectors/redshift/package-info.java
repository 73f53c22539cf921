/** Amazon Redshift. */
@NullMarked
package io.plimsoll.datastores.connectors.redshift;

import org.jspecify.annotations.NullMarked;
