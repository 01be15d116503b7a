format: 1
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
    title: When the tool-use message enters the history
    python: Adds the assistant's tool-use message before the tools run.
    typescript: Adds it together with the results, once the tools have finished.
    reason: >-
      TypeScript's Agent._stream defers the message on purpose, so that a history never ends on an unanswered tool
      use. Python's _handle_model_execution appends it at once. A batch that fails therefore stays in Python's history,
      where the next prompt answers it with an error result, and leaves no trace in TypeScript's.
    link: https://github.com/strands-agents/sdk-typescript/pull/438
    rewrite: tool-use-timing
    scenarios: ["interrupts/from-tool[sequential]"]

  - id: paused-placeholders
    kind: open
    title: Stand-in results for paused tools
    python: Shows afterTools only the results of the tools that finished.
    typescript: Also shows an error result, "Tool execution interrupted", for each unfinished tool of a concurrent batch.
    reason: >-
      ConcurrentToolExecutor.execute fills every missing result in its finally block, however the batch ended. After a
      pause these reach only the hook, never the history or the model.
    rewrite: paused-placeholders
    scenarios: [interrupts/several-hook-calls]

  - id: schema-dialect
    kind: open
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
    title: An invalid tool name is answered before hooks, in other words
    python: Answers an invalid name with a validation error before any tool hook fires, so no hook can repair it.
    typescript: Treats it as an unknown tool, with hooks, and answers that it is not in the registry.
    reason: >-
      Python's validate_and_prepare_tools takes invalid names out of the batch ahead of the executor. TypeScript has no
      such step: executeTool simply finds no tool.
    scenarios: ["tool-names/invalid[space]", "tool-names/invalid[too-long]"]
    rules:
      - path: &result-text ["**/toolResult/content/*/text", "/steps/*/pending/results/*/content/*/text"]
        python: "Error: tool_name=<{name}> | invalid tool name pattern"
        typescript: "Tool '{name:invalid-name}' not found in registry"
      - path: *result-text
        python: "Error: tool_name=<{name}>, tool_name_max_length=<64> | invalid tool name length"
        typescript: "Tool '{name:invalid-name}' not found in registry"
      - path: /steps/*/hookEvents/*
        typescript: {on: beforeToolCall, toolUseId: "{id}", name: "{name:invalid-name}", input: "{input}", tool: null}
      - path: /steps/*/hookEvents/*
        typescript:
          on: afterToolCall
          toolUseId: "{id}"
          name: "{name:invalid-name}"
          input: "{input}"
          tool: null
          error: null
          toolResult: {toolUseId: "{id}", status: error, content: [{text: "Tool '{name}' not found in registry"}]}
      - path: /steps/*/warnings/*
        python: "tool_name=<{name:invalid-name}> | invalid tool name pattern"
      - path: /steps/*/warnings/*
        python: "tool_name=<{name:invalid-name}>, tool_name_max_length=<64> | invalid tool name length"

  - id: trailing-newline-name
    kind: bug
    title: Python sends a tool name that ends in a newline, which Bedrock rejects
    python: Takes the name for valid, and sends it unreplaced on every later request.
    typescript: Replaces it with INVALID_TOOL_NAME when sending.
    reason: >-
      validate_tool_use_name in tools/tools.py uses re.match with a pattern that ends in $, which also matches before a
      final newline.
    scenarios: ["tool-names/invalid[trailing-newline]"]
    rules:
      - path: /steps/*/modelCalls/*/messages/*/content/*/toolUse/name
        python: "{name}\n"
        typescript: INVALID_TOOL_NAME
      - path: /steps/*/modelCalls/*/messages/*/content/*/toolUse/name
        breaks: bedrock/tool-name
        python: "{name}\n"

  - id: unknown-tool
    kind: open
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
      - path: /steps/*/hookEvents/*/error
        python: {kind: other}
        typescript: null
        beside: {on: afterToolCall, tool: null}

  # Tool results.
  - id: error-class-in-result
    kind: open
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
    title: A returned object or list is text in Python and a json block in TypeScript
    python: Sends the value as JSON text.
    typescript: Sends a json block, with a list under the key $value.
    reason: >-
      Python's _wrap_tool_result passes everything but text through json.dumps. TypeScript's _wrapInToolResult makes a
      JsonBlock, which must hold an object.
    scenarios: [exceptions/return-object, exceptions/return-list]
    rules:
      - path: &result-block ["**/toolResult/content/*", "/steps/*/pending/results/*/content/*"]
        python: {text: "{value:json}"}
        typescript: {json: "{value}"}
      - path: *result-block
        python: {text: "{value:json}"}
        typescript: {json: {$value: "{value}"}}

  - id: cancelled-call-tool
    kind: open
    title: After a cancelled call, Python's hook is not told which tool it was
    python: Gives afterToolCall no selected tool when a hook cancelled the call.
    typescript: Gives it the tool that would have run.
    reason: >-
      Python's ToolExecutor._stream passes selected_tool=None on its cancel path. TypeScript's executeTool passes the
      effective tool on both paths.
    scenarios: [exceptions/cancel-tool]
    rules:
      - path: /steps/*/hookEvents/*/tool
        python: null
        typescript: "{name}"
        beside: {on: afterToolCall, name: "{name}", error: null, toolResult: {status: error}}

  # Failures in hooks.
  - id: failure-logged
    kind: open
    title: Python logs a failure that it also raises
    python: Logs an error before it raises an exception from a hook to the caller.
    typescript: Only throws.
    reason: >-
      Python's event_loop_cycle and ToolExecutor._stream log whatever passes through their catch-all handlers.
    scenarios: ["exceptions/hook-throws[beforeTools]"]
    rules:
      - {path: /steps/*/warnings/*, python: "exception=<{class}> | event loop cycle failed"}
      - {path: /steps/*/warnings/*, python: "tool_name=<{name}> | failed to process tool"}

  # Restoring a pause.
  - id: restore-unchecked
    kind: lag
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
