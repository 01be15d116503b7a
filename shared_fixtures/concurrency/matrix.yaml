changes:
  - id: invocation-lock
    title: Refuse a second invocation while one is running (Python 1.22.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/1453
  - id: results-in-request-order
    title: Keep concurrent results in the order of the request (Python 1.42.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/2112

features:
  - id: concurrency
    title: Concurrent invocations and concurrent tools
    behaviours:
      - id: one-invocation
        title: An agent refuses a second invocation while one is running
        changes: [invocation-lock]
        scenarios:
          - concurrency/second-invocation
          - concurrency/refusal-keeps-lock
          - concurrency/locked-during-resume
      - id: executors
        title: Tools overlap by default, and take turns under the sequential executor
        scenarios: [concurrency/overlap, concurrency/sequential-events, concurrency/batch-waits]
      - id: result-order
        title: Results are in the order of the tool uses, whichever finishes first
        changes: [results-in-request-order]
        scenarios: [concurrency/result-order]
      - id: isolation
        title: Concurrent calls do not disturb each other
        scenarios: [concurrency/same-tool-twice, concurrency/failure-spares-sibling, concurrency/wide-batch]
      - id: class-tools
        title: The executor itself turns the failure of a tool class into a result, and spares the others
        scenarios: [concurrency/class-tool, concurrency/class-tool-interrupts]
      - id: overlapping-callers
        title: A second caller is refused while the agent is busy, and may try again afterwards
        scenarios: [concurrency/second-caller]
      - id: idempotency
        title: A request that is sent again while it runs gets the first one's outcome
        scenarios:
          - concurrency/token-duplicate
          - concurrency/token-other
          - concurrency/token-refused
          - concurrency/token-error
          - concurrency/token-abandoned
          - concurrency/reentrant
      - id: executor-changed
        title: The executor can be changed between invocations
        scenarios: [concurrency/executor-changed]

gaps:
  - id: class-tool-error-wording
    kind: open
    severity: low
    title: An error that reaches the executor is told to the model in other words
    reason: >-
      Python's _run_tool adds the prefix, as its decorator does. TypeScript's _executeToolCore uses the bare message,
      although its function tools add the prefix.
    python: 'Logs it, and answers "Error: boom".'
    typescript: Answers "boom".
    scenarios: ['concurrency/class-tool[throws]']

  - id: no-idempotency-token
    kind: open
    severity: low
    title: Only Python can merge a repeated request with the one in flight, or let two run at once
    python: Takes an idempotency_token, and has a reentrant mode.
    typescript: Refuses every caller that overlaps another.
    reason: Python's _ConcurrencyController has both. TypeScript's Agent.acquireLock is a plain flag.
    scenarios: [concurrency/token-duplicate, concurrency/reentrant]
