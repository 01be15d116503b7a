features:
  - id: interrupts
    title: Interrupts
    behaviours:
      - id: sync-tool
        title: A tool that is a plain function can pause
        scenarios: [interrupts/from-sync-tool]
      - id: from-tool
        title: A tool can pause the run and get an answer
        scenarios:
          - interrupts/from-tool
          - interrupts/reason
          - interrupts/preset-answer
          - interrupts/twice-in-a-tool
          - interrupts/same-name-twice
        tests:
          - python:
              - tests/strands/tools/test_decorator.py::test_stream_interrupt
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_tool_interrupt
            typescript:
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > interrupt from tool callback > returns stopReason interrupt when tool calls interrupt()
          - python:
              - tests/strands/tools/test_decorator.py::test_stream_interrupt_resume
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_tool_interrupt_resume
            typescript:
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > resume flow - interrupt → response → continue > resumes tool callback execution without re-calling model
          - python:
              - tests/strands/types/test_interrupt.py::test_interrupt_hook_event_interrupt_response
            typescript:
              - src/__tests__/interrupt.test.ts > interruptFromAgent > returns resume response over preemptive response for existing interrupt
              - src/__tests__/interrupt.test.ts > interruptFromAgent > returns preemptive response immediately without throwing
            status: partial
            reason: Python's test covers a stored answer, but not one given in advance.
      - id: from-hook
        title: A hook can pause the run and get an answer
        scenarios:
          - interrupts/from-hook
          - interrupts/from-model-hook
          - interrupts/hook-then-tool
          - interrupts/hook-then-cancel
        tests:
          - python:
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_hook_interrupt
              - tests/strands/event_loop/test_event_loop.py::test_event_loop_cycle_interrupt
            typescript:
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > interrupt from BeforeToolCallEvent hook > returns stopReason interrupt when hook calls interrupt()
          - python:
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_hook_interrupt_resume
              - tests/strands/event_loop/test_event_loop.py::test_event_loop_cycle_interrupt_resume
            typescript:
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > interrupt from BeforeToolCallEvent hook > stores pending state and resumes correctly after interrupt
          - python:
              - tests/strands/event_loop/test_event_loop.py::test_event_loop_cycle_before_tools_interrupts_and_resume_without_model_recall
              - tests/strands/event_loop/test_event_loop.py::test_event_loop_cycle_before_tools_interrupts_again_on_later_cycle
            typescript:
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > interrupt from BeforeToolsEvent hook > returns stopReason interrupt when hook calls interrupt()
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > multi-cycle interrupts > interrupts again on cycle 2 after resuming from cycle 1 (BeforeToolsEvent)
          - python:
              - tests/strands/agent/test_agent_hooks.py::test_before_model_call_hook_reuses_approval_on_resume_and_retry
            status: n/a
            reason: TypeScript cannot pause before a model call.
      - id: several
        title: Several interrupts can be open at once
        scenarios:
          - interrupts/several-*
        tests:
          - python:
              - tests/strands/hooks/test_registry.py::test_hook_registry_invoke_callbacks_async_interrupt
            typescript:
              - src/hooks/__tests__/registry.test.ts > HookRegistryImplementation > InterruptError collection > collects InterruptErrors from multiple callbacks and invokes all of them
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > multiple hook interrupts > collects interrupts from multiple BeforeToolCallEvent hooks
          - python:
              - tests/strands/hooks/test_registry.py::test_hook_registry_invoke_callbacks_async_interrupt_name_clash
            typescript:
              - src/hooks/__tests__/registry.test.ts > HookRegistryImplementation > InterruptError collection > throws when two callbacks use the same interrupt name
      - id: partial-batch
        title: A finished tool does not run again when its batch resumes
        scenarios:
          - interrupts/partial-batch
          - interrupts/partial-batch-*
        tests:
          - python:
              - tests/strands/event_loop/test_event_loop.py::test_event_loop_cycle_interrupt_resume
            typescript:
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > resume flow - interrupt → response → continue > skips already-completed tools when resuming from partial execution
          - python:
              - tests/strands/tools/executors/test_concurrent.py::test_concurrent_executor_interrupt
            typescript:
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > concurrent tool execution with interrupts > allows in-flight tool to complete when sibling interrupts
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > concurrent tool execution with interrupts > stores completed tool results and resumes only the interrupted tool
            status: partial
            reason: Python's test ends at the pause and does not resume.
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
        tests:
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_resume
            typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > resume > populates interrupt responses and stores resumeResponses when activated
          - python:
              - tests/strands/types/test_interrupt.py::test_interrupt_hook_event_interrupt_response_falsey
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_resume_rejects_none_response
              - tests/strands/types/test_interrupt.py::test_interrupt_hook_event_interrupt_response_empty
            typescript:
              - src/__tests__/interrupt.test.ts > interruptFromAgent > does not interrupt when preemptive response is null
            status: partial
            reason: "They assert opposite things: null is an answer in TypeScript, and the lack of one in Python."
      - id: wrong-answers
        title: Unknown and stale answers are refused
        scenarios:
          - interrupts/answer-unknown
          - interrupts/answer-stale
          - interrupts/answer-when-not-paused
          - interrupts/asked-again-next-turn
        tests:
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_resume_invalid_id
            typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > resume > throws error for unknown interrupt ID
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_resumse_deactivated
              - tests/strands/agent/test_agent.py::test_agent__call__resume_interrupt_not_activated
            typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > resume > does nothing when not activated
            status: partial
            reason: The state ignores the answer in both, but only Python's agent then refuses it.
      - id: paused
        title: A paused agent takes only answers, and a finished one takes prompts again
        scenarios:
          - interrupts/prompt-while-paused
          - interrupts/prompt-after-resume
          - interrupts/restore-still-paused
        tests:
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_resume_invalid_prompt
            typescript:
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > resume flow - interrupt → response → continue > throws TypeError when sending a new message while in interrupted state
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > restored interrupt state > throws TypeError when a restored activated interrupt state receives a new prompt
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_deactivate
            typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > activate / deactivate > deactivate clears all state
      - id: round-trip
        title: A pending execution survives a restart whole
        changes: [interrupt-restore]
        scenarios:
          - interrupts/restore
          - interrupts/restore-twice
          - interrupts/restore-hook
          - interrupts/state-kept
        tests:
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict
              - tests/strands/test_interrupt.py::test_interrupt_state_pending_tool_execution_round_trip_is_independent
            typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > serialization > round-trips pendingToolExecution through JSON
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_accepts_state_written_for_a_partial_tool_batch
          - typescript:
              - src/agent/__tests__/snapshot.test.ts > Snapshot API > interrupt state round-trip > preserves interrupt state through snapshot and restores for resume
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > restored interrupt state > resumes a pending tool execution restored from a snapshot after an interrupt response
      - id: rebuilt
        title: An activated pending execution is rebuilt from the saved state
        changes: [interrupt-restore]
        scenarios:
          - interrupts/restore-edited-result
          - interrupts/restore-missing-result
        tests:
          - typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > getPendingExecution > returns the reconstructed pending execution when the interrupt state is activated
            status: n/a
            reason: Python keeps the saved dicts as they are, so there is no rebuilding to test.
      - id: gate-on-restore
        title: A pending execution that is not activated is dropped on restore
        changes: [interrupt-restore]
        scenarios:
          - interrupts/gate-drops
          - interrupts/gate-skips-validation
          - interrupts/gate-nothing-pending
        tests:
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_drops_pending_tool_execution_when_not_activated
            typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > serialization > drops a pending tool execution when the interrupt state is not activated
      - id: gate-on-replay
        title: A pending execution that is not activated is never replayed
        changes: [interrupt-restore]
        scenarios:
          - interrupts/gate-no-replay
          - interrupts/gate-refuses-answer
        tests:
          - python:
              - tests/strands/event_loop/test_event_loop.py::test_event_loop_cycle_ignores_pending_tool_execution_when_interrupt_state_not_activated
            typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > getPendingExecution > returns undefined when the interrupt state is not activated
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > restored interrupt state > ignores a restored pending tool execution when the interrupt state is not activated
            status: n/a
            reason: Python has no `getPendingExecution` to port. Its event loop holds the gate, and is tested there.
      - id: activated-on-pause
        title: The state is activated by the time the pause is saved
        changes: [interrupt-restore]
        scenarios:
          - interrupts/gate-activated-on-pause
      - id: activated-before-event
        title: The state is activated before a streaming caller hears of the pause
        changes: [interrupt-restore]
        untested: >-
          A scenario cannot stop reading the stream half way. By their sources the SDKs differ: `Agent._stream` in
          TypeScript 1.19.0 yields `InterruptEvent` first and activates afterwards.
        tests:
          - typescript:
              - src/agent/__tests__/agent.interrupt.test.ts > Agent interrupt system > stream break at InterruptEvent > *
            status: n/a
            reason: >-
              Python needed no change: `_stop_for_interrupts` activates the state before it yields the stop event. The
              port names only the TypeScript file; these are its tests of that order in the upstream source.
      - id: refuses-role
        title: A pending message that is not from the assistant is refused on restore
        changes: [interrupt-restore]
        scenarios:
          - interrupts/corrupt-snapshot[user-role]
          - interrupts/corrupt-snapshot[no-role]
          - interrupts/corrupt-session[user-role]
          - interrupts/corrupt-session[snapshot-manager]
        tests:
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_rejects_invalid_pending_tool_execution[non-assistant message]
            typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > serialization > throws SessionError when the restored pending tool execution has 'a non-assistant message'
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
        tests:
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_rejects_invalid_pending_tool_execution[unparseable message]
            typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > serialization > throws SessionError when the restored pending tool execution has 'an unparseable message'
      - id: refuses-results
        title: Saved results that are not a collection are refused on restore
        changes: [interrupt-restore]
        scenarios:
          - interrupts/corrupt-snapshot[results-are-text]
          - interrupts/corrupt-snapshot[results-are-null]
          - interrupts/corrupt-snapshot[no-results]
          - interrupts/corrupt-session[results-are-text]
        tests:
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_rejects_invalid_pending_tool_execution[non-list completed tool results]
            typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > serialization > throws SessionError when the restored pending tool execution has 'non-object completed tool results'
            reason: The right shape is a list in Python and an object in TypeScript.
      - id: refuses-result
        title: An unreadable saved result is refused on restore
        changes: [interrupt-restore]
        scenarios:
          - interrupts/corrupt-snapshot[result-is-text]
          - interrupts/corrupt-snapshot[result-without-status]
          - interrupts/corrupt-snapshot[result-without-content]
          - interrupts/corrupt-snapshot[result-content-is-text]
          - interrupts/corrupt-session[result-without-status]
        tests:
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_rejects_invalid_pending_tool_execution[completed tool result without status]
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_rejects_invalid_pending_tool_execution[completed tool result without content list]
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_rejects_invalid_pending_tool_execution[non-dict completed tool result]
            typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > serialization > throws SessionError when the restored pending tool execution has 'an unparseable completed tool result'
      - id: no-tool-uses
        title: A pending message without tool uses is not replayed
        changes: [interrupt-restore]
        scenarios:
          - interrupts/unreplayable[no-tool-uses]
          - interrupts/unreplayable-resume[no-tool-uses]
        tests:
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_drops_unreplayable_pending_tool_execution[message without tool uses]
            typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > serialization > throws SessionError when the restored pending tool execution has 'a message without tool uses'
            status: partial
            reason: >-
              They assert opposite things: TypeScript throws, and Python warns and loads (decision 1). Both tests can
              pass while the SDKs differ.
      - id: unknown-result
        title: A pending execution with a result for an unknown tool use is not replayed
        changes: [interrupt-restore]
        scenarios:
          - interrupts/unreplayable[unknown-result]
          - interrupts/unreplayable-resume[unknown-result]
        tests:
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_drops_unreplayable_pending_tool_execution[completed tool result for an unknown tool use]
            typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > serialization > throws SessionError when the restored pending tool execution has 'a completed tool result for an unknow…'
            status: partial
            reason: >-
              They assert opposite things: TypeScript throws, and Python warns and loads (decision 1). Both tests can
              pass while the SDKs differ.
      - id: tool-use-without-id
        title: A pending tool use without an id is not replayed
        changes: [interrupt-restore]
        scenarios:
          - interrupts/unreplayable[tool-use-without-id]
        tests:
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_drops_unreplayable_pending_tool_execution[tool use without a toolUseId]
      - id: cause
        title: The session error keeps the parse error as its cause
        changes: [interrupt-restore]
        scenarios:
          - interrupts/corrupt-cause
        tests:
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_wraps_invalid_pending_tool_execution
            typescript:
              - src/__tests__/interrupt.test.ts > InterruptState > serialization > keeps the parse error as the cause when the restored pending assistant message is unparseable
            status: partial
            reason: >-
              Python's test checks the cause for a missing key. For TypeScript's input, content that is not a list,
              Python gives none.
      - id: legacy
        title: The older layout is restored through the same gate and checks
        changes: [interrupt-restore]
        scenarios:
          - interrupts/legacy
          - interrupts/legacy-*
        tests:
          - python:
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_validates_legacy_tool_context
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_migrates_legacy_tool_context
              - tests/strands/test_interrupt.py::test_interrupt_state_from_dict_prefers_typed_pending_execution_over_legacy_context
            reason: TypeScript has no older layout.
      - id: open-order
        title: Open interrupts are listed in the order of their tool uses
        scenarios: [interrupts/open-interrupts-order]
      - id: middleware-batch
        title: Middleware that pauses several concurrent calls asks about each
        scenarios: [interrupts/middleware-pauses-batch]
      - id: resume-without-memory
        title: An agent that keeps no history can still resume a batch
        scenarios: [interrupts/resume-with-window-zero]
      - id: failed-resume
        title: A tool that finished in a resume that then failed does not run again
        scenarios: [interrupts/resume-after-failed-resume]
      - id: message-hook-error-on-resume
        title: A resumed batch does not run again because a messageAdded hook threw after it
        scenarios: [interrupts/resume-after-message-hook-error]
      - id: refused-answer
        title: An answer counts for nothing if the invocation that carried it is refused
        scenarios: [interrupts/answer-with-bad-limit]
      - id: answer-as-data
        title: An answer in its JSON form is taken for an answer
        scenarios: [interrupts/answer-as-data]
      - id: edges
        title: An interrupt works with an empty history, and before a node with its answer given
        scenarios: [interrupts/model-hook-without-history, interrupts/node-preset-answer]
    structure:
      - python: "`_InterruptState.from_dict`"
        typescript: "`InterruptState.fromJSON`"
        note: "Restores a pending execution only if the state is activated. TypeScript: from 1.23.0."
      - python: "`_restore_pending_tool_execution`"
        typescript: "`validatePendingToolExecution`, `parseRestoredData`"
        note: "Checks what is restored. TypeScript: from 1.23.0."
      - python: "`SessionException`"
        typescript: "`SessionError`"
        note: Its message names the field at fault.
      - python: "`completed_tool_results`, a list"
        typescript: "`completedToolResults`, an object by tool-use id"
      - python: "`assistant_message`"
        typescript: "`assistantMessageData`"
      - python: the check of `activated` in `event_loop_cycle` and `_handle_tool_execution`
        typescript: "`InterruptState.getPendingExecution`"
        note: Decides whether to replay.
      - python: "`_stop_for_interrupts`"
        typescript: "`_storePendingToolExecution`, `Agent._createInterruptResult`"
        note: Saves the batch and activates the state.
      - python: "`context.tool_use_message`"
        typescript: none
        note: The layout before Python 1.55, converted on load.
    decisions:
      - >-
        Python drops, with a warning, a pending execution that has no tool uses or has a result for an unknown one;
        TypeScript throws from 1.23.0. Python can itself save a message without tool uses, and throwing would lock that
        session for good. The drop is meant to replay nothing, but in 1.72.0 the resume runs the whole batch again from
        the history (gap `unreplayable-reruns-batch`).
      - Python's older layout is converted first and then passes the same gate and checks, since the same code wrote it.
      - >-
        Python checks only the fields that a replay reads. Its messages are plain dicts, so it has no parser to be
        stricter with, and no parse error to chain.
      - >-
        Callers that load the state only to read its interrupts (agents as tools, background tasks) still go through
        `from_dict`, so corrupt data raises there too.
      - Python's error for a missing or surplus key has the same `field=<...>` form as the others.
      - >-
        The TypeScript tests of the restore change are named from the upstream source, with table cases spelt as vitest
        4.1 prints them. None has been seen in a result file, and results from before the change show them as not in
        this run.
    questions:
      - >-
        Which should give way on a pending message without tool uses: should TypeScript load it too, or should neither
        SDK save one?
      - >-
        Should Python's drop also settle the tool uses left at the end of the history, so that finished tools do not run
        twice?
      - >-
        Should an agent used as a tool read its pending interrupt ids straight from the saved data, without validating
        the rest?
