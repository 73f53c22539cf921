package io.plimsoll.catalog.routes;

import io.plimsoll.core.notices.Route;

/** A route with its id in the API. */
public record StoredRoute(long id, Route route) {}
