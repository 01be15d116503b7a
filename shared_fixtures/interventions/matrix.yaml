features:
  - id: interventions
    title: Interventions, human approval, Cedar and steering
    behaviours:
      - id: dispatch
        title: Handlers are asked in order, where they override a method
        scenarios:
          - interventions/proceed
          - interventions/only-overridden
          - interventions/same-name
          - interventions/after-hooks
          - interventions/one-of-a-batch
      - id: deny
        title: A denial cancels, and skips later handlers
        scenarios:
          - interventions/deny-beats-guide
          - interventions/deny-invocation
          - interventions/deny-model-call
          - interventions/deny-tool
      - id: guide
        title: Guidance accumulates, and reaches the model
        scenarios:
          - interventions/guide-invocation
          - interventions/guide-model-call
          - interventions/guide-reply
          - interventions/guide-tool
          - interventions/guide-tool-use-reply
      - id: confirm
        title: A confirmation pauses for an answer
        scenarios:
          - interventions/confirm-after-restart
          - interventions/confirm-approved
          - interventions/confirm-beforehand
          - interventions/confirm-refused
      - id: transform
        title: A transform changes the event for all who follow
        scenarios: [interventions/transform-elsewhere, interventions/transform-tool]
      - id: no-effect
        title: An action that does not suit its event only warns
        scenarios:
          - interventions/no-effect/confirm-invocation
          - interventions/no-effect/confirm-model-call
          - interventions/no-effect/deny-reply
          - interventions/no-effect/deny-result
          - interventions/no-effect/guide-result
      - id: errors
        title: onError decides what a handler's error does
        scenarios:
          - interventions/error-denies
          - interventions/error-proceeds
          - interventions/error-thrown
          - interventions/pause-is-no-error
      - id: hitl
        title: A human approves tool calls
        scenarios:
          - interventions/hitl/allowed
          - interventions/hitl/ask
          - interventions/hitl/ask-fails
          - interventions/hitl/ask-same-id
          - interventions/hitl/classifier
          - interventions/hitl/classifier-fails-closed
          - interventions/hitl/classifier-skipped
          - interventions/hitl/negated-never-trusted
          - interventions/hitl/negated-never-trusted-on-resume
          - interventions/hitl/own-words
          - interventions/hitl/own-words-on-resume
          - interventions/hitl/pauses
          - interventions/hitl/risk-model
          - interventions/hitl/risk-model-data
          - interventions/hitl/risk-model-default
          - interventions/hitl/safe-call-stays-safe
          - interventions/hitl/shows-input
          - interventions/hitl/stored-trust-ignored
          - interventions/hitl/trust-inline
          - interventions/hitl/trust-survives-restart
      - id: cedar
        title: Cedar policies authorise tool calls
        scenarios:
          - interventions/cedar/by-input
          - interventions/cedar/call-count
          - interventions/cedar/counts-per-agent
          - interventions/cedar/counts-reset
          - interventions/cedar/enricher
          - interventions/cedar/input-cedar-lacks
          - interventions/cedar/permits-by-tool
          - interventions/cedar/policy-error
          - interventions/cedar/principal
          - interventions/cedar/quoted-principal
          - interventions/cedar/refused
          - interventions/cedar/reload
          - interventions/cedar/resolver
          - interventions/cedar/resolver-fails
          - interventions/cedar/schema
      - id: steering
        title: Steering guides tool calls and replies
        scenarios:
          - interventions/steering/confirms
          - interventions/steering/error
          - interventions/steering/error-after-reply
          - interventions/steering/failed-model-call
          - interventions/steering/guides-reply
          - interventions/steering/guides-tool
          - interventions/steering/ledger
          - interventions/steering/model-asks-human
          - interventions/steering/model-decides
          - interventions/steering/pause-name
          - interventions/steering/proceeds
      - id: awaitable
        title: A handler's method may return its decision or an awaitable
        scenarios: [interventions/returns-awaitable]

