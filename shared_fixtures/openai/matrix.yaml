features:
  - id: openai
    title: OpenAI's classes, on the wire
    behaviours:
      - id: chat-streams
        title: A chat stream is read in the forms that servers send
        scenarios:
          - openai/chunks-without-text
          - openai/interleaved-calls
          - openai/call-without-index
          - openai/call-without-name
          - openai/reasoning-field
          - openai/call-ends-with-stop
          - openai/unknown-finish-reason
          - openai/whole-reply
          - openai/events
          - openai/no-cached-tokens
      - id: responses-streams
        title: A Responses stream is read in the forms that servers send
        scenarios:
          - openai/call-arguments
          - openai/call-without-item-id
          - openai/call-before-text
          - openai/file-citation
          - openai/incomplete-otherwise
          - openai/cached-tokens
      - id: responses-reasoning
        title: The Responses API's reasoning is kept, and sent back where it is taken
        scenarios:
          - openai/reasoning-forms
          - openai/reasoning-without-summary
          - openai/reasoning-cut-off
          - openai/reasoning-refused
          - openai/reasoning-stored
          - openai/foreign-reasoning
          - openai/reasoning-streamed
      - id: requests
        title: Content and parameters are sent in OpenAI's forms
        scenarios:
          - openai/image-detail
          - openai/result-of-one-pdf
          - openai/result-of-one-image
          - openai/result-with-video
          - openai/system-without-text
          - openai/no-messages
          - openai/null-params
          - openai/several-choices
          - openai/count-fails
          - openai/image-by-address
          - openai/result-with-stored-image
          - openai/reply-of-only-media
          - openai/system-guarded
          - openai/system-empty
          - openai/tools-not-piled-up
          - openai/document-name
          - openai/responses-cjk
          - openai/skipped-once
          - openai/large-integers
          - openai/cited-text-from-user
      - id: errors
        title: Errors are classified whatever server words them
        scenarios: [openai/error-forms, openai/overflow-wording, openai/failure-words]
      - id: clients
        title: The class takes its client, key and address in the documented ways
        scenarios: [openai/client-given, openai/client-mistakes, openai/default-model]
      - id: mantle
        title: On Amazon Bedrock, the class finds its address and makes its key
        scenarios:
          - openai/mantle-path
          - openai/mantle-region
          - openai/mantle-bad-region
          - openai/mantle-credentials
          - openai/mantle-conflicts
          - openai/mantle-endpoint
          - openai/tools-need-reasoning-off
          - openai/tools-elsewhere
          - openai/tools-refused
          - openai/mantle-region-help
      - id: caching
        title: Prompt caching follows what the model takes
        scenarios:
          - openai/cache-after-result
          - openai/cache-without-breakpoint
          - openai/cache-lifetimes
          - openai/cache-retention-given
          - openai/cache-settings-ignored
          - openai/cache-nothing-marked
          - openai/cache-options-merged
      - id: direct-calls
        title: The class can be called and changed without an agent's loop
        scenarios:
          - openai/update-config
          - openai/unknown-option
          - openai/update-managed
          - openai/update-stateful
          - openai/tool-choices
          - openai/structured-output
          - openai/structured-output-fails
          - openai/structured-output-repeated
          - openai/context-window
      - id: cancel
        title: A cancel reaches the request
        scenarios: [openai/cancelled-before]

