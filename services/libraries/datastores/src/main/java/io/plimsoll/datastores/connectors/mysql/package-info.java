/** What sets MySQL and MariaDB apart from other databases. */
@NullMarked
package io.plimsoll.datastores.connectors.mysql;

import org.jspecify.annotations.NullMarked;
