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
      - id: saved
        title: A direct call survives a restart
        scenarios: [direct-calls/saved]
      - id: window
        title: The window is applied after a direct call
        scenarios: [direct-calls/window]
      - id: after-unanswered-tool-use
        title: A direct call after an unanswered tool use leaves a history that providers accept
        scenarios: [direct-calls/after-unanswered-tool-use]
      - id: no-result
        title: A direct call of a tool class that gives no result leaves a history that can be saved
        scenarios: [direct-calls/class-tool-without-result]
      - id: name-case
        title: A direct call finds its tool by the same rule in both SDKs
        scenarios: [direct-calls/name-in-another-case]
      - id: class-tool-throws
        title: A direct call to a tool class that throws gives an error result
        scenarios: [direct-calls/class-tool-throws]
      - id: unrecorded
        title: A direct call can be left out of the history, which allows it during an invocation
        scenarios: [direct-calls/unrecorded, direct-calls/from-a-tool]
      - id: lookup
        title: A direct call finds a tool by its name with _ for -, and runs it to its end
        scenarios: [direct-calls/underscore-for-hyphen, direct-calls/progress]
      - id: beside-the-loop
        title: A direct call keeps to its own input, and leaves the next invocation alone
        scenarios:
          - direct-calls/extra-input
          - direct-calls/unknown-with-underscore
          - direct-calls/cancels-agent
          - direct-calls/cancel-reaches-call
          - direct-calls/background-tool
      - id: own-message
        title: The caller can word a direct call's message
        scenarios: [direct-calls/own-message]
      - id: no-leftovers
        title: A refused pause leaves nothing behind
        scenarios: [direct-calls/interrupt-leaves-nothing]

