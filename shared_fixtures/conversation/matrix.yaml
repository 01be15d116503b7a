changes:
  - id: window-starts-with-user
    title: Start the sliding window with a user message (Python 1.35.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/2087
  - id: summary-text-only
    title: Keep only the text of a summary (Python 1.57.0, TypeScript 1.19.0)
    link: https://github.com/strands-agents/harness-sdk/issues/4421
  - id: summary-calls-model
    title: Summarise through the model, since the agent itself is locked (Python 1.26.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/1653
  - id: window-zero
    title: Clear history under a window of zero, and refuse a negative one (Python 1.38.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/2208
  - id: window-tool-pair-fallback
    title: Trim a window that holds only tool exchanges (TypeScript 1.13.0)
    sdk: typescript
  - id: window-keeps-results
    title: Truncate results only on overflow (Python 1.40.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/2239
  - id: truncation-keeps-ends
    title: Keep the ends and the status of a truncated result (Python 1.29.0, TypeScript 1.3.0)
    link: https://github.com/strands-agents/harness-sdk/pull/1756

features:
  - id: conversation
    title: Conversation managers and context overflow
    behaviours:
      - id: window
        title: The sliding window drops the oldest messages, and history still starts with the user
        changes: [window-starts-with-user]
        scenarios:
          - conversation/window
          - conversation/window-edge-in-tool-exchange
          - conversation/default-window
          - conversation/window-too-small
          - conversation/window-after-error
          - conversation/window-while-paused
          - conversation/window-skips-two-replies
          - conversation/window-at-users-tool-use
      - id: pin-first
        title: The first messages can be pinned, so that the window never drops them
        scenarios: [conversation/pin-first]
      - id: window-bounds
        title: A window of zero keeps nothing, and a negative one is refused
        changes: [window-zero]
        scenarios: [conversation/window-zero, conversation/window-negative]
      - id: window-tool-heavy
        title: A long run of tool calls is trimmed at a whole exchange
        changes: [window-tool-pair-fallback]
        scenarios: [conversation/window-only-tool-exchanges]
      - id: overflow
        title: An overflow trims history and calls the model again, until nothing can be trimmed
        scenarios:
          - conversation/overflow-trims
          - conversation/overflow-with-nothing-to-trim
          - conversation/overflow-after-tool
          - conversation/overflow-with-window-zero
          - conversation/overflow-within-turn-limit
      - id: truncation
        title: On overflow, large tool results are shortened before any message is dropped
        changes: [window-keeps-results, truncation-keeps-ends]
        scenarios:
          - conversation/truncate-text
          - conversation/truncate-image
          - conversation/truncate-image-by-address
          - conversation/truncate-other
          - conversation/truncate-too-short
          - conversation/truncate-off
          - conversation/full-window-does-not-truncate
      - id: summary
        title: On overflow, the oldest messages give way to a summary
        changes: [summary-calls-model]
        scenarios:
          - conversation/summary
          - conversation/summary-keeps-tool-exchange
          - conversation/summary-of-summary
          - conversation/no-summary-without-overflow
      - id: summary-text-only
        title: The summary is a user message, so it holds only text
        changes: [summary-text-only]
        scenarios: [conversation/summary-text-only]
      - id: summary-fails
        title: A summary that cannot be made leaves history as it was
        scenarios:
          - conversation/summary-fails
          - conversation/summary-cut-off
          - conversation/summary-too-few-messages
      - id: no-split
        title: An overflow that no summary can relieve is raised as an overflow
        scenarios: [conversation/summary-has-no-split]
      - id: summary-invalid-name
        title: An invalid tool name is replaced in the request for a summary too
        scenarios: [conversation/summary-with-invalid-name]
      - id: summary-alone
        title: A summary alone is not summarised again
        scenarios: [conversation/summary-alone]
      - id: window-after-denial
        title: The window also applies after an invocation that a hook denies
        scenarios: [conversation/window-after-denial]
      - id: overflow-with-nothing-left
        title: An overflow is raised once there is nothing left to remove
        scenarios: [conversation/overflow-twice-with-window-zero]
      - id: hook-after-failed-summary
        title: A hook sees an overflow even if the summary then fails
        scenarios: [conversation/hook-after-failed-summary]
      - id: keep-all
        title: The null manager keeps every message, and lets an overflow through
        scenarios: [conversation/keep-all]
      - id: proactive
        title: History is reduced before a call that would come near the context window
        scenarios:
          - conversation/proactive-summary
          - conversation/proactive-summary-fails
          - conversation/proactive-window
          - conversation/proactive-threshold-invalid
      - id: pins
        title: Pinned messages, and the other half of a pinned tool exchange, are never dropped
        scenarios:
          - conversation/pin-first-restart
          - conversation/pin-first-summary
          - conversation/pin-half-an-exchange
          - conversation/pin-all-window
          - conversation/pin-all-summary
          - conversation/pin-long-tool-run
          - conversation/pin-result-not-truncated
      - id: last-resorts
        title: On overflow, whatever large content there is gets shortened before the call fails
        scenarios: [conversation/truncate-newer-result, conversation/truncate-media]
      - id: summary-overflows
        title: An overflow of the summary call itself is recovered from, or reaches the caller
        scenarios: [conversation/summary-overflows, conversation/summary-prompt]
      - id: projection
        title: All that the model is sent counts towards proactive compression
        scenarios: [conversation/proactive-counts-json]
      - id: summary-last-resort
        title: When a summary cannot be made, the largest text is shortened first
        scenarios: [conversation/summary-overflows-largest, conversation/summary-overflows-short]
      - id: cited-summary
        title: A summary that cites its sources keeps its text
        scenarios: [conversation/summary-cited]
      - id: truncate-mixed
        title: Truncating a result leaves its short blocks as they are
        scenarios: [conversation/truncate-beside-short, conversation/truncate-one-of-two]
      - id: per-turn
        title: The window can be applied before model calls too
        scenarios: [conversation/per-turn, conversation/per-turn-restart, conversation/per-turn-invalid]
      - id: summary-by-another
        title: Another agent, or its model, can write the summary
        scenarios:
          - conversation/summary-by-another
          - conversation/summariser-prompt-restored
          - conversation/summariser-with-output
          - conversation/summariser-and-prompt
          - conversation/summariser-overflows
      - id: cached-tokens
        title: Cached tokens count towards the threshold
        scenarios: [conversation/proactive-counts-cache]
      - id: pins-and-pairs
        title: Pins and tool exchanges decide where a history is cut
        scenarios:
          - conversation/pin-before-tool-run
          - conversation/summary-splits-before-tool-use
          - conversation/summary-of-everything
          - conversation/truncate-leaves-short-documents
          - conversation/truncate-lone-block
      - id: unpinned
        title: A message that was pinned can be unpinned
        scenarios: [conversation/unpin]
      - id: summary-overflows-again
        title: A summary that overflowed is not asked for again, and no block is truncated twice
        scenarios: [conversation/summary-overflows-twice, conversation/truncation-budget]

gaps:
  - id: negative-window-accepted
    kind: open
    severity: low
    title: TypeScript accepts a negative window
    reason: Only the constructor of Python's SlidingWindowConversationManager checks the size.
    python: Refuses it when the manager is built.
    typescript: Accepts it, and then never trims.
    scenarios: [conversation/window-negative]
    versions:
      python: '>=1.38.0'
  - id: window-starts-with-tool-use
    kind: bug
    sdk: python
    severity: medium
    title: After a long run of tools, Python's history starts with the assistant, which some Bedrock models reject
    reason: >-
      Python's reduce_context falls back on _find_tool_pair_trim_point and removes everything before it. TypeScript's
      _reduceContext also keeps the message that _findToolPairUserAnchor finds. It takes one prompt whose tool exchanges
      fill the window, 40 messages by default. Bedrock refuses that for Nova, Llama and Mistral, but not for Claude, the
      default of both SDKs.
    python: Trims to a tool use, and drops the prompt before it.
    typescript: Trims to the same tool use, but keeps the prompt.
    scenarios: [conversation/window-only-tool-exchanges, wire/nova-after-long-tool-run]
    versions: {python: '>=1.37.0'}
  - id: pin-first-applied-once
    kind: open
    sdk: typescript
    severity: low
    title: TypeScript pins fewer than pinFirst messages if the window first fills before there are that many
    python: Pins again at each reduction, until the history has had that many messages.
    typescript: Pins those that it has at the first reduction, and never any more.
    reason: >-
      TypeScript's _reduceContext sets _pinFirstApplied whatever the history's length. Python's reduce_context sets it
      only once the history is at least pin_first long.
    scenarios: [conversation/pin-all-window]
  - id: untrimmable-overflow-logged
    kind: open
    severity: low
    title: TypeScript warns about an overflow that it also throws
    reason: >-
      TypeScript's _reduceContext warns whenever it finds no place to trim. Python's reduce_context warns only when
      there is no overflow to raise.
    python: Only raises.
    typescript: Logs a warning first.
    scenarios: [conversation/overflow-with-nothing-to-trim]
  - id: overflow-empties-history
    kind: bug
    sdk: both
    severity: medium
    title: Under a window of zero, both answer an overflow by sending no messages at all
    reason: >-
      Python's reduce_context and TypeScript's _reduceContext treat a window of zero as leave to remove everything, also
      in the middle of an invocation. A request without messages is refused whatever the model.
    python: Clears history, the prompt included, and calls the model again.
    typescript: Does the same.
    scenarios: [conversation/overflow-with-window-zero]
    versions:
      python: '>=1.38.0'
  - id: truncation-wording
    kind: open
    severity: low
    title: A truncated result is marked in other words
    reason: >-
      Each SlidingWindowConversationManager writes its own markers: Python in _truncate_tool_results, TypeScript
      in _truncateLongText and imagePlaceholder.
    python: 'Writes "[truncated: 200 chars removed]" and "[image: png, 8 bytes]".'
    typescript: 'Writes ''<truncated chars="200"/>'' and "[image: png, source: bytes, 8 bytes]".'
    scenarios: [conversation/truncate-text, conversation/truncate-image]
    rules:
      - path: '**/toolResult/content/*/text'
        python: "{head}...\n\n... [truncated: {count} chars removed] ...\n\n...{tail}"
        typescript: "{head}\n<truncated chars=\"{count}\"/>\n{tail}"
      - path: '**/toolResult/content/*/text'
        python: '[image: {format}, {size} bytes]'
        typescript: '[image: {format}, source: bytes, {size} bytes]'
    versions:
      python: '>=1.29.0'
      typescript: '>=1.3.0'
  - id: truncation-kinds
    kind: open
    severity: medium
    title: Python truncates only text and images
    reason: >-
      Python's _truncate_tool_results passes over every other kind of block. TypeScript's _truncateToolResults also
      handles documents, video and JSON.
    python: Drops the whole exchange when its result is a document or large JSON.
    typescript: Puts a note in place of the block, and keeps the exchange.
    scenarios: [conversation/truncate-other]
    versions:
      python: '>=1.29.0'
      typescript: '>=1.3.0'
  - id: truncation-lengthens
    kind: bug
    sdk: python
    severity: low
    title: Python answers an overflow by making a result longer
    reason: >-
      Python's _truncate_tool_results compares the length with the two kept ends alone. TypeScript's TRUNCATION_THRESHOLD
      allows for the marker.
    python: >-
      Truncates from 401 characters, where the marker is longer than what it replaces, and spends a call on that.
    typescript: Truncates from 451 characters, and drops the exchange otherwise.
    scenarios: ['conversation/truncate-too-short[401]']
    versions: {python: '>=1.29.0'}
  - id: cut-off-summary-accepted
    kind: bug
    sdk: python
    severity: medium
    title: Python replaces history with a summary that was cut off at the token limit
    reason: >-
      Python's generate_summary ignores the stop reason. TypeScript's generateSummary goes through
      Model.streamAggregated, which throws on maxTokens. It shows with SummarizingConversationManager, not with the
      default sliding window, when the summary is longer than the model's output limit.
    python: Uses the partial summary, with no warning.
    typescript: Throws the token limit error, and keeps history.
    scenarios: [conversation/summary-cut-off]
  - id: blank-summary-accepted
    kind: bug
    sdk: python
    severity: medium
    title: Python replaces history with a blank summary, which Bedrock and Anthropic reject
    reason: >-
      Python's as_user_summary asks only whether a text block exists, and _normalize_messages mends only assistant
      messages. TypeScript's Model.streamAggregated has dropped the blank block by then. It shows with
      SummarizingConversationManager, not with the default sliding window, when the model's summary is only white space.
    python: Keeps the blank text as the first user message.
    typescript: Throws, and keeps history.
    scenarios: ['conversation/summary-fails[blank]']
  - id: overflow-costs-a-turn
    kind: open
    severity: medium
    title: In Python, a call that overflows uses up a turn of the limit
    reason: >-
      Python's Agent._execute_event_loop_cycle recovers by starting a new cycle, which takes a turn. TypeScript's
      ConversationManager sets `retry` on AfterModelCallEvent, inside the cycle.
    python: Trims history, then stops at the limit without calling the model again.
    typescript: Repeats the call within the same turn.
    scenarios: [conversation/overflow-within-turn-limit]

  - id: unsplittable-summary-error
    kind: open
    severity: low
    title: When a history cannot be split for a summary, TypeScript throws a plain error
    python: Raises the overflow error.
    typescript: Throws a plain error.
    reason: >-
      TypeScript's adjustSplitPointForToolPairs throws an Error. Its Python counterpart in context_compression.py raises
      ContextWindowOverflowException.
    scenarios: [conversation/summary-has-no-split]

  - id: summary-sends-invalid-name
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript sends an invalid tool name in its request for a summary
    python: Replaces it, as in every request.
    typescript: Sends it as it is, which Bedrock rejects.
    reason: >-
      TypeScript's generateSummary calls the model directly, and only the agent's own calls go through
      normalizeToolUseNames. It shows with SummarizingConversationManager, not with the default sliding window, when the
      part to summarise holds an invalid name that the model made up.
    scenarios: [conversation/summary-with-invalid-name]

  - id: summary-summarised
    kind: open
    severity: low
    title: TypeScript summarises a lone summary again
    python: Raises the overflow error.
    typescript: Asks for a summary of the summary, and tries again.
    reason: >-
      Python's SummarizingConversationManager remembers its summary message and refuses a range that holds nothing else.
      TypeScript's has no such check.
    scenarios: [conversation/summary-alone]

  - id: denial-skips-window
    kind: open
    severity: low
    title: Python does not apply the window after a denied invocation
    python: Leaves the history longer than the window until an invocation runs.
    typescript: Trims it.
    reason: >-
      Python's Agent._run_loop returns from a denial before it reaches apply_management. TypeScript's manager trims on
      AfterInvocationEvent, which a denial fires too.
    scenarios: [conversation/window-after-denial]

  - id: empty-history-retried
    kind: bug
    sdk: python
    severity: low
    title: Under a window of zero, Python retries an overflow although it has removed nothing
    python: Calls the model again after each overflow.
    typescript: Throws the second overflow.
    reason: >-
      Python's SlidingWindowConversationManager.reduce_context returns normally for a window of zero even if the history
      is already empty, which the agent takes for progress.
    scenarios: [conversation/overflow-twice-with-window-zero]

  - id: recovery-inside-a-hook
    kind: open
    severity: low
    title: When a summary fails, TypeScript skips the afterModelCall hooks that come after its own
    python: Runs every hook, and then tries the summary.
    typescript: Tries the summary in a hook of its own, whose error ends the event.
    reason: >-
      TypeScript's ConversationManager.initAgent recovers from an overflow in an AfterModelCallEvent hook. Python's
      Agent._execute_event_loop_cycle does so after the cycle has raised. The window is a hook in TypeScript too, so an earlier
      afterInvocation hook that throws keeps it from being applied.
    scenarios: [conversation/hook-after-failed-summary]

  - id: only-oldest-result-truncated
    kind: bug
    sdk: both
    severity: medium
    title: On overflow, both drop the oldest turn although a newer result could be shortened
    python: Finds that the oldest result is short, and drops every message before the next prompt.
    typescript: Does the same.
    reason: >-
      Each SlidingWindowConversationManager tries to truncate only the oldest message that holds a tool result, and
      trims when that changes nothing. It shows on an overflow when the oldest result is short and a later one is long.
    link: https://github.com/strands-agents/harness-sdk/issues/4341
    scenarios: [conversation/truncate-newer-result]

  - id: summary-overflow-fatal
    kind: open
    sdk: typescript
    severity: medium
    title: When the call for a summary overflows too, only Python shortens the largest text and goes on
    python: Truncates the largest text blocks, warns, and calls the model again.
    typescript: Throws the overflow.
    reason: Python's SummarizingConversationManager.reduce_context has a last resort that TypeScript's reduce lacks.
    scenarios: [conversation/summary-overflows]

  - id: per-turn-python-only
    kind: open
    severity: low
    title: Only Python's window can be applied before model calls
    python: Has per_turn.
    typescript: Applies the window after an invocation, or on overflow.
    reason: TypeScript's SlidingWindowConversationManager has no such option.
    scenarios: [conversation/per-turn, conversation/per-turn-restart, conversation/per-turn-invalid]

  - id: summariser-agent-or-model
    kind: open
    severity: low
    title: A separate summariser is an agent in Python and a model in TypeScript
    python: Invokes summarization_agent, with its hooks, its own system prompt and its tools or a stand-in.
    typescript: Calls `model` directly, with the manager's summary prompt and no tools.
    reason: Python's _generate_summary_with_agent has no counterpart in TypeScript.
    scenarios: [conversation/summary-by-another, conversation/summariser-with-output]

  - id: pins-break-alternation
    kind: open
    severity: medium
    title: Python trims to a tool exchange even if the pinned messages before it then do not alternate
    python: Drops all that is not pinned, so two turns of one role can meet, or the assistant come first.
    typescript: Leaves the history over its window.
    reason: >-
      TypeScript's _findToolPairUserAnchor declines unless the pinned messages alternate from user to user. Python's
      reduce_context does not look at them.
    scenarios: ['conversation/pin-before-tool-run[two-prompts]', 'conversation/pin-before-tool-run[prompt-and-reply]', 'conversation/pin-before-tool-run[reply]']

  - id: summariser-excludes-prompt
    kind: open
    severity: low
    title: Only TypeScript takes a prompt for summaries beside a separate summariser
    python: Raises ValueError, since its summariser is an agent with a system prompt of its own.
    typescript: Builds the manager, since its summariser is a model.
    reason: Python's SummarizingConversationManager checks the two options against each other.
    scenarios: [conversation/summariser-and-prompt]
