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
  - name: lake/payments.csv
    checks: *nightly
  - name: lake/shipments.csv
    checks: *nightly
  - name: lake/signups.csv
    volume_tracking: true
    ai_volumetric_checks: true
  - name: lake/stock.csv
    freshness_column: day
    schedule: "0 * * * *"
    checks:
      - name: exported-nightly
        rule: freshness
        properties: {value: 2d}
  - name: partner/invoices
    checks:
      - name: not-empty
        rule: volumetric
        blocking: true
        properties: {comparison: Absolute Value, min: 1}
