package io.plimsoll.checkfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.checkfile.definitions.QuietPeriodSpec;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import io.plimsoll.checkfile.yaml.InvalidYamlException;
import io.plimsoll.checkfile.yaml.YamlDocument;
import io.plimsoll.checkfile.yaml.YamlReader;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.QuietPeriod;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads checks with no catalog at hand: one check, a list of them, or a whole file for {@code
 * apply}.
 */
public final class CheckFile {
  /** The resource that holds the format's JSON Schema, for editors. */
  public static final String SCHEMA = "/checkfile/checks.schema.json";

  /** A check, with what the file says about its container, if it names one. */
  public record Entry(
      CheckSpec spec,
      @Nullable ContainerName container,
      ContainerSettings settings,
      List<QuietPeriod> quietPeriods) {}

  private static final List<String> SECTIONS =
      Stream.concat(CheckFileSections.NAMES.stream(), Stream.of("checks")).toList();

  /** Above those of the built-in templates. */
  private static final long FIRST_TEMPLATE_ID = 1_000_000;

  private final TemplateLibrary templates;
  private final List<QuietPeriodSpec> quiet;

  private CheckFile(TemplateLibrary templates, List<QuietPeriodSpec> quiet) {
    this.templates = templates;
    this.quiet = quiet;
  }

  /**
   * The checks in the order in which they are written.
   *
   * @throws InvalidInputException naming the file and the line
   */
  public static List<Entry> read(String file, String yaml) {
    try {
      List<YamlDocument> documents = YamlReader.readAll(yaml.getBytes(UTF_8));
      AtomicLong ids = new AtomicLong(FIRST_TEMPLATE_ID);
      CheckFile reader =
          new CheckFile(
              new TemplateLibrary(
                  section(
                      documents,
                      "templates",
                      it -> TemplateReader.read(ids.getAndIncrement(), it))),
              section(documents, "quiet_periods", QuietPeriodSpec::read));
      return documents.stream()
          .flatMap(it -> it.at("", () -> reader.entries(it.root())).stream())
          .toList();
    } catch (InvalidYamlException e) {
      Integer line = e.line();
      throw new InvalidInputException(
          file + (line == null ? "" : ":" + line) + ":", e.fault().getMessage());
    }
  }

  private static <T> List<T> section(
      List<YamlDocument> documents, String name, Function<Fields, T> reader) {
    return documents.stream()
        .filter(it -> !(it.root().raw() instanceof List<?>))
        .flatMap(
            document ->
                document
                    .at(
                        "",
                        () ->
                            document.fields().list(name).stream()
                                .map(it -> reader.apply(it.fields()))
                                .toList())
                    .stream())
        .toList();
  }

  private List<Entry> entries(DocumentValue root) {
    if (root.raw() instanceof List<?>) {
      return entries(root.list(), null, ContainerSettings.DEFAULT);
    }
    Fields top = root.fields();
    if (!top.hasAny(SECTIONS.toArray(String[]::new))) {
      return entries(List.of(root), null, ContainerSettings.DEFAULT);
    }
    top.only(SECTIONS);
    List<Entry> entries =
        new ArrayList<>(entries(top.list("checks"), null, ContainerSettings.DEFAULT));
    for (DocumentValue declared : top.list("containers")) {
      Fields container = declared.fields();
      DocumentValue name = container.required("name");
      entries.addAll(
          entries(
              container.list("checks"),
              ContainerName.parse(name.path(), name.text()),
              ContainerSettings.from(container, Declaration.OWN_FIELDS.toArray(String[]::new))));
    }
    return entries;
  }

  private List<Entry> entries(
      List<DocumentValue> checks, @Nullable ContainerName container, ContainerSettings settings) {
    List<QuietPeriod> periods =
        quiet.stream()
            .filter(it -> container == null || it.covers(container))
            .map(QuietPeriodSpec::period)
            .toList();
    return checks.stream()
        .map(
            it ->
                new Entry(
                    templates.read(it.fields().only(CheckSpec.FIELDS)).withoutTemplate(),
                    container,
                    settings,
                    periods))
        .toList();
  }
}