gaps:
  - id: direct-call-skips-hooks
    kind: open
    severity: medium
    title: TypeScript runs a direct call past the tool hooks, so a guard cannot stop it
    reason: >-
      Python's _ToolCaller goes through ToolExecutor._stream. TypeScript's ToolCaller._executeTool calls the tool's
      own stream.
    python: Fires beforeToolCall and afterToolCall, and honours a cancel.
    typescript: Fires neither, and runs the tool.
    scenarios: [direct-calls/hook-cancels, direct-calls/recorded]
  - id: direct-call-has-no-user-turn
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript records a direct call without a user message, so history can start with the assistant
    reason: >-
      Python's _record_tool_execution appends four messages. TypeScript's _recordToolExecution appends the last three. A
      history then starts with the assistant, unless the call sets recordDirectToolCall to false. Bedrock refuses that
      for Nova, Llama and Mistral, but not for Claude, the default of both SDKs.
    python: Records a user message that describes the call, then the exchange.
    typescript: >-
      Starts with the assistant's tool use, if the call is the first thing that the agent does. Some Bedrock models
      reject that.
    scenarios: [direct-calls/first-in-history, direct-calls/recorded, wire/nova-after-direct-call]
  - id: direct-interrupt-as-result
    kind: open
    severity: medium
    title: An interrupt in a direct call raises in Python and is an error result in TypeScript
    reason: >-
      Python's _ToolCaller raises when it sees the interrupt event. TypeScript's ToolCaller throws from context.interrupt,
      inside the tool, whose wrapper catches it.
    python: Raises, and records nothing.
    typescript: Returns and records an error result.
    scenarios: [direct-calls/interrupts]
  - id: direct-call-while-paused
    kind: open
    severity: medium
    title: TypeScript allows a direct call while the agent is paused
    reason: >-
      Python's _ToolCaller checks the interrupt state. TypeScript's ToolCaller._streamTool checks only whether an
      invocation is running.
    python: Refuses it.
    typescript: Runs and records it.
    scenarios: [direct-calls/while-paused]

  - id: direct-call-not-saved
    kind: open
    severity: medium
    title: A direct call is lost on a restart until an invocation has followed it
    python: Saves a snapshot session only when an invocation ends, by default.
    typescript: Does the same, for every session.
    reason: >-
      Python's SnapshotSessionManager and TypeScript's SessionManager default to saving on the after-invocation event,
      which a direct call does not fire.
    scenarios: [direct-calls/saved]

  - id: direct-call-not-trimmed
    kind: open
    severity: low
    title: TypeScript does not apply the window after a direct call
    python: Trims the history at once.
    typescript: Leaves it until an invocation ends.
    reason: >-
      Python's tools/_caller.py calls apply_management itself. TypeScript's ToolCaller fires no event that the
      conversation manager listens to.
    scenarios: [direct-calls/window]

  - id: buried-tool-use
    kind: bug
    sdk: python
    severity: medium
    title: Python never answers a tool use once a direct call has been recorded after it
    python: Appends the record, and from then on sends the tool use without a result.
    typescript: "Sends it without a result in any case: see unanswered-tool-use-sent."
    reason: >-
      Python's Agent._convert_prompt_to_messages repairs only the latest message, and recording a direct call does not
      repair at all. Nor does the denial of an invocation without a prompt. It takes a history that already ends in an
      unanswered tool use, as one that the caller supplies or that a failed batch leaves.
    scenarios: [direct-calls/after-unanswered-tool-use]

  - id: direct-call-records-nothing
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript records a direct call that gave no result as a message that it cannot serialise
    python: Records and returns an error result.
    typescript: Returns nothing, and adds a message whose toJSON throws.
    reason: >-
      TypeScript's ToolCaller._executeTool returns whatever the tool's generator did, and _recordToolExecution puts that
      into a message unchecked. The loop's executor has the check. It takes a Tool subclass that breaks its contract by
      returning no result; a tool made with tool() always returns one.
    scenarios: [direct-calls/class-tool-without-result]

  - id: direct-call-ignores-case
    kind: open
    severity: low
    title: TypeScript's direct call ignores the case of a tool's name
    python: Raises that the tool is not found.
    typescript: Runs the tool.
    reason: >-
      TypeScript's ToolRegistry.resolve ends with a case-insensitive match, which Python's _find_normalized_tool_name
      does not have.
    scenarios: [direct-calls/name-in-another-case]

  - id: direct-call-error-raised
    kind: open
    severity: medium
    title: In TypeScript, what a tool class throws in a direct call reaches the caller
    python: Returns an error result, and records the call.
    typescript: Throws the tool's error, and records nothing.
    reason: >-
      Python's _ToolCaller goes through ToolExecutor._stream, which catches the error. TypeScript's ToolCaller streams
      the tool itself.
    scenarios: [direct-calls/class-tool-throws]

  - id: busy-error-wording
    kind: open
    severity: low
    title: A direct call during an invocation is refused in other words, which reach the model
    python: Names ConcurrencyException and record_direct_tool_call.
    typescript: Names recordDirectToolCall.
    reason: Each message names its own SDK's option, and the calling tool's error becomes its result.
    scenarios: ['direct-calls/from-a-tool[recorded]']

  - id: direct-call-records-extra-input
    kind: open
    severity: medium
    title: TypeScript records a direct call's undeclared input, which the model then reads
    python: Records only the parameters in the tool's spec.
    typescript: Records all that the caller passed.
    reason: >-
      Python's _record_tool_execution filters the input by the spec. TypeScript's _recordToolExecution copies it.
    scenarios: [direct-calls/extra-input]

  - id: cancel-misses-direct-call
    kind: open
    severity: low
    title: Only Python's cancel reaches a direct call
    python: Sets the signal that the tool holds, and clears it when the call ends.
    typescript: Does nothing, as the agent is not invoking.
    reason: Python's _ToolCaller counts its call as running. TypeScript's Agent.cancel aborts only during an invocation.
    scenarios: [direct-calls/cancel-reaches-call]

  - id: direct-call-own-message
    kind: open
    severity: low
    title: Only Python's direct call takes a message of the caller's own
    python: Takes user_message_override, and records it before its own text.
    typescript: Has no such option.
    reason: TypeScript's ToolCaller records no user message for a direct call.
    scenarios: [direct-calls/own-message]
