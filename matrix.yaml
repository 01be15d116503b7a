format: 1
targets: {python: 1.72.0, typescript: 1.19.0}
include: [shared_fixtures/*/matrix.yaml]
gaps:
  - {id: tool-use-timing, kind: deviation, title: t, reason: r, rewrite: tool-use-timing}
  - {id: paused-placeholders, kind: deviation, title: t, reason: r, rewrite: paused-placeholders}
  - {id: schema-dialect, kind: deviation, title: t, reason: r, rewrite: schema-dialect}
