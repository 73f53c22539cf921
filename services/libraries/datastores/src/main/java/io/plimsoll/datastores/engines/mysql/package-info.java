/**
 * What sets MySQL and MariaDB apart from other databases. Touches the base that databases share,
 * and MariaDB's driver.
 */
@NullMarked
package io.plimsoll.datastores.engines.mysql;

import org.jspecify.annotations.NullMarked;
