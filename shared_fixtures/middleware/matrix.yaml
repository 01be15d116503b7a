features:
  - id: middleware
    title: Middleware around model and tool calls
    behaviours:
      - id: position
        title: Middleware runs inside the hooks of its call, once for each attempt
        scenarios:
          - middleware/position
          - middleware/order
          - middleware/each-attempt
          - middleware/skipped-for-cancelled-call
          - middleware/sees-hook-input
      - id: errors
        title: An error in middleware counts as an error of the call that it wraps
        scenarios: [middleware/model-throws, middleware/tool-throws, middleware/tool-throws-then-retry]
      - id: interrupts
        title: Tool middleware can pause its call
        scenarios: [middleware/interrupt]
      - id: phases
        title: Input, wrap and output handlers change a call, its result, or both
        scenarios:
          - middleware/changes-input
          - middleware/changes-tool
          - middleware/changes-result
          - middleware/answers-itself
          - middleware/changes-request
          - middleware/phase-order
          - middleware/output-throws
          - middleware/preset-answer
          - middleware/asynchronous
      - id: model-reply
        title: Middleware can answer for the model, or change its reply
        scenarios: [middleware/answers-for-model, middleware/changes-reply]
      - id: lost-result
        title: A handler that loses the result is told so
        scenarios: [middleware/loses-reply]
      - id: removal
        title: Middleware that has been removed is not called again
        scenarios: [middleware/unregister]

gaps:
  - id: tool-middleware-error
    kind: open
    severity: medium
    title: >-
      In TypeScript, an error in tool middleware bypasses afterToolCall, and its effect depends on the executor
    reason: >-
      Python's ToolExecutor._stream catches whatever the chain raises. TypeScript's _executeToolAttempt lets it
      through, and only ConcurrentToolExecutor.execute catches it.
    python: Makes an error result and fires afterToolCall, so a hook can retry.
    typescript: >-
      Fires no afterToolCall. The concurrent executor makes an error result, and the sequential one fails the invocation.
    scenarios: [middleware/tool-throws, middleware/tool-throws-then-retry]

  - id: usage-lost-on-middleware-error
    kind: open
    sdk: typescript
    severity: low
    title: TypeScript does not count the tokens of a reply whose output handler throws
    python: Counts them.
    typescript: Counts none.
    reason: >-
      TypeScript's Agent meters a reply once the middleware chain has returned it. Python also meters one that ended
      inside the chain.
    scenarios: [middleware/output-throws]

  - id: lost-result-unchecked
    kind: open
    sdk: typescript
    severity: low
    title: TypeScript crashes on middleware that hands back no proper result
    python: Raises an error that says what the handler must yield or return.
    typescript: Throws a TypeError from inside the agent. Only the compiler checks the handler.
    reason: >-
      TypeScript's _invokeModelWithMiddleware and _invokeModel read the chain's result unchecked. Python checks it in
      _handle_model_execution and in MiddlewareRegistry._add_output.
    scenarios: [middleware/loses-reply]
