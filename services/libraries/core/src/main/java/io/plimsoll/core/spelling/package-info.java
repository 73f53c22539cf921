/**
 * How numbers, times and missing values are spelt in files. The patterns suit both Java and RE2.
 */
@NullMarked
package io.plimsoll.core.spelling;

import org.jspecify.annotations.NullMarked;
