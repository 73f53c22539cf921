package io.plimsoll.datastores.databases;

import io.plimsoll.datastores.measuring.Engine;
import io.plimsoll.datastores.measuring.MeasuringContract;
import io.plimsoll.datastores.measuring.MetricsContract;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;

class PostgresMeasuringTest extends MeasuringContract {
  @AutoClose private PostgresFixture warehouse;

  @BeforeAll
  void createWarehouse() {
    warehouse = PostgresFixture.create();
  }

  @Override
  protected Engine engine() {
    return new PostgresEngine(warehouse, /* computed= */ false);
  }

  @Nested
  class InAComputedContainer extends MetricsContract {
    @Override
    protected Engine engine() {
      return new PostgresEngine(warehouse, /* computed= */ true);
    }
  }
}
