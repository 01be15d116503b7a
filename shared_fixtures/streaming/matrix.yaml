changes:
  - id: latency-of-retried-calls
    title: Count the latency of replies that a hook discards (Python 1.65.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/4333
  - id: usage-of-retried-calls
    title: Count the tokens of replies that a hook discards (Python 1.51.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/3623

features:
  - id: streaming
    title: Streamed events and metrics
    behaviours:
      - id: events
        title: Deltas, messages and the result are streamed in order
        scenarios:
          - streaming/text
          - streaming/reasoning
          - streaming/tool-call
          - streaming/tool-progress
          - streaming/progress-then-error
          - streaming/broken-stream
          - streaming/retried
          - streaming/interrupt
      - id: usage
        title: Usage adds up over every model call that was paid for
        changes: [usage-of-retried-calls, latency-of-retried-calls]
        scenarios:
          - streaming/usage
          - streaming/usage-cache
          - streaming/usage-hook-retry
          - streaming/latency-hook-retry
          - streaming/usage-token-limit
          - streaming/usage-resume
          - streaming/latency-of-failed-turn
      - id: tool-metrics
        title: Tool calls and their errors are counted by name
        scenarios: [streaming/tool-counts, streaming/tool-counts-resume]
      - id: retried-reply
        title: A reply that a hook sends back is not streamed as a message
        scenarios: [streaming/retried-reply]
      - id: denied-invocation
        title: The stream of a denied invocation ends with its result
        scenarios: [streaming/denied-invocation]
      - id: metrics-of-denied
        title: A denied invocation has metrics of its own
        scenarios: [streaming/metrics-of-denied-invocation]
      - id: own-forms
        title: Each SDK's own events, results, printed text and saved files keep their form
        scenarios:
          - streaming/own-tool-turn
          - streaming/own-failed-tools
          - streaming/own-pause
          - streaming/own-retry
          - streaming/own-token-limit
          - streaming/own-stop-reasons
          - streaming/own-output
          - streaming/own-redaction
          - streaming/own-cancel
          - streaming/own-checkpoint
          - streaming/own-summary
          - streaming/own-estimate
          - streaming/own-agent-tool
          - streaming/own-handler-list
      - id: own-bytes
        title: A result that holds bytes has a JSON form
        scenarios: [streaming/own-redacted-reasoning]
      - id: sizes
        title: The agent tells how large its context is
        scenarios: [streaming/context-size, streaming/history-tokens, streaming/history-tokens-newer-blocks]
      - id: request-usage
        title: A request counts the tokens of every model call made for it
        scenarios:
          - streaming/request-usage
          - streaming/request-usage-after-error
          - streaming/models-used-after-cancel
      - id: irregular
        title: An irregular stream loses neither a tool use nor its usage
        scenarios: [streaming/fails-after-usage, streaming/id-in-delta]
      - id: own-endings
        title: Each SDK streams and returns what it did before when an invocation is cut short
        scenarios:
          - streaming/own-hook-error
          - streaming/own-denied-call
          - streaming/own-cancelled-retry
          - streaming/own-no-prompt
          - streaming/own-partial-answer
          - streaming/own-cited-reply
          - streaming/own-turn-ended
          - streaming/own-stream-closed
      - id: spans-end
        title: However a cycle ends, its span ends with it
        scenarios:
          - streaming/spans-turn-ended
          - streaming/spans-checkpoint
          - streaming/spans-stop-flag
          - streaming/spans-forced-output
          - streaming/spans-aborted
      - id: unusual-deltas
        title: A block is put together however few or many deltas it has
        scenarios: [streaming/no-input-delta, streaming/thinks-twice]
      - id: estimate-of-anything
        title: Tokens can be estimated for a history that is not all JSON
        scenarios: [streaming/history-tokens-not-json]

gaps:
  - id: result-streamed-as-progress
    kind: open
    severity: low
    title: Python also streams a generator tool's result as progress
    python: Streams every yielded value, and takes the last for the result.
    typescript: Streams what is yielded, and takes what is returned.
    reason: >-
      An async generator cannot return a value, so Python's DecoratedFunctionTool.stream learns only afterwards which
      value was the last.
    scenarios: [streaming/tool-progress]

  - id: retried-reply-streamed
    kind: open
    severity: low
    title: TypeScript streams a reply as a message before hooks can discard it
    python: Streams only the reply that is kept.
    typescript: Streams every reply.
    reason: >-
      TypeScript yields ModelMessageEvent ahead of AfterModelCallEvent, for each attempt. Python's event_loop_cycle
      yields it once, after _handle_model_execution has finished retrying.
    scenarios: [streaming/retried-reply]

  - id: denial-result-not-streamed
    kind: open
    severity: low
    title: TypeScript streams no result for an invocation that a hook denies
    python: Streams the result last, as for any invocation.
    typescript: Only returns it.
    reason: >-
      Where BeforeInvocationEvent is cancelled, TypeScript's Agent.stream returns at once, before it would yield
      AgentResultEvent. Python's stream_async yields the result on every path.
    scenarios: [streaming/denied-invocation]

  - id: metrics-start-elsewhere
    kind: open
    severity: low
    title: An invocation and its first cycle start to be counted at different points
    python: Opens the invocation before any hook, and the cycle after the prompt is added.
    typescript: Opens the invocation after beforeInvocation, and the cycle before the prompt is added.
    reason: >-
      Python calls reset_usage_metrics ahead of _run_loop, and start_cycle in event_loop_cycle. TypeScript calls
      startNewInvocation and startCycle in Agent._stream, which also adds the prompt.
    scenarios: [streaming/metrics-of-denied-invocation]

  - id: usage-lost-on-stream-error
    kind: open
    sdk: typescript
    severity: low
    title: TypeScript does not count tokens that were reported before a stream failed
    python: Counts them.
    typescript: Counts none.
    reason: >-
      TypeScript's Model.streamAggregated hands over the metadata only with the whole message. Python's
      _make_invoke_model_terminal meters whatever it has seen.
    scenarios: [streaming/fails-after-usage]

  - id: no-request-usage
    kind: open
    severity: low
    title: Only Python counts the tokens of a whole request, by model
    python: Has them in the InvocationContext of each hook event and result.
    typescript: Has only the agent's own metrics.
    reason: TypeScript has no InvocationContext.
    scenarios: [streaming/request-usage]

  - id: id-only-at-start
    kind: open
    severity: low
    title: Only Python takes a tool use's id and name from a delta
    python: Takes them from the start of the block, or from any delta.
    typescript: Has no place for them in a delta.
    reason: >-
      Python's handle_content_block_delta fills in what the start left out. TypeScript's toolUseInputDelta holds only
      input.
    scenarios: [streaming/id-in-delta]

  - id: result-as-text-prints
    kind: open
    sdk: typescript
    severity: low
    title: TypeScript prints a line when a result is turned into text
    python: Passes over a block that has no text.
    typescript: Says so on the standard output, whatever the logger's level.
    reason: >-
      It shows where the last message holds a tool result, as after a limit. AgentResult.toString calls console.debug,
      and not the SDK's logger.

  - id: signed-reasoning-joined
    kind: open
    severity: low
    title: TypeScript joins signed pieces of reasoning that are streamed as one block
    python: Starts a new block at reasoning that follows a signature.
    typescript: Joins the texts under the last signature, which then does not match them.
    reason: Python's handle_content_block_delta looks for a signature. TypeScript's streamAggregated ends a block only at its stop.
    scenarios: [streaming/thinks-twice]
