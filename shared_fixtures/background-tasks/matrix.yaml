features:
  - id: background-tasks
    title: Tools that run in the background
    behaviours:
      - id: delivery
        title: >-
          A background tool is acknowledged at once, and its result reaches the model before the invocation returns
        scenarios: [background-tasks/delivered]
      - id: hooks
        title: Hooks govern a background call as they do any other
        scenarios: [background-tasks/retried, background-tasks/bad-selection]
      - id: interrupts
        title: A background task that needs an answer pauses the agent
        scenarios: [background-tasks/interrupt, background-tasks/agent-interrupts]
      - id: error-rewritten
        title: A failed task is reported alike when a hook has replaced its result
        scenarios: [background-tasks/error-rewritten]
      - id: output-tool-name
        title: An ordinary tool may run in the background even if it has the output tool's name
        scenarios: [background-tasks/output-tool-name]
      - id: policy
        title: Whether a tool runs in the background follows the policy, and then the model
        scenarios:
          - background-tasks/model-chooses-background
          - background-tasks/stays-in-front
          - background-tasks/policy-refused
          - background-tasks/delegate-refused
      - id: managing
        title: The model can list, inspect and cancel tasks
        scenarios: [background-tasks/manage-nothing, background-tasks/manage-queued]
      - id: unfinished
        title: A task that is paused can be cancelled, and does not survive a restart
        scenarios:
          - background-tasks/restart-while-paused
          - background-tasks/load-while-tracked
          - background-tasks/cancelled-before-dispatch
          - background-tasks/result-with-bytes
      - id: aborted
        title: A task whose tool is aborted ends, and the invocation with it
        scenarios: [background-tasks/aborted]
      - id: time-outs
        title: A task that outlasts its time-out fails, and its tool is told
        scenarios:
          - background-tasks/timed-out
          - background-tasks/in-time
          - background-tasks/timeout-refused
          - background-tasks/timeout-of-weeks
      - id: cancelling
        title: The model can cancel a task at any stage
        scenarios:
          - background-tasks/cancel-working
          - background-tasks/cancel-signalled
          - background-tasks/manage-finished
          - background-tasks/cancel-while-waiting
          - background-tasks/cancel-keeps-result
      - id: several-pauses
        title: Tasks pause and resume one by one
        scenarios: [background-tasks/two-paused, background-tasks/asks-twice, background-tasks/answered-beforehand]
      - id: middleware
        title: Middleware governs a background call, and its failure fails only that task
        scenarios:
          - background-tasks/middleware-interrupts
          - background-tasks/middleware-swaps
          - background-tasks/middleware-loses-result
          - background-tasks/hook-throws
          - background-tasks/error-without-text
      - id: outliving
        title: A task outlives its invocation, and its result a restart
        scenarios:
          - background-tasks/delivered-next-time
          - background-tasks/result-survives-restart
          - background-tasks/load-after-delivery
          - background-tasks/load-after-part-delivered
      - id: wildcards
        title: A wildcard passes over the tools that cannot run in the background, and a name does not
        scenarios:
          - background-tasks/always-all
          - background-tasks/composite-schema
          - background-tasks/composite-named
          - background-tasks/added-agentic
          - background-tasks/added-in-turn
          - background-tasks/unknown-tool
          - background-tasks/manager-renamed
          - background-tasks/agent-as-task
      - id: cancel-all
        title: Python's cancel can end an agent's tasks
        scenarios:
          - background-tasks/cancel-all-idle
          - background-tasks/cancel-all-running
      - id: like-any-call
        title: A background call has the context, hooks and stream of any other
        scenarios: [background-tasks/invocation-state, background-tasks/progress, background-tasks/hook-resumes-paused]
      - id: policy-forms
        title: A policy takes tools or names, and a mistake in it is reported
        scenarios:
          - background-tasks/policy-of-tools
          - background-tasks/policy-as-text
          - background-tasks/policy-unknown-key
      - id: cancel-from-a-task
        title: A task can cancel all tasks
        scenarios: [background-tasks/task-cancels-all]

