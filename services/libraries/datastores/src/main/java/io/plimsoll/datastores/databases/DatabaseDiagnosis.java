package io.plimsoll.datastores.databases;

import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.Diagnostic;
import io.plimsoll.datastores.Diagnostic.Status;
import io.plimsoll.datastores.selftest.FeatureTests;
import io.plimsoll.datastores.sql.Feature;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Examines a database's connection, its account and each feature of its dialect. */
record DatabaseDiagnosis(ReadOnlyTransaction transaction, Dialect dialect) {

  private static final String RIGHTS = "rights";
  private static final String ONLY_SELECT = " Give Plimsoll an account that can only SELECT.";

  List<Diagnostic> run() throws SQLException {
    List<Diagnostic> found = new ArrayList<>();
    found.add(
        new Diagnostic(Diagnostic.CONNECTION, Status.OK, transaction.withConnection(this::server)));
    found.add(containers());
    found.add(rights());
    Optional<FeatureTests> tests = VerifiedSession.testsOn(transaction, dialect);
    for (Feature feature : Feature.values()) {
      found.add(
          tests.isPresent()
              ? test(feature, tests.get())
              : new Diagnostic(
                  feature.label(), Status.UNTESTED, "The database cannot select literal rows."));
    }
    return found;
  }

  private String server(Connection connection) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    return "%s, in the dialect %s."
        .formatted(
            Text.shortened(
                metadata.getDatabaseProductName() + " " + metadata.getDatabaseProductVersion()),
            dialect.name());
  }

  private Diagnostic containers() throws SQLException {
    try {
      return Diagnostic.ofContainers(
          dialect.catalog().readable(transaction, Datastore.MAX_DISCOVERED).size());
    } catch (SQLException e) {
      return new Diagnostic(
          "containers", Status.FAILED, transaction.explainIfRecoverable(e).orElseThrow(() -> e));
    }
  }

  private Diagnostic rights() throws SQLException {
    if (transaction.withConnection(dialect::isSuperuser)) {
      return new Diagnostic(
          RIGHTS,
          Status.WARNING,
          "The account is a superuser, so only admins may write SQL for it." + ONLY_SELECT);
    }
    Optional<Boolean> writes;
    try {
      writes = dialect.mayWrite(transaction);
    } catch (SQLException e) {
      var unused = transaction.explainIfRecoverable(e).orElseThrow(() -> e);
      writes = Optional.empty();
    }
    if (writes.isEmpty()) {
      return new Diagnostic(
          RIGHTS, Status.UNTESTED, "The database does not tell whether the account may write.");
    }
    return writes.get()
        ? new Diagnostic(RIGHTS, Status.WARNING, "The account may write to tables." + ONLY_SELECT)
        : new Diagnostic(RIGHTS, Status.OK, "No table can be written to.");
  }

  private static Diagnostic test(Feature feature, FeatureTests tests) throws SQLException {
    if (!tests.covers(feature)) {
      return new Diagnostic(
          feature.label(), Status.UNTESTED, "The dialect has no literal of this type.");
    }
    Optional<String> fault = tests.faultOf(feature);
    return new Diagnostic(
        feature.label(), fault.isEmpty() ? Status.OK : Status.FAILED, fault.orElse(""));
  }
}
