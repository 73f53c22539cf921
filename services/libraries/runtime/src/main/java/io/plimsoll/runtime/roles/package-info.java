/**
 * What a service is to the program that runs it, and what it is given. Touches the settings and the
 * topics.
 */
@NullMarked
package io.plimsoll.runtime.roles;

import org.jspecify.annotations.NullMarked;
