format: 2
targets:
  python: 1.72.0
  typescript: 1.19.0
include: [shared_fixtures/*/matrix.yaml]

changes:
  - id: invalid-tool-names
    title: Replace invalid tool names when sending, and keep the original in history
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/1069
  - id: tool-exceptions-in-hooks
    title: Show a decorated tool's exception to AfterToolCallEvent
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/1565
  - id: interrupt-restore
    title: Gate and validate a restored pending tool execution
    sdk: typescript
    link: https://github.com/strands-agents/harness-sdk/pull/5628

# One entry per cause. Kinds are model-labelled, from the SDKs' sources and upstream's own words.
gaps:
  # Rewrites: differences that touch nearly every scenario.
  - id: tool-use-timing
    kind: deviation
    severity: medium
    title: When the tool-use message enters the history
    python: Adds the assistant's tool-use message before the tools run.
    typescript: Adds it together with the results, once the tools have finished.
    reason: >-
      TypeScript's Agent._stream defers the message on purpose, so that a history never ends on an unanswered tool
      use. Python's _handle_model_execution appends it at once. A batch that fails therefore stays in Python's history,
      where the next prompt answers it with an error result, and leaves no trace in TypeScript's. A paused result
      has the history's last message: the tool use in Python, and in TypeScript the prompt or the results before it.
    link: https://github.com/strands-agents/sdk-typescript/pull/438
    rewrite: tool-use-timing
    scenarios: ["interrupts/from-tool[sequential]"]

  - id: paused-placeholders
    kind: open
    severity: low
    title: Stand-in results for paused tools
    python: Shows afterTools only the results of the tools that finished.
    typescript: Also shows an error result, "Tool execution interrupted", for each unfinished tool of a concurrent batch.
    reason: >-
      ConcurrentToolExecutor.execute fills every missing result in its finally block, however the batch ended. After a
      pause these reach only the hook, never the history or the model.
    rewrite: paused-placeholders
    scenarios: [interrupts/several-hook-calls]

  - id: loop-error-wrapper
    kind: open
    severity: medium
    title: Python wraps an error in EventLoopException, or not, by where in the loop it arose
    python: >-
      Raises EventLoopException, with the error as its cause, so `except ValueError` or `except ModelThrottledException`
      around the call misses it.
    typescript: Rejects with the error itself.
    reason: >-
      event_loop_cycle wraps whatever is raised once the model has answered: by a hook on the reply's message or on a
      tool, or anywhere in a later cycle, which runs inside the first. The same error from the first model call or from
      an invocation hook arrives bare, and so do overflow, token-limit and structured-output errors.
    rewrite: loop-error-wrapper
    scenarios: [model/error-after-tool]

  - id: model-error-wrapper
    kind: open
    severity: low
    title: TypeScript wraps a provider's error in ModelError
    python: Hands hooks and the caller the error that the provider's client raised.
    typescript: Hands them a ModelError with the same message, and the client's error as its cause.
    reason: >-
      Model.streamAggregated wraps everything that is not already a ModelError. Python's providers translate only
      throttling and overflow, and have no class for the rest.
    rewrite: model-error-wrapper
    scenarios: ["model/error[at-once]"]

  - id: schema-dialect
    kind: open
    severity: low
    title: Words that pydantic and zod add to a tool's schema
    python: Adds an empty `required`, and "Parameter x" as the description of an undescribed parameter.
    typescript: "Adds `additionalProperties: false`, and the safe-integer range as the bounds of an integer."
    reason: >-
      Python's FunctionToolMetadata and normalize_schema fill these in; TypeScript sends what z.toJSONSchema gives.
    rewrite: schema-dialect
    scenarios: ["exceptions/input-valid[extra-key]"]

  # Tool names.
  - id: invalid-name-answered-early
    kind: open
    severity: low
    title: An invalid tool name is answered before hooks, in other words
    python: Answers an invalid name with a validation error before any tool hook fires, so no hook can repair it.
    typescript: Treats it as an unknown tool, with hooks, and answers that it is not in the registry.
    reason: >-
      Python's validate_and_prepare_tools takes invalid names out of the batch ahead of the executor. TypeScript has no
      such step: executeTool simply finds no tool.
    scenarios: ["tool-names/invalid[space]", "tool-names/invalid[too-long]"]
    rules:
      - path: &result-text ["**/toolResult/content/*/text", "**/pending/results/*/content/*/text"]
        python: "Error: tool_name=<{name}> | invalid tool name pattern"
        typescript: "Tool '{name:invalid-name}' not found in registry"
      - path: *result-text
        python: "Error: tool_name=<{name}>, tool_name_max_length=<64> | invalid tool name length"
        typescript: "Tool '{name:invalid-name}' not found in registry"
      - path: "**/hookEvents/*"
        typescript: {on: beforeToolCall, toolUseId: "{id}", name: "{name:invalid-name}", input: "{input}", tool: null}
        per: &invalid-use [{toolUse: {toolUseId: "{id}", name: "{name}", input: "{input}"}}]
      - path: "**/hookEvents/*"
        typescript:
          on: afterToolCall
          toolUseId: "{id}"
          name: "{name:invalid-name}"
          input: "{input}"
          tool: null
          error: null
          toolResult: {toolUseId: "{id}", status: error, content: [{text: "Tool '{name}' not found in registry"}]}
        per: *invalid-use
      - path: /steps/*/warnings/*
        python: "tool_name=<{name:invalid-name}> | invalid tool name pattern"
        # Once as the model asks, and once whenever the name is replaced in a request.
        per: &invalid-names [{on: beforeToolCall, name: "{any:invalid-name}"}, {toolUse: {name: INVALID_TOOL_NAME}}]
      - path: /steps/*/warnings/*
        python: "tool_name=<{name:invalid-name}>, tool_name_max_length=<64> | invalid tool name length"
        per: *invalid-names

  - id: trailing-newline-name
    kind: bug
    sdk: python
    severity: medium
    title: Python sends a tool name that ends in a newline, which Bedrock rejects
    python: Takes the name for valid, and sends it unreplaced on every later request.
    typescript: Replaces it with INVALID_TOOL_NAME when sending.
    reason: >-
      validate_tool_use_name in tools/tools.py uses re.match with a pattern that ends in $, which also matches before a
      final newline. It takes a model that ends a name in a newline.
    scenarios: ["tool-names/invalid[trailing-newline]"]
    rules:
      - path: "**/modelCalls/*/messages/*/content/*/toolUse/name"
        python: "{name}\n"
        typescript: INVALID_TOOL_NAME
      - path: "**/modelCalls/*/messages/*/content/*/toolUse/name"
        breaks: bedrock/tool-name
        python: "{name}\n"

  - id: unknown-tool
    kind: open
    severity: low
    title: An unknown tool is answered in other words, and is an exception only in Python
    python: 'Answers "Unknown tool: x", logs an error, and shows the after-hook an exception, which a rethrowing hook raises.'
    typescript: Answers "Tool 'x' not found in registry", and the hook sees no error.
    reason: >-
      Python's _run_tool attaches an exception to the result that it makes for a missing tool. TypeScript's
      _executeToolCore makes the result without one.
    scenarios: [tool-names/unknown]
    rules:
      - path: *result-text
        python: "Unknown tool: {name}"
        typescript: "Tool '{name}' not found in registry"
      - path: /steps/*/warnings/*
        python: "tool_name=<{name}>, available_tools=<{tools}> | tool not found in registry"
        per: [{on: afterToolCall, name: "{name}", tool: null}]
      - path: "**/hookEvents/*/error"
        python: {kind: other}
        typescript: null
        beside: {on: afterToolCall, tool: null}

  - id: tool-name-pollutes-prototype
    kind: bug
    sdk: typescript
    severity: high
    title: A tool name from the model can write onto JavaScript's built-in objects
    python: Is not affected by the name.
    typescript: For a name such as __proto__, writes call counters onto Object.prototype, which breaks zod and other code in the process.
    reason: >-
      Meter.endToolCall keeps its metrics in a plain object keyed by tool name, so an inherited property is taken for an
      existing entry and counted up. The tool need not exist. It takes a model that asks for such a name, as a prompt
      can make it do, and shows with any provider.
    scenarios: ["tool-names/unknown[prototype]"]
    rules:
      - path: /steps/*/polluted
        typescript: ["{name}.callCount", "{name}.totalTime", "{name}.errorCount"]
      - path: /steps/*/polluted
        typescript: ["{name}.callCount", "{name}.totalTime", "{name}.successCount"]

  - id: empty-name-dropped
    kind: open
    severity: medium
    title: Python drops a tool use with an empty name without telling the model
    python: Logs a warning and removes the block; if it was the only one, asks the model again with the same request.
    typescript: Keeps the block, answers it with an error result, and replaces the name when sending.
    reason: >-
      handle_content_block_stop in event_loop/streaming.py skips a tool use without a name as incomplete, on purpose by
      its comment, for models with a non-standard streaming format. A turn left without tool uses raises
      EmptyToolUseException, which is retried.
    scenarios: [tool-names/empty, tool-names/empty-beside-valid]

  - id: result-order
    kind: open
    severity: low
    title: Python does not keep results in the order of the requests
    python: Puts results saved before a pause first, then those for invalid names, then the rest.
    typescript: Always gives results in the order of the tool uses.
    reason: >-
      Python's _handle_tool_execution extends one list from each source in turn. TypeScript's executors walk the tool
      uses and look each result up.
    scenarios: ["tool-names/mixed-batch[invalid-last]", "interrupts/partial-batch[concurrent-first]"]

  - id: invalid-name-registered
    kind: bug
    sdk: python
    severity: medium
    title: Python registers a tool whose name Bedrock rejects
    python: Accepts any name, and offers it to the model, so that every request to Bedrock fails.
    typescript: Refuses the tool when the agent is built.
    reason: >-
      Python's ToolRegistry.register_tool and validate_tool_spec never check the name's characters or length.
      TypeScript's ToolRegistry._validateProperties does.
    scenarios: [tool-names/register-invalid]

  - id: duplicate-tool-replaced
    kind: bug
    sdk: python
    severity: medium
    title: Python silently replaces a tool with a later one of the same name
    python: Keeps only the later tool.
    typescript: Refuses the second tool when the agent is built.
    reason: >-
      ToolRegistry.register_tool skips its duplicate check for tools that support hot reloading, which every @tool
      function claims to.
    scenarios: ["tool-names/register-clash[same]"]

  # Tool input.
  - id: malformed-input
    kind: bug
    sdk: both
    severity: high
    title: Neither SDK tells the model that its tool input was not JSON
    python: >-
      Logs a warning and takes the input for no arguments, so a tool without required parameters runs, and any other
      answers that they are missing. Blank text counts as no arguments, and NaN is accepted.
    typescript: Ends the run with a model error.
    reason: >-
      Python's handle_content_block_stop falls back to an empty object when json.loads fails. TypeScript's
      Model.streamAggregated throws when JSON.parse does. With Anthropic, the client library parses the input first: see
      anthropic-client-parses-input.
    link: https://github.com/strands-agents/harness-sdk/issues/2051
    scenarios: [exceptions/input-not-json, "exceptions/input-blank[spaces]"]

  - id: input-coerced
    kind: open
    severity: medium
    title: Python converts input of the wrong type, where TypeScript refuses it
    python: Takes "5" or true for an integer, and runs the tool.
    typescript: Answers with a validation error.
    reason: >-
      FunctionToolMetadata.validate_input uses pydantic in its default lax mode. zod does not coerce unless asked to.
    scenarios: ["exceptions/input-invalid[digits-as-text]", "exceptions/input-invalid[true-as-number]"]

  - id: large-integer-rounded
    kind: open
    severity: medium
    title: TypeScript rounds an integer above 2^53 in tool input
    python: Keeps every digit.
    typescript: Gives the tool, and later the model, the nearest double.
    reason: >-
      Model.streamAggregated reads tool input with a plain JSON.parse.
    scenarios: [exceptions/input-large-integer]

  - id: untyped-parameter-as-string
    kind: bug
    sdk: python
    severity: medium
    title: Python tells the model that a parameter of any type is a string
    python: "Adds \"type\": \"string\" to a parameter that declares no type."
    typescript: Leaves the type out.
    reason: >-
      _normalize_property in tools/tools.py defaults a missing type to string. A parameter with a declared type is not
      affected.
    scenarios: [exceptions/input-large-integer]

  # Tool results.
  - id: error-class-in-result
    kind: open
    severity: low
    title: Python names the exception's class to the model
    python: 'Answers "Error: RuntimeError - boom" for any exception but a ValueError.'
    typescript: 'Answers "Error: boom".'
    reason: >-
      DecoratedFunctionTool.stream adds the class name unless the exception is a ValueError. TypeScript's
      createErrorResult uses the message alone.
    scenarios: ["exceptions/default-result[runtime]", "exceptions/default-result[assertion]"]
    rules:
      - {path: *result-text, python: "Error: RuntimeError - {message}", typescript: "Error: {message}"}
      - {path: *result-text, python: "Error: AssertionError - {message}", typescript: "Error: {message}"}

  - id: structured-result-as-text
    kind: open
    severity: low
    title: A returned object or list is text in Python and a json block in TypeScript
    python: Sends the value as JSON text.
    typescript: Sends a json block, with a list under the key $value.
    reason: >-
      Python's _wrap_tool_result passes everything but text through json.dumps. TypeScript's _wrapInToolResult makes a
      JsonBlock, which must hold an object.
    scenarios: [exceptions/return-object, exceptions/return-list]
    rules:
      - path: &result-block ["**/toolResult/content/*", "**/pending/results/*/content/*"]
        python: {text: "{value:json}"}
        typescript: {json: "{value}"}
      - path: *result-block
        python: {text: "{value:json}"}
        typescript: {json: {$value: "{value}"}}

  - id: content-shaped-return
    kind: open
    severity: medium
    title: Each SDK takes a different kind of returned object for content
    python: "Takes an object with `status` and `content` for the whole result, and sends an object such as {\"text\": ...} as JSON text."
    typescript: "Takes {\"text\": ...}, or a list of such objects, for content blocks, and sends a result-shaped object as a json block."
    reason: >-
      Python's _wrap_tool_result looks for the keys status and content. TypeScript's _asToolResultContent looks for a
      single key that names a block.
    scenarios: [exceptions/return-block-shaped, exceptions/return-result-shaped]

  - id: returned-value-spelling
    kind: open
    severity: low
    title: Some returned numbers, and bytes, are spelt differently
    python: Writes 2.0 and 1e-07, and bytes as b'hi'.
    typescript: Writes 2 and 1e-7, and bytes as an object of numbered values.
    reason: >-
      Python's _wrap_tool_result uses json.dumps and falls back to str. TypeScript's _wrapInToolResult uses String for a
      number and a JSON copy for any object.
    scenarios: [exceptions/return-number-form, exceptions/return-bytes]

  - id: retry-after-cancel
    kind: open
    severity: medium
    title: Python ignores a retry of a cancelled call
    python: Keeps the cancelled result.
    typescript: Starts the call again from its before-hook.
    reason: >-
      The cancel path of Python's ToolExecutor._stream returns without looking at `retry`. TypeScript's executeTool
      checks it on both paths.
    scenarios: [exceptions/retry-cancelled]

  - id: cancelled-call-tool
    kind: open
    severity: low
    title: After a cancelled call, Python's hook is not told which tool it was
    python: Gives afterToolCall no selected tool when a hook cancelled the call.
    typescript: Gives it the tool that would have run.
    reason: >-
      Python's ToolExecutor._stream passes selected_tool=None on its cancel path. TypeScript's executeTool passes the
      effective tool on both paths.
    scenarios: [exceptions/cancel-tool]
    rules:
      - path: "**/hookEvents/*/tool"
        python: null
        typescript: "{name}"
        beside: {on: afterToolCall, name: "{name}", error: null, toolResult: {status: error}}

  # Failures in hooks.
  - id: hook-error-loop-goes-on
    kind: bug
    sdk: typescript
    severity: high
    title: After a tool hook throws or the caller leaves during a tool, TypeScript keeps running the loop, and can run a guarded tool
    python: Stops at once.
    typescript: >-
      Forgets the batch, calls the model again and runs the tools that it asks for, ignoring hooks that throw. A hook's
      error rejects the call only in the end, and a stream that was left runs on with nobody reading.
    reason: >-
      Agent._streamCore closes the loop's generator with return(). The finally block of executeTools yields, which
      swallows the return, so Agent._stream sees no result and continues, while the drain only logs what hooks throw. It
      shows with either executor. A guard that sets `cancel` in place of throwing is not affected.
    scenarios: [exceptions/guard-throws, exceptions/rethrow-all, exceptions/rethrow-no-further-tools, cancellation/leave-during-tool]

  - id: after-tool-hook-called-twice
    kind: bug
    sdk: python
    severity: medium
    title: Python calls a throwing after-tool hook again, and can swallow its exception
    python: Treats the hook's exception as the tool's, and fires the event again. If the hook does not throw twice, the model gets an error result and the run goes on.
    typescript: Fires the event once, and rejects.
    reason: >-
      In ToolExecutor._stream the AfterToolCallEvent is fired inside the try block whose handler fires it again.
    scenarios: [exceptions/hook-throws-once, "exceptions/hook-throws[afterToolCall]"]

  - id: model-hook-error-as-model-error
    kind: open
    severity: low
    title: Python reports a model hook's exception as the model's
    python: Fires afterModelCall with the hook's own exception, a second time if that was the hook that threw.
    typescript: Fires no further model event.
    reason: >-
      Python's _handle_model_execution runs both model hooks inside the try block that handles model errors. TypeScript
      runs callbacks outside the loop's generator.
    scenarios: ["exceptions/hook-throws[beforeModelCall]", "exceptions/hook-throws[afterModelCall]"]

  - id: after-tools-error-loses-results
    kind: bug
    sdk: typescript
    severity: medium
    title: When an afterTools hook throws, TypeScript loses the results of tools that ran
    python: Adds the results to the history, then raises.
    typescript: Adds neither the tool uses nor their results, so that a later run can repeat the tools.
    reason: >-
      Agent._stream appends both messages only after executeTools has yielded AfterToolsEvent. Python's
      _handle_tool_execution holds the exception until it has appended them.
    link: https://github.com/strands-agents/harness-sdk/issues/4338
    scenarios: ["exceptions/hook-throws[afterTools]"]

  - id: failure-logged
    kind: open
    severity: low
    title: Python logs a failure that it also raises
    python: Logs an error before it raises an exception from a hook to the caller.
    typescript: Only throws.
    reason: >-
      Python's event_loop_cycle and ToolExecutor._stream log whatever passes through their catch-all handlers.
    scenarios: ["exceptions/hook-throws[beforeTools]"]
    rules:
      - {path: /steps/*/warnings/*, python: "exception=<{class}> | event loop cycle failed", beside: {error: {}}}
      - path: /steps/*/warnings/*
        python: "tool_name=<{name}> | failed to process tool"
        per: [{on: afterToolCall, name: "{name}", error: {}}]
      - {path: /steps/*/warnings/*, python: "interrupt_name=<{name}> | interrupt name used more than once"}

  # Pausing and resuming.
  - id: repause-forgets-results
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript runs finished tools again when a batch hook pauses a resumed batch
    python: Keeps the saved results.
    typescript: Forgets them, so that the next resume runs those tools a second time.
    reason: >-
      When BeforeToolsEvent interrupts, Agent.executeTools saves the pending execution with empty completedToolResults.
      It shows with either executor, when a beforeTools hook that let the batch start raises a new interrupt on its
      resume.
    scenarios: [interrupts/partial-batch-paused-again]

  - id: cancel-overwrites-results
    kind: bug
    sdk: typescript
    severity: medium
    title: When a hook cancels a resumed batch, TypeScript reports finished tools as cancelled
    python: Keeps the saved results, and cancels only the rest.
    typescript: Tells the model that tools which did run were cancelled.
    reason: >-
      Agent.executeTools passes every tool use to _cancelAllAsResults, without looking at completedToolResults. It takes
      a beforeTools hook that sets `cancel` on the resume; agent.cancel() keeps the results.
    scenarios: [interrupts/partial-batch-cancelled]

  - id: answer-when-not-paused
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript takes an answer when nothing is paused, and calls the model
    python: Raises an error.
    typescript: Ignores the answer and calls the model with no new message.
    reason: >-
      InterruptState.resume returns silently when not activated, and _normalizeInput turns the responses into no
      messages. Python's _convert_prompt_to_messages refuses them.
    scenarios: [interrupts/answer-when-not-paused]

  - id: null-answer
    kind: open
    severity: low
    title: A null answer is refused by Python and accepted by TypeScript
    python: Raises an error, and stays paused.
    typescript: Gives null to the tool.
    reason: >-
      Python marks an open interrupt by a response of None, so _InterruptState.resume refuses it. TypeScript has
      undefined for that.
    link: https://github.com/strands-agents/harness-sdk/issues/4470
    versions: {python: ">=1.65.0"}
    scenarios: [interrupts/answer-null]

  - id: no-answers
    kind: open
    severity: low
    title: An empty list of answers resumes Python and is refused by TypeScript
    python: Enters the paused tools again, and pauses again.
    typescript: Throws a type error.
    reason: >-
      Python's _InterruptState.resume accepts any list of responses. TypeScript's Agent._stream asks for at least one.
    scenarios: [interrupts/answer-none]

  - id: refused-prompt-fires-hooks
    kind: open
    severity: low
    versions: {typescript: ">=1.5.0"}
    title: TypeScript fires invocation hooks for a prompt that it refuses while paused
    python: Refuses before any hook fires.
    typescript: Fires beforeInvocation and afterInvocation around the refusal.
    reason: >-
      Python checks in stream_async, ahead of the loop. TypeScript checks in Agent._stream, after BeforeInvocationEvent.
    scenarios: [interrupts/prompt-while-paused]

  - id: no-interrupt-before-model
    kind: open
    severity: medium
    title: TypeScript cannot pause before a model call
    python: BeforeModelCallEvent has an interrupt method.
    typescript: Only the tool events have one.
    reason: >-
      Python's BeforeModelCallEvent mixes in _Interruptible. TypeScript's class in hooks/events has no counterpart.
    scenarios: [interrupts/from-model-hook]
    rules:
      - {path: /needs/beforeModelCall.interrupt, breaks: needs, typescript: beforeModelCall.interrupt}

  # Restoring a pause.
  - id: restore-unchecked
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript restores a pending execution without the gate or the checks
    python: Drops a pending execution that is not activated, and refuses a malformed one with a session error.
    typescript: Restores it as it is, so that the next prompt replays it, or a resume fails with a TypeError.
    reason: >-
      InterruptState.fromJSON copies pendingToolExecution unchecked, and getPendingExecution does not look at
      `activated`. The change that mends both is in the changelog of 1.23.0.
    link: https://github.com/strands-agents/harness-sdk/pull/5628
    versions: {typescript: "<1.23.0"}
    unverified: The bound comes from the changelog; 1.23.0 has not been run.
    scenarios: [interrupts/gate-drops, interrupts/gate-no-replay, interrupts/corrupt-snapshot]

  - id: unreplayable-dropped
    kind: deviation
    severity: medium
    title: Python drops a pending execution that it cannot replay, where TypeScript refuses it
    python: Logs a warning and loads the session without the pending execution.
    typescript: Throws a session error that names the field.
    reason: >-
      The port's _restore_pending_tool_execution drops a message without tool uses, and a result for an unknown tool
      use, on purpose: the SDK can itself have saved such a state, and raising would make that session unloadable.
    link: https://github.com/strands-agents/harness-sdk/issues/5651
    versions: {python: ">=1.65.0", typescript: ">=1.23.0"}
    unverified: Taken from the port's description; TypeScript 1.23.0 has not been run, so nothing is pinned.
    scenarios: [interrupts/unreplayable, interrupts/unreplayable-resume]

  - id: unreplayable-reruns-batch
    kind: bug
    sdk: python
    severity: medium
    title: After dropping a pending execution, Python runs its whole batch again
    python: Runs every tool of the batch on resume, finished ones too, although the drop is meant to replay nothing.
    typescript: Keeps the pending execution, or from 1.23.0 refuses the state.
    reason: >-
      The tool-use message is still the last in the history, so event_loop_cycle takes its
      _has_tool_use_in_latest_message branch and executes it, now without the saved results. It takes a saved state
      whose pending execution does not fit its results or has no tool uses; the scenarios edit a snapshot to get one.
    versions: {python: ">=1.65.0"}
    scenarios: [interrupts/unreplayable-resume]

  - id: restore-error-without-cause
    kind: deviation
    severity: low
    title: Python's session error for an unreadable message has no cause
    python: Raises the session error on its own when the message's content is not a list.
    typescript: From 1.23.0, chains the error that its message parser threw.
    reason: >-
      Python has no message parser: _restore_pending_tool_execution checks the shape itself, so there is nothing to
      chain. The port marks this row partial.
    link: https://github.com/strands-agents/harness-sdk/issues/5651
    versions: {python: ">=1.65.0"}
    scenarios: ["interrupts/corrupt-cause[content-is-text]"]

  # Found by parity fuzz.
  - id: interrupt-order
    kind: open
    severity: low
    title: Open interrupts are listed in a different order after a resume
    python: Lists them as this pass over the batch raised them.
    typescript: Lists the oldest first.
    reason: >-
      Python's _handle_tool_execution collects the interrupts that the executor yields. TypeScript returns
      InterruptState.getUnansweredInterrupts, which keeps the order in which they were first created.
    scenarios: [interrupts/open-interrupts-order]

  - id: middleware-interrupts-dropped
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript returns only one of the interrupts that middleware raises in a concurrent batch
    python: Returns one for each paused call.
    typescript: Returns the last alone, so the caller learns of the others one resume at a time.
    reason: >-
      createMiddlewareInterrupt throws without registering the interrupt, and ConcurrentToolExecutor.execute keeps only
      the last InterruptError of a batch. The concurrent executor is the default; the sequential one stops at the first
      interrupt in both SDKs.
    scenarios: [interrupts/middleware-pauses-batch]

  - id: window-zero-breaks-resume
    kind: bug
    sdk: python
    severity: medium
    title: With a window of zero, Python resumes with a tool result that follows no tool use
    python: Sends the tool result alone, which providers reject for any model.
    typescript: Sends the tool use and its result.
    reason: >-
      Both sliding window managers clear the history when an invocation ends, a paused one too. TypeScript then adds the
      pending tool use back with its results; Python added it before the pause, and so has lost it.
    scenarios: [interrupts/resume-with-window-zero]

  - id: cleared-tool-still-runs
    kind: open
    severity: medium
    title: When a hook selects no tool, TypeScript runs the original one
    python: Answers that the tool is unknown.
    typescript: Runs the tool that the model asked for.
    reason: >-
      In Python's ToolExecutor._stream, selected_tool starts as the tool, so None means none. In TypeScript's
      executeTool, selectedTool starts undefined and falls back to the registry's tool.
    scenarios: [exceptions/selected-tool-cleared]

  - id: bigint-refused
    kind: open
    severity: medium
    title: TypeScript cannot take a bigint as a result or as state
    python: Keeps every digit.
    typescript: Gives the model an error result, or throws from the state store.
    reason: >-
      deepCopy and deepCopyWithValidation in types/json copy a value with JSON.stringify, which throws for a bigint.
    scenarios: [exceptions/return-large-integer]

  - id: tool-use-id-unchecked
    kind: open
    severity: medium
    title: Both SDKs send back tool use ids that Bedrock rejects
    python: Sends an id with a space, one that is too long, or one that a reply repeats, as the model gave it.
    typescript: Does the same.
    reason: >-
      Python's _normalize_messages and TypeScript's normalizeToolUseNames repair names only. It matters when a history
      made by another provider is sent to Bedrock.
    scenarios: [tool-names/invalid-id, tool-names/repeated-id]

  - id: repeated-id-result-lost
    kind: open
    severity: medium
    title: When a reply repeats a tool use id, TypeScript gives both calls the same result
    python: Keeps a result for each call.
    typescript: Keeps the one that finished last, twice.
    reason: >-
      ConcurrentToolExecutor.execute keeps results in a Map by toolUseId. Python's ConcurrentToolExecutor keeps a list
      for each call.
    scenarios: [tool-names/repeated-id]

  - id: failed-resume-forgets-results
    kind: bug
    sdk: python
    severity: medium
    title: Python runs finished tools again after their batch has failed or been left
    python: Stays paused with the results that it had before the resume, so the next resume repeats the tools that finished since. An invocation without a prompt repeats those of a failed batch too.
    typescript: "Runs on instead (see hook-error-loop-goes-on), and repeats them too if a limit stops that."
    reason: >-
      Python's _handle_tool_execution stores the results of a batch only when it ends in an interrupt or a cancel. A
      tool that throws does not fail a batch: it takes a hook that throws, or a caller that leaves the stream.
    scenarios: [interrupts/resume-after-failed-resume]

  - id: message-hook-error-keeps-pause
    kind: bug
    sdk: typescript
    severity: medium
    title: When a messageAdded hook throws after a resumed batch, TypeScript stays paused and would run the batch again
    python: Has ended the pause.
    typescript: Keeps the pause and its pending batch, so the same answer runs the finished tools again.
    reason: >-
      TypeScript's Agent._stream clears the pending execution only after it has appended both messages. Python's
      _handle_tool_execution ends the tool cycle before it appends the results.
    scenarios: [interrupts/resume-after-message-hook-error]

  - id: refused-answer-kept
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript keeps an answer from an invocation that it refuses for a bad limit
    python: Checks the limits first, so the interrupt stays open.
    typescript: Stores the answer and then throws, so the next resume runs the tool as approved.
    reason: >-
      TypeScript hands the answers to InterruptState.resume before it validates the limits. Python's Agent.stream_async
      validates them first.
    link: https://github.com/strands-agents/harness-sdk/pull/4667
    versions: {typescript: "<1.22.0"}
    unverified: >-
      Read from upstream's source for request-wide limits, which the changelog puts in 1.22.0; that release has not been
      run.
    scenarios: [interrupts/answer-with-bad-limit]
