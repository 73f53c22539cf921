package io.plimsoll.catalog.access;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A route's rule. The {@code AuthorizationFilter} lets nobody into a route that has none. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface RequiresPermission {
  Permission value();

  /** On which datastore it is needed. */
  ResourceKind on() default ResourceKind.ANY;
}
