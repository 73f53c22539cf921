# The built-in templates, by category. Each is a partial check, and `needs` says what a check adds.
# A title is the name of the matching template in Alibaba Cloud's DataWorks Data Quality.
# Stored checks refer to the ids, so an id never changes. They stay below 1,000.

Number of rows:
  - {id: 1, name: row-count-fixed, title: "Fixed value", needs: [value],
     rule: compare, properties: {metric: row_count, operator: "="}}
  - {id: 2, name: table-not-empty, title: "Table not empty", needs: [],
     rule: compare, properties: {metric: row_count, operator: ">", value: 0}}
  - {id: 3, name: row-count-1d-difference, title: "1-day difference", needs: [operator, value],
     rule: compare, properties: {metric: row_count, baselines: [1d], comparison: Absolute Change}}
  - {id: 4, name: row-count-cycle-difference, title: "Change in table row count since the previous epoch", needs: [operator, value],
     rule: compare, properties: {metric: row_count, baselines: [previous_cycle], comparison: Absolute Change}}
  - {id: 5, name: row-count-1-7-30d-month-start-volatility, title: "1, 7, 30 days and 1st of month volatility", needs: [orange, red],
     rule: compare, properties: {metric: row_count, baselines: [1d, 7d, 30d, month_start], comparison: Percentage Change}}
  - {id: 6, name: row-count-1-7-30d-volatility, title: "1, 7, 30 day volatility", needs: [orange, red],
     rule: compare, properties: {metric: row_count, baselines: [1d, 7d, 30d], comparison: Percentage Change}}
  - {id: 7, name: row-count-1d-volatility, title: "1-day volatility", needs: [orange, red],
     rule: compare, properties: {metric: row_count, baselines: [1d], comparison: Percentage Change}}
  - {id: 8, name: row-count-30d-volatility, title: "30-day volatility", needs: [orange, red],
     rule: compare, properties: {metric: row_count, baselines: [30d], comparison: Percentage Change}}
  - {id: 9, name: row-count-7d-volatility, title: "7-day volatility", needs: [orange, red],
     rule: compare, properties: {metric: row_count, baselines: [7d], comparison: Percentage Change}}
  - {id: 10, name: row-count-dynamic, title: "Table rows (intelligent dynamic threshold)", needs: [],
     rule: dynamicThreshold, properties: {metric: row_count}}
  - {id: 11, name: row-count-30d-mean-volatility, title: "30-day average volatility", needs: [orange, red],
     rule: compare, properties: {metric: row_count, baselines: [mean_30d], comparison: Percentage Change}}
  - {id: 12, name: row-count-7d-mean-volatility, title: "7-day average volatility", needs: [orange, red],
     rule: compare, properties: {metric: row_count, baselines: [mean_7d], comparison: Percentage Change}}
  - {id: 13, name: row-count-cycle-volatility, title: "Upper cycle volatility", needs: [orange, red],
     rule: compare, properties: {metric: row_count, baselines: [previous_cycle], comparison: Percentage Change}}
  - {id: 14, name: row-count-range, title: "Custom range of table rows", needs: [warn, fail],
     rule: compare, properties: {metric: row_count}}

Condition match rate:
  - {id: 15, name: match-ratio-range, title: "Condition match rate, custom range", needs: [condition, warn, fail],
     rule: compare, properties: {metric: match_ratio}}

Table size:
  - {id: 16, name: size-fixed, title: "Table size, fixed value", needs: [operator, value],
     rule: compare, properties: {metric: size_bytes}}
  - {id: 17, name: size-1d-difference, title: "Table size, 1-day difference (bytes)", needs: [operator, value],
     rule: compare, properties: {metric: size_bytes, baselines: [1d], comparison: Absolute Change}}
  - {id: 18, name: size-cycle-difference, title: "Table size, upper cycle difference", needs: [operator, value],
     rule: compare, properties: {metric: size_bytes, baselines: [previous_cycle], comparison: Absolute Change}}
  - {id: 19, name: size-1d-volatility, title: "Table size, 1-day volatility", needs: [orange, red],
     rule: compare, properties: {metric: size_bytes, baselines: [1d], comparison: Percentage Change}}
  - {id: 20, name: size-30d-volatility, title: "Table size, 30-day volatility", needs: [orange, red],
     rule: compare, properties: {metric: size_bytes, baselines: [30d], comparison: Percentage Change}}
  - {id: 21, name: size-7d-volatility, title: "Table size, 7-day volatility", needs: [orange, red],
     rule: compare, properties: {metric: size_bytes, baselines: [7d], comparison: Percentage Change}}
  - {id: 22, name: size-dynamic, title: "Table size (intelligent dynamic threshold)", needs: [],
     rule: dynamicThreshold, properties: {metric: size_bytes}}

