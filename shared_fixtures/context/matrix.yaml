changes:
  - id: conditions-decide-granularity
    title: Let the target decide between blocks and messages, and rename the conditions (TypeScript 1.25.0)
    link: https://github.com/strands-agents/harness-sdk/pull/5325
  - id: markers-out-of-first-message
    title: Keep removal markers and summaries out of the first message (TypeScript 1.22.0)
    link: https://github.com/strands-agents/harness-sdk/pull/5121
  - id: summary-tool-calls-as-text
    title: Send no tool use to the summariser in a user turn (TypeScript 1.22.0)
    link: https://github.com/strands-agents/harness-sdk/pull/5292
  - id: previews-are-not-originals
    title: Never archive or serve a preview as the original (TypeScript 1.23.0)
    link: https://github.com/strands-agents/harness-sdk/pull/5626
  - id: retrieval-failures-are-errors
    title: Report a failed retrieval as an error (TypeScript 1.26.0)
    link: https://github.com/strands-agents/harness-sdk/pull/6030
  - id: preview-lone-surrogate
    title: Replace half a surrogate pair before a request is sent (TypeScript 1.26.0)
    sdk: typescript
    link: https://github.com/strands-agents/harness-sdk/pull/5939
  - id: shared-archive
    title: Share an archive through a namespaced storage (TypeScript 1.21.0)
    link: https://github.com/strands-agents/harness-sdk/pull/5075
  - id: archive-redacted
    title: Redact the archive with the message
    link: https://github.com/strands-agents/harness-sdk/issues/6735
  - id: preview-keeps-tail
    title: Keep the end of a result in the offloader's preview
    link: https://github.com/strands-agents/harness-sdk/issues/5597
  - id: long-match-visible
    title: Keep a long match and a notice of paging in a search's result
    link: https://github.com/strands-agents/harness-sdk/issues/5597
  - id: hooks-before-offloader
    title: Run the user's hooks before the offloader
    link: https://github.com/strands-agents/harness-sdk/issues/5596
  - id: unstored-media-kept
    title: Keep a block that the offloader could not store
    link: https://github.com/strands-agents/harness-sdk/issues/4017
  - id: portable-file-reference
    title: Refer to a legacy storage's file by its name (TypeScript 1.22.0)
    link: https://github.com/strands-agents/harness-sdk/pull/4668
  - id: search-scoped
    title: Search only within a storage's namespace (TypeScript 1.22.0)
    link: https://github.com/strands-agents/harness-sdk/pull/5117

