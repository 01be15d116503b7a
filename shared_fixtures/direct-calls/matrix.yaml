features:
  - id: direct-calls
    title: Tools called directly, without the model
    behaviours:
      - id: call
        title: A direct call runs the tool, returns its result and is recorded in history
        scenarios: [direct-calls/recorded, direct-calls/first-in-history, direct-calls/unknown]
      - id: guards
        title: A direct call respects hooks and pauses
        scenarios: [direct-calls/hook-cancels, direct-calls/interrupts, direct-calls/while-paused]

gaps:
  - id: direct-call-skips-hooks
    kind: open
    title: TypeScript runs a direct call past the tool hooks, so a guard cannot stop it
    reason: >-
      Python's _ToolCaller goes through ToolExecutor._stream. TypeScript's ToolCaller._executeTool calls the tool's
      own stream.
    python: Fires beforeToolCall and afterToolCall, and honours a cancel.
    typescript: Fires neither, and runs the tool.
    scenarios: [direct-calls/hook-cancels, direct-calls/recorded]
  - id: direct-call-has-no-user-turn
    kind: bug
    title: TypeScript records a direct call without a user message, so history can start with the assistant
    reason: >-
      Python's _record_tool_execution appends four messages. TypeScript's _recordToolExecution appends the last
      three.
    python: Records a user message that describes the call, then the exchange.
    typescript: Starts with the assistant's tool use, which Bedrock rejects as a first message.
    scenarios: [direct-calls/first-in-history, direct-calls/recorded]
  - id: direct-interrupt-as-result
    kind: open
    title: An interrupt in a direct call raises in Python and is an error result in TypeScript
    reason: >-
      Python's _ToolCaller raises when it sees the interrupt event. TypeScript's ToolCaller throws from context.interrupt,
      inside the tool, whose wrapper catches it.
    python: Raises, and records nothing.
    typescript: Returns and records an error result.
    scenarios: [direct-calls/interrupts]
  - id: direct-call-while-paused
    kind: open
    title: TypeScript allows a direct call while the agent is paused
    reason: >-
      Python's _ToolCaller checks the interrupt state. TypeScript's ToolCaller._streamTool checks only whether an
      invocation is running.
    python: Refuses it.
    typescript: Runs and records it.
    scenarios: [direct-calls/while-paused]
