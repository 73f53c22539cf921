/** SQL Server and Azure SQL. */
@NullMarked
package io.plimsoll.datastores.connectors.sqlserver;

import org.jspecify.annotations.NullMarked;