features:
  - id: context
    title: The context manager, the offloader and storage
    behaviours:
      - id: truncate-blocks
        title: A block over the threshold is cut to a preview as it arrives
        changes: [preview-lone-surrogate]
        scenarios:
          - context/truncate-result
          - context/truncate-threshold
          - context/truncate-no-gain
          - context/truncate-json
          - context/truncate-keeps-media
          - context/truncate-text
          - context/truncate-emoji
      - id: targets
        title: A target selects results by status or by tool, and never reasoning or a pinned message
        scenarios:
          - context/targets
          - context/reasoning-kept
          - context/pinned-block
          - context/pinned-on-arrival
          - context/media
          - context/media-result
      - id: conditions
        title: Conditions say when a strategy fires and what it spares, and impossible ones are refused
        changes: [conditions-decide-granularity]
        scenarios:
          - context/preserve-recent
          - context/gated-blocks
          - context/no-conditions
          - context/pipeline-order
          - context/drop-after-truncate
          - context/refused
      - id: whole-messages
        title: Once the window fills, the oldest messages go, but not the first, a pinned one or the current request
        changes: [markers-out-of-first-message]
        scenarios:
          - context/utilization
          - context/first-message-kept
          - context/truncate-messages
          - context/pairs-stay-together
          - context/pinned-message
          - context/large-messages
          - context/last-message-kept
          - context/request-kept
      - id: summarize
        title: Content gives way to a summary by the model, and stays if none can be made
        changes: [summary-tool-calls-as-text]
        scenarios:
          - context/summarize-result
          - context/summarize-elsewhere
          - context/summarize-text
          - context/summarize-mixed
          - context/summarize-fails
          - context/summarize-media-fails
          - context/summarize-once
          - context/summarize-image
          - context/summarize-messages
          - context/summarize-tool-calls
          - context/summarize-messages-fails
          - context/summarize-around-pin
          - context/summarize-around-request
      - id: modes
        title: A mode or a preset stands for a documented pipeline
        scenarios:
          - context/auto-truncates
          - context/auto-summarizes
          - context/preset-summary
          - context/preset-large-results
          - context/preset-overflow
          - context/preset-stale-results
          - context/off
          - context/unknown-mode
          - context/beside-window
          - context/off-beside-window
      - id: overflow
        title: An overflow runs the pipeline, then an emergency cut, and the call is made again at most three times
        scenarios:
          - context/overflow-runs-strategies
          - context/emergency
          - context/emergency-by-estimate
          - context/overflow-retry-limit
          - context/overflow-no-progress
          - context/emergency-keeps-request
      - id: retrieval
        title: The model reads offloaded content back, whole, by pattern or by lines
        changes: [retrieval-failures-are-errors, long-match-visible]
        scenarios:
          - context/retrieve-by-placeholder
          - context/retrieve-search
          - context/retrieve-fails
          - context/retrieve-whole
          - context/retrieve-in-json
          - context/retrieve-paged
          - context/retrieve-messages
          - context/no-retrieval
          - context/retrieve-no-reference
          - context/retrieval-name-taken
      - id: archive
        title: The archive holds each original, in the storage that it is given and across a restart
        changes: [previews-are-not-originals, shared-archive, archive-redacted]
        scenarios:
          - context/archive-restart
          - context/archive-lost
          - context/archive-first-messages
          - context/archive-skips-retrievals
          - context/archive-shared
          - context/archive-redacted
      - id: agentic
        title: In the agentic mode the model sees its usage, and trims, summarises and pins for itself
        scenarios:
          - context/agentic-status
          - context/agentic-truncate
          - context/agentic-summarize
          - context/agentic-nothing-of-type
          - context/agentic-pin
      - id: offloader
        title: The offloader stores a large result, and leaves a preview with references
        changes: [preview-keeps-tail, hooks-before-offloader, unstored-media-kept]
        scenarios:
          - context/offloader-threshold
          - context/offloader-preview-tail
          - context/offloader-blocks
          - context/offloader-document-on-bedrock
          - context/offloader-empty-text
          - context/offloader-unstored
          - context/offloader-unstored-on-anthropic
          - context/offloader-error
          - context/offloader-cancelled
          - context/offloader-after-hooks
          - context/offloader-delegate
          - context/offloader-no-tool
          - context/offloader-refused
      - id: offloader-retrieval
        title: What the offloader stored can be searched, in any storage, until it is evicted
        changes: [retrieval-failures-are-errors, long-match-visible, portable-file-reference]
        scenarios:
          - context/offloader-search
          - context/offloader-long-match
          - context/offloader-retrieve-fails
          - context/offloader-storages
          - context/offloader-keys
          - context/offloader-legacy-restart
          - context/offloader-legacy-unknown
          - context/offloader-store-fails
          - context/offloader-evicts
          - context/offloader-refresh
      - id: storage
        title: A storage keeps bytes under normalised keys, and refuses a key that leaves it
        scenarios:
          - context/storage-round-trip
          - context/storage-sandboxed
          - context/storage-list
          - context/storage-keys
          - context/storage-namespaces
          - context/storage-namespace-edges
          - context/storage-folder-in-the-way
          - context/storage-delete-below-file
          - context/storage-link
      - id: storage-search
        title: A search ranks entries by the words that they share with the query
        changes: [search-scoped]
        scenarios:
          - context/search-ranks
          - context/search-strategy
          - context/search-word-forms
          - context/search-noise
          - context/search-namespace
      - id: legacy-references
        title: The offloader's legacy storages take their own references, and no others
        scenarios: [context/offloader-legacy-search, context/offloader-legacy-name, context/offloader-legacy-neighbour]
      - id: instance
        title: An agent takes a manager that the user has built
        scenarios: [context/instance]