gaps:
  - id: handler-error-not-logged
    kind: bug
    sdk: typescript
    severity: medium
    title: With onError deny or proceed, TypeScript does not log a handler's error
    python: Logs a warning with the error.
    typescript: Logs nothing, so under proceed a broken policy stops being enforced without a trace.
    reason: >-
      Both SDKs document that the error is logged. TypeScript's InterventionRegistry._handleError has no log line.
    scenarios: [interventions/error-denies, interventions/error-proceeds]

  - id: inline-answer-reused
    kind: lag
    sdk: typescript
    severity: high
    title: >-
      With ask, TypeScript runs a tool that the human refused, if an earlier call had the same id and was approved
    python: Decides on the answer that was just given.
    typescript: >-
      Asks again, and then applies the earlier answer, in a later invocation too. It takes a model that numbers its
      calls afresh in each reply.
    reason: >-
      TypeScript's HumanInTheLoop passes the answer to confirm as a response, and the interrupt state keeps the
      first one for that id. Python's _decide_ask_response does not go through an interrupt.
    link: https://github.com/strands-agents/harness-sdk/pull/5641
    versions: {typescript: "<1.23.0"}
    unverified: The bound comes from the changelog; 1.23.0 has not been run.
    scenarios: [interventions/hitl/ask-same-id]

  - id: inline-refusal-wording
    kind: open
    severity: low
    title: An inline refusal reaches the model in other words
    python: Answers DENIED, and that the human rejected the call.
    typescript: Answers CONFIRMATION_FAILED, and repeats the question.
    reason: Python's HumanInTheLoop returns a Deny for an inline answer, and TypeScript's a Confirm.
    scenarios: ["interventions/hitl/ask[no]", "interventions/hitl/ask[none]"]

  - id: stored-trust-unchecked
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript runs a tool without approval on trust that is switched off, or stored as text
    python: Reads stored trust only with enable_trust, and only as a list of names.
    typescript: >-
      Skips approval whenever the state's hitl:trustedTools includes the name, as after restoring a session in which
      trust was on. In text, any substring counts.
    reason: TypeScript's _requiresApproval does not look at enableTrust, nor at the type of what is stored.
    link: https://github.com/strands-agents/harness-sdk/pull/5641
    versions: {typescript: "<1.23.0"}
    unverified: The bound comes from the changelog; 1.23.0 has not been run.
    scenarios: [interventions/hitl/stored-trust-ignored]

  - id: trust-key-spelling
    kind: open
    severity: low
    title: Trusted tools are stored under another key
    python: Uses hitl:trusted_tools.
    typescript: Uses hitl:trustedTools.
    reason: Each HumanInTheLoop cases the key for its language, although it is saved with the session.
    scenarios: [interventions/hitl/trust-inline, interventions/hitl/trust-survives-restart]
    rules:
      - {path: "**/state", python: {"hitl:trusted_tools": ["{name}"]}, typescript: {"hitl:trustedTools": ["{name}"]}}

  - id: safe-verdict-forgotten
    kind: bug
    sdk: typescript
    severity: medium
    title: >-
      TypeScript asks for approval of a call that it classified as safe, once the tool resumes from a pause of its
      own
    python: Remembers the verdict for that call.
    typescript: Pauses again, for approval.
    reason: >-
      TypeScript's _classifiedToolUseIds remembers only that a call was classified, and takes that to mean risky.
      Python's _classified_verdicts keeps the verdict.
    scenarios: [interventions/hitl/safe-call-stays-safe]

  - id: embedded-json-spelling
    kind: open
    severity: low
    title: JSON inside a question or a judge's prompt is spelt differently
    python: Puts spaces after colons and commas, and escapes all that is not ASCII, also for a human.
    typescript: Writes it compactly, with the characters themselves.
    reason: Python uses json.dumps with its defaults, and TypeScript JSON.stringify.
    scenarios: [interventions/hitl/shows-input]

  - id: judge-tool-named-by-class
    kind: open
    severity: low
    title: A built-in judge is offered another output tool
    python: Names it after a pydantic class, such as _RiskDecision or JudgeOutcome, with fields in snake case.
    typescript: Names it strands_structured_output, with fields in camelCase.
    reason: Each classifier and judge declares its verdict in its own language's schema library.
    scenarios: [interventions/hitl/risk-model-default]

  - id: judged-call-not-delimited
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript gives a judging model the tool call as plain text, where its input can pose as instructions
    python: Puts the call between tags, escapes a closing tag, and tells the judge that it is data.
    typescript: Writes the name and the input after the question.
    reason: Python's risk classifier and steering prompt use _untrusted_json_block. TypeScript's have no such thing.
    link: https://github.com/strands-agents/harness-sdk/issues/6247
    scenarios: [interventions/hitl/risk-model, interventions/hitl/risk-model-data]

  - id: cedar-counts-shared
    kind: lag
    sdk: typescript
    severity: medium
    title: In TypeScript, agents that share a Cedar handler share its call counts
    python: Counts for each agent.
    typescript: Counts for the handler, so one agent uses up another's budget.
    reason: TypeScript's CedarAuthorization has one map of counts, and Python's one for each agent.
    link: https://github.com/strands-agents/harness-sdk/pull/6279
    versions: {typescript: "<1.26.0"}
    unverified: The bound comes from the changelog; 1.26.0 has not been run.
    scenarios: [interventions/cedar/counts-per-agent]

  - id: cedar-error-wording
    kind: open
    severity: low
    title: Cedar's errors reach the model in other words
    python: Adds what Cedar was doing, and refuses a principal with a quote before counting the call.
    typescript: Gives the error alone, and lets Cedar deny such a principal.
    reason: cedarpy takes a request as text and words its own errors. cedar-wasm takes objects.
    scenarios:
      - interventions/cedar/input-cedar-lacks
      - interventions/cedar/policy-error
      - interventions/cedar/quoted-principal

  - id: steering-is-a-plugin
    kind: open
    severity: medium
    title: Steering words its guidance and its pauses differently
    python: >-
      Is a plugin. It words a cancellation itself, announces guidance to messageAdded hooks, names a pause after the
      tool with its reason under message, and skips a failed model call.
    typescript: >-
      Is an intervention. It prefixes guidance with the handler's name, names a pause after the handler, and is also
      called after a failed model call.
    reason: Python's SteeringHandler has hooks of its own. TypeScript's goes through InterventionRegistry.
    link: https://github.com/strands-agents/harness-sdk/issues/3665
    scenarios:
      - interventions/steering/guides-tool
      - interventions/steering/guides-reply
      - "interventions/steering/confirms[true]"
      - "interventions/steering/confirms[false]"
      - interventions/steering/failed-model-call
      - interventions/steering/pause-name

  - id: steering-takes-no-for-yes
    kind: bug
    sdk: python
    severity: high
    title: Python's steering runs a tool when the human answers no
    python: Approves on any answer that is true in Python, which the text no is.
    typescript: Approves only on true, y or yes.
    reason: >-
      SteeringHandler._handle_tool_steering_action tests the answer with not, and does not use default_evaluate as
      Confirm does. It shows when the caller passes on the human's text, as in the guide to interrupts. The answer False
      does deny.
    scenarios: ["interventions/steering/confirms[no]"]

  - id: steering-cache-point
    kind: open
    severity: low
    title: TypeScript puts a cache point in the steering prompt, whatever the model
    python: Sends two text blocks, and leaves it to a model that caches to place a cache point between them.
    typescript: Sends a cachePoint block between them to every model.
    reason: TypeScript's defaultPromptBuilder adds the block. Python's _cache_ahead_of_last_block only marks the last one.
    scenarios: [interventions/steering/model-decides, interventions/steering/model-asks-human]

  - id: steering-prompt-wording
    kind: open
    severity: low
    title: The steering model is given another prompt
    python: Delimits the ledger and the call as data, and calls the third verdict interrupt.
    typescript: Writes them as plain text, with other keys in the ledger, and calls the third verdict confirm.
    reason: Python's DefaultPromptMapper and TypeScript's defaultPromptBuilder have grown apart.
    scenarios: [interventions/steering/model-decides, interventions/steering/model-asks-human]
