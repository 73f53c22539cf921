containers:
  - name: lake/orders.csv
    checks: &nightly
      - name: daily-growth
        rule: volumetric
        blocking: true
        properties: {comparison: Absolute Change, window_size: 1, min: 150, max: 250}
      - name: usual-volume
        rule: dynamicThreshold
      - name: unique-ids
        template: no-duplicates
        fields: [id]
      - name: rows-each-day
        rule: timeDistributionSize
        fields: [day]
        properties: {interval_name: Daily, min_size: 150, max_size: 250}
  - name: lake/payments.csv
    checks: *nightly
  - name: lake/shipments.csv
    checks: *nightly
  - name: lake/signups.csv
    volume_tracking: true
    ai_volumetric_checks: true
  - name: lake/sales.csv
    checks:
      - name: auto
        rule: auto
        blocking: true
  - name: lake/stock.csv
    freshness_column: day
    schedule: "0 * * * *"
    checks:
      - name: exported-nightly
        rule: freshness
        properties: {value: 2d}
  - name: lake/totals.csv
    checks:
      - name: steady-revenue
        rule: metric
        fields: [total]
        filter: name = 'revenue'
        properties: {comparison: Percentage Change, min: -0.2, max: 0.2}
  - name: partner/invoices
    checks:
      - name: not-empty
        rule: volumetric
        blocking: true
        properties: {comparison: Absolute Value, min: 1}
