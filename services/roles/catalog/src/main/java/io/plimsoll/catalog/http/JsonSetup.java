package io.plimsoll.catalog.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.plimsoll.catalog.database.JsonDocuments;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Makes Quarkus write answers as the catalog writes its documents. */
final class JsonSetup {
  @Produces
  @Singleton
  ObjectMapper mapper() {
    return JsonDocuments.MAPPER;
  }
}
