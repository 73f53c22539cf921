/** The commands that list and resend dead letters. They touch only the server. */
@NullMarked
package io.plimsoll.client.deadletters;

import org.jspecify.annotations.NullMarked;
