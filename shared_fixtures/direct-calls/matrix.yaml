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
    signs:
      - when: {/step/call: "*"}
        path: /hookEvents/*
        python: {on: {$anyOf: [beforeToolCall, afterToolCall]}}
        typescript: {$absent: true}
        parts: false
      - {when: {/step/call: "*", /did/*/on: {$anyOf: [beforeToolCall, afterToolCall, aroundToolCall]}}, path: "/**"}
  - id: direct-call-has-no-user-turn
    kind: bug
    title: TypeScript records a direct call without a user message, so history can start with the assistant
    reason: >-
      Python's _record_tool_execution appends four messages. TypeScript's _recordToolExecution appends the last
      three.
    python: Records a user message that describes the call, then the exchange.
    typescript: Starts with the assistant's tool use, which Bedrock rejects as a first message.
    scenarios: [direct-calls/first-in-history, direct-calls/recorded]
    signs:
      - when: {/step/call: "*"}
        path: /hookEvents/*
        python: {on: messageAdded, role: user, blocks: [text]}
        typescript: {$absent: true}
        parts: false
      - path: [/history/*, /stored/*, /modelCalls/*/messages/*]
        python: {content: [{text: {$contains: direct tool call}}]}
        typescript: {$absent: true}
        parts: false
      - {when: {/python/*/*/content/0/text: {$contains: direct tool call}}, path: [/history/**, /modelCalls/**]}
      - {when: {/step/call: "*"}, breaks: bedrock/first-message, path: /modelCalls/**, typescript: assistant}
      - when:
          /fixture/agent/summarize: "*"
          /python/modelCalls/*/messages/*/content/0/text: {$contains: direct tool call}
        path: /modelCalls/**
  - id: direct-interrupt-as-result
    kind: open
    title: An interrupt in a direct call raises in Python and is an error result in TypeScript
    reason: >-
      Python's _ToolCaller raises when it sees the interrupt event. TypeScript's ToolCaller throws from context.interrupt,
      inside the tool, whose wrapper catches it.
    python: Raises, and records nothing.
    typescript: Returns and records an error result.
    scenarios: [direct-calls/interrupts]
    signs:
      - {when: {/step/call: "*", /did/*/interrupt: "*"}, path: /error, typescript: {$absent: true}}
  - id: direct-call-while-paused
    kind: open
    title: TypeScript allows a direct call while the agent is paused
    reason: >-
      Python's _ToolCaller checks the interrupt state. TypeScript's ToolCaller._streamTool checks only whether an
      invocation is running.
    python: Refuses it.
    typescript: Runs and records it.
    scenarios: [direct-calls/while-paused]
    signs:
      - {when: {/step/call: "*", /before/pending/activated: true}, path: /hookEvents/*}

  - id: direct-call-not-saved
    kind: open
    title: A direct call is lost on a restart until an invocation has followed it
    python: Saves a snapshot session only when an invocation ends, by default.
    typescript: Does the same, for every session.
    reason: >-
      Python's SnapshotSessionManager and TypeScript's SessionManager default to saving on the after-invocation event,
      which a direct call does not fire.
    scenarios: [direct-calls/saved]
    signs:
      - when: {/step/call: "*", /fixture/agent/session: "*"}
        breaks: invariant/restart
        path: /history
        python: "*"
        typescript: "*"
      - {when: {/step/call: "*", /fixture/agent/session: file}, path: /stored/*, typescript: {$absent: true}}

  - id: direct-call-not-trimmed
    kind: open
    title: TypeScript does not apply the window after a direct call
    python: Trims the history at once.
    typescript: Leaves it until an invocation ends.
    reason: >-
      Python's tools/_caller.py calls apply_management itself. TypeScript's ToolCaller fires no event that the
      conversation manager listens to.
    scenarios: [direct-calls/window]
    signs:
      - {when: {/step/call: "*", /fixture/agent/window: "*"}, path: /history/*, python: {$absent: true}}
