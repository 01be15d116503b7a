features:
  - id: telemetry
    title: Traces and metrics
    behaviours:
      - id: spans
        title: An invocation, its cycles, model calls and tool calls are spans of one trace
        scenarios:
          - telemetry/tool-call
          - telemetry/reply
          - telemetry/two-invocations
          - telemetry/two-tools
          - telemetry/structured-output
          - telemetry/direct-call
          - telemetry/restart
          - telemetry/limit
      - id: attributes
        title: Spans carry the model, its tokens and latency, and the application's own attributes
        scenarios:
          - telemetry/provider
          - telemetry/cache-tokens
          - telemetry/latency
          - telemetry/attributes
          - telemetry/service-name
          - telemetry/scopes
          - telemetry/first-token
          - telemetry/model-span-conventions
      - id: content
        title: Spans hold the messages, without their bytes
        scenarios: [telemetry/reasoning, telemetry/image, telemetry/result-edited, telemetry/guardrail, telemetry/system-blocks]
      - id: errors
        title: A failure marks the spans that it ends, and no others
        scenarios:
          - telemetry/tool-throws
          - telemetry/tool-returns-error
          - telemetry/unknown-tool
          - telemetry/invalid-tool-name
          - telemetry/tool-cancelled
          - telemetry/model-fails
          - telemetry/throttled
          - telemetry/overflow
          - telemetry/max-tokens
          - telemetry/hook-throws
          - telemetry/invocation-refused
      - id: unfinished
        title: A pause, a cancel and a stream that is left end their spans without an error
        scenarios: [telemetry/interrupt, telemetry/cancelled, telemetry/stream-left]
      - id: opt-ins
        title: The environment chooses the conventions, and what is recorded where
        scenarios:
          - telemetry/latest
          - "telemetry/attributes-only*"
          - telemetry/tool-definitions
          - telemetry/usage-opt-ins
          - telemetry/disabled
      - id: redaction
        title: Content can be redacted
        scenarios: ["telemetry/redaction*"]
      - id: metrics
        title: Cycles, tokens and tool calls are measured
        scenarios: ["telemetry/metrics*"]
      - id: memory
        title: Searching, adding, injecting and extracting memories are spans
        scenarios: ["telemetry/memory-*"]
      - id: teams
        title: Members are traced under their team or tool
        scenarios: [telemetry/agent-as-tool, "telemetry/graph*", telemetry/swarm]
      - id: what-is-counted
        title: Spans and metrics count what was used, and name only what is there
        scenarios:
          - telemetry/paused-call-counted
          - telemetry/team-is-no-agent
          - telemetry/agent-instructions
          - telemetry/cached-input
      - id: parallel-cycles
        title: A cycle's span refers only to cycles of its own agent
        scenarios: [telemetry/graph-parallel-cycles]

