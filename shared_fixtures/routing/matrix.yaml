changes:
  - id: classifier-decision-model
    title: Let ClassifierStrategy ask any decision model (TypeScript 1.24.0)
    link: https://github.com/strands-agents/harness-sdk/pull/5219

features:
  - id: routing
    title: Routing among models
    behaviours:
      - id: fallback
        title: By default a failed call goes to the healthiest candidate that has not been tried
        scenarios:
          - routing/first
          - routing/failover
          - routing/all-fail
          - routing/next-invocation
          - routing/healthiest
          - routing/max-switches
          - routing/fails-midway
          - routing/structured-output
          - routing/resume
      - id: retries
        title: The router acts only on a failure that nothing else will retry, and each candidate has its own attempts
        scenarios: [routing/throttled, routing/hook-retries, routing/overflow, routing/cancelled]
      - id: own-strategy
        title: A user's strategy makes each choice, and a wrong answer never hides a model's error
        scenarios:
          - routing/picks
          - routing/declines
          - routing/repeats
          - routing/wrong-at-start
          - routing/wrong-after-failure
      - id: nested
        title: A nested router is one candidate, and does no failover of its own
        scenarios: [routing/nested, routing/nested-default, routing/nested-unusable, routing/nested-unusable-twice]
      - id: refused
        title: A router that cannot work is refused when it is built
        scenarios: [routing/refused, routing/same-name]
      - id: classifier
        title: A model picks the first candidate from the request, and any failure of it leaves the default
        changes: [classifier-decision-model]
        scenarios:
          - routing/classifier
          - routing/classifier-fails
          - routing/classifier-timeout
          - routing/classifier-no-failover
          - routing/classifier-one-candidate
          - routing/classifier-limits
          - routing/classifier-evidence-too-long
          - routing/classifier-request

gaps:
  - id: classifier-request-form
    kind: lag
    sdk: typescript
    severity: low
    title: The routing classifier is asked in another form
    python: Sends the request, instructions and candidates as JSON in the message, and asks for a candidate's key.
    typescript: Sends the request as the message and the rest in the system prompt, and asks for an index.
    reason: >-
      Python's ClassifierStrategy asks through a decision model, which also decides the class of error that its warning
      names.
    link: https://github.com/strands-agents/harness-sdk/pull/5219
    versions: {typescript: "<1.24.0"}
    unverified: The bound is from upstream's changelog. 1.24.0 has not been run.
    scenarios: [routing/classifier, "routing/classifier-fails[prose]"]
  - id: overflow-switches-model
    kind: open
    severity: medium
    title: After an overflow, Python changes model and TypeScript trims history
    python: Gives the whole history to the next candidate.
    typescript: Trims the history, and asks the same candidate again.
    reason: >-
      The router acts on a failure that no hook retries. TypeScript's conversation manager is such a hook. Python's runs
      only once the error has left the event loop.
    scenarios: [routing/overflow]

  - id: prompt-opens-with-call
    kind: open
    sdk: both
    severity: low
    title: Both send Gemini a prompt that opens with a tool call
    python: Sends the caller's messages as they are, and raises Gemini's refusal.
    typescript: Does the same.
    reason: Neither Gemini class checks or repairs how a conversation begins.