gaps:
  - id: task-record-spelling
    kind: open
    severity: low
    title: A background task's fields are spelt in each SDK's own case, also to the model
    reason: >-
      Python's _BackgroundTasks and TypeScript's BackgroundTasks show the model their own task records, and build
      the management tool from their own parameter names. A prompt or a saved session cannot serve both.
    python: Uses task_id, tool_name and so on in the management tool, in delivered results and in state.
    typescript: Uses taskId, toolName and so on.
    scenarios: [background-tasks/delivered, background-tasks/retried]

  - id: task-error-prefix
    kind: open
    severity: low
    title: A failed task's message keeps its prefix in TypeScript once a hook has replaced the result
    python: Reports "boom".
    typescript: "Reports \"Error: boom\"."
    reason: >-
      Python's _tool_error_message takes the result's text without its prefix. TypeScript's in-process manager uses the
      error on the result block, and its whole text if a new block has none.
    scenarios: [background-tasks/error-rewritten]

  - id: output-name-stays-in-foreground
    kind: open
    severity: low
    title: TypeScript keeps any tool with the output tool's name out of the background
    python: Offers the model _background_execution on it, as on any tool.
    typescript: Does not.
    reason: >-
      TypeScript's FOREGROUND_TOOL_NAMES tells the output tool by its name. Python's _supports_background_execution
      tells it by its type.
    scenarios: [background-tasks/output-tool-name]

  - id: cancelled-dispatch-seen-by-hooks
    kind: open
    severity: low
    title: Only Python fires afterToolCall for a task that a cancel keeps from starting
    python: Fires afterToolCall with the error result.
    typescript: Fires none.
    reason: >-
      Python's executor notices the cancel before it routes the call, and ends it as any cancelled call. TypeScript's
      submitToolCall refuses it, and a dispatch has no afterToolCall.
    scenarios: [background-tasks/cancelled-before-dispatch]

  - id: aborted-task-status
    kind: open
    severity: low
    title: A background tool that raises a cancellation is cancelled in Python, and failed in TypeScript
    python: Reports the task as cancelled, and fires no afterToolCall.
    typescript: Reports it as failed, with the error.
    reason: >-
      Python's CancelledError is no Exception, so it passes the executor and ends the task. TypeScript's AbortError is
      an error like any other.
    scenarios: [background-tasks/aborted]

  - id: task-timeout-wording
    kind: open
    severity: low
    title: A task's time-out is told in each SDK's own unit
    python: Reports "Timed out after 0.01s".
    typescript: Reports "Timed out after 10ms".
    reason: Each InProcessTaskEngine writes its own option into the message.
    scenarios: [background-tasks/timed-out]

  - id: task-timeout-bound
    kind: open
    severity: low
    title: TypeScript refuses a time-out of more than 24.8 days
    python: Takes any positive number.
    typescript: Throws when the agent is built.
    reason: TypeScript's assertTimerDelay keeps to the longest delay that setTimeout takes.
    scenarios: [background-tasks/timeout-of-weeks]

  - id: cancelled-task-runs-on
    kind: open
    severity: medium
    title: Cancelling a task stops its tool in Python, and only signals it in TypeScript
    python: Cancels the tool's coroutine, so no afterToolCall fires. Under a blocking call it only signals.
    typescript: Lets a tool that ignores its signal run to its end, fires afterToolCall, and drops the result.
    reason: >-
      Python's _await_origin_result cancels the future on the caller's loop. TypeScript's engine aborts a controller, as
      a promise cannot be cancelled.
    scenarios: [background-tasks/cancel-working]

  - id: task-manager-name-fixed
    kind: open
    severity: low
    title: Only Python can rename the management tool
    python: Takes manage_tool_name.
    typescript: Always calls it strands_manage_background_task.
    reason: TypeScript's BackgroundTasks uses the constant MANAGE_TOOL_NAME.
    scenarios: [background-tasks/manager-renamed]

  - id: agent-task-interrupt-fails
    kind: open
    severity: medium
    title: Python fails a background task whose agent interrupts, so nobody is asked
    python: >-
      Reports the task as failed, with "Interrupt raised: approve". The same agent pauses its caller in the foreground.
    typescript: Reports it as completed, as in agent-tool-interrupt-swallowed.
    reason: >-
      Python's _execute_tool_task pauses only for an interrupt that is in the task's own interrupt state, and
      _AgentAsTool does not put the inner agent's there.
    scenarios: [background-tasks/agent-interrupts]

  - id: lost-tool-result-unchecked
    kind: open
    sdk: typescript
    severity: low
    title: TypeScript tells the model of a TypeError when tool middleware hands back no result
    python: Fails the call with an error that says what the handler must yield.
    typescript: Fails it with "Cannot read properties of undefined". Only the compiler checks the handler.
    reason: >-
      TypeScript's ToolExecutor reads the chain's result unchecked. Python's checks it in _stream and in
      _execute_background.
    scenarios: [background-tasks/middleware-loses-result]

  - id: cancel-lost-beside-ready-task
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript forgets a cancel that ends its wait for tasks, if one of them has a result
    python: Returns, and keeps the result for the next invocation.
    typescript: Calls the model with that result, and then waits for the other tasks again.
    reason: >-
      TypeScript's BackgroundTasks._afterInvocation delivers whatever is ready, cancelled or not, and the pass that this
      starts has a new abort controller. It takes a call of cancel() while one task has ended and another runs.
    scenarios: [background-tasks/cancel-keeps-result]

  - id: policy-text-unchecked
    kind: open
    severity: low
    title: TypeScript takes a tool's name in place of a list for the names of its letters
    python: Refuses it when the agent is built.
    typescript: Builds the agent, and runs the tool in front.
    reason: TypeScript's resolvePolicy iterates over what it is given, and leaves the type to the compiler.
    scenarios: [background-tasks/policy-as-text]