Null value rows:
  - {id: 23, name: null-count-fixed, title: "Null count, fixed value", needs: [fields, operator, value],
     rule: compare, properties: {metric: null_count}}
  - {id: 24, name: no-nulls, title: "Null count equals 0", needs: [fields],
     rule: compare, properties: {metric: null_count, operator: "=", value: 0}}

Null count / total rows:
  - {id: 25, name: null-ratio-fixed, title: "Null count / total rows, fixed value", needs: [fields, operator, value],
     rule: compare, properties: {metric: null_ratio}}

Format validation:
  - {id: 26, name: regex-format, title: "Regex validation", needs: [fields, pattern],
     rule: compare, properties: {metric: invalid_count, operator: "<=", value: 0}}
  - {id: 27, name: date-format, title: "Date format validation", needs: [fields],
     rule: compare, properties: {metric: invalid_count, format: date, operator: "<=", value: 0}}
  - {id: 28, name: email-format, title: "Email format validation", needs: [fields],
     rule: compare, properties: {metric: invalid_count, format: email, operator: "<=", value: 0}}
  - {id: 29, name: id-card-format, title: "ID card format validation", needs: [fields],
     rule: compare, properties: {metric: invalid_count, format: id_card, operator: "<=", value: 0}}
  - {id: 30, name: phone-format, title: "Phone number format validation", needs: [fields],
     rule: compare, properties: {metric: invalid_count, format: phone, operator: "<=", value: 0}}
  - {id: 31, name: currency-format, title: "Currency format validation", needs: [fields],
     rule: compare, properties: {metric: invalid_count, format: currency, operator: "<=", value: 0}}
  - {id: 32, name: numeric-format, title: "Numeric format validation", needs: [fields],
     rule: compare, properties: {metric: invalid_count, format: numeric, operator: "<=", value: 0}}
  - {id: 33, name: telephone-format, title: "Telephone number format validation", needs: [fields],
     rule: compare, properties: {metric: invalid_count, format: telephone, operator: "<=", value: 0}}

Duplicate value rows:
  - {id: 34, name: duplicate-count-fixed, title: "Duplicate count, fixed value", needs: [fields, operator, value],
     rule: compare, properties: {metric: duplicate_count}}
  - {id: 35, name: no-duplicates, title: "Column duplicate count equals 0", needs: [fields],
     rule: compare, properties: {metric: duplicate_count, operator: "=", value: 0}}

Multi-column unique values:
  - {id: 36, name: no-duplicate-combinations, title: "Multi-column duplicate count equals 0", needs: [fields],
     rule: compare, properties: {metric: duplicate_count, operator: "=", value: 0}}

Duplicate count / total rows:
  - {id: 37, name: duplicate-ratio-fixed, title: "Duplicate count / total rows, fixed value", needs: [fields, operator, value],
     rule: compare, properties: {metric: duplicate_ratio}}

Unique value count:
  - {id: 38, name: distinct-count-fixed, title: "Unique value count, fixed value", needs: [fields, operator, value],
     rule: compare, properties: {metric: distinct_count}}
  - {id: 39, name: distinct-count-1-7-30d-volatility, title: "Unique value count, 1, 7, 30 day volatility", needs: [fields, orange, red],
     rule: compare, properties: {metric: distinct_count, baselines: [1d, 7d, 30d], comparison: Percentage Change}}
  - {id: 40, name: distinct-count-dynamic, title: "Unique value count (intelligent dynamic threshold)", needs: [fields],
     rule: dynamicThreshold, properties: {metric: distinct_count}}

Unique value count / total rows:
  - {id: 41, name: distinct-ratio-fixed, title: "Unique value count / total rows, fixed value", needs: [fields, operator, value],
     rule: compare, properties: {metric: distinct_ratio}}

Minimum value:
  - {id: 42, name: min-1-7-30d-volatility, title: "Minimum value, 1, 7, 30 day volatility", needs: [fields, orange, red],
     rule: compare, properties: {metric: min, baselines: [1d, 7d, 30d], comparison: Percentage Change}}
  - {id: 43, name: min-dynamic, title: "Minimum value (intelligent dynamic threshold)", needs: [fields],
     rule: dynamicThreshold, properties: {metric: min}}
  - {id: 44, name: min-1d-volatility, title: "Minimum value, 1-day volatility", needs: [fields, orange, red],
     rule: compare, properties: {metric: min, baselines: [1d], comparison: Percentage Change}}
  - {id: 45, name: min-cycle-volatility, title: "Minimum value, upper cycle volatility", needs: [fields, orange, red],
     rule: compare, properties: {metric: min, baselines: [previous_cycle], comparison: Percentage Change}}
  - {id: 46, name: min-range, title: "Column minimum value, custom range", needs: [fields, warn, fail],
     rule: compare, properties: {metric: min}}

