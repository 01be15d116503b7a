features:
  - id: goals
    title: Goal loops and injected context
    behaviours:
      - id: loop
        title: A reply is retried until it meets the goal
        scenarios:
          - goals/satisfied-at-once
          - goals/feedback
          - goals/own-prompt
          - goals/fresh-context
          - goals/validator-fails
          - goals/each-invocation
      - id: bounds
        title: A goal loop ends
        scenarios: [goals/attempts-run-out, goals/timeout, goals/no-reply, goals/limit, goals/paused*, goals/refused]
      - id: judge
        title: A model judges a goal in words
        scenarios: [goals/judge-gives-no-verdict, goals/judge-sees-json, goals/judged, goals/judged-by-own-model]
      - id: injection
        title: Text is added to the model's input
        scenarios:
          - goals/injection/after-assistant
          - goals/injection/every-turn
          - goals/injection/not-sent-again
          - goals/injection/nothing
          - goals/injection/predicate
          - goals/injection/retried
          - goals/injection/same-name
          - goals/injection/several
          - goals/injection/user-turn

gaps:
  - id: goal-validates-a-pause
    kind: bug
    sdk: both
    severity: high
    title: With a GoalLoop, a tool's interrupt ends in a TypeError if the validator fails the last reply
    python: Validates the tool-use message as an attempt, and resumes the paused agent with text, which it refuses.
    typescript: >-
      Returns the interrupt only where no earlier reply is in the history. Otherwise it validates that reply, and throws
      likewise.
    reason: >-
      GoalLoop's hook takes the last assistant message whatever the stop reason. Python has added the tool-use
      message by then, and TypeScript has not.
    scenarios: [goals/paused, goals/paused-later]

  - id: goal-ignores-limits
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript's goal loop goes on past an invocation's limits
    python: Ends the run with the stop reason limit.
    typescript: Starts each attempt with fresh limits.
    reason: >-
      Python's GoalLoop asks the invocation's context whether a limit is reached. TypeScript has no such context.
    link: https://github.com/strands-agents/harness-sdk/pull/4667
    versions: {typescript: "<1.22.0"}
    unverified: The bound comes from the changelog; 1.22.0 has not been run.
    scenarios: [goals/limit]

  - id: goal-judge-wording
    kind: open
    severity: low
    title: The goal's judge is instructed, and its failure reported, in slightly other words
    python: Breaks the lines of the system prompt, and feeds back its own error for a missing verdict.
    typescript: Has one line for each paragraph, and its own error.
    reason: Each SDK has its own copy of JUDGE_SYSTEM_PROMPT, and the loop turns an error's text into feedback.
    scenarios: [goals/judge-sees-json, goals/judge-gives-no-verdict]

  - id: injected-text-kept
    kind: lag
    sdk: typescript
    severity: medium
    title: Only Python keeps injected text in the history
    python: >-
      Writes an injected block into the latest user message, once, and adds nothing after an assistant's message.
    typescript: >-
      Renders the text anew for each call, adds it to the last user message wherever that is, and stores nothing.
    reason: Python's ContextInjector edits the history. TypeScript's edits a copy of the request.
    link: https://github.com/strands-agents/harness-sdk/pull/5569
    versions: {typescript: "<1.25.0"}
    unverified: The bound comes from the changelog; 1.25.0 has not been run.
    scenarios: [goals/injection/user-turn, goals/injection/retried, goals/injection/after-assistant]