gaps:
  # Rules: differences that touch most of these scenarios.
  - id: context-reference-form
    kind: lag
    sdk: typescript
    severity: low
    title: A placeholder refers to its original in other words
    python: Ends it with one reference, the tool use's id, and its retrieval tool says to pass that.
    typescript: Lists a key for each block of the result, after "[Stashed]" in a preview.
    reason: >-
      Python's offload_placeholder writes every placeholder, and its retrieval tool resolves an id to all its blocks.
      Each of TypeScript's strategies appends formatStashRefs in its own way. Upstream's guide shows Python's form of
      the API for both.
    scenarios: [context/truncate-result]
    rewrite: dropped-size
    rules:
      - path: "**/content/*/text"
        python: "[Truncated: {preview} [ref: {id}]"
        typescript: "[Truncated: {preview}\n\n[Stashed] [ref: {id}_0]"
      - path: "**/content/*/text"
        python: "[Truncated: {preview} [ref: {id}]"
        typescript: "[Truncated: {preview}\n\n[Stashed] [ref: {id}]"
      - path: "**/content/*/text"
        python: "[Truncated: {preview} [ref: {id}]"
        typescript: "[Truncated: {preview}\n\n[Stashed] [refs: {id}_0, {id}_1]"
      - path: "**/content/*/text"
        python: "[Summarized: {summary} [ref: {id}]"
        typescript: "[Summarized: {summary} [refs: {id}_0, {id}_1]"
      - path: "**/content/*/text"
        python: "[Summarized: {summary} [ref: {id}]"
        typescript: "[Summarized: {summary} [ref: {id}_0]"
      - path: "**/content/*/text"
        python: "[Dropped] [ref: {id}]"
        typescript: "[Dropped] [ref: {id}_0]"
      - path: '**/modelCalls/*/tools/*/description'
        python: |-
          Retrieve content that was offloaded from context.

          When content is offloaded (truncated, dropped, or summarized), the original is persisted and the placeholder left in its place ends in "[ref: <id>]". Pass that <id> as the reference to access the original content.

          Options:
            - pattern: regex/keyword to find matching lines with context
            - line_range: { start, end } to read a specific span
            - Without pattern/line_range: returns the full original content

          Examples:
            { reference: "toolu_abc", pattern: "error" }
            { reference: "toolu_abc", line_range: { start: 10, end: 25 } }
            { reference: "toolu_abc" }
        typescript: |-
          Retrieve content that was offloaded from context.

          When content is offloaded (truncated, dropped, or summarized), the original is persisted and a reference key is left in its place. Use this tool with that reference to access the original content.

          Options:
            - pattern: regex/keyword to find matching lines with context
            - line_range: { start, end } to read a specific span
            - Without pattern/line_range: returns the full original content

          Examples:
            { reference: "1_toolu_abc_0", pattern: "error" }
            { reference: "1_toolu_abc_0", line_range: { start: 10, end: 25 } }
            { reference: "1_toolu_abc_0" }
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/reference/description'
        python: 'The <id> from the "[ref: <id>]" at the end of the offload placeholder.'
        typescript: The reference key from the offload placeholder.
  - id: placeholder-unmarked
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript takes its own placeholders for content
    python: Marks a placeholder with an `offloaded` key, which no model is sent, and never offloads or archives one.
    typescript: >-
      Leaves plain text, so a summary that is still over the threshold is summarised again before each model call.
    reason: >-
      TypeScript's _blockMatchesTarget cannot tell a placeholder from the text that it replaced.
    link: https://github.com/strands-agents/harness-sdk/pull/5626
    scenarios: [context/summarize-once]
    rewrite: placeholder-marks
  - id: turn-opener-unmarked
    kind: open
    sdk: typescript
    severity: low
    title: Only Python marks the message that opened a turn
    python: With a context manager, sets `metadata.custom.turn_opener` on the user message that a prompt became.
    typescript: Sets no such mark.
    reason: >-
      Python's mark_turn_opener runs before each invocation, so that its strategies can keep that message. What
      TypeScript loses without it is current-request-removed.
    scenarios: [context/overflow-no-progress]
    rules:
      - {path: "**/metadata", python: {custom: {turn_opener: true}}}
      - {path: "**/metadata/custom/turn_opener", python: true}
  - id: agentic-tool-specs
    kind: open
    severity: medium
    title: The agentic mode's tools have other parameter names and bounds
    python: Offers keep_recent, summary_ratio and message_type, with no bounds, and clamps what it is given.
    typescript: Offers keepRecent, summaryRatio and messageType, with bounds, and requires pin_context's action.
    reason: >-
      Python builds the specs from signatures and docstrings, TypeScript from zod schemas. A call that a model learnt on
      one SDK has its options dropped without a word on the other.
    scenarios: [context/agentic-status]
    rules:
      - path: '**/modelCalls/*/tools/*/description'
        python: |-
          Compress the oldest messages in your conversation into a concise summary to free up context space.

          The summary preserves key information while reducing token usage. Recent messages are kept
          verbatim. Pinned messages are never summarized away. Often most useful with message_type
          "messages" to preserve tool results verbatim while condensing discussion.
        typescript: Compress the oldest messages in your conversation into a concise summary to free up context
          space. The summary preserves key information while reducing token usage. Recent messages are kept
          verbatim. Pinned messages are never summarized away. Often most useful with messageType "messages"
          to preserve tool results verbatim while condensing discussion.
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/keep_recent'
        python: {default: null, description: Minimum number of recent messages to preserve verbatim. Defaults
            to 10., type: integer}
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/summary_ratio'
        python: {default: null, description: Fraction of the oldest messages to fold into the summary (0.1-0.8).
            Defaults to 0.3., type: number}
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/message_type'
        python:
          default: null
          description: |-
            Filter which messages to target. "tools" targets only tool use/result messages,
            "messages" targets only non-tool messages, "all" (default) targets everything.
          enum: [tools, messages, all]
          type: string
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/keepRecent'
        typescript: {description: Minimum number of recent messages to preserve verbatim. Defaults to 10., type: integer,
          minimum: 2}
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/summaryRatio'
        typescript:
          description: "{start}({low:json}–{high:json}){end}"  # a matrix reads a fraction as text
          type: number
          minimum: "{low}"
          maximum: "{high}"
        beside:
          summaryRatio:
            description: Fraction of the oldest messages to fold into the summary (0.1–0.8). Defaults to 0.3.
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/messageType'
        typescript:
          description: Filter which messages to target. "tools" targets only tool use/result messages, "messages"
            targets only non-tool messages, "all" (default) targets everything.
          type: string
          enum: [tools, messages, all]
      - path: '**/modelCalls/*/tools/*/description'
        python: |-
          Drop the oldest messages from your conversation history entirely to free up context space.

          Use this when older messages are no longer relevant and do not need to be preserved in any form.
          Pinned messages are always kept. Tool-call pairs are preserved together. Often most useful with
          message_type "tools" since tool results tend to be large and lose relevance quickly.
        typescript: Drop the oldest messages from your conversation history entirely to free up context space.
          Use this when older messages are no longer relevant and do not need to be preserved in any form. Pinned
          messages are always kept. Tool-call pairs are preserved together. Often most useful with messageType
          "tools" since tool results tend to be large and lose relevance quickly.
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/keep_recent'
        python:
          default: null
          description: |-
            Number of most recent messages to keep. Everything older (and unpinned) is
            dropped. Defaults to 10.
          type: integer
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/keepRecent'
        typescript: {description: Number of most recent messages to keep. Everything older (and unpinned) is
            dropped. Defaults to 10., type: integer, minimum: 2}
      - path: '**/modelCalls/*/tools/*/description'
        python: |-
          Pin or unpin messages in the conversation history.

          Pinned messages are protected from eviction during context reduction (summarize or truncate).
          Best for critical context like user-established constraints or key facts that must survive
          compression. Pin sparingly - too many pinned messages limit what can be compressed. Select
          messages using relative references: pin the current exchange, the last N messages, or specific
          indices.
        typescript: 'Pin or unpin messages in the conversation history. Pinned messages are protected from eviction
          during context reduction (summarize or truncate). Best for critical context like user-established
          constraints or key facts that must survive compression. Pin sparingly — too many pinned messages limit
          what can be compressed. Select messages using relative references: pin the current exchange, the last
          N messages, or specific indices.'
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/select/anyOf/0/description'
        typescript: Select messages from the current turn (everything since the last user request).
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/select/anyOf/1/minimum'
        typescript: 1
        beside: {description: Select the last N messages from the conversation.}
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/select/anyOf/1/description'
        typescript: Select the last N messages from the conversation.
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/select/anyOf/2/items/minimum'
        typescript: 0
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/select/anyOf/2/minItems'
        typescript: 1
        beside: {description: Select messages at specific zero-based indices.}
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/select/anyOf/2/description'
        typescript: Select messages at specific zero-based indices.
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/select/description'
        python: |-
          Which messages to target. "last_turn" for the current exchange, a number for the
          last N messages, or an array of zero-based indices.
        typescript: Which messages to target. "last_turn" for the current exchange, a number for the last N
          messages, or an array of indices.
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/filter/description'
        python: |-
          Narrow the selection to only messages matching this filter. "user" matches user text
          messages, "assistant" matches assistant text responses, "tools" matches tool call and
          tool result messages (pairs are always kept together).
        typescript: Narrow the selection to only messages matching this filter. "user" matches user text messages,
          "assistant" matches assistant text responses, "tools" matches tool call and tool result messages (pairs
          are always kept together).
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/action/description'
        python: Whether to pin or unpin the selected messages. Defaults to "pin".
        typescript: Whether to pin or unpin the selected messages.
      - path: '**/modelCalls/*/tools/*/inputSchema/required/1'
        typescript: action
        beside: {properties: {action: {description: Whether to pin or unpin the selected messages.}}}
  - id: offloader-tool-spec
    kind: open
    severity: low
    title: The offloader's retrieval tool is described in other words
    python: Sends its whole docstring, with the part on eviction and the errors it raises, and line_range by $ref.
    typescript: Sends a description written for the model, and line_range in place, with bounds.
    reason: Python builds the spec from the method's signature and docstring, TypeScript from a zod schema.
    scenarios: [context/offloader-after-hooks]
    rules:
      - path: '**/modelCalls/*/tools/*/description'
        python: |-
          Retrieve offloaded content by reference.

          When a tool result was too large to keep in context, it was stored externally and replaced with a preview
          and a reference. Use this tool with that reference to access the stored content.

          Returns:
            - With pattern: matching lines with line numbers and surrounding context
            - With line_range: the specified span of lines with line numbers
            - Without pattern/line_range: the full original content (use sparingly — re-injects all tokens)

          Constraints:
            - pattern/line_range/context_lines only work on text content. For binary content, omit them.
            - Line numbers in results are 1-indexed and can be used in follow-up line_range calls.
            - Retrieving a reference refreshes its eviction timer for unified Storage
              backends, so actively-retrieved content survives ``evict_after_cycles``
              beyond its store time — matching ``InMemoryStorage.retrieve``'s
              last-access refresh behavior.

          Examples:
            {"reference": "ref_1", "pattern": "error"} -> lines containing "error" with 5 lines context
            {"reference": "ref_1", "pattern": "error|warning", "context_lines": 3} -> regex, 3 lines context
            {"reference": "ref_1", "line_range": {"start": 10, "end": 25}} -> lines 10-25
            {"reference": "ref_1", "pattern": "TODO", "line_range": {"start": 1, "end": 50}} -> search within range

          Raises:
              ValueError: If the reference is unknown, the content is binary and pattern/line_range/context_lines
                  were supplied, or line_range falls outside the content.
        typescript: |-
          When a tool result was too large to keep in context, it was stored externally and replaced with a preview and a reference. Use this tool with that reference to access the stored content.

          Returns:
            - With pattern: matching lines with line numbers and surrounding context
            - With line_range: the specified span of lines with line numbers
            - Without pattern/line_range: the full original content (use sparingly — re-injects all tokens)

          Constraints:
            - pattern/line_range/context_lines only work on text content. For binary content, omit them.
            - Line numbers in results are 1-indexed and can be used in follow-up line_range calls.

          Examples:
            { reference: "ref_1", pattern: "error" } → lines containing "error" with 5 lines context
            { reference: "ref_1", pattern: "error|warning", context_lines: 3 } → regex, 3 lines context
            { reference: "ref_1", line_range: { start: 10, end: 25 } } → lines 10-25
            { reference: "ref_1", pattern: "TODO", line_range: { start: 1, end: 50 } } → search within range
      - path: '**/modelCalls/*/tools/*/inputSchema/$defs'
        python:
          LineRange:
            description: A span of lines to retrieve (1-indexed, inclusive).
            properties:
              start: {title: Start, type: integer}
              end: {title: End, type: integer}
            required: [start, end]
            title: LineRange
            type: object
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/line_range/description'
        python: |-
          Return only this span of lines. A dict with 'start' and 'end' keys (1-indexed).
          Combine with pattern to search within the range.
        typescript: Return only this span of lines. Combine with pattern to search within the range.
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/line_range/$ref'
        python: '#/$defs/LineRange'
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/line_range/type'
        typescript: object
        beside: {description: Return only this span of lines. Combine with pattern to search within the range.}
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/line_range/properties'
        typescript:
          start: {type: integer, minimum: 1, description: First line to return (1-indexed).}
          end: {type: integer, minimum: 1, description: Last line to return (1-indexed).}
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/line_range/required'
        typescript: [start, end]
        beside: {description: Return only this span of lines. Combine with pattern to search within the range.}
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/context_lines/description'
        python: |-
          Lines before AND after each match (like grep -C). Default: 5.
          Without pattern/line_range, returns first N lines.
        typescript: 'Lines before AND after each match (like grep -C). Default: 5. Without pattern/line_range,
          returns first N lines.'
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/context_lines/minimum'
        typescript: 0
        beside: {description: "Lines before AND after each match {rest}"}

  # Recorded in each scenario.
  - id: offload-conditions-older
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript's offload conditions mean something else, and go unchecked
    python: >-
      Acts on messages for * and on blocks for any other target. Takes shares and token counts, has a media target, and
      refuses conditions that cannot work.
    typescript: >-
      Acts on whole messages whenever a utilization is given, so a rule for tool results removes their exchanges. Takes
      any number, and * with no condition drops the prompt itself.
    reason: >-
      TypeScript's BaseOffloadStrategy has the earlier design, in which _isMessageLevel depends on the utilization. Its
      conditions are named threshold and utilization.
    link: https://github.com/strands-agents/harness-sdk/pull/5325
    versions: {typescript: "<1.25.0"}
    unverified: The bound is from upstream's changelog. 1.25.0 has not been run.
    scenarios:
      - context/gated-blocks
      - context/media
      - context/media-result
      - "context/truncate-messages[head]"
      - "context/refused[every-message]"
  - id: offload-filter-warnings
    kind: open
    severity: low
    title: Only one SDK warns of a doubtful offload strategy
    python: >-
      Warns of a strategy with no conditions. Takes the excluded tools out of a list of names, and refuses a list that
      is then empty.
    typescript: Says nothing of the first. Warns of a list with both names and exclusions, and ignores the exclusions.
    reason: Python's BaseOffloadStrategy.init and _resolve_tool_filter, against TypeScript's init and resolveToolFilter.
    scenarios: [context/no-conditions, "context/targets[named-and-excluded]", "context/refused[all-excluded]"]
  - id: marker-in-first-message
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript writes removal markers and summaries into the user's first message
    python: Adds a marker for each run of removed messages to an assistant message beside the gap.
    typescript: >-
      Inserts one marker as a user message, which is then merged with the first message and with any user message that
      follows.
    reason: >-
      TypeScript's _applyPerMessage splices in a user message, and repairAlternation merges neighbours of one role.
    link: https://github.com/strands-agents/harness-sdk/pull/5121
    versions: {typescript: "<1.22.0"}
    unverified: The bound is from upstream's changelog. 1.22.0 has not been run.
    scenarios: [context/first-message-kept, context/summarize-messages]
  - id: removed-messages-lost
    kind: lag
    sdk: typescript
    severity: medium
    title: In TypeScript, messages that were removed cannot be retrieved
    python: Archives each removed run, and leaves a marker with its reference, also after an emergency cut.
    typescript: Leaves a marker without a reference, and after an emergency cut none.
    reason: >-
      Python's _replace_run calls Archive.store_removed. TypeScript's spliceWithPairs stores nothing, and its retrieval
      tool promises a reference for whatever is dropped.
    scenarios: [context/retrieve-messages, context/emergency]
  - id: current-request-removed
    kind: bug
    sdk: typescript
    severity: high
    title: TypeScript's experimental context manager can remove the request that the agent is working on
    python: Keeps the last message, and the user message that opened the turn.
    typescript: Drops or summarises both, and keeps the first request of the conversation.
    reason: >-
      TypeScript's _getEligibleMessages spares only the first message, pins and preserveRecent. It shows for a strategy
      on * once a turn has more messages than preserveRecent, which is four in the auto mode, and the utilization is
      reached. The emergency cut after an overflow does not spare it either.
    scenarios: [context/last-message-kept, context/request-kept, context/summarize-around-request]
  - id: preserved-result-removed
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript removes a recent result along with its older tool use
    python: Keeps a tool use whose result is among the recent messages.
    typescript: Removes both, so fewer messages stay than preserveRecent says.
    reason: >-
      TypeScript's collectRemovableWithPair adds the partner without asking whether it is protected. It shows where the
      oldest preserved message is a tool result.
    scenarios: [context/pairs-stay-together]
  - id: summary-request-form
    kind: lag
    sdk: typescript
    severity: low
    title: The summariser is asked in another form
    python: >-
      Replays the conversation with the agent's system prompt and tools, or sends a labelled block, and puts the
      instructions last in the user's turn.
    typescript: Flattens the content into one user message, and gives the instructions as the system prompt.
    reason: >-
      Python calls Model.summarize, whose replay shares the agent's prompt cache. TypeScript's summarizeContent builds a
      request of its own.
    link: https://github.com/strands-agents/harness-sdk/pull/6022
    versions: {typescript: "<1.25.0"}
    unverified: The bound is from upstream's changelog. 1.25.0 has not been run.
    scenarios: [context/summarize-result, context/summarize-text]
  - id: summary-sends-tool-use
    kind: lag
    sdk: typescript
    severity: high
    title: TypeScript sends tool uses and reasoning to the summariser in a user turn, which providers refuse
    python: Sends them in the assistant's turns.
    typescript: >-
      Puts them in its one user message. The refusal is logged only at debug level, and the call is made again with the
      text alone.
    reason: >-
      flattenMessagesToContent passes on every block but a tool result as it is. It shows for any summary of messages
      that hold a tool use, as in the auto mode.
    link: https://github.com/strands-agents/harness-sdk/pull/5292
    versions: {typescript: "<1.22.0"}
    unverified: The bound is from upstream's changelog. 1.22.0 has not been run.
    scenarios: [context/summarize-tool-calls]
  - id: summary-failure-silent
    kind: open
    severity: low
    title: Only Python warns of a summary that failed
    python: Warns, and tries again with the same content before the next call.
    typescript: Logs at debug level. If the content had media, it tries again at once with the text alone.
    reason: Python's _try_summarize against TypeScript's summarizeContent and callSummarizer.
    scenarios: [context/summarize-fails, context/summarize-media-fails]
  - id: retrieval-failure-succeeds
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript reports a failed retrieval as a success
    python: Gives an error result. For an unknown reference it tells the model not to try again.
    typescript: Gives a successful result whose text begins with "Error:".
    reason: >-
      Both of TypeScript's retrieval tools return their complaint as a string. The context manager's is mended in
      1.26.0, by its changelog.
    link: https://github.com/strands-agents/harness-sdk/pull/6030
    scenarios: [context/retrieve-fails, context/offloader-retrieve-fails]
  - id: preview-json-wrapper
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript previews a JSON result inside a wrapper that the tool never returned
    python: Previews the value, with a space after each separator.
    typescript: >-
      Previews {"json": ...} around the value, with no spaces.
    reason: >-
      truncateToolResultBlock serialises the block's toJSON() and not its json. It shows whenever a result with a JSON
      block is truncated.
    scenarios: [context/truncate-json]
  - id: preview-splits-character
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript's preview can end in half a character
    python: Counts and cuts by code points.
    typescript: Counts and cuts by UTF-16 units, and sends the model half a surrogate pair.
    reason: >-
      buildPreview slices the string. It shows where an emoji stands at the cut. From 1.26.0 the half is replaced before
      sending, by its changelog.
    link: https://github.com/strands-agents/harness-sdk/pull/5939
    scenarios: [context/truncate-emoji]
  - id: search-hides-match
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript's search of offloaded text can leave out what the model needs
    python: >-
      Cuts a long matched line and keeps its start. Says so if the stored text ends with a tool's notice of paging.
    typescript: Cuts before the matched line, so a match is counted and not shown. Says nothing of paging.
    reason: Python's _truncate and _search_content have the fix, and TypeScript's truncate and searchContent do not.
    link: https://github.com/strands-agents/harness-sdk/issues/5597
    scenarios: [context/offloader-long-match, context/retrieve-paged]
  - id: json-token-estimate
    kind: open
    severity: low
    title: JSON counts as more tokens in Python
    python: Estimates from JSON with a space after each separator.
    typescript: Estimates from compact JSON.
    reason: >-
      Each halves the length of its language's default serialisation, so a threshold is reached at different sizes and
      markers give other counts.
    scenarios: ["context/offloader-blocks[json]"]
  - id: archive-keeps-redacted
    kind: bug
    sdk: typescript
    severity: high
    title: TypeScript's archive keeps a prompt that a guardrail has redacted
    python: Replaces the message's archived blocks with the redacted ones.
    typescript: Redacts only the history. The original stays in the archive's storage, or in the session's snapshot.
    reason: >-
      Python's agent calls Archive.redact_message, and TypeScript's Stash has nothing like it. It shows with any context
      manager that has an archive, the auto mode included, when a guardrail redacts input. The context manager is
      experimental in TypeScript.
    link: https://github.com/strands-agents/harness-sdk/issues/6735
    scenarios: [context/archive-redacted]
  - id: archive-not-shared
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript cannot share an archive through a namespaced storage
    python: Uses the view as the archive's root.
    typescript: Adds the session's and the agent's prefix below it.
    reason: TypeScript's Stash always calls namespace().
    link: https://github.com/strands-agents/harness-sdk/pull/5075
    versions: {typescript: "<1.21.0"}
    unverified: The bound is from upstream's changelog. 1.21.0 has not been run.
    scenarios: [context/archive-shared]
  - id: offloader-before-hooks
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript's offloader stores a result before the user's hooks can redact it
    python: Runs the offloader after hooks of the default order.
    typescript: >-
      Runs it first. Such a hook sees only the preview, and what it would remove is already stored and can be retrieved.
    reason: >-
      Python registers the hook with order 70. TypeScript registers it with the default order when the agent is
      initialised, and after-events run in reverse. It shows for a hook added with addHook before the first invocation.
      A hook with a lower order runs first. It takes the ContextOffloader plugin, which Python has deprecated.
    link: https://github.com/strands-agents/harness-sdk/issues/5596
    scenarios: [context/offloader-after-hooks]
  - id: offloader-loses-unstored
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript's offloader discards media that it could not store
    python: Leaves the block in the result.
    typescript: Replaces it with a placeholder of 0 bytes and no reference, so its location is lost.
    reason: >-
      _handleToolResult replaces every media block, whether or not _storeBlock found bytes. It shows in an oversized
      result with media whose source is a location. It takes the ContextOffloader plugin, which Python has deprecated.
    link: https://github.com/strands-agents/harness-sdk/issues/4017
    scenarios: [context/offloader-unstored]
  - id: location-in-result-crashes
    kind: bug
    sdk: python
    severity: medium
    title: Python crashes on a tool result whose media is given by location, with OpenAI's chat API and Anthropic
    python: Raises KeyError while it formats the request.
    typescript: Does not crash. For OpenAI's chat API it leaves an image out, in silence.
    reason: >-
      Both classes ask _has_location_source only of a message's own blocks, and read the bytes of one inside a tool
      result. It needs no offloader, and does not show with the Responses API or Gemini.
    scenarios: [context/offloader-unstored-on-anthropic, openai/result-with-stored-image]
  - id: offloader-shifts-references
    kind: bug
    sdk: python
    severity: medium
    title: After an empty text block, Python's deprecated offloader pairs blocks with the wrong references
    python: Looks up each later block's reference one place on, so the last block stays in the context in full.
    typescript: Keeps the places, and warns of the empty block as an unsupported one.
    reason: >-
      Python's _handle_tool_result adds nothing to its list of references for an empty text, and then reads that list by
      the block's index. It shows in an oversized result that has an empty text before other blocks.
    scenarios: [context/offloader-empty-text]
  - id: offloader-preview-head
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript's offloader previews only the start of a result
    python: Keeps the start and the end.
    typescript: Keeps the start, so a closing notice is lost.
    reason: Python's _slice_preview has the fix, and TypeScript's slicePreview does not.
    link: https://github.com/strands-agents/harness-sdk/issues/5597
    scenarios: [context/offloader-preview-tail]
  - id: offloader-skips-errors
    kind: open
    severity: medium
    title: Only Python offloads a large error result
    python: Offloads any result but that of a cancelled call.
    typescript: Leaves every error result whole.
    reason: Python's _handle_tool_result looks at cancel_message, and TypeScript's _handleToolResult at the status.
    scenarios: [context/offloader-error]
  - id: offloader-no-refresh
    kind: open
    severity: low
    title: Only Python keeps an entry alive while the model retrieves it
    python: Counts an entry's cycles from its last retrieval.
    typescript: Counts them from when it was stored, except in the legacy in-memory storage.
    reason: Python's retrieval tool calls _refresh_eviction_cycle. TypeScript's does not touch _keyStoredAt.
    scenarios: [context/offloader-refresh]
  - id: offloader-default-storage
    kind: open
    severity: low
    title: With no storage given, Python's offloader uses the deprecated one
    python: Numbers its references, as in mem_1_t1_0, and evicts after 20 cycles whatever evictAfterCycles says.
    typescript: Uses the unified InMemoryStorage, and honours evictAfterCycles.
    reason: Python's init_agent falls back on the offloader's own legacy InMemoryStorage.
    scenarios: ["context/offloader-storages[default]", "context/offloader-evicts[default-storage]"]
  - id: legacy-reference-path
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript's legacy file storage shows the model a whole path
    python: Refers to a file by its name.
    typescript: Refers to it by the storage's folder and its name.
    reason: TypeScript's FileStorage.store returns the path that it wrote.
    link: https://github.com/strands-agents/harness-sdk/pull/4668
    versions: {typescript: "<1.22.0"}
    unverified: The bound is from upstream's changelog. 1.22.0 has not been run.
    scenarios: ["context/offloader-storages[legacy-files]"]
  - id: keyword-search-literal
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript's keyword search matches only whole words, common ones too
    python: Matches the forms of a word, and ignores stop words and a key's extension.
    typescript: Finds no "model" for "models", and finds any entry with "the".
    reason: >-
      Python's KeywordSearchStrategy stems and filters its tokens. TypeScript's has the same STOP_WORDS, but does not
      use them there.
    scenarios: [context/search-word-forms, context/search-noise]
  - id: search-matches-namespace
    kind: lag
    sdk: typescript
    severity: low
    title: In TypeScript, a word of an in-memory namespace's name matches all its entries
    python: Scores keys without the prefix.
    typescript: Searches the whole storage, and then keeps the keys with the prefix.
    reason: TypeScript's InMemoryStorage.namespace returns the generic view.
    link: https://github.com/strands-agents/harness-sdk/pull/5117
    versions: {typescript: "<1.22.0"}
    unverified: The bound is from upstream's changelog. 1.22.0 has not been run.
    scenarios: ["context/search-namespace[memory]"]
  - id: namespace-view-keys
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript's in-memory namespaces mangle some keys
    python: Ignores a slash after the namespace's name, and refuses an empty key.
    typescript: >-
      Lists each key without its first character after such a slash, and writes an empty key onto the namespace itself.
    reason: >-
      namespace() adds a slash to a prefix that may end in one, and cuts that length from the normalised keys. It does
      not check a key before it adds the prefix. S3Storage uses the same function.
    scenarios: ["context/storage-namespace-edges[memory]"]
  - id: storage-missing-fails
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript's file storage fails on two kinds of missing key
    python: Lists nothing, and deletes nothing.
    typescript: >-
      Throws StorageError for a list through a sandbox before the folder exists, and for deleting a key below a file.
    reason: >-
      isNotFoundError does not know the sandbox's SandboxPathNotFoundError, and delete does not use it for ENOTDIR.
    scenarios: [context/storage-sandboxed, "context/storage-delete-below-file[file]"]
  - id: storage-follows-links
    kind: open
    severity: medium
    title: Only Python's file storage refuses symbolic links
    python: Refuses to read a link, or anything else that is not a regular file, and warns.
    typescript: Reads through a link, also in a search, wherever it leads.
    reason: Python's LocalFileStorage checks each path below its root. TypeScript's passes it to readFile.
    scenarios: [context/storage-link]
  - id: retrieval-needs-no-reference
    kind: bug
    sdk: python
    severity: low
    title: Python's retrieve_context crashes on a call with no reference
    python: >-
      Raises KeyError, and tells the model only "Error: 'reference'".
    typescript: Tells the model that the reference is missing.
    reason: Python's retrieval tool indexes its input without validating it. TypeScript's has a zod schema.
    scenarios: [context/retrieve-no-reference]
  - id: retrieval-tool-replaces-own
    kind: open
    severity: low
    title: In Python, a retrieval tool silently replaces a user's tool of the same name
    python: Offers the model only the SDK's tool.
    typescript: Refuses to build the agent.
    reason: Python's ToolRegistry.register_tool lets any tool that supports hot reloading replace another.
    scenarios: [context/retrieval-name-taken]

  - id: summary-opens-with-call
    kind: bug
    sdk: both
    severity: medium
    title: summarize_context fails on Gemini where the first reply is a tool call
    python: >-
      Keeps the first message out of the summary's request, which then opens with a function call. Gemini refuses that,
      and the model is told that summarising failed.
    typescript: Does the same.
    reason: >-
      Neither tool puts a user's turn before the messages that it has summarised. Seen against the scripted server's
      rule gemini/call-after-user. The tool comes only with the experimental agentic mode.