Maximum value:
  - {id: 47, name: max-1-7-30d-volatility, title: "Maximum value, 1, 7, 30 day volatility", needs: [fields, orange, red],
     rule: compare, properties: {metric: max, baselines: [1d, 7d, 30d], comparison: Percentage Change}}
  - {id: 48, name: max-dynamic, title: "Maximum value (intelligent dynamic threshold)", needs: [fields],
     rule: dynamicThreshold, properties: {metric: max}}
  - {id: 49, name: max-1d-volatility, title: "Maximum value, 1-day volatility", needs: [fields, orange, red],
     rule: compare, properties: {metric: max, baselines: [1d], comparison: Percentage Change}}
  - {id: 50, name: max-cycle-volatility, title: "Maximum value, upper cycle volatility", needs: [fields, orange, red],
     rule: compare, properties: {metric: max, baselines: [previous_cycle], comparison: Percentage Change}}
  - {id: 51, name: max-range, title: "Column maximum value, custom range", needs: [fields, warn, fail],
     rule: compare, properties: {metric: max}}

Average value:
  - {id: 52, name: avg-1-7-30d-volatility, title: "Average value, 1, 7, 30 day volatility", needs: [fields, orange, red],
     rule: compare, properties: {metric: avg, baselines: [1d, 7d, 30d], comparison: Percentage Change}}
  - {id: 53, name: avg-dynamic, title: "Average value (intelligent dynamic threshold)", needs: [fields],
     rule: dynamicThreshold, properties: {metric: avg}}
  - {id: 54, name: avg-1d-volatility, title: "Average value, 1-day volatility", needs: [fields, orange, red],
     rule: compare, properties: {metric: avg, baselines: [1d], comparison: Percentage Change}}
  - {id: 55, name: avg-range, title: "Column average value, custom range", needs: [fields, warn, fail],
     rule: compare, properties: {metric: avg}}

Sum value:
  - {id: 56, name: sum-1-7-30d-volatility, title: "Sum value, 1, 7, 30 day volatility", needs: [fields, orange, red],
     rule: compare, properties: {metric: sum, baselines: [1d, 7d, 30d], comparison: Percentage Change}}
  - {id: 57, name: sum-dynamic, title: "Sum value (intelligent dynamic threshold)", needs: [fields],
     rule: dynamicThreshold, properties: {metric: sum}}
  - {id: 58, name: sum-1d-volatility, title: "Sum value, 1-day volatility", needs: [fields, orange, red],
     rule: compare, properties: {metric: sum, baselines: [1d], comparison: Percentage Change}}
  - {id: 59, name: sum-cycle-volatility, title: "Sum value, upper cycle volatility", needs: [fields, orange, red],
     rule: compare, properties: {metric: sum, baselines: [previous_cycle], comparison: Percentage Change}}
  - {id: 60, name: sum-range, title: "Column sum value, custom range", needs: [fields, warn, fail],
     rule: compare, properties: {metric: sum}}

Enum values:
  - {id: 61, name: unmatched-distinct-count-fixed, title: "Unmatched enum unique value count, fixed value", needs: [fields, values, operator, value],
     rule: compare, properties: {metric: unmatched_distinct_count}}
  - {id: 62, name: unmatched-count-fixed, title: "Unmatched enum row count, fixed value", needs: [fields, values, operator, value],
     rule: compare, properties: {metric: unmatched_count}}
  - {id: 63, name: no-unmatched-values, title: "Unmatched enum row count equals 0", needs: [fields, values],
     rule: compare, properties: {metric: unmatched_count, operator: "=", value: 0}}
  - {id: 64, name: enum-custom, title: "Enum values, custom, fixed value", needs: [fields, values, warn, fail],
     rule: compare, properties: {metric: unmatched_count}}

Discrete values:
  - {id: 65, name: group-size-fixed, title: "Discrete value (group count per value), fixed value", needs: [fields, operator, value],
     rule: compare, properties: {metric: group_size}}
  - {id: 66, name: group-count-fixed, title: "Discrete value (number of groups), fixed value", needs: [fields, operator, value],
     rule: compare, properties: {metric: group_count}}
  - {id: 67, name: group-count-dynamic, title: "Discrete value (number of groups) (intelligent dynamic threshold)", needs: [fields],
     rule: dynamicThreshold, properties: {metric: group_count}}
  - {id: 68, name: group-size-dynamic, title: "Discrete value (group count per value) (intelligent dynamic threshold)", needs: [fields],
     rule: dynamicThreshold, properties: {metric: group_size}}
  - {id: 69, name: group-count-1d-volatility, title: "Discrete value (number of groups), 1-day volatility", needs: [fields, orange, red],
     rule: compare, properties: {metric: group_count, baselines: [1d], comparison: Percentage Change}}
  - {id: 70, name: groups-1-7-30d-volatility, title: "Discrete value (number of groups and group count per value), 1, 7, 30 day volatility", needs: [fields, orange, red],
     rule: compare, properties: {metric: group_size, include_group_count: true, baselines: [1d, 7d, 30d], comparison: Percentage Change}}
