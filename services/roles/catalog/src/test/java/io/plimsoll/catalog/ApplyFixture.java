package io.plimsoll.catalog;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.catalog.access.AccessLevel;
import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Grants;
import io.plimsoll.catalog.apply.Apply;
import io.plimsoll.catalog.apply.plan.ApplyOptions;
import io.plimsoll.catalog.database.VisibleDatastores;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.wire.messages.CommandEnvelope;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Applies files to the push datastore, and tells what came of them in short lines. */
abstract class ApplyFixture extends CatalogFixture {
  Apply.Report apply(String yaml, ApplyOptions options, Caller caller) {
    return catalog.apply().apply(yaml.getBytes(UTF_8), options, caller);
  }

  /** What changed. */
  List<String> apply(String yaml) {
    return changed(apply(yaml, ApplyOptions.PLAIN, Caller.ADMIN));
  }

  List<String> prune(String source, String yaml) {
    return changed(apply(yaml, new ApplyOptions(false, source, true, null), Caller.ADMIN));
  }

  /** Each as its action, then its names. */
  static List<String> changed(Apply.Report report) {
    return report.changes().stream()
        .filter(it -> !it.action().equals("unchanged"))
        .map(
            it ->
                it.action()
                    + " "
                    + Stream.of(it.pattern(), it.template(), it.quietPeriod(), it.route())
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(
                            it.container().replace("partner/", "")
                                + (it.check() == null ? "" : " " + it.check())))
        .toList();
  }

  /** Reports a load, which registers its container, and gives the monitor that the load carries. */
  Monitor load(String container) {
    catalog
        .loads()
        .submit(json("{'datastore': 'partner', 'container': '" + container + "'}"))
        .await()
        .indefinitely();
    List<CommandEnvelope> commands = published(TOPICS.commands());
    return commands.get(commands.size() - 1).monitor();
  }

  /** Its Active checks, as "name min". */
  List<String> checksOf(String container) {
    return load(container).checks().stream()
        .map(it -> it.reference().name() + " " + it.assertion().widestLimits().min())
        .toList();
  }

  long idOf(String container) {
    return catalog
        .containers()
        .list(VisibleDatastores.ALL, null, container, ALL)
        .items()
        .get(0)
        .id();
  }

  static String atLeast(String name, int rows) {
    return "{name: %s, template: row-count-range, properties: {fail: {min: %d}}}"
        .formatted(name, rows);
  }

  static Caller user(AccessLevel level) {
    return new Caller(Caller.Kind.USER, "ada", 2L, new Grants(Map.of("partner", level)));
  }
}
