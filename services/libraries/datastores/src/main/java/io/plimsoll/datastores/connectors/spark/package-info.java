/** Spark SQL, on a Thrift server or in Databricks. */
@NullMarked
package io.plimsoll.datastores.connectors.spark;

import org.jspecify.annotations.NullMarked;