gaps:
  # Rewrites: differences in every span of one kind.
  - id: cycle-span
    kind: open
    severity: low
    title: A cycle's span has another name and other attributes
    python: >-
      execute_event_loop_cycle, with an operation name, a random event_loop.cycle_id and that of the cycle before. It
      holds the prompt, and ends with the tools' results.
    typescript: >-
      execute_agent_loop_cycle, with only a counted agent_loop.cycle_id. The first of an invocation lacks the prompt.
    reason: >-
      Tracer.start_event_loop_cycle_span and startAgentLoopSpan were written apart, and TypeScript's Agent._stream opens
      the span before it appends the input. The guide describes Python's.
    rewrite: cycle-span
    scenarios: [telemetry/reply]

  - id: agent-span
    kind: open
    severity: low
    title: An agent's span has other attributes
    python: >-
      Calls an unnamed agent "Strands Agents", has the system prompt as an event, writes zero for unused cache tokens,
      ends the reply with a newline, and has no usage if the invocation failed.
    typescript: >-
      Calls it "Strands Agent", adds name, gen_ai.agent.id and system_prompt, and always has the usage. Its finish
      reasons are in camelCase.
    reason: Tracer.start_agent_span and end_agent_span were written apart from startAgentSpan and endAgentSpan.
    rewrite: agent-span
    scenarios: [telemetry/reply]

  - id: model-span
    kind: open
    severity: low
    title: A model's span has its reply and finish reason in another form
    python: Has gen_ai.response.finish_reasons, writes end_turn, and nests a tool use under toolUse.
    typescript: Lacks that attribute, writes endTurn, and writes a tool use flat, with a type.
    reason: >-
      Each tracer passes on its SDK's own stop reason, and TypeScript's _mapContentBlocksToStableFormat has a form of its
      own. A backend sees these values, so their case is not idiom here.
    rewrite: model-span
    scenarios: [telemetry/reply]

  - id: tool-span
    kind: open
    sdk: typescript
    severity: low
    title: Only Python's span of a tool has its description and schema
    python: Sets gen_ai.tool.description and gen_ai.tool.json_schema.
    typescript: Sets neither, though the GenAI conventions recommend the first.
    reason: TypeScript's startToolCallSpan is given only the tool use, and not the tool.
    rewrite: tool-span
    scenarios: ["telemetry/two-tools[sequential]"]

  - id: team-spans
    kind: open
    severity: low
    title: Only TypeScript has a span for each node, and a team's span differs
    python: A client span invoke_graph or invoke_swarm, with the task as an event, directly above the members' spans.
    typescript: >-
      An internal span whose name ends with the team's id, with the task, the time and the usage as attributes, and a
      span for each node between it and the members'.
    reason: Python's teams only open a span with start_multiagent_span. TypeScript's also call startNodeSpan and end both.
    rewrite: team-spans
    scenarios: [telemetry/graph-parallel]

  - id: span-echo
    kind: open
    severity: low
    title: Spans repeat the conversation, and so each difference in it
    python: Has in its spans the messages and results of its own conversation.
    typescript: Does the same.
    reason: >-
      This has no cause of its own. Content is set aside only where both spans repeat the same place in their own
      conversations, which are compared.
    rewrite: span-echo
    scenarios: ["telemetry/graph[default]"]

  - id: metric-names
    kind: open
    severity: medium
    title: No metric has the same name, and durations have other units
    python: >-
      strands.event_loop.* and strands.tool.*, with durations in seconds and tokens in histograms. Each cycle and each
      tool use is a series of its own, so their number grows without bound.
    typescript: gen_ai.agent.*, with durations in milliseconds, tokens in counters, and a series for each tool.
    reason: >-
      Python's MetricsClient and TypeScript's Meter each define their own instruments. Neither has those of the GenAI
      conventions for a client.
    rewrite: metric-names
    scenarios: [telemetry/metrics]

  - id: span-error-type
    kind: bug
    sdk: both
    severity: low
    title: A failed span lacks error.type
    python: Lacks it on a team's span, and on that of a tool that returns an error result.
    typescript: Lacks it on every span.
    reason: >-
      The GenAI conventions require it of an operation that ends in an error. TypeScript's _endSpan never sets it, and
      Python's _end_span only when it is given an exception.
    scenarios: [telemetry/model-fails, telemetry/tool-returns-error]
    rules:
      - {path: /steps/*/spans/*/attributes/error.type, python: <class of the error>}
      - {path: /steps/*/spans/*/name, breaks: otel/error-type, python: "execute_tool {name}"}
      - {path: /steps/*/spans/*/*, breaks: otel/error-type, typescript: "execute_{rest}"}
      - {path: /steps/*/spans/*/*, breaks: otel/error-type, python: invoke_graph}
      - {path: /steps/*/spans/*/*, breaks: otel/error-type, typescript: "invoke_{rest}"}
      - {path: /steps/*/spans/*/*, breaks: otel/error-type, python: invoke_swarm}
      - {path: /steps/*/spans/*/*, breaks: otel/error-type, typescript: chat}

  - id: pause-traced-as-error
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript marks a cycle that pauses as failed
    python: Ends the cycle's span well.
    typescript: Gives it the status Error and an InterruptError as its exception, whenever a tool or hook interrupts.
    reason: An interrupt travels as an exception, and the cycle's catch in Agent._stream passes every one to closeCycle.
    rewrite: paused-cycle
    scenarios: [telemetry/interrupt, telemetry/graph-interrupt]

  - id: paused-reply-in-span
    kind: open
    severity: low
    title: The span of a paused agent has another reply
    python: Has the interrupts, as Python writes a list.
    typescript: Has the text of the last message in the history, which may be the user's prompt.
    reason: Python's end_agent_span takes str() of the result, and TypeScript's endAgentSpan its lastMessage.
    rewrite: paused-reply
    scenarios: [telemetry/interrupt]

  - id: output-missing-in-span
    kind: open
    severity: low
    title: Only Python's span of an agent has its structured output
    python: Has the output, as JSON, for the reply.
    typescript: Has the text of the last message, which is empty after a call of the output tool.
    reason: Python's end_agent_span takes str() of the result, and TypeScript's endAgentSpan its lastMessage.
    scenarios: [telemetry/structured-output]

  - id: hook-error-traced-as-success
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript traces an invocation that a hook's exception ends as a success
    python: Fails the agent's span and the cycle's, with the exception.
    typescript: Ends both with the status OK when a beforeModelCall hook throws, though the caller gets the error.
    reason: >-
      Hooks run outside the generator Agent._stream, which is then closed. Only its finally blocks run, and they know
      of no error.
    scenarios: [telemetry/hook-throws]

  - id: error-result-traced-as-success
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript traces a tool that fails without an exception as a success
    python: Gives the span the status Error.
    typescript: Gives it the status OK, for a tool that returns an error result and for one that does not exist.
    reason: endToolCallSpan takes the status from the exception alone, and not from the result.
    rewrite: tool-error-status
    scenarios: [telemetry/tool-returns-error, telemetry/unknown-tool]

  - id: failed-graph-traced-as-success
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript traces a graph whose node fails as a success
    python: Fails the graph's span.
    typescript: Ends the graph's span and the node's with the status OK, though both have the result FAILED.
    reason: A node's failure is a result and no exception, and endMultiAgentSpan and endNodeSpan look only for the latter.
    scenarios: [telemetry/graph-node-fails]

  - id: overflow-cycle-spans
    kind: open
    severity: low
    title: An overflow that trimming mends fails a cycle only in Python
    python: Fails the cycle's span, and calls the model again in a new cycle.
    typescript: Calls the model again within the same cycle, whose span ends well.
    reason: >-
      Python's Agent catches the overflow outside event_loop_cycle. TypeScript's conversation manager asks for a retry
      from an afterModelCall hook.
    scenarios: [telemetry/overflow]

  - id: invalid-tool-name-span
    kind: open
    severity: low
    title: Only TypeScript has a span for a call of a tool whose name is invalid
    python: Answers the call with an error, and neither traces nor measures it.
    typescript: Has a span and counts a failed call, as for any tool that does not exist.
    reason: Python refuses the name before it opens the tool's span. TypeScript only looks the name up, within the span.
    scenarios: [telemetry/invalid-tool-name]

  - id: refused-invocation-untraced
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript has no span for an invocation that a beforeInvocation hook stops
    python: Has the agent's span, which fails if the hook throws.
    typescript: Has no span at all when such a hook or intervention throws, or the hook cancels.
    reason: >-
      Agent.stream fires BeforeInvocationEvent before it enters Agent._stream, which opens the span. Python's
      stream_async opens the span first.

  - id: cycle-input-overwritten
    kind: bug
    sdk: python
    severity: low
    title: With messages as attributes, Python replaces a cycle's input with its tools' results
    python: >-
      Under the latest conventions, with gen_ai_span_attributes_only or Langfuse, a cycle that runs tools ends with only
      their results in gen_ai.input.messages.
    typescript: Keeps the conversation there.
    reason: >-
      Tracer.end_event_loop_cycle_span records the results under the same key as the input. As events both stay, but
      as attributes the second overwrites the first.

  - id: left-stream-span-status
    kind: open
    severity: low
    title: The spans of a stream that is left have another status
    python: Leaves the status unset, and sets strands.cancellation.type.
    typescript: Ends them with the status OK.
    reason: Only Python's tracer has end_span_with_cancellation.
    scenarios: [telemetry/stream-left]

  - id: trace-attributes-not-inherited
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript puts traceAttributes only on the agent's own span
    python: Puts them on the spans of cycles, model calls and tools too.
    typescript: Leaves them off those, though the option is documented for all spans.
    reason: Of an agent's spans, only startAgentSpan merges the tracer's _traceAttributes.
    link: https://github.com/strands-agents/harness-sdk/pull/4669
    versions: {typescript: "<1.20.0"}
    unverified: The bound comes from the changelog; 1.20.0 has not been run.
    scenarios: [telemetry/attributes]

  - id: tool-definitions-never-traced
    kind: lag
    sdk: typescript
    severity: low
    title: The opt-in gen_ai_tool_definitions does nothing in TypeScript
    python: Sets gen_ai.tool.definitions on the agent's span.
    typescript: Never sets it, whatever tools the agent has.
    reason: startAgentSpan needs a toolsConfig for it, which Agent._stream does not pass.
    link: https://github.com/strands-agents/harness-sdk/pull/5439
    versions: {typescript: "<1.26.0"}
    unverified: The bound comes from the changelog; 1.26.0 has not been run.
    scenarios: [telemetry/tool-definitions]

  - id: media-bytes-in-spans
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript writes an image's bytes into spans
    python: Writes <replaced> for them.
    typescript: Under the default conventions, writes them in base64 into the message's event on every span that has it.
    reason: JSON.stringify calls the block's toJSON, which encodes the bytes, before jsonReplacer can replace them.
    scenarios: ["telemetry/image[default]"]

  - id: blocks-missing-in-spans
    kind: open
    sdk: typescript
    severity: low
    title: TypeScript's spans lack reasoning and media
    python: Has a reply's reasoning, and under the latest conventions a part with content for any block.
    typescript: Leaves reasoning out of a reply, and under the latest conventions writes only a block's class name.
    reason: _mapContentBlocksToStableFormat and _mapContentBlocksToOtelParts know only text, tool uses and results.
    scenarios: [telemetry/reasoning, "telemetry/image[latest]"]

  - id: no-span-redaction
    kind: open
    sdk: typescript
    severity: high
    title: Only Python can redact the content of spans
    python: With gen_ai_unredacted_attributes, writes [REDACTED] for prompts, replies and the tools' input and output.
    typescript: Ignores that opt-in without a word, and exports them all.
    reason: TypeScript's Tracer has no redaction, though it reads the same variable.
    scenarios: [telemetry/redaction, telemetry/redaction-latest]

  - id: error-result-not-redacted
    kind: bug
    sdk: python
    severity: high
    title: Python exports a tool's error result although redaction is on
    python: >-
      Redacts it in the event, and copies its first text into the span's status. The message of a tool that throws goes
      there too.
    typescript: Has no redaction.
    reason: >-
      end_tool_call_span passes that text to _end_span as the error message, and not through _redact. Redaction is off
      unless gen_ai_unredacted_attributes is set.
    scenarios: [telemetry/redaction-of-errors]

  - id: telemetry-switches
    kind: open
    sdk: typescript
    severity: low
    title: Only Python has the switches for an agent span's usage and for turning telemetry off
    python: Reads gen_ai_use_latest_invocation_tokens, gen_ai_usage_on_model_spans_only and STRANDS_OTEL_DISABLED.
    typescript: Ignores all three.
    reason: TypeScript's Tracer and Meter do not look for them.
    scenarios: [telemetry/usage-opt-ins, telemetry/disabled]

  - id: service-name-as-system
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript reports the application's name as gen_ai.system
    python: Always writes strands-agents, as the guide says.
    typescript: Writes the value of OTEL_SERVICE_NAME if that is set.
    reason: _getCommonAttributes takes the attribute from getServiceName.
    scenarios: [telemetry/service-name]

  - id: model-span-unconventional
    kind: open
    sdk: both
    severity: low
    title: A model's span is not named or marked as the conventions advise
    python: Names it chat, without the model, and sets the status OK where it should stay unset.
    typescript: Does the same.
    reason: Both tracers have the fixed name, and set the status of every span that they end.
    scenarios: [telemetry/model-span-conventions]

  - id: memory-span-detached
    kind: open
    sdk: typescript
    severity: low
    title: In TypeScript, injecting memories is a trace of its own
    python: Puts memory.inject under the cycle's span.
    typescript: Gives it no parent, so that it and its search are apart from the invocation's trace.
    reason: startMemoryInjectSpan takes the active span for its parent, and Agent makes only a tool's span active.
    scenarios: [telemetry/memory-inject, telemetry/memory-format-fails]

  - id: memory-extract-unlinked
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript does not link an extraction to the invocation that set it off
    python: Gives memory.extract a link to the agent's span, and memory.parent.trace_id and memory.parent.span_id.
    typescript: Gives it neither, though its tracer documents both.
    reason: >-
      ExtractionCoordinator.process links to the active span, and Agent never makes its own span active. It shows with
      the invocation trigger, where the application has no span of its own around the call.
    scenarios: [telemetry/memory-extract-linked]

  - id: memory-results-keys
    kind: open
    severity: low
    title: The results on a memory search's span have other keys
    python: Writes store_name, and null for no metadata.
    typescript: Writes storeName, and leaves out the metadata.
    reason: Each tracer serialises its own SDK's entry.
    scenarios: [telemetry/memory-inject]

  - id: cache-tokens-not-measured
    kind: open
    sdk: typescript
    severity: low
    title: Only Python exports metrics of cache tokens
    python: Has a histogram for tokens read from the cache, and one for those written.
    typescript: Has them in the agent's own metrics, and in no instrument.
    reason: Meter._updateUsage adds only to the counters of input and output tokens.
    scenarios: [telemetry/metrics-cache]
    rewrite: cache-metrics

  - id: zero-latency-measured
    kind: open
    sdk: python
    severity: low
    title: Python measures a latency of zero where the provider reports none
    python: Records 0 ms for each call through OpenAI or Anthropic.
    typescript: Records nothing.
    reason: Python's provider classes fill in a latencyMs of 0. TypeScript's leave the metrics out of the metadata event.
    scenarios: [telemetry/metrics-no-latency]
    rewrite: zero-latency

  - id: failed-cycle-not-timed
    kind: open
    severity: low
    title: Only TypeScript measures the duration of a cycle that fails
    python: Counts the cycle, and records no duration.
    typescript: Records its duration too.
    reason: Python's event_loop_cycle does not call end_cycle when it raises. TypeScript closes a cycle in a finally block.
    scenarios: [telemetry/metrics-model-fails]

  - id: pause-measured-as-error
    kind: open
    sdk: both
    severity: low
    title: A tool that pauses is counted as a failed call
    python: Adds one to strands.tool.error_count.
    typescript: Adds one to gen_ai.agent.tool.error.count.
    reason: Both executors take a call without a successful result for a failure, and an interrupt leaves no result.
    scenarios: [telemetry/metrics-interrupt]

  - id: first-token-not-measured
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript never measures the time to the first token
    python: Times the stream itself, and records that on the model's span and in a histogram.
    typescript: Has a histogram for it, which stays empty.
    reason: >-
      TypeScript's Meter records only a timeToFirstByteMs that the model reports, and none of its provider classes
      reports one.
    scenarios: [telemetry/first-token]

  - id: scope-names-differ
    kind: open
    severity: low
    title: The SDKs' spans and instruments have different instrumentation scopes
    python: Names each after its module, as in strands.telemetry.tracer.
    typescript: Names both after the service, by default strands-agents.
    reason: Python passes a module's name to get_tracer and get_meter, and TypeScript passes getServiceName().
    scenarios: [telemetry/scopes]

  - id: team-span-agent-name
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript gives a team's span an agent's name
    python: Sets no gen_ai.agent.name on it.
    typescript: Sets it to "graph" or "swarm".
    reason: >-
      Python's start_multiagent_span dropped the attribute in 1.46.0. TypeScript's startMultiAgentSpan still sets it.
    link: https://github.com/strands-agents/harness-sdk/pull/3023
    scenarios: [telemetry/team-is-no-agent]

  - id: parent-cycle-of-other-node
    kind: bug
    sdk: python
    severity: low
    title: With nodes side by side, Python gives a cycle another node's cycle as its parent
    python: Sets event_loop.parent_cycle_id to the cycle that any node began last, after a call of a tool.
    typescript: Has no such attribute.
    reason: The event loop keeps the cycle's id in the invocation state, which a graph's nodes share.
    scenarios: [telemetry/graph-parallel-cycles]
