features:
  - id: interrupts
    title: Interrupts
    behaviours:
      - id: from-tool
        title: A tool can pause the run and get an answer
        scenarios:
          - interrupts/from-tool
          - interrupts/reason
          - interrupts/preset-answer
          - interrupts/twice-in-a-tool
          - interrupts/same-name-twice
      - id: from-hook
        title: A hook can pause the run and get an answer
        scenarios:
          - interrupts/from-hook
          - interrupts/from-model-hook
          - interrupts/hook-then-tool
          - interrupts/hook-then-cancel
      - id: several
        title: Several interrupts can be open at once
        scenarios:
          - interrupts/several-*
      - id: partial-batch
        title: A finished tool does not run again when its batch resumes
        scenarios:
          - interrupts/partial-batch
          - interrupts/partial-batch-*
      - id: partial-answers
        title: Interrupts can be answered a few at a time
        scenarios:
          - interrupts/answer-partial
          - interrupts/answer-partial-restart
          - interrupts/answer-none
      - id: answer-values
        title: Falsy values are answers, and null is never asked again
        scenarios:
          - interrupts/answer-value
          - interrupts/answer-falsy-restart
          - interrupts/answer-null
          - interrupts/answer-twice
      - id: wrong-answers
        title: Unknown and stale answers are refused
        scenarios:
          - interrupts/answer-unknown
          - interrupts/answer-stale
          - interrupts/answer-when-not-paused
          - interrupts/asked-again-next-turn
      - id: paused
        title: A paused agent takes only answers, and a finished one takes prompts again
        scenarios:
          - interrupts/prompt-while-paused
          - interrupts/prompt-after-resume
          - interrupts/restore-still-paused
      - id: round-trip
        title: A pending execution survives a restart whole
        changes: [interrupt-restore]
        scenarios:
          - interrupts/restore
          - interrupts/restore-twice
          - interrupts/restore-hook
          - interrupts/state-kept
      - id: rebuilt
        title: An activated pending execution is rebuilt from the saved state
        changes: [interrupt-restore]
        scenarios:
          - interrupts/restore-edited-result
          - interrupts/restore-missing-result
      - id: gate-on-restore
        title: A pending execution that is not activated is dropped on restore
        changes: [interrupt-restore]
        scenarios:
          - interrupts/gate-drops
          - interrupts/gate-skips-validation
          - interrupts/gate-nothing-pending
      - id: gate-on-replay
        title: A pending execution that is not activated is never replayed
        changes: [interrupt-restore]
        scenarios:
          - interrupts/gate-no-replay
      - id: activated-on-pause
        title: The state is activated before the pause is reported or saved
        changes: [interrupt-restore]
        scenarios:
          - interrupts/gate-activated-on-pause
      - id: refuses-role
        title: A pending message that is not from the assistant is refused on restore
        changes: [interrupt-restore]
        scenarios:
          - interrupts/corrupt-snapshot[user-role]
          - interrupts/corrupt-snapshot[no-role]
          - interrupts/corrupt-session[user-role]
          - interrupts/corrupt-session[snapshot-manager]
      - id: refuses-message
        title: An unreadable pending message is refused on restore
        changes: [interrupt-restore]
        scenarios:
          - interrupts/corrupt-snapshot[message-is-text]
          - interrupts/corrupt-snapshot[message-is-null]
          - interrupts/corrupt-snapshot[content-is-text]
          - interrupts/corrupt-snapshot[no-content]
          - interrupts/corrupt-snapshot[no-message]
          - interrupts/corrupt-session[content-is-text]
      - id: refuses-results
        title: Saved results that are not a collection are refused on restore
        changes: [interrupt-restore]
        scenarios:
          - interrupts/corrupt-snapshot[results-are-text]
          - interrupts/corrupt-snapshot[results-are-null]
          - interrupts/corrupt-snapshot[no-results]
          - interrupts/corrupt-session[results-are-text]
      - id: refuses-result
        title: An unreadable saved result is refused on restore
        changes: [interrupt-restore]
        scenarios:
          - interrupts/corrupt-snapshot[result-is-text]
          - interrupts/corrupt-snapshot[result-without-status]
          - interrupts/corrupt-snapshot[result-without-content]
          - interrupts/corrupt-snapshot[result-content-is-text]
          - interrupts/corrupt-session[result-without-status]
      - id: no-tool-uses
        title: A pending message without tool uses is not replayed
        changes: [interrupt-restore]
        scenarios:
          - interrupts/unreplayable[no-tool-uses]
          - interrupts/unreplayable-resume[no-tool-uses]
      - id: unknown-result
        title: A pending execution with a result for an unknown tool use is not replayed
        changes: [interrupt-restore]
        scenarios:
          - interrupts/unreplayable[unknown-result]
          - interrupts/unreplayable-resume[unknown-result]
      - id: tool-use-without-id
        title: A pending tool use without an id is not replayed
        changes: [interrupt-restore]
        scenarios:
          - interrupts/unreplayable[tool-use-without-id]
      - id: cause
        title: The session error keeps the parse error as its cause
        changes: [interrupt-restore]
        scenarios:
          - interrupts/corrupt-cause
      - id: legacy
        title: The older layout is restored through the same gate and checks
        changes: [interrupt-restore]
        scenarios:
          - interrupts/legacy
          - interrupts/legacy-*