gaps:
  - id: openai-chunk-without-delta
    kind: bug
    sdk: python
    severity: medium
    title: Python crashes on a chat chunk whose choice has no delta
    python: Raises AttributeError, and the reply is lost.
    typescript: Passes over the chunk.
    reason: >-
      OpenAIModel.stream reads choice.delta.content unchecked, where TypeScript's mapChatChunkToEvents returns early. It
      shows with Azure OpenAI's asynchronous content filter, which sends such chunks.
    link: https://github.com/openai/openai-python/issues/2313
    scenarios: ["openai/chunks-without-text[noDelta]"]

  - id: openai-call-without-key
    kind: open
    severity: medium
    title: TypeScript drops a tool call that has no index, or no item id
    python: Runs the call.
    typescript: >-
      Warns and skips it. From the chat API it then throws, and from the Responses API it ends the turn with an empty
      reply.
    reason: >-
      mapChatChunkToEvents wants a number as a call's index, and mapResponsesEventToSDK an id on its item. Python's
      classes take None for an index, and file a Responses call under its call_id.
    scenarios: [openai/call-without-index, openai/call-without-item-id]

  - id: openai-unknown-finish-reason
    kind: open
    severity: low
    title: An unknown finish reason is endTurn to Python, and a stop reason of its own to TypeScript
    python: Stops with endTurn, in silence.
    typescript: Stops with the reason in camelCase, and warns.
    reason: OpenAIModel.format_chunk ends in a default case. mapChatChunkToEvents falls back on snakeToCamel.
    scenarios: [openai/unknown-finish-reason]

  - id: openai-several-choices
    kind: open
    severity: low
    title: Only TypeScript refuses to ask the chat API for several choices
    python: Sends `n`, and reads the first choice of each chunk.
    typescript: Throws before it sends anything.
    reason: formatChatRequest checks `n`. OpenAIModel.format_request passes every parameter on.
    scenarios: ["openai/several-choices[two]"]

  - id: openai-overflow-wording
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript knows fewer of the overflow messages of servers that copy OpenAI's API
    python: Takes Bedrock Mantle's and vLLM's words for an overflow, trims the history and tries again.
    typescript: Throws a plain model error.
    reason: >-
      Python's _openai_errors.py has "exceed model maximum" without "customer", and "exceeds the max_model_len".
      TypeScript's CONTEXT_WINDOW_OVERFLOW_PATTERNS has neither.
    link: https://github.com/strands-agents/harness-sdk/pull/3722
    scenarios: ["openai/overflow-wording[mantle]", "openai/overflow-wording[vllm]"]

  - id: image-detail-python-only
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript's images have no level of detail
    python: Keeps an image's `detail`, and sends it to OpenAI.
    typescript: Drops it as it reads the prompt.
    reason: Python's ImageContent has the field. TypeScript's ImageBlock has only a format and a source.
    scenarios: [openai/image-detail]

  - id: responses-whole-reasoning-lost
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript loses reasoning that the Responses API sends without deltas
    python: Reads it from the finished item, or from the last event.
    typescript: Leaves it out of the reply.
    reason: Python's _capture_reasoning reads each reasoning item. mapResponsesEventToSDK reads only the deltas.
    link: https://github.com/strands-agents/harness-sdk/pull/6604
    scenarios: ["openai/reasoning-forms[noDeltas]", "openai/reasoning-forms[reasoningAtEnd]"]

  - id: client-checked-late
    kind: open
    severity: low
    title: A missing key or a bad region is refused at once by TypeScript, and at the first call by Python
    python: Builds the class, and raises from each invocation.
    typescript: Throws from the constructor.
    reason: >-
      Python's OpenAI and Gemini classes make a client for each request. TypeScript's make one as they are built.
    scenarios: ["openai/client-mistakes[chat-no-key]", openai/mantle-bad-region]

  - id: client-beside-arguments
    kind: open
    severity: low
    title: Only Python refuses a whole client beside a client's arguments
    python: Raises ValueError from the constructor.
    typescript: Uses the client, and ignores the key and the address in silence.
    reason: Python's OpenAI and Gemini classes check for both. TypeScript's take `client` first, and look no further.
    scenarios: ["openai/client-mistakes[chat-both]", gemini/client-beside-arguments]

  - id: mantle-path-lag
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript asks Bedrock Mantle for newer OpenAI models at the wrong base path
    python: Uses /openai/v1 for openai.gpt-6.* and openai.gpt-daybreak-*.
    typescript: Uses /v1, which by both SDKs' notes fails with a 400.
    reason: TypeScript's OPENAI_PATH_MODEL_PREFIXES lacks two of the prefixes in Python's _openai_bedrock.py.
    link: https://github.com/strands-agents/harness-sdk/pull/4882
    scenarios: ["openai/mantle-path[gpt-6-point]", "openai/mantle-path[daybreak]"]

  - id: mantle-region-variable
    kind: bug
    sdk: python
    severity: medium
    title: For Bedrock Mantle, Python does not read AWS_REGION, though its error says to set it
    python: Raises that it could not resolve a region.
    typescript: Uses the region.
    reason: >-
      _resolve_region leaves the environment to boto3.Session, which reads only AWS_DEFAULT_REGION. BedrockMantleConfig
      documents both. It shows when AWS_REGION alone names the region.
    scenarios: ["openai/mantle-region[AWS_REGION]"]

  - id: mantle-endpoint-python-only
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript's OpenAI class cannot use Bedrock's runtime endpoint
    python: Takes `endpoint` in its Mantle settings.
    typescript: Has no such setting.
    reason: bedrockMantleBaseUrl knows only Mantle's own address.
    scenarios: [openai/mantle-endpoint]

  - id: chat-tools-with-reasoning
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript does not know which models refuse tools with reasoning on the chat API
    python: Turns reasoning off with a warning, or adds to the refusal that the Responses API would work.
    typescript: Sends the request as it is, and passes the refusal on.
    reason: Only Python has _apply_chat_completions_tools, which reads its table of models.
    link: https://github.com/strands-agents/harness-sdk/pull/6291
    scenarios: ["openai/tools-need-reasoning-off[unasked]", openai/tools-refused]

  - id: openai-interleaved-calls-mixed
    kind: bug
    sdk: typescript
    severity: medium
    title: From OpenAI's chat API, TypeScript mixes the input of calls whose fragments alternate
    python: Holds back the fragments of later calls, and gives each call its own.
    typescript: Joins them all, and throws because the input is not JSON.
    reason: >-
      mapChatChunkToEvents passes each fragment on without its index. It shows with the option api set to chat, and a
      server that interleaves parallel calls.
    scenarios: [openai/interleaved-calls]

  - id: openai-empty-request-sent
    kind: open
    severity: low
    title: Only TypeScript's OpenAI class refuses a call with no messages itself
    python: Sends the request, which OpenAI rejects.
    typescript: Throws before it sends anything.
    reason: TypeScript's OpenAIModel.stream checks for a message. Python's two classes do not.
    scenarios: [openai/no-messages]

  - id: openai-ignores-cancel
    kind: lag
    sdk: python
    severity: medium
    title: Python's request to OpenAI runs on after a cancel
    python: Waits for the next event, however long that takes, and sends a request under a signal that is already set.
    typescript: Closes the request, or with such a signal sends none.
    reason: >-
      Neither OpenAIModel.stream nor OpenAIResponsesModel.stream reads cancel_signal. It shows when the reply is slow to
      start or stalls.
    link: https://github.com/strands-agents/harness-sdk/pull/3936
    scenarios: [openai/cancelled-before]

  - id: chat-zero-cached-tokens
    kind: open
    severity: low
    title: From OpenAI's chat API, only Python reports that no tokens were cached
    python: Reports the zero that the server sent.
    typescript: Leaves the count out.
    reason: OpenAIModel.format_chunk takes any integer, and TypeScript's _streamChat only a count above zero.
    link: https://github.com/strands-agents/harness-sdk/pull/4943
    scenarios: [openai/no-cached-tokens]

  - id: openai-guarded-system-unwarned
    kind: open
    severity: low
    title: Only TypeScript warns that guarded content in a system prompt is not sent to the chat API
    python: Leaves it out in silence.
    typescript: Leaves it out with a warning.
    reason: Python's class is given only the prompt's texts. formatChatRequest looks at each block.
    scenarios: [openai/system-guarded]

  - id: stateful-changed-later
    kind: open
    severity: low
    title: Only Python lets `stateful` be changed after the class is built
    python: Stores the next response, and empties the history.
    typescript: Ignores the change, with a warning.
    reason: >-
      OpenAIResponsesModel.update_config takes any setting. TypeScript's updateConfig sets `api` and `stateful` aside.
    scenarios: [openai/update-stateful]

  - id: model-id-needed
    kind: open
    severity: low
    title: For OpenAI and Gemini, only TypeScript has a default model
    python: >-
      Crashes with KeyError: Gemini's class as the agent is built, and OpenAI's at the first call.
    typescript: Takes a default, and warns once that it may change.
    reason: >-
      Python's classes read model_id from their config without checking for it. TypeScript's fall back on
      MODEL_DEFAULTS.
    scenarios: [openai/default-model, gemini/default-model]

  - id: openai-bigint-unsent
    kind: open
    severity: low
    title: TypeScript's OpenAI class cannot send a bigint
    python: Sends every digit.
    typescript: Sends a note of the error in place of a result, and throws for a call's input.
    reason: >-
      Both adapters use JSON.stringify, which refuses a bigint. It shows only in a direct call, since an agent refuses
      such a history first.
    scenarios: [openai/large-integers]

  - id: unknown-tool-choice-as-auto
    kind: open
    severity: low
    title: Python sends OpenAI `auto` for a tool choice that it does not know
    python: Sends auto.
    typescript: Sends no choice, which OpenAI takes as auto.
    reason: >-
      _format_request_tool_choice of both Python classes ends in a default. It takes a value that ToolChoice does not
      allow.
    scenarios: ["wire/unknown-tool-choice[openai]", "wire/unknown-tool-choice[openai-responses]"]
