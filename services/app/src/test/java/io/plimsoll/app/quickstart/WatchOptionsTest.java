package io.plimsoll.app.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.runtime.settings.DestinationType;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchOptionsTest {
  private static String idOf(String url) {
    return new GivenDatastore(url, null, null, Map.of()).id();
  }

  @ParameterizedTest
  @CsvSource({
    "https://hooks.slack.com/services/T01/B02/abc, SLACK",
    "https://proxy.example.com/services/T01/B02/abc, SLACK",
    "https://prod-1.westus.logic.azure.com:443/workflows/9a/triggers/manual/paths/invoke?sig=x, TEAMS",
    "https://e.environment.api.powerplatform.com/powerautomate/automations/direct/workflows/9a/triggers/manual/paths/invoke?sig=x, TEAMS",
    "https://hooks.slack.com.example.com/data, WEBHOOK",
    "https://example.com, WEBHOOK"
  })
  void theUrlShowsTheTypeOfADestination(URI url, DestinationType type) {
    assertThat(NotifyOptions.typeOf(url)).isEqualTo(type);
  }

  @Test
  void aDataFolderGoesByTheDatabaseAndNotByTheSignIn() {
    assertThat(idOf("jdbc:postgresql://db/shop?user=a&password=b"))
        .isEqualTo(idOf("jdbc:postgresql://db/shop"))
        .isNotEqualTo(idOf("jdbc:postgresql://db/crm"));
    assertThat(idOf("jdbc:mysql://a:b@db/shop")).isEqualTo(idOf("jdbc:mysql://db/shop"));
    assertThat(idOf("jdbc:sqlserver://db;password=a;databaseName=shop"))
        .isEqualTo(idOf("jdbc:sqlserver://db;databaseName=shop;password=b"))
        .isNotEqualTo(idOf("jdbc:sqlserver://db;databaseName=crm"));
    assertThat(idOf("jdbc:sqlite:shop.db")).isEqualTo(idOf("jdbc:sqlite:./shop.db"));
  }
}
