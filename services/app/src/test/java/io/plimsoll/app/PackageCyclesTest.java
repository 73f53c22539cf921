package io.plimsoll.app;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** It is here because the executable depends on every other module. */
class PackageCyclesTest {
  @Test
  void noPackagesOfAnyModuleFormACycle() {
    slices()
        .matching("io.plimsoll.(**)")
        .should()
        .beFreeOfCycles()
        .check(
            new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("io.plimsoll"));
  }
}
