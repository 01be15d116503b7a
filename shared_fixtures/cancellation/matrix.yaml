changes:
  - id: cancelled-resume-keeps-pending
    title: Keep the paused tool when its resume is cancelled (TypeScript 1.12.0)
    sdk: typescript
    link: https://github.com/strands-agents/harness-sdk/issues/3615
  - id: cancel-stops-model-retry
    title: Make no further model attempt after a cancel (Python 1.69.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/4330
  - id: cancel-stops-model-retry-ts
    title: Make no further model attempt after a cancel (TypeScript 1.19.0)
    sdk: typescript
    link: https://github.com/strands-agents/harness-sdk/pull/4291
  - id: cancel-stops-tool-retry
    title: Retry no tool after a cancel (Python 1.50.2, TypeScript 1.11.2)
    link: https://github.com/strands-agents/harness-sdk/pull/3402
  - id: cancel-between-sequential-tools
    title: Skip the rest of a sequential batch after a cancel (Python 1.50.2)
    sdk: python
  - id: cancel-in-tool-hook
    title: Skip a tool whose own before-hook cancels the agent (Python 1.67.0)
    sdk: python

features:
  - id: cancellation
    title: Cancelling an invocation
    behaviours:
      - id: during-model
        title: Cancelling around a model call drops its reply
        scenarios: [cancellation/while-streaming, cancellation/before-model, cancellation/too-late]
      - id: during-retry
        title: Cancelling stops retries
        changes: [cancel-stops-model-retry, cancel-stops-tool-retry, cancel-stops-model-retry-ts]
        scenarios:
          - cancellation/stops-model-retry
          - cancellation/stops-hook-retry
          - cancellation/stops-tool-retry
          - cancellation/stops-retry-of-denied-call
      - id: before-tools
        title: Tools that have not started are skipped, and each gets an error result
        changes: [cancel-in-tool-hook]
        scenarios: [cancellation/before-tools]
      - id: during-tools
        title: A running tool finishes, and the model is not called again
        changes: [cancel-between-sequential-tools]
        scenarios:
          - cancellation/from-tool
          - cancellation/between-sequential-tools
          - cancellation/concurrent-sibling-finishes
          - cancellation/end-turn-wins
          - cancellation/saved
          - cancellation/outlasts-a-direct-call
      - id: during-resume
        title: Cancelling a resume does not lose the paused tool
        changes: [cancelled-resume-keeps-pending]
        scenarios: [cancellation/resume-cancelled, cancellation/resumed-tool-cancels]
      - id: outside-signal
        title: A signal from the caller cancels as cancel() does
        scenarios: [cancellation/signal-already-set]
      - id: leaving-the-stream
        title: A caller that stops reading frees the agent, and leaves a history that can go on
        scenarios:
          - cancellation/leave-during-reply
          - cancellation/leave-during-tool
          - cancellation/leave-after-a-result
          - cancellation/cancel-then-leave
      - id: aborted-operation
        title: An operation that is aborted inside a tool does not cost the batch its finished results
        scenarios: [cancellation/tool-aborted]
      - id: follow-up
        title: A hook's follow-up does not outlive a cancel
        scenarios: [cancellation/follow-up-after-cancel]
      - id: error-after-cancel
        title: A model call that fails after a cancel ends as cancelled
        scenarios: [cancellation/model-fails-after-cancel]
      - id: sync-tool
        title: A tool that is a plain function can cancel its agent
        scenarios: [cancellation/from-sync-tool]
      - id: when-idle
        title: A cancel between invocations does nothing
        scenarios: [cancellation/when-idle, cancellation/after-a-cancel, cancellation/between-direct-calls]
      - id: live-signal
        title: A caller's signal cancels the invocation that it was passed to, and no other
        scenarios: [cancellation/signal-from-tool, cancellation/signal-never-set, cancellation/signal-during-backoff]
      - id: cancel-options
        title: A cancel can wait for the batch of tools, and give the closing words
        scenarios:
          - cancellation/cancel-message
          - cancellation/cancel-after-current-tools
          - cancellation/cancel-deferred-unused
          - cancellation/stop-flag
      - id: stream-ends
        title: A model that ends its stream on a cancel gives no reply
        scenarios: [cancellation/stream-ends-on-cancel]
      - id: abandoned-batch
        title: A batch that is aborted or left leaves a history that can go on
        scenarios:
          - cancellation/abort-beside-text
          - cancellation/abort-during-resume
          - cancellation/cancel-and-leave-in-tool
      - id: stop-button
        title: The reader of a stream can cancel it, and then read on or leave
        scenarios: [cancellation/reader-cancels, cancellation/reader-cancels-and-leaves]
      - id: failing-clean-up
        title: A hook that fails during the clean-up does not hide why the invocation ended
        scenarios: [cancellation/abort-then-hook-throws, cancellation/leave-then-hook-throws]
      - id: background
        title: A cancel can take the background tasks with it
        scenarios: [cancellation/cancel-background-tasks]

gaps:
  - id: cancel-noticed-later
    kind: open
    severity: low
    title: Python fires more hooks before it notices a cancel
    reason: >-
      TypeScript's Agent._stream and _invokeModel check at the top of each cycle, before each attempt and before
      executeTools. Python checks inside ModelProxy.stream and _handle_tool_execution, after their before-events.
    python: Adds the prompt and fires the model or batch hooks, and only then stops.
    typescript: Stops first, so that a prompt cancelled in beforeInvocation never enters history.
    scenarios: ['cancellation/before-model[beforeInvocation]', 'cancellation/before-model[messageAdded]']
  - id: cancelled-call-as-error
    kind: open
    severity: low
    title: A cancelled model call is a stop reason to Python's hooks and an error to TypeScript's
    reason: >-
      Python's process_stream ends the stream with a stop event. TypeScript's _streamFromModel throws, and _invokeModel
      reports whatever it catches.
    python: Gives afterModelCall the stop reason cancelled.
    typescript: Gives it a CancelledError.
    scenarios: [cancellation/while-streaming, cancellation/saved]
  - id: request-sent-after-cancel
    kind: open
    severity: low
    versions: {python: ">1.67.0"}
    title: TypeScript calls the model although a beforeModelCall hook has cancelled
    reason: >-
      Python's ModelProxy.stream checks the signal before the call. TypeScript's _invokeModel checks only before
      BeforeModelCallEvent.
    python: Makes no request.
    typescript: Calls the model with an aborted signal, and stops at its first event.
    scenarios: ['cancellation/before-model[beforeModelCall]']
  - id: tool-runs-after-cancel
    kind: lag
    sdk: typescript
    severity: high
    title: TypeScript runs a tool although its beforeToolCall hook has cancelled the agent
    reason: >-
      Python's ToolExecutor._before_tool_cancel_message looks at the agent's signal after the hooks. TypeScript's
      executeTool looks only at the event's own `cancel`.
    python: Skips the tool and answers with an error.
    typescript: Runs the tool.
    link: https://github.com/strands-agents/harness-sdk/pull/6255
    versions: {typescript: "<1.26.0"}
    unverified: The bound comes from the changelog; 1.26.0 has not been run.
    scenarios: ['cancellation/before-tools[beforeToolCall]']
  - id: cancelled-resume-answers-twice
    kind: bug
    sdk: python
    severity: medium
    title: After a cancelled resume, Python answers one tool use twice, which providers reject
    reason: >-
      Python's _handle_tool_execution appends the skipped batch's results although it keeps pending_tool_execution.
      TypeScript's Agent._stream leaves a skipped pending batch out of history. It takes a cancel that comes before the
      resumed batch starts.
    python: >-
      Adds "Tool execution cancelled" to history, keeps the call pending, and adds a second result on the next resume.
    typescript: Adds no result, but puts "Cancelled by user" before the tool use.
    scenarios: [cancellation/resume-cancelled]
  - id: still-paused-after-cancel
    kind: open
    severity: medium
    title: Python stays paused when a resumed batch finishes under a cancel
    reason: >-
      Python's _handle_tool_execution calls end_tool_cycle only if the agent is not cancelled. TypeScript's Agent._stream
      clears the pending execution whenever the tools ran.
    python: Keeps the finished batch pending, and refuses a new prompt.
    typescript: Clears the pause.
    scenarios: [cancellation/resumed-tool-cancels]
  - id: cancel-closing-message
    kind: open
    severity: low
    title: After a cancel during tools, only TypeScript closes the turn with a message
    reason: >-
      TypeScript's Agent._stream goes round to its next cycle, whose CancelledError handler closes an open user
      turn. Python's _handle_tool_execution stops at once, and adds a message only if cancel() was given one.
    python: Leaves history ending in the results, and returns the model's tool-use message.
    typescript: Adds and returns "Cancelled by user".
    scenarios: [cancellation/from-tool, 'cancellation/before-tools[beforeTools]']
  - id: aborted-tool-ends-invocation
    kind: open
    severity: medium
    title: >-
      An aborted operation inside a tool ends the invocation in Python, and is an error result in TypeScript
    reason: >-
      CancelledError is not an Exception, so Python's _run_tool lets it pass, and _close_batch_on_cancel takes it
      for a cancel of the whole invocation. To TypeScript's function tool, an AbortError is an error like any other.
    python: Answers the batch's tool uses, and lets asyncio.CancelledError reach the caller.
    typescript: Tells the model of the AbortError, and goes on.
    scenarios: [cancellation/tool-aborted]

  - id: follow-up-undoes-cancel
    kind: open
    severity: medium
    title: In TypeScript, a hook's follow-up runs on after a cancel
    python: Stays cancelled, and stops the follow-up at once.
    typescript: Runs the follow-up to its end.
    reason: >-
      TypeScript's Agent.stream makes a new AbortController for each pass of its resume loop. Python clears the cancel
      signal only when stream_async ends.
    scenarios: [cancellation/follow-up-after-cancel]

  - id: error-after-cancel-raised
    kind: open
    severity: medium
    title: Python raises the error of a model call that fails after a cancel
    python: Raises it, or retries if it is throttling.
    typescript: Ends as cancelled.
    reason: >-
      TypeScript's Agent turns any error from the model's stream into a CancelledError once the signal is aborted.
      Python's process_stream looks at the signal only between chunks.
    scenarios: [cancellation/model-fails-after-cancel]

  - id: cancel-has-no-options
    kind: open
    severity: low
    title: Only Python can defer a cancel or give it a message
    python: Agent.cancel takes message, after_current_tools and cancel_background_tasks.
    typescript: Agent.cancel takes nothing.
    reason: TypeScript's Agent.cancel only aborts the invocation's controller.
    scenarios: [cancellation/cancel-message, cancellation/cancel-after-current-tools]
