package io.plimsoll.core.learning.daily;

import java.time.LocalDate;

/** What a day brought: its value if the series is replaced, else its change. */
record DailyAmount(LocalDate day, double size) {}
