changes:
  - id: bedrock-empty-result
    title: Send Bedrock a placeholder for a tool result with no content (Python 1.36.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/2122
  - id: unescaped-json-text
    title: Stop escaping characters beyond ASCII in tool input and results (Python 1.45.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/2660
  - id: bedrock-end-turn-tool-use
    title: Run a tool use that Bedrock ends with end_turn (Python 1.7.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/767
  - id: openai-drops-reasoning
    title: Leave reasoning out of a request to OpenAI instead of failing (Python 1.15.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/1099
  - id: anthropic-prompt-too-long
    title: Take Anthropic's "prompt is too long" for an overflow (Python 1.16.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/1137
  - id: openai-image-results
    title: Move a tool's image out of OpenAI's tool message (Python 1.21.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/1079
  - id: openai-gateway-overflow
    title: Take Bedrock's overflow message for one behind an OpenAI endpoint (Python 1.25.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/1529
  - id: openai-gateway-overflow-typescript
    title: Take Bedrock's overflow message for one behind an OpenAI endpoint (TypeScript 1.3.0)
    sdk: typescript
    link: https://github.com/strands-agents/sdk-typescript/pull/966
  - id: bedrock-prompt-too-long
    title: Take Bedrock's "prompt is too long" for an overflow (Python 1.26.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/1663
  - id: openai-call-without-content
    title: Send OpenAI no empty content list beside tool calls (Python 1.27.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/1562
  - id: openai-result-as-string
    title: Send OpenAI a result of several texts as one string (Python 1.31.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/1878
  - id: guarded-text-unqualified
    title: Send Bedrock guarded text that has no qualifiers (Python 1.46.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/959
  - id: tool-result-turns-apart
    title: Part tool results from the text after them when Bedrock refuses the two together (Python 1.52.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/1223
  - id: guardrail-without-trace
    title: Redact what a guardrail blocks even with its trace turned off (Python 1.54.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/3612
  - id: responses-cut-off-call
    title: Raise the token-limit error when a Responses stream is cut off in a tool call (Python 1.55.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/4135

features:
  - id: wire
    title: Provider classes, on the wire
    behaviours:
      - id: system-prompt
        title: The system prompt is sent where the provider wants it
        scenarios: [wire/system-prompt, wire/system-prompt-empty]
      - id: tools
        title: Tools are offered, forced, called and answered in the provider's format
        changes: [openai-call-without-content]
        scenarios: [wire/tool-round-trip, wire/tool-choice, wire/call-without-text, wire/no-tools-with-tool-history]
      - id: accepted-history
        title: A tool use that the provider would reject is mended before it is sent again
        changes: [invalid-tool-names]
        scenarios: [wire/invalid-name-restored, wire/input-not-object]
      - id: stream-assembly
        title: Every block of a streamed reply is kept, once
        scenarios: [wire/parallel-calls, wire/text-before-call, wire/two-text-blocks]
      - id: throttling
        title: The provider's throttling errors are retried
        scenarios: [wire/throttled, wire/throttled-in-stream, wire/overloaded]
      - id: client-retries
        title: With the client libraries' own retries left on, throttling is outlasted
        scenarios: [wire/client-retries, wire/client-retries-run-out]
      - id: own-http-client
        title: A user's own HTTP client serves every call
        scenarios: [wire/own-http-client]
      - id: user-first
        title: A model that wants the user to speak first is sent such a conversation
        scenarios:
          - wire/nova-after-denial
          - wire/nova-after-direct-call
          - wire/nova-after-long-tool-run
          - wire/nova-resume-with-window-zero
      - id: overflow
        title: The provider's overflow errors reach the conversation manager
        changes:
          - anthropic-prompt-too-long
          - bedrock-prompt-too-long
          - openai-gateway-overflow
          - openai-gateway-overflow-typescript
        scenarios: [wire/overflow, wire/overflow-wording, wire/overflow-compatible]
      - id: broken-streams
        title: A stream that breaks off is an error, not a reply
        scenarios: [wire/connection-lost, wire/stream-cut-off]
      - id: stop-reasons
        title: The provider's stop reasons are translated
        changes: [bedrock-end-turn-tool-use]
        scenarios: [wire/max-tokens, wire/stop-reason, wire/window-exceeded, wire/paused-turn, wire/tool-use-with-end-turn]
      - id: tool-results
        title: Empty, failed, several-part and JSON results can be sent
        changes: [bedrock-empty-result, openai-result-as-string]
        scenarios:
          - wire/empty-result
          - wire/failed-result
          - wire/nova-failed-result
          - wire/result-of-several-texts
          - wire/json-result-not-object
      - id: characters
        title: The model reads characters, not escapes
        changes: [unescaped-json-text]
        scenarios: [wire/cjk]
      - id: media
        title: Images and documents are sent in a form that the provider takes
        changes: [openai-image-results]
        scenarios: [wire/image-result, wire/document-result, wire/document, wire/audio-unreadable]
      - id: reasoning
        title: Reasoning goes back only where the provider can take it
        changes: [openai-drops-reasoning]
        scenarios: [wire/reasoning, wire/reasoning-unsigned, wire/redacted-reasoning]
      - id: cached-tokens-total
        title: The total of tokens includes those of Anthropic's cache
        scenarios: [wire/cached-tokens-total]
      - id: cache-writes
        title: Tokens written to OpenAI's cache are counted
        scenarios: [wire/cache-writes]
      - id: error-in-stream
        title: An error that Anthropic reports inside a stream reaches the caller as that error
        scenarios: [wire/anthropic-error-in-stream, wire/anthropic-error-later]
      - id: padded-reply
        title: A reply is sent back to OpenAI with the white space around it
        scenarios: [wire/padded-reply]
      - id: compatible-servers
        title: The habits of servers that copy OpenAI's chat API are understood
        scenarios: [wire/compatible-reasoning, wire/compatible-text-last, wire/compatible-usage]
      - id: options
        title: A provider's options reach the request
        scenarios:
          - wire/model-id
          - wire/sampling
          - wire/anthropic-sampling
          - wire/params
          - wire/params-overlap
          - wire/python-only-options
          - wire/options-refused
          - wire/result-status
      - id: thinking
        title: Thinking and forced tools are asked for only where the model takes them
        scenarios: [wire/thinking-and-forced-tool, wire/output-without-forcing]
      - id: built-in-tools
        title: The provider's own tools are offered, and are not the agent's to run
        scenarios:
          - wire/built-in-tools
          - wire/built-in-tools-alone
          - wire/built-in-tools-when-forced
          - wire/web-search
          - wire/web-search-failed
          - wire/paused-for-ever
      - id: stored-conversation
        title: A conversation that the Responses API stores is continued
        scenarios: [wire/stateful, wire/stateful-tool-use, wire/stateful-resume]
      - id: no-streaming
        title: A reply that comes whole is read as a streamed one is
        scenarios: [wire/no-streaming, wire/no-streaming-usage]
      - id: caching
        title: Cache points and keys go where the provider takes them
        scenarios:
          - wire/bedrock-cache-sections
          - wire/anthropic-cache-sections
          - wire/bedrock-cache-placement
          - wire/anthropic-cache-placement
          - wire/bedrock-cache-by-model
          - wire/cache-point
          - wire/cache-point-limit
          - wire/openai-cache-key
          - wire/responses-cache-breakpoints
          - wire/system-blocks-cached
          - wire/injected-after-cache-point
          - wire/cache-section-off
          - wire/cache-lifetimes-named
      - id: guardrails
        title: Bedrock's guardrails are configured, and what they block is redacted
        changes: [guarded-text-unqualified, guardrail-without-trace]
        scenarios: [wire/guardrail, wire/guardrail-latest-message, wire/guarded-content, wire/guarded-content-elsewhere]
      - id: content-blocks
        title: Every kind of content block is sent in the provider's form, or skipped
        scenarios:
          - wire/media
          - wire/file-name
          - wire/anthropic-image-formats
          - wire/anthropic-unreadable-document
          - wire/result-media
          - wire/video-and-audio
          - wire/video-unreadable
          - wire/stored-media
          - wire/stored-media-result
          - wire/document-as-text
          - wire/system-blocks
          - wire/text-beside-result
          - wire/responses-result-text
          - wire/responses-assistant-content
          - wire/bedrock-blank-keys
          - wire/nova-json-result
          - wire/search-result-elsewhere
      - id: citations
        title: Citations are kept, and their text is sent back
        scenarios: [wire/citations, wire/citations-whole, wire/citations-elsewhere]
      - id: reasoning-forms
        title: Each provider's form of reasoning is kept and sent back
        scenarios:
          - wire/reasoning-by-model
          - wire/gemini-signatures
          - wire/responses-reasoning
          - wire/responses-reasoning-summary
      - id: deltas
        title: A reply is passed on as it arrives, and put together from any number of deltas
        scenarios:
          - wire/split-deltas
          - wire/split-reasoning
          - wire/paced
          - wire/paced-tool-input
          - wire/several-calls
          - wire/gemini-call-without-id
          - wire/cancelled-in-stream
          - wire/call-alone-events
          - wire/empty-reply-events
      - id: unfinished-replies
        title: A reply that is cut off, filtered or declined is not taken for a finished one
        changes: [responses-cut-off-call]
        scenarios:
          - wire/anthropic-stop-sequence
          - wire/cut-off-in-call
          - wire/filtered
          - wire/refusal
          - wire/prompt-blocked
          - wire/filter-error-in-stream
      - id: failures
        title: A provider's error is retried if it is passing, and otherwise reaches the caller
        scenarios: [wire/request-refused, wire/failed-in-stream, wire/retried-after-stream, wire/gemini-connection-lost]
      - id: mended-requests
        title: A request that the provider refuses for a known reason is mended and sent again
        changes: [tool-result-turns-apart]
        scenarios:
          - wire/results-then-text-refused
          - wire/streamed-tools-refused
          - wire/stale-thinking-refused
          - wire/encrypted-reasoning-refused
      - id: tokens
        title: Tokens are reported, and counted beforehand, as the provider has them
        scenarios:
          - wire/usage-details
          - wire/anthropic-usage
          - wire/cache-writes-in-a-loop
          - wire/usage-missing
          - wire/token-count
          - wire/token-count-gemini
          - wire/token-count-fails
          - wire/token-count-off
      - id: model-config
        title: A class's settings can be read and changed, and have defaults
        scenarios:
          - wire/update-config
          - wire/update-config-refused
          - wire/cache-lifetimes-refused
          - wire/update-deprecated-option
          - wire/context-window
          - wire/default-output-limit
          - wire/default-model
          - wire/model-info
          - wire/model-info-misshapen
          - wire/own-context-window
      - id: direct-calls
        title: A class can be called without an agent's loop
        scenarios:
          - wire/direct-tool-choice
          - wire/direct-system-prompt
          - wire/direct-whole-reply
          - wire/direct-cancelled
          - wire/direct-structured-output
          - wire/direct-structured-output-missing
          - wire/direct-summary
          - wire/unknown-tool-choice
          - wire/tool-choice-without-tools
      - id: stalled
        title: A cancel does not wait for a provider that has gone silent
        scenarios: [wire/cancelled-while-stalled]
      - id: output-mechanisms
        title: Structured output falls back from a forced tool to native output, and then to a free choice
        scenarios:
          - wire/output-mechanism-refused
          - wire/output-schema-refused
          - wire/output-other-refusal
          - wire/native-output-schema
          - wire/native-output-keywords
          - wire/native-output-cannot-say
          - wire/native-output-tuple
          - wire/native-output-keeps-thinking
          - wire/native-output-turned-off
      - id: stale-thinking
        title: Stale thinking is dropped only where that can mend the request
        scenarios: [wire/stale-thinking-not-mendable, wire/stale-thinking-retry-refused]
      - id: foreign-history
        title: What another model or a newer SDK left in the history does not reach the provider
        scenarios:
          - wire/foreign-reasoning
          - wire/unknown-blocks
          - wire/unknown-block-beside-empty-result
          - wire/injected-in-history
      - id: cache-limit
        title: Cache points over the limit are dropped, section by section
        scenarios: [wire/cache-point-limit-sections, wire/cache-point-limit-system, wire/cache-point-limit-tools]
      - id: image-url
        title: An image can be given by its URL
        scenarios: [wire/image-by-url]
      - id: own-signal
        title: A direct call ends when its own signal is set
        scenarios: [wire/direct-stalled]
      - id: signed-by-another
        title: Reasoning that one provider signed does not go to another
        scenarios: [wire/reasoning-of-another-vendor]
      - id: usage-by-model
        title: A request's usage is kept under its provider and model
        scenarios: [wire/models-used]
      - id: stale-thinking-config
        title: The user's thinking config is kept when stale thinking is dropped
        scenarios: [wire/stale-thinking-with-config]

gaps:
  # Rewrites: differences that touch nearly every request.
  - id: request-spelling
    kind: deviation
    severity: low
    title: Google's two client libraries spell a request to Gemini differently
    python: Sends some fields by their snake_case names, and bytes in the URL-safe alphabet of base64.
    typescript: Sends camelCase names and the standard alphabet.
    reason: >-
      Both SDKs hand their client the same values. The API reads requests as protocol buffers' JSON, which takes either
      name of a field and either alphabet.
    rewrite: request-spelling
    scenarios: ["wire/tool-round-trip[gemini]"]

  - id: request-encrypted-reasoning
    kind: lag
    sdk: typescript
    severity: low
    title: Only Python asks the Responses API for encrypted reasoning
    python: Includes reasoning.encrypted_content in every request that is not stored.
    typescript: Does not ask for it.
    reason: >-
      Python's _set_encrypted_reasoning adds it, to send the reasoning back later: see responses-reasoning-not-replayed.
    link: https://github.com/strands-agents/harness-sdk/pull/6604
    versions: {typescript: "<1.27.0"}
    unverified: The bound comes from the changelog; 1.27.0 has not been run.
    rewrite: request-encrypted-reasoning
    scenarios: ["wire/tool-round-trip[openai-responses]"]

  - id: request-defaults
    kind: open
    severity: low
    title: Each SDK spells out other defaults of a request
    python: Sends an empty `system` or `tools` list, and Bedrock's automatic tool choice.
    typescript: Sends a null `strict` with each tool of the Responses API, and its client an empty `generationConfig` to Gemini.
    reason: >-
      format_request in models/bedrock.py, openai.py and anthropic.py builds one dict with every key. TypeScript's
      _formatRequest and formatChatRequest add a key only when they have a value for it, but OpenAI's type for a
      function tool obliges formatResponsesRequest to give `strict`.
    rewrite: request-defaults
    scenarios: ["wire/tool-round-trip[bedrock]", "wire/system-prompt[openai]"]

  - id: request-text-form
    kind: open
    severity: low
    title: One text is sent as a list by Python and as a string by TypeScript
    python: Sends a list with one text part, and no content beside OpenAI's tool calls.
    typescript: Sends a string, and an empty one beside OpenAI's tool calls.
    reason: >-
      OpenAI takes either form for an assistant's content, and Anthropic for the system prompt and a tool result.
      TypeScript's formatChatMessages, _formatSystemPrompt and _formatContentBlock choose the string.
    rewrite: request-text-form
    scenarios: ["wire/tool-round-trip[openai]", "wire/tool-round-trip[anthropic]"]

  - id: request-json-spacing
    kind: open
    severity: low
    title: JSON that travels as text is spelt differently
    python: Puts a space after each comma and colon, and keeps the .0 of a whole float.
    typescript: Has neither.
    reason: >-
      For OpenAI's tool call arguments, and for a json block sent to OpenAI or Anthropic, Python's classes use
      json.dumps with its default separators and TypeScript's use JSON.stringify. The rewrite covers only the spaces in
      arguments.
    rewrite: request-json-spacing
    scenarios: ["wire/tool-round-trip[openai]"]

  - id: request-error-prefix
    kind: open
    severity: medium
    title: Only TypeScript tells OpenAI that a tool failed
    python: Sends the result's text alone, so its status is lost.
    typescript: Starts the text with "[ERROR] ".
    reason: >-
      OpenAI's tool messages have no status. TypeScript's formatChatMessages puts it in the text, and Python's
      format_request_tool_message does not read it.
    rewrite: request-error-prefix
    scenarios: [wire/failed-result]

  - id: request-echo
    kind: deviation
    severity: low
    title: A request repeats the differences of its model call
    python: Sends the messages and tools that its agent gave the provider class.
    typescript: Sends those that its own agent gave, which may differ.
    reason: >-
      Such a difference arises before the provider class, and is reported and explained under modelCalls. A message or
      tool is left out of the comparison of requests only if it differs there and was sent exactly as it was given.
      So is the request of a call that only one SDK made.
    rewrite: request-echo
    scenarios: ["wire/tool-round-trip[bedrock]"]

  - id: zero-cache-counts
    kind: open
    severity: low
    title: From the Responses API, only Python reports that no tokens were cached
    python: Reports zero tokens read from and written to the cache.
    typescript: Leaves both counts out.
    reason: >-
      The API always gives the counts. OpenAIResponsesModel._format_chunk takes any integer, and TypeScript's
      mapResponsesUsage only a count of reads above zero.
    rewrite: zero-cache-counts
    rules:
      - path:
          - "**/saved/**/metadata/usage/cacheReadInputTokens"
          - "**/saved/**/metadata/usage/cacheWriteInputTokens"
          - "**/spans/*/attributes/gen_ai.usage.cache_read.input_tokens"
          - "**/spans/*/attributes/gen_ai.usage.cache_creation.input_tokens"
          - "**/spans/*/attributes/gen_ai.usage.cache_read_input_tokens"
          - "**/spans/*/attributes/gen_ai.usage.cache_write_input_tokens"
        python: 0
    scenarios: ["wire/tool-round-trip[openai-responses]"]

  # Reading a stream.
  - id: openai-blocks-lost
    kind: bug
    sdk: typescript
    severity: high
    title: From OpenAI's chat API, TypeScript keeps only the last of several tool calls, and loses the text before it
    python: Keeps the text and every call.
    typescript: Runs the last call alone. The others, and any text, vanish without a warning.
    reason: >-
      mapChatChunkToEvents in models/openai/chat-adapter starts a block for each call but stops none until the finish
      reason, and Model.streamAggregated discards what it has gathered whenever a block starts. It shows only with the
      option api set to chat, as in the first example of the SDK's guide to OpenAI. With the default, the Responses API,
      the text and every call are kept.
    scenarios: [wire/parallel-calls, "wire/text-before-call[openai]"]

  - id: bedrock-text-repeated
    kind: lag
    sdk: typescript
    severity: medium
    title: From Bedrock, TypeScript repeats one text block at the start of the next
    python: Keeps the blocks apart.
    typescript: Gives the second block the text of both.
    reason: >-
      Model.streamAggregated clears its text only when a block starts, and Bedrock sends no start event for text.
      Python's handle_content_block_stop clears it when the block stops.
    link: https://github.com/strands-agents/harness-sdk/pull/5308
    versions: {typescript: "<1.22.0"}
    unverified: The bound comes from the changelog; 1.22.0 has not been run.
    scenarios: [wire/two-text-blocks]

  - id: openai-nameless-call
    kind: open
    severity: medium
    title: From OpenAI, a tool call with an empty name is no tool use in TypeScript
    python: Drops the call, and asks the model again.
    typescript: Throws, because the reply holds no tool use, or because its arguments spoil those of the call before.
    reason: >-
      mapChatChunkToEvents starts a tool use only for a call with both an id and a name, but passes on the arguments
      of any call.

  - id: openai-empty-input-delta
    kind: open
    severity: low
    title: From OpenAI, Python streams an empty piece of tool input first
    python: Streams an empty input for the chunk that only names the tool.
    typescript: Streams only input that is not empty.
    reason: >-
      OpenAIModel._stream_tool_fragment makes a delta of every fragment. TypeScript's mapChatChunkToEvents checks that
      it has arguments.

  - id: openai-cache-writes-uncounted
    kind: lag
    sdk: typescript
    severity: low
    title: From OpenAI, only Python counts the tokens written to the cache
    python: Reports them as cacheWriteInputTokens.
    typescript: Reports only cache reads.
    reason: >-
      Python's OpenAIModel.format_chunk reads cache_write_tokens from prompt_tokens_details. TypeScript's OpenAIModel
      reads only cached_tokens. It shows with either API and a model that reports cache writes, from GPT-5.6 on.
    link: https://github.com/strands-agents/harness-sdk/pull/4617
    scenarios: [wire/cache-writes]

  - id: anthropic-client-parses-input
    kind: open
    severity: low
    title: Anthropic's client libraries parse tool input before the SDKs do
    python: Raises the library's error for input that is not JSON, instead of running the tool without arguments.
    typescript: Can end without a message, before it logs the parse error.
    reason: >-
      Both AnthropicModel classes read through messages.stream, whose accumulator parses each tool use's input.

  - id: anthropic-redacted-reasoning
    kind: bug
    sdk: python
    severity: medium
    title: Python drops Anthropic's redacted reasoning
    python: Leaves the block out of the history, so that it is never sent back.
    typescript: Keeps it.
    reason: >-
      A redacted_thinking block arrives whole in content_block_start, where AnthropicModel.format_chunk reads only tool
      uses. It takes Anthropic's own API with thinking turned on, and a reply whose thinking the provider has redacted.
    scenarios: [wire/redacted-reasoning]

  - id: anthropic-redacted-data-mangled
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript sends Anthropic's redacted reasoning back as an object of numbers
    python: Does not send it back.
    typescript: Sends `{"0":65,"1":81,...}` where the API wants the string that it gave.
    reason: >-
      AnthropicModel.stream keeps the string where bytes belong. Agent._invokeModelWithMiddleware clones each message,
      which turns it into a Uint8Array of its characters, and _formatContentBlock puts that in the request as it is.
    link: https://github.com/strands-agents/harness-sdk/pull/4593
    versions: {typescript: "<1.20.0"}
    unverified: The bound comes from the changelog; 1.20.0 has not been run.
    scenarios: [wire/redacted-reasoning]

  - id: reasoning-provider-data
    kind: lag
    sdk: typescript
    severity: low
    versions: {typescript: "<1.27.0"}
    title: Python notes which model signed a piece of reasoning
    python: Adds providerData to the block in the history.
    typescript: Keeps only the text and the signature.
    reason: >-
      BedrockModel._tag_reasoning, AnthropicModel.format_chunk and GeminiModel._format_chunk add it. It is not sent to the provider.
    link: https://github.com/strands-agents/harness-sdk/pull/6608
    unverified: The bound comes from the changelog; 1.27.0 has not been run.
    scenarios: [wire/reasoning]
    rules:
      - path: "**/reasoningContent/providerData"
        python: {provider: anthropic, modelId: "{model}", data: {}}
      - path: "**/reasoningContent/providerData"
        python: {provider: google, modelId: "{model}", data: {}}

  # Errors and stop reasons.
  - id: bedrock-throttling-not-retried
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript's retry strategy never sees Bedrock's throttling, so only the AWS client's own retries apply
    python: Raises its throttling error, which the retry strategy acts on.
    typescript: >-
      Raises a plain model error: at once for throttling inside the stream, and for a 429 once the AWS client has used
      up its attempts, three by default.
    reason: >-
      TypeScript's BedrockModel makes a ModelThrottledError only from a throttlingException event, but the AWS client
      throws that event rather than yielding it, and the catch in stream looks only for overflows. Python's _stream
      checks the error's code. With default client options, both recover from a single 429. Three in a row fail
      TypeScript's invocation and not Python's, and so does one throttling event inside a stream. With the client's
      retries off, a single 429 is enough.
    scenarios: ["wire/client-retries-run-out[bedrock]", wire/throttled-in-stream, "wire/throttled[bedrock]"]

  - id: anthropic-overloaded-not-retried
    kind: open
    severity: medium
    title: Only Python's retry strategy acts on Anthropic's overloaded error
    python: Takes status 529 for throttling.
    typescript: Raises a plain model error once Anthropic's client has used up its own retries, two by default.
    reason: >-
      Python's AnthropicModel.stream checks _OVERLOADED_STATUS. TypeScript's checks only for 429. With default client
      options, both recover from a single 529, and three in a row fail TypeScript's invocation and not Python's. With
      the client's retries off, a single 529 is enough.
    scenarios: ["wire/client-retries-run-out[anthropic-overloaded]", wire/overloaded]

  - id: anthropic-rate-limit-in-stream
    kind: open
    severity: medium
    title: Neither retries a rate limit that Anthropic reports inside a stream
    python: Raises the client library's error.
    typescript: Raises a plain model error.
    reason: >-
      Both classes recognise a rate limit by its status 429, which an error event in a stream does not have.

  - id: anthropic-pause-continues
    kind: deviation
    severity: low
    title: Both continue a paused Anthropic turn themselves
    python: Sends a further request, so the caller never sees pauseTurn.
    typescript: Likewise.
    reason: >-
      Both AnthropicModel.stream methods loop while the stop reason is pause_turn. A scenario written for the scripted
      model has no turn for that request.

  - id: bedrock-overflow-wording
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript knows fewer of Bedrock's overflow messages
    python: Trims the history and tries again.
    typescript: Raises a plain model error.
    reason: >-
      BEDROCK_CONTEXT_WINDOW_OVERFLOW_MESSAGES has nine entries in Python, and only the first four in TypeScript. The
      changelog of 1.24.0 adds the wordings of Nova and of OpenAI's models, and does not mention the three about too
      much media.
    link: https://github.com/strands-agents/harness-sdk/pull/5746
    versions: {typescript: "<1.24.0"}
    unverified: The bound comes from the changelog; 1.24.0 has not been run.
    scenarios: ["wire/overflow-wording[context-length]"]

  - id: provider-error-logged
    kind: open
    severity: low
    title: Python's provider classes warn of the errors that they translate
    python: Logs a warning for an overflow from Bedrock or OpenAI, and for throttling from OpenAI.
    typescript: Logs nothing at that level.
    reason: >-
      BedrockModel._stream and OpenAIModel.stream call logger.warning before they raise.
    scenarios: ["wire/overflow[bedrock]", "wire/throttled[openai]"]
    rules:
      - {path: &warnings "/steps/*/warnings/*", python: bedrock threw context window overflow error, per: [{on: afterModelCall, error: {kind: overflow}}]}
      - {path: *warnings, python: OpenAI threw context window overflow error, per: [{on: afterModelCall, error: {kind: overflow}}]}
      - {path: *warnings, python: OpenAI threw rate limit error, per: [{on: afterModelCall, error: {kind: throttled}}]}
      - {path: *warnings, python: OpenAI Responses API threw context window overflow error, per: [{on: afterModelCall, error: {kind: overflow}}]}
      - {path: *warnings, python: OpenAI Responses API threw rate limit error, per: [{on: afterModelCall, error: {kind: throttled}}]}

  - id: window-exceeded-unlisted
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript's provider classes do not know the stop reason model_context_window_exceeded
    python: Passes it on in silence.
    typescript: Warns of an unknown stop reason, and from Anthropic leaves it in snake case.
    reason: >-
      It is missing from STOP_REASON_MAP in models/bedrock and from AnthropicModel._mapStopReason. Only the first falls
      back to camel case.
    scenarios: [wire/window-exceeded]
    rules:
      - path: *warnings
        typescript: >-
          stop_reason=<model_context_window_exceeded>, fallback=<modelContextWindowExceeded> | unknown stop reason,
          converting to camelCase

  - id: redacts-without-guardrail
    kind: open
    severity: low
    title: Python redacts the prompt on guardrail_intervened even with no guardrail configured
    python: Replaces the user's message in the history.
    typescript: Keeps it.
    reason: >-
      TypeScript's BedrockModel.stream redacts only with a guardrailConfig. Python's _stream looks at the stop reason
      alone.

  - id: openai-http-client-closed
    kind: bug
    sdk: python
    severity: medium
    title: Python closes an HTTP client given in OpenAI's client arguments, so the second model call fails
    python: Raises a connection error at every call after the first.
    typescript: Uses the given fetch for every call.
    reason: >-
      OpenAIModel._get_client builds an AsyncOpenAI from client_args for each request and closes it afterwards, which
      closes the caller's http_client too. It takes an http_client in client_args. It does not show with a whole client
      passed as client, which the SDK leaves open, nor with Anthropic's class. OpenAIResponsesModel does the same.
    link: https://github.com/strands-agents/harness-sdk/issues/1036
    scenarios: ["wire/own-http-client[openai]"]

  # Writing a request.
  - id: resumed-batch-has-no-prompt
    kind: bug
    sdk: typescript
    severity: low
    title: With a window of zero, TypeScript resumes with a history that starts with the assistant, which Nova rejects
    python: Sends the tool result alone, which is window-zero-breaks-resume.
    typescript: Sends the tool use and its result, without the prompt.
    reason: >-
      SlidingWindowConversationManager clears the history when an invocation ends, a paused one too, and the agent adds
      back only the pending tool use and its results. It takes a window of zero, an interrupt, and a Bedrock model that
      wants the user first, such as Nova, Llama or Mistral. With Claude, the default, the resume works.
    scenarios: [wire/nova-resume-with-window-zero]

  - id: nova-result-status-omitted
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript does not send Nova the status of a tool result
    python: Sends the status to Nova and to Claude.
    typescript: Sends it only to Claude, so Nova has only the text to tell that a tool failed.
    reason: >-
      Python's _MODELS_INCLUDE_STATUS in models/bedrock.py has amazon.nova, and TypeScript's MODELS_INCLUDE_STATUS does
      not. It shows with a Nova model, unless includeToolResultStatus is set.
    link: https://github.com/strands-agents/harness-sdk/pull/5748
    scenarios: [wire/nova-failed-result]

  - id: bedrock-empty-result-sent
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript sends Bedrock a tool result with an empty content list
    python: Sends one empty text block in its place.
    typescript: Sends the empty list, which some models refuse.
    reason: >-
      Python's _format_request_message_content adds the placeholder. TypeScript's _formatContentBlock maps the list as
      it is.
    link: https://github.com/strands-agents/harness-sdk/issues/2122
    scenarios: ["wire/empty-result[bedrock]"]

  - id: openai-empty-result-throws
    kind: bug
    sdk: typescript
    severity: high
    title: With OpenAI's chat API, TypeScript throws on a tool result without text, and on every later prompt
    python: Sends an empty string.
    typescript: Throws before it sends anything, for as long as the result stays in the history.
    reason: >-
      formatChatMessages throws when a result has no text and no image. Python's format_request_tool_message does not. A
      tool that returns an empty string is enough. It shows only with the option api set to chat, as for a server that
      offers only Chat Completions. The default, the Responses API, has no such check.
    scenarios: ["wire/empty-result[openai]"]

  - id: non-object-sent
    kind: bug
    sdk: both
    severity: medium
    title: Tool input or a json block that is not an object is sent as it is, and rejected
    python: Mends both for Bedrock, but sends such input to Anthropic.
    typescript: Mends neither.
    reason: >-
      Only Python's BedrockModel has _normalize_bedrock_tool_input and wraps a json value under $value. The other
      classes copy the block. A json block that is not an object has to be built by hand, since function tools wrap or
      stringify such a value. Such input comes from the model, or from a history that the caller supplies.
    scenarios: [wire/input-not-object, wire/json-result-not-object]

  - id: empty-system-prompt
    kind: bug
    sdk: both
    severity: medium
    title: With Bedrock, an empty system prompt fails every request
    python: Builds a request that botocore refuses to send.
    typescript: Sends it, and Bedrock rejects it.
    reason: >-
      Python's split_system_prompt and TypeScript's BedrockModel._formatRequest each make a text block of any string,
      and the service model wants at least one character. It takes an empty string, not a missing prompt, and does not
      show with OpenAI or Anthropic.
    scenarios: [wire/system-prompt-empty]

  - id: openai-texts-joined
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript runs a result's texts together for OpenAI's chat API
    python: Joins them with a newline.
    typescript: Joins them with nothing, so that 12 and 34 become 1234.
    reason: >-
      splitToolResultMedia in models/openai/chat-adapter calls join with an empty string. It shows only with the option
      api set to chat, as for a server that offers only Chat Completions. The default, the Responses API, joins them
      with a newline.
    scenarios: [wire/result-of-several-texts]

  - id: openai-document-in-result
    kind: open
    severity: medium
    title: For OpenAI's chat API, Python puts a document other than a PDF in the tool message, which takes only text
    python: Sends a file part in the tool message.
    typescript: Warns, and leaves the document out.
    reason: >-
      OpenAIModel._belongs_in_user_message moves only images and PDFs out of a tool message. Its docstring leaves the
      rest there on purpose, for LiteLLM, since the chat API would refuse them in a user message too.
      OpenAIResponsesModel does not use this code.
    scenarios: [wire/document-result]

  - id: openai-media-fields
    kind: open
    severity: low
    title: Python says more about an image or a file to OpenAI
    python: Adds an image's detail and format, and a file name's extension, and sends its note about a moved image as a list.
    typescript: Sends the data and the bare name, and the note as a string.
    reason: >-
      Python's format_request_message_content and _split_tool_message_media build these parts, and TypeScript's
      formatImageContentPart and formatChatMessages. For the Responses API only the file's name differs.
    scenarios: ["wire/image-result[openai]", "wire/document[openai]"]
    rules:
      - {path: "**/requests/*/messages/*/content/*/image_url/detail", python: auto}
      - path: "**/requests/*/messages/*/content/*/image_url/format"
        python: "image/{kind}"
        beside: {url: "data:image/{kind};base64,{data}"}
      - {path: "**/requests/*/messages/*/content/*/file/filename", python: "{name}.pdf", typescript: "{name}"}
      - {path: "**/requests/*/input/*/*/*/filename", python: "{name}.pdf", typescript: "{name}"}
      - path: "**/requests/*/messages/*/content"
        python: [{type: text, text: "Tool successfully returned an image. {rest}"}]
        typescript: "Tool successfully returned an image. {rest}"

  - id: bedrock-document-format
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript sends Bedrock a JSON or XML document in a format that it rejects
    python: Sends it as txt.
    typescript: Sends the format as it is.
    reason: >-
      Bedrock's DocumentFormat has neither. Only Python's _format_request_message_content replaces them.
    scenarios: ["wire/document[bedrock]"]

  - id: anthropic-text-document
    kind: open
    severity: low
    title: A text document is a document to Anthropic from Python, and plain text from TypeScript
    python: Sends a document block with its title.
    typescript: Sends a text block, without the name.
    reason: >-
      TypeScript's AnthropicModel._formatContentBlock makes a document block only of a PDF.
    scenarios: ["wire/document[anthropic]"]

  - id: unreadable-media-omitted
    kind: lag
    sdk: typescript
    severity: medium
    title: Python replaces media that the model cannot read with a note
    python: Gives the provider class a text that says what was omitted.
    typescript: Gives it the media, which the class sends or skips.
    reason: >-
      Python's models/_model_proxy.py checks each block against the MIME types in its table of models, which the
      scripted model is not in. TypeScript has no such table.
    link: https://github.com/strands-agents/harness-sdk/pull/6585
    versions: {typescript: "<1.27.0"}
    unverified: The bound comes from the changelog; 1.27.0 has not been run.

  - id: unsigned-reasoning
    kind: open
    severity: medium
    title: Reasoning without a signature is dropped by Python and can be sent by TypeScript
    python: Leaves it out for all three providers, with a warning for OpenAI and Anthropic.
    typescript: Sends it to Bedrock, sends it to OpenAI as the assistant's text, and leaves it out for Anthropic in silence.
    reason: >-
      Python's BedrockModel._rejects_reasoning_block, OpenAIModel._format_regular_messages and
      AnthropicModel._format_request_messages each skip the block. TypeScript's formatChatMessages converts it, and
      BedrockModel._formatContentBlock keeps it. By its changelog, TypeScript 1.22.0 drops reasoning that a Bedrock
      model rejects; nothing there mentions OpenAI or the missing warning.
    link: https://github.com/strands-agents/harness-sdk/pull/5246
    scenarios: [wire/reasoning-unsigned]

  - id: anthropic-total-without-cache
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript leaves Anthropic's cached tokens out of the total
    python: Adds the tokens read from and written to the cache.
    typescript: Adds input and output alone.
    reason: >-
      Python's models/anthropic.py sums four counts for totalTokens. TypeScript's AnthropicModel.stream sums two.
    link: https://github.com/strands-agents/harness-sdk/pull/4219
    versions: {typescript: "<1.20.0"}
    unverified: The bound comes from the changelog; 1.20.0 has not been run.
    scenarios: [wire/cached-tokens-total]

  - id: anthropic-stream-error-lost
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript loses the text of an error in Anthropic's stream if it arrives together with earlier events
    python: Raises the provider's error.
    typescript: Throws that the stream ended without completing a message.
    reason: >-
      The iterator of @anthropic-ai/sdk's MessageStream rejects only readers that are already waiting. If events are
      still queued it just ends, and AnthropicModel.stream does not ask the stream how it finished. It shows when the
      error comes in the same write as the events before it, and not when it comes after those have been read
      (wire/anthropic-error-later). The model call fails either way, but an overflow is then not taken for one.
    scenarios: [wire/anthropic-error-in-stream]

  - id: openai-reply-trimmed
    kind: open
    severity: low
    title: TypeScript trims the model's earlier replies before it sends them to OpenAI
    python: Sends the text as it stands in history.
    typescript: Removes the white space at both ends, indentation included.
    reason: >-
      TypeScript's formatChatMessages joins an assistant message's texts and trims them. Python's
      _format_regular_messages passes each text on as it is.
    scenarios: [wire/padded-reply]

  # Options.
  - id: gemini-sampling-ignored
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript's GoogleModel takes maxTokens, temperature and topP, and ignores them
    python: Has only `params`, which it sends.
    typescript: Sends none of the three, and does not warn.
    reason: >-
      GoogleModelConfig inherits them from BaseModelConfig, but GoogleModel._formatRequest reads only params. It shows
      when they are given as to any other provider's class, and not when they are inside params, as in the guide's
      example.
    scenarios: ["wire/sampling[gemini]"]

  - id: anthropic-api-version
    kind: open
    severity: medium
    title: With the default clients, only TypeScript can give Anthropic a temperature
    python: Raises before it sends anything, and says how to pin an older API version.
    typescript: Sends the sampling settings.
    reason: >-
      Python's client library speaks version 2026-10-21, which has none, and AnthropicModel._format_request_params
      checks for that. TypeScript's library speaks 2023-06-01.
    scenarios: [wire/anthropic-sampling]

  - id: bedrock-inference-config-replaced
    kind: open
    severity: low
    title: An inferenceConfig in Bedrock's additional arguments takes away TypeScript's maxTokens
    python: Merges it with the class's own settings, key by key.
    typescript: Sends it in their place.
    reason: >-
      TypeScript's _formatRequest ends in Object.assign. Python's format_request merges that one key.
    link: https://github.com/strands-agents/harness-sdk/issues/5753
    scenarios: ["wire/params-overlap[inference-config]"]

  - id: managed-params-warned
    kind: open
    severity: low
    title: Only TypeScript warns of a parameter that the class overrides
    python: Ignores `store` in params in silence.
    typescript: Ignores it with a warning.
    reason: >-
      TypeScript's OpenAIModel calls warnManagedParams as it is built. OpenAIResponsesModel has no such check.
    scenarios: ["wire/params-overlap[store]"]

  - id: stream-options-forced
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript always sends stream_options to OpenAI's chat API
    python: Leaves it out if params sets it to null, for servers that reject it.
    typescript: Warns, and sends its own.
    reason: >-
      formatChatRequest counts it among the managed parameters.
    link: https://github.com/strands-agents/harness-sdk/pull/5018
    versions: {typescript: "<1.26.0"}
    unverified: The bound comes from the changelog; 1.26.0 has not been run.
    scenarios: ["wire/params-overlap[stream-options]"]

  - id: provider-options-python-only
    kind: lag
    sdk: typescript
    severity: low
    title: Some options of Python's provider classes are not in TypeScript's
    python: >-
      Has Bedrock's service tier, request metadata and strict tools, OpenAI without streaming, token counting through
      the Responses API, overrides of what is known of a model, and the older cache_tools and cache_prompt.
    typescript: Has none of these options. By its changelog, 1.21.0 adds strict tools.
    reason: >-
      They were added to Python's classes first. Bedrock's first two can be sent through additionalArgs.
    scenarios: [wire/python-only-options, "wire/no-streaming[openai]", "wire/token-count[openai-responses]"]

  - id: guardrail-without-version
    kind: open
    severity: low
    title: Only Python refuses a guardrail that has no version
    python: Raises as the class is built.
    typescript: Sends the guardrail without one.
    reason: >-
      Python's update_config checks that the two come together. TypeScript leaves that to its type, which requires both.
    link: https://github.com/strands-agents/harness-sdk/issues/4204
    scenarios: ["wire/options-refused[guardrail-without-version]"]

  - id: gemini-mixed-tools
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript does not tell Gemini that built-in tools are mixed with functions
    python: Sets includeServerSideToolInvocations. Its client also moves the functions to the end of the list.
    typescript: Sends both kinds without the flag.
    reason: >-
      Only GeminiModel._format_request_config sets it.
    link: https://github.com/strands-agents/harness-sdk/pull/4754
    versions: {typescript: "<1.21.0"}
    unverified: The bound comes from the changelog; 1.21.0 has not been run.
    scenarios: ["wire/built-in-tools[gemini]"]

  - id: stateful-input-repeated
    kind: open
    sdk: both
    severity: medium
    title: Within an invocation, both send a stored Responses conversation again
    python: Sends the prompt and the tool call again, beside previous_response_id.
    typescript: Likewise.
    reason: >-
      Both classes format the agent's whole history and add the last response's id, and the history is cleared only when
      the invocation ends. It takes the stateful option and a tool call. The service's answer to the repeated items has
      not been seen.
    scenarios: [wire/stateful-tool-use]

  - id: server-tools-warning-form
    kind: open
    severity: low
    title: The warning about omitted server tools lists their names in other ways
    python: Prints a Python list.
    typescript: Joins the names with commas.
    reason: >-
      Python's format_request hands the logger the list itself.
    scenarios: [wire/built-in-tools-when-forced]
    rules:
      - {path: *warnings, python: "tool_choice=<tool>, server_tools=<['{name}']> | forced tool call, omitting server tools"}
      - {path: *warnings, typescript: "tool_choice=<tool>, server_tools=<{name}> | forced tool call, omitting server tools"}

  - id: native-output-python-only
    kind: open
    severity: medium
    title: TypeScript forces the output tool on a model that refuses a forced tool
    python: Asks for the provider's native structured output.
    typescript: Forces the tool by name.
    reason: >-
      Python's _native_output picks a mechanism by its table of models, and falls back when one is refused. TypeScript
      has only the forced tool.
    scenarios: [wire/output-without-forcing]

  # Caching.
  - id: cache-lifetimes-unordered
    kind: open
    severity: medium
    title: TypeScript sends a longer cache lifetime after a shorter one
    python: Raises the lifetime of the earlier sections to match, with a warning.
    typescript: Gives each section only its own.
    reason: >-
      Python's section_ttls notes that Bedrock and Anthropic reject that order. TypeScript's resolveCacheSection looks
      at one section at a time. It shows with messagesTTL of an hour and no ttl.
    scenarios: ["wire/bedrock-cache-sections[longer-last]", "wire/anthropic-cache-sections[longer-last]"]

  - id: cache-points-unlimited
    kind: open
    severity: low
    title: TypeScript sends more than four cache points
    python: Drops the earliest, with a warning.
    typescript: Sends them all.
    reason: >-
      Only Python's classes call limit_cache_points, whose module notes that the providers reject a fifth. It takes
      points placed by hand.
    scenarios: [wire/cache-point-limit]

  - id: nova-not-cached
    kind: lag
    sdk: typescript
    severity: medium
    title: With automatic caching, TypeScript places no cache points for Nova
    python: Places them after text, without a lifetime.
    typescript: Warns that the model has no caching, and leaves a caller's point where it is.
    reason: >-
      MODELS_SUPPORTING_ANTHROPIC_CACHING has only Anthropic's models.
    link: https://github.com/strands-agents/harness-sdk/pull/6082
    versions: {typescript: "<1.26.0"}
    unverified: The bound comes from the changelog; 1.26.0 has not been run.
    scenarios: ["wire/bedrock-cache-by-model[nova]", "wire/bedrock-cache-by-model[nova-placed]"]

  - id: cache-after-leading-document
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript caches no conversation whose last message starts with a document that is no PDF
    python: Puts the cache point after the text that follows.
    typescript: Places none.
    reason: >-
      TypeScript's _injectCachePoint goes before the first such document. Python steps back only over those that
      directly precede the point.
    link: https://github.com/strands-agents/harness-sdk/pull/6538
    versions: {typescript: "<1.27.0"}
    unverified: The bound comes from the changelog; 1.27.0 has not been run.
    scenarios: ["wire/bedrock-cache-placement[document-first]"]

  - id: responses-cache-breakpoints
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript places no cache breakpoints for the Responses API
    python: >-
      From GPT-5.6 on, marks each user message, and for some models sends the system prompt as a message ahead of them.
    typescript: Sends only a cache key and a retention.
    reason: >-
      Only OpenAIResponsesModel has _format_cacheable_request_messages. By the changelog, 1.24.0 adds the breakpoints
      and 1.27.0 moves the system prompt.
    link: https://github.com/strands-agents/harness-sdk/pull/5418
    versions: {typescript: "<1.27.0"}
    unverified: The bound comes from the changelog; 1.27.0 has not been run.
    scenarios: [wire/responses-cache-breakpoints]

  - id: provider-warnings-repeated
    kind: open
    severity: low
    title: TypeScript's provider classes repeat a warning that Python's give once
    python: Warns once for a request.
    typescript: Warns for each block that it skips, and at each look at the cache config.
    reason: >-
      Python counts skipped blocks and logs them in _log_skipped_blocks. TypeScript logs where it meets each, and
      Bedrock's _shouldEnableCaching warns whenever it is called.
    scenarios: ["wire/bedrock-cache-by-model[llama]", "wire/stored-media[gemini]", "wire/stored-media-result[gemini]"]

  - id: whole-reply-cache-uncounted
    kind: lag
    sdk: typescript
    severity: low
    title: Without streaming, TypeScript does not count Bedrock's cached tokens
    python: Reports them.
    typescript: Reports only input, output and total.
    reason: >-
      _mapBedrockEventToSDKEvent copies three counts, where the streamed path copies five.
    link: https://github.com/strands-agents/harness-sdk/pull/4617
    versions: {typescript: "<1.20.0"}
    unverified: The bound comes from the changelog; 1.20.0 has not been run.
    scenarios: [wire/no-streaming-usage]

  # Content.
  - id: guarded-image-crashes
    kind: bug
    sdk: python
    severity: low
    title: Python crashes on an image that the caller marks for Bedrock's guardrail
    python: Raises KeyError.
    typescript: Sends it.
    reason: >-
      BedrockModel._format_request_message_content reads only the text of a guardContent block. Bedrock's type has an
      image too, which the class itself sends for guardrail_latest_message, but Python's GuardContent type does not.
    scenarios: ["wire/guarded-content[image]"]

  - id: document-source-forms
    kind: open
    severity: low
    title: Only TypeScript takes a document as text or as chunks
    python: Crashes with KeyError, or for Bedrock with UnboundLocalError.
    typescript: Sends it.
    reason: >-
      Python's DocumentSource has only bytes and a location, and its classes do not check for another key. Bedrock's own
      type has all four.
    scenarios: [wire/document-as-text]

  - id: anthropic-stored-document-raises
    kind: open
    severity: low
    title: For Anthropic, TypeScript fails the request on a document that is given by location
    python: Leaves it out of a message, with a warning. In a tool result it crashes, which is location-in-result-crashes.
    typescript: Throws "Unsupported document format or source", for as long as the block is in the history.
    reason: AnthropicModel formats only a PDF's bytes and text, and throws for any other document.

  - id: foreign-block-raises
    kind: open
    severity: medium
    title: A block that a provider has no form for fails Python's request, and is lost from TypeScript's
    python: Raises TypeError, for as long as the block is in the history.
    typescript: >-
      Leaves it out, for Anthropic and Gemini mostly without a warning. A cited reply goes whole, text and all.
    reason: >-
      Python's formatters end in a raise, and TypeScript's in a skip. It shows with guarded content for any provider but
      Bedrock, a cited reply for OpenAI's chat API or Gemini, and audio for Gemini, which could take it.
    scenarios:
      - wire/guarded-content-elsewhere
      - "wire/citations-elsewhere[openai]"
      - "wire/citations-elsewhere[gemini]"
      - "wire/video-and-audio[gemini-audio]"

  - id: anthropic-stored-document-throws
    kind: open
    severity: low
    title: For Anthropic, TypeScript throws on a document in S3, though it skips an image there
    python: Skips both, with a warning.
    typescript: Throws.
    reason: >-
      TypeScript's _formatContentBlock has a case for an image in S3, and ends in a throw for any document that it
      cannot read.
    scenarios: ["wire/stored-media[anthropic]"]

  - id: system-blocks-joined
    kind: open
    severity: low
    title: For OpenAI and Gemini, TypeScript runs the texts of a system prompt together
    python: Joins them with a newline.
    typescript: Joins them with nothing, and for the chat API warns of a cache point.
    reason: >-
      Python's split_system_prompt makes the one string. TypeScript's three classes each call join with an empty string.
    scenarios: ["wire/system-blocks[openai]", "wire/system-blocks[openai-responses]", "wire/system-blocks[gemini]"]

  - id: responses-text-before-result
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript puts a user's text between a call and its output for the Responses API
    python: Sends the output first.
    typescript: Sends the text first.
    reason: >-
      formatResponsesMessages adds a message's content before its tool results.
    link: https://github.com/strands-agents/harness-sdk/pull/6610
    versions: {typescript: "<1.27.0"}
    unverified: The bound comes from the changelog; 1.27.0 has not been run.
    scenarios: ["wire/text-beside-result[openai-responses]"]

  - id: gemini-text-beside-result
    kind: open
    severity: low
    title: TypeScript sends Gemini a tool's result and the user's text in one turn
    python: Gives the results a turn of their own.
    typescript: Keeps the message whole.
    reason: >-
      Python's _split_function_responses notes that Vertex AI rejects the mix. TypeScript's formatMessages makes one
      turn of each message.
    scenarios: ["wire/text-beside-result[gemini]"]

  - id: gemini-media-unreferenced
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript does not say where in a result for Gemini its media belong
    python: Puts a reference to each part in the output.
    typescript: Sends the parts beside an output without them.
    reason: >-
      Only GeminiModel._format_tool_result adds the references.
    link: https://github.com/strands-agents/harness-sdk/pull/6017
    versions: {typescript: "<1.26.0"}
    unverified: The bound comes from the changelog; 1.26.0 has not been run.
    scenarios: ["wire/result-media[gemini]"]

  - id: openai-result-pdf-skipped
    kind: open
    severity: medium
    title: For OpenAI's chat API, TypeScript leaves out a PDF that a tool returned
    python: Moves it to a user message with the images, and says so in the result.
    typescript: Warns and skips it, and says nothing of the images if the result has text.
    reason: >-
      TypeScript's splitToolResultMedia moves only images.
    scenarios: ["wire/result-media[openai]"]

  - id: bedrock-blank-keys-sent
    kind: open
    severity: low
    title: TypeScript sends Bedrock tool input and JSON results with blank keys
    python: Leaves such keys out.
    typescript: Sends them.
    reason: >-
      Only Python has _strip_blank_json_keys, which notes that Bedrock rejects them. A model can write such a key.
    link: https://github.com/strands-agents/harness-sdk/issues/5667
    scenarios: [wire/bedrock-blank-keys]

  - id: nova-json-as-block
    kind: open
    severity: low
    title: TypeScript sends Nova a JSON result as a json block
    python: Sends its text.
    typescript: Sends the block.
    reason: >-
      Only Python has _MODELS_CONVERT_JSON_TO_TEXT, which notes that Nova then makes things up.
    scenarios: [wire/nova-json-result]

  - id: reasoning-sent-to-any-model
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript sends reasoning to Bedrock models that reject it
    python: Drops it by the model's maker and whether it is signed.
    typescript: Sends every block.
    reason: >-
      Only Python has _rejects_reasoning_block. It takes a history with reasoning and a model other than the one that
      wrote it, or DeepSeek.
    link: https://github.com/strands-agents/harness-sdk/pull/5246
    versions: {typescript: "<1.22.0"}
    unverified: The bound comes from the changelog; 1.22.0 has not been run.
    scenarios:
      - "wire/reasoning-by-model[deepseek]"
      - "wire/reasoning-by-model[llama]"
      - "wire/reasoning-by-model[gpt-oss]"

  - id: responses-reasoning-not-replayed
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript does not send reasoning back to the Responses API
    python: Keeps the encrypted item and sends it before its call.
    typescript: Keeps the summary, and leaves it out of each request with a warning.
    reason: >-
      Only OpenAIResponsesModel has _capture_reasoning and _format_reasoning_item.
    link: https://github.com/strands-agents/harness-sdk/pull/6604
    versions: {typescript: "<1.27.0"}
    unverified: The bound comes from the changelog; 1.27.0 has not been run.
    scenarios: [wire/responses-reasoning]

  - id: gemini-bare-signature-lost
    kind: open
    severity: medium
    title: TypeScript drops a thought signature that Gemini sends on a part without text
    python: Keeps it as reasoning, and sends it back.
    typescript: Ignores the part.
    reason: >-
      mapChunkToEvents reads a signature only from a function call or a thought with text. Python's stream reads it from
      any part.
    link: https://github.com/strands-agents/harness-sdk/pull/3306
    scenarios: ["wire/gemini-signatures[no-text]"]

  - id: citation-source
    kind: open
    severity: low
    title: TypeScript gives every citation a source
    python: Has one only if Bedrock sent it, and never from Anthropic.
    typescript: >-
      Fills in an empty one, which it also sends back to Bedrock, and from Anthropic the page's address or the search
      result's source.
    reason: >-
      TypeScript's Citation type requires the field, and Python's AnthropicModel._format_citation does not read it. By
      its changelog, TypeScript 1.22.0 stops sending an empty one.
    link: https://github.com/strands-agents/harness-sdk/pull/5266
    scenarios: [wire/citations, "wire/web-search[anthropic]"]

  - id: responses-citation-apart
    kind: open
    severity: low
    title: From the Responses API, TypeScript keeps a citation apart from the text that it supports
    python: Has one block with the text and its citations.
    typescript: Has a text block, and then a citations block whose text is empty.
    reason: >-
      mapResponsesEventToSDK closes the text block at an annotation, and reads a cited_text that the API's annotations
      do not have.
    scenarios: ["wire/web-search[openai-responses]"]

  # Endings and refusals.
  - id: cut-off-call-runs
    kind: lag
    sdk: typescript
    severity: high
    title: >-
      From the Responses API or Gemini, TypeScript takes a reply that was cut off in a tool call for a request to run it
    python: Raises the token-limit error, and runs no tool.
    typescript: Runs the tool if its input parses, and otherwise throws that it does not.
    reason: >-
      finalizeResponsesStream and mapChunkToEvents give toolUse whenever there is a call, whatever the provider's
      reason. By the changelog, 1.24.0 mends it for the Responses API.
    link: https://github.com/strands-agents/harness-sdk/pull/5749
    scenarios:
      - "wire/cut-off-in-call[openai-responses]"
      - "wire/cut-off-in-call[openai-responses-whole-input]"
      - "wire/cut-off-in-call[gemini]"

  - id: filter-taken-for-end
    kind: bug
    sdk: typescript
    severity: medium
    title: From the Responses API or Gemini, TypeScript reports a filtered reply as a finished one
    python: Stops with contentFiltered, or for Gemini's SAFETY with guardrailIntervened.
    typescript: Stops with endTurn, and keeps the partial text.
    reason: >-
      mapResponsesEventToSDK knows only max_output_tokens as a reason for an incomplete response, and Gemini's
      FINISH_REASON_MAP only MAX_TOKENS. It shows with default options, whenever the provider's filter stops a reply.
    scenarios: [wire/filtered]

  - id: openai-refusal-lost
    kind: bug
    sdk: both
    severity: medium
    title: Both turn OpenAI's refusal into an empty reply
    python: Ends the turn with no content.
    typescript: Likewise.
    reason: >-
      None of the four adapters reads a refusal's deltas. It shows with either API, whenever a model declines in that
      field rather than in its text.
    scenarios: [wire/refusal]

  - id: gemini-block-unreported
    kind: bug
    sdk: both
    severity: medium
    title: Neither says that Gemini blocked the prompt
    python: Ends the turn with an empty reply.
    typescript: Throws that the stream ended without a message.
    reason: >-
      Neither class reads promptFeedback, and such a response has no candidate. It shows with default options, whenever
      Gemini's filter blocks a prompt.
    scenarios: [wire/prompt-blocked]

  - id: responses-unfinished-accepted
    kind: bug
    sdk: both
    severity: medium
    title: Both take a Responses stream that ends early for a whole reply
    python: Ends the turn with the partial text.
    typescript: Likewise.
    reason: >-
      Both classes make their own stop event after the loop, whether or not a completed event came. It takes a stream
      that closes cleanly before its last event, as through a proxy. A lost connection is an error in both.
    scenarios: ["wire/stream-cut-off[openai-responses]"]

  - id: gemini-unfinished-accepted
    kind: bug
    sdk: python
    severity: medium
    title: Python takes a Gemini stream that ends early for a whole reply
    python: Ends the turn with the partial text.
    typescript: Throws.
    reason: >-
      GeminiModel.stream makes a stop event after the loop, and takes a missing finish reason for STOP. It takes a
      stream that closes cleanly before its last chunk, as through a proxy.
    scenarios: ["wire/stream-cut-off[gemini]"]

  - id: gemini-failure-not-retried
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript does not retry a lost connection to Gemini, or throttling inside its stream
    python: Raises errors that the retry strategy acts on.
    typescript: Raises a plain model error.
    reason: >-
      Python's _map_client_errors goes by the error's class and code. TypeScript's classifyGoogleError parses the
      message as JSON, which fails for an error in a stream, since the client puts words before it. The changelog of
      1.24.0 has an entry for each.
    link: https://github.com/strands-agents/harness-sdk/pull/5663
    versions: {typescript: "<1.24.0"}
    unverified: The bound comes from the changelog; 1.24.0 has not been run.
    scenarios: [wire/gemini-connection-lost, "wire/retried-after-stream[gemini]"]

  - id: bedrock-refusal-not-mended
    kind: open
    severity: medium
    title: Only Python sends Bedrock a mended request after a refusal
    python: Parts tool results from the text that follows, or stops streaming, and remembers it for that model.
    typescript: Throws.
    reason: >-
      Python's _stream knows both messages. TypeScript's stream looks only for overflows. It takes a model that has
      either limit, such as Llama.
    link: https://github.com/strands-agents/harness-sdk/pull/3622
    scenarios: [wire/results-then-text-refused, wire/streamed-tools-refused]

  - id: stale-thinking-not-dropped
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript fails when Claude refuses thinking that an edit has made stale
    python: Asks again with drop_block, and keeps doing so.
    typescript: Throws.
    reason: >-
      Only Python has _thinking_binding.
    link: https://github.com/strands-agents/harness-sdk/pull/5171
    versions: {typescript: "<1.22.0"}
    unverified: The bound comes from the changelog; 1.22.0 has not been run.
    scenarios: [wire/stale-thinking-refused]

  - id: encrypted-reasoning-refusal
    kind: open
    severity: low
    title: Only Python asks again when a model refuses to encrypt its reasoning
    python: Drops the request for it, with a warning.
    typescript: Throws.
    reason: >-
      Python's _without_rejected_reasoning is there because it always asks. TypeScript asks only if the caller's params
      do.
    scenarios: [wire/encrypted-reasoning-refused]

  - id: bedrock-filter-error-raised
    kind: open
    severity: medium
    title: Bedrock's content filter, reported as an error in a stream, is an error to TypeScript
    python: Stops with contentFiltered.
    typescript: Throws.
    reason: >-
      Only Python has _is_content_filter_stream_error.
    scenarios: [wire/filter-error-in-stream]

  - id: compatible-reasoning-lost
    kind: open
    severity: medium
    title: TypeScript drops the reasoning that servers compatible with OpenAI's chat API send
    python: Keeps it as reasoning.
    typescript: Ignores it.
    reason: >-
      mapChatChunkToEvents reads only content and tool calls. The field is not in OpenAI's own types.
    scenarios: ["wire/compatible-reasoning[streamed]"]

  - id: compatible-usage-lost
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript misses usage that comes on the last choice of a chat stream
    python: Counts it.
    typescript: Counts nothing.
    reason: >-
      _streamChat reads usage only from a chunk without choices, which is where OpenAI itself sends it.
    link: https://github.com/strands-agents/harness-sdk/pull/4851
    versions: {typescript: "<1.21.0"}
    unverified: The bound comes from the changelog; 1.21.0 has not been run.
    scenarios: [wire/compatible-usage]

  - id: model-methods-python-only
    kind: lag
    sdk: typescript
    severity: low
    title: Only Python's models summarise, give structured output and describe themselves
    python: Has Model.summarize, Model.structured_output and Model.model_info.
    typescript: Has none of the three.
    reason: >-
      TypeScript's Model has only stream, countTokens and its config. Its agent does the first two by ordinary model
      calls.
    scenarios: [wire/direct-summary, wire/direct-structured-output, wire/model-info]

  - id: betas-and-timeout-options
    kind: lag
    sdk: python
    severity: low
    title: Only TypeScript's classes have options for Anthropic's betas and Bedrock's request time-out
    python: Takes both through the client's own settings.
    typescript: Has betas and requestTimeout.
    reason: >-
      Python's AnthropicConfig and BedrockConfig leave headers and time-outs to client_args and boto_client_config.
    scenarios: [anthropic/betas, bedrock/request-timeout-ignored]

  - id: context-windows-unlisted
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript knows the context windows of fewer models
    python: Finds newer models, and an id under several prefixes or a gateway's.
    typescript: Has no window for them, so it assumes 200,000 tokens or does not compress ahead of an overflow.
    reason: >-
      Python's model_info.json is newer than TypeScript's CONTEXT_WINDOW_LIMITS, and getContextWindowLimit strips only
      one region prefix. By its changelog, 1.20.0 adds Claude Opus 5.5.
    link: https://github.com/strands-agents/harness-sdk/pull/4694
    scenarios: ['wire/context-window[opus-5-5]', 'wire/context-window[nested]']

  - id: default-model-id
    kind: open
    severity: low
    title: The SDKs treat a class without a model id differently
    python: Takes Bedrock's default without a word, and for Anthropic crashes with KeyError.
    typescript: Takes a default for both, and warns once that it may change.
    reason: >-
      Python's _get_default_model_with_warning returns early for its global default, and AnthropicConfig requires
      model_id without checking for it.
    scenarios: [wire/default-model]

  - id: bedrock-default-output-limit
    kind: open
    severity: medium
    title: With no limit given, only Python asks Bedrock for the model's full output
    python: Sends the limit from its table of models.
    typescript: Sends none, so Bedrock's own default applies.
    reason: Python's get_config calls resolve_max_tokens. TypeScript's table has only context windows.
    scenarios: ['wire/default-output-limit[bedrock]']

  - id: anthropic-ignores-cancel
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript's request to Anthropic runs on after a cancel
    python: Closes the request, or with a signal that is already set sends none.
    typescript: >-
      Waits for the next event, however long that takes, and sends a request under a signal that is already set.
    reason: >-
      AnthropicModel._buildRequestOptions never passes cancelSignal to the client. It shows when the reply is slow to
      start or stalls.
    link: https://github.com/strands-agents/harness-sdk/issues/3992
    scenarios: ['wire/cancelled-while-stalled[anthropic-before-reply]', wire/direct-cancelled]

  - id: unknown-block-refused
    kind: open
    severity: medium
    title: TypeScript refuses content with a kind of block that it does not know
    python: >-
      Keeps an unknown block in the history and does not send it. It knows Bedrock's searchResult and its own injected
      text, and sends those where the provider takes them.
    typescript: Throws on each as it reads the message.
    reason: >-
      TypeScript's contentBlockFromData ends in a throw. Python's ModelProxy leaves out what a newer version saved.
    scenarios: [wire/unknown-blocks, bedrock/search-result]

  - id: image-url-source
    kind: open
    severity: low
    title: Only TypeScript takes an image by its URL
    python: Crashes with KeyError, or for Bedrock with UnboundLocalError.
    typescript: Sends it.
    reason: Python's ImageSource has only bytes and a location, and its classes do not check for another key.
    link: https://github.com/strands-agents/harness-sdk/pull/3792
    scenarios: [wire/image-by-url]

  - id: unplaced-citation-dropped
    kind: open
    severity: low
    title: TypeScript drops a streamed citation whose location it cannot read
    python: Keeps the citation without a location.
    typescript: Keeps only the text.
    reason: >-
      TypeScript's Citation type requires a location, so its classes pass over one that has none, or one of a newer
      kind.
    scenarios: ['bedrock/citation-without-place[streamed]', 'anthropic/odd-citations[newer]']

  - id: citation-fields-filled
    kind: open
    severity: low
    title: TypeScript fills in a citation's missing title and quotation
    python: Leaves them out.
    typescript: Has an empty title and an empty list, which it also sends back to Bedrock.
    reason: TypeScript's Citation type requires both fields.
    scenarios: [bedrock/citation-without-title, 'anthropic/odd-citations[bare]']

  - id: aborted-stream-throws
    kind: open
    severity: low
    title: A direct call of Bedrock's class that is cancelled ends quietly in Python, and throws in TypeScript
    python: Ends the stream.
    typescript: Throws the client's abort error.
    reason: >-
      Python's stream returns when its signal is set. TypeScript hands the signal to the AWS client, and leaves the
      error to the agent.
    link: https://github.com/strands-agents/harness-sdk/pull/3337
    scenarios: ['wire/direct-stalled[bedrock-before-reply]']

  # Seen only when other features' scenarios are played through a provider.
  - id: stored-media-skipped-silently
    kind: open
    severity: low
    title: TypeScript leaves some media in S3 out of a request without a word
    python: Warns that it has skipped the block.
    typescript: Skips an image for the Responses API, and audio for Gemini, in silence.
    reason: >-
      formatImageInput returns nothing for such a source, and Gemini's formatContentBlock has no case for audio.

  - id: responses-repeated-id-merged
    kind: open
    severity: low
    title: From the Responses API, Python keeps only the last of two calls with one id
    python: Runs the second alone.
    typescript: Runs both.
    reason: >-
      OpenAIResponsesModel.stream keeps calls by their call id, and TypeScript's adapter by the id of their item.

  - id: gemini-name-start
    kind: open
    sdk: both
    severity: low
    title: Both offer Gemini a tool whose name starts with a digit or a hyphen
    python: Sends it.
    typescript: Likewise.
    reason: >-
      Both check names by Bedrock's rule. Gemini's FunctionDeclaration wants a letter or an underscore first.

  - id: gemini-signature-not-base64
    kind: open
    severity: low
    title: For Gemini, Python fails on a signature in the history that is not base64
    python: Raises a decoding error before it sends anything.
    typescript: Sends the signature as it is.
    reason: >-
      GeminiModel._format_request_content_part decodes each signature. It takes a given history with another provider's
      signature and no providerData.
