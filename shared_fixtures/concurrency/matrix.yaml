features:
  - id: concurrency
    title: Concurrent invocations and concurrent tools
    behaviours:
      - id: one-invocation
        title: An agent refuses a second invocation while one is running
        scenarios:
          - concurrency/second-invocation
          - concurrency/refusal-keeps-lock
          - concurrency/locked-during-resume
      - id: executors
        title: Tools overlap by default, and take turns under the sequential executor
        scenarios: [concurrency/overlap, concurrency/sequential-events, concurrency/batch-waits]
      - id: result-order
        title: Results are in the order of the tool uses, whichever finishes first
        scenarios: [concurrency/result-order]
      - id: isolation
        title: Concurrent calls do not disturb each other
        scenarios: [concurrency/same-tool-twice, concurrency/failure-spares-sibling, concurrency/wide-batch]
