features:
  - id: anthropic
    title: Anthropic's provider class
    behaviours:
      - id: cache
        title: Cache marks go on blocks that can carry one
        scenarios:
          - anthropic/cache-tools-option
          - anthropic/cache-unsupported
          - anthropic/cache-unknown-strategy
          - anthropic/cache-point-by-hand
          - anthropic/cache-point-alone
          - anthropic/cache-own-lifetime
          - anthropic/cache-point-inherits
          - anthropic/system-blocks
      - id: content
        title: Content that Anthropic has no form for is refused by name
        scenarios:
          - anthropic/format-refused
          - anthropic/document-not-utf8
          - anthropic/given-reasoning
          - anthropic/assistant-document
      - id: turn-scoped
        title: Injected text goes as a system message of one turn, to a model that takes one
        scenarios:
          - anthropic/injected-as-system-message
          - anthropic/injected-as-text
          - anthropic/injected-before-user-message
      - id: compaction
        title: A model that can compact writes its summary on the server
        scenarios:
          - anthropic/compaction
          - anthropic/compaction-fails
          - anthropic/compaction-cancelled
          - anthropic/compaction-replayed
      - id: parameters
        title: Parameters, headers and limits reach the request
        scenarios:
          - anthropic/sampling-with-older-version
          - anthropic/sampling-given-twice
          - anthropic/output-limit-in-params
          - anthropic/betas
          - anthropic/betas-of-the-client
          - anthropic/user-agent
          - anthropic/client
          - anthropic/client-mistakes
          - anthropic/unknown-option
          - anthropic/output-limit-read
      - id: replies
        title: Replies with less in them than usual, or with more, are read
        scenarios:
          - anthropic/filled-start
          - anthropic/odd-citations
          - anthropic/newer-delta
          - anthropic/null-counts
          - anthropic/events
          - anthropic/overflow-in-stream
          - anthropic/overloaded-in-stream
      - id: errors
        title: Anthropic's errors are told apart
        scenarios: [anthropic/error-kinds, anthropic/overflow-wording, anthropic/stale-thinking-retry-breaks-off]
      - id: skipped
        title: What is left out of a request is warned of once, and takes no cache mark
        scenarios: [anthropic/skipped-once, anthropic/nothing-to-mark, anthropic/document-as-text]
      - id: cached-tokens
        title: Anthropic's cached tokens are counted
        scenarios: [anthropic/cached-tokens]
      - id: quiet
        title: An ordinary reply is read without a warning
        scenarios: [anthropic/no-warnings]

gaps:
  - id: anthropic-client-checks
    kind: open
    severity: low
    title: Each SDK refuses another mistake in the set-up of Anthropic's client
    python: Refuses a client beside client_args. Without a key, the library raises TypeError at the first request.
    typescript: Ignores clientConfig beside a client, and refuses to build a class without a key.
    reason: Each constructor makes only one of the two checks.
    scenarios: [anthropic/client-mistakes]

  - id: anthropic-user-agent
    kind: open
    severity: low
    title: Only Python names Strands in the user agent for Anthropic
    python: Adds strands-agents and its version.
    typescript: Leaves the client library's.
    reason: Only Python's constructor has _with_strands_user_agent.
    scenarios: ['anthropic/user-agent[default]']

  - id: anthropic-document-garbled
    kind: open
    severity: low
    title: TypeScript sends Anthropic a text document that is not UTF-8 with replacement characters
    python: Raises an error that names the format.
    typescript: Sends the text with U+FFFD for each bad byte.
    reason: TypeScript's _formatContentBlock uses a TextDecoder that is not fatal.
    scenarios: [anthropic/document-not-utf8]

  - id: anthropic-start-ignored
    kind: open
    severity: low
    title: Python ignores text and thinking that come in a block's first event
    python: Reads only deltas, so the reply is empty.
    typescript: Keeps them.
    reason: >-
      Python's format_chunk reads content_block_start only for a tool use. Anthropic's own streams start such blocks
      empty, so it takes a server that copies the API.
    scenarios: [anthropic/filled-start]

  - id: anthropic-newer-delta-raises
    kind: open
    severity: low
    title: Python fails on a kind of delta that it does not know
    python: Raises RuntimeError.
    typescript: Passes over it.
    reason: Python's format_chunk ends in a raise, where TypeScript's chain of tests has no last branch.
    scenarios: [anthropic/newer-delta]

  - id: anthropic-system-warnings
    kind: open
    severity: low
    title: Each SDK warns of another block that it leaves out of Anthropic's system prompt
    python: Warns of a second cache point on one text.
    typescript: Warns of guarded content.
    reason: Python's _format_system_prompt and TypeScript's _formatSystemPrompt skip both, and each logs one.
    scenarios: ['anthropic/system-blocks[point-twice]', 'anthropic/system-blocks[guarded]']

  - id: turn-scoped-system-message
    kind: open
    severity: low
    title: Only Python sends injected text to newer Claude models as a system message of one turn
    python: Adds a system message with clear_at, and repeats it in later requests.
    typescript: Adds the text to the user's message, for one call.
    reason: >-
      Python's _request_messages does so for models whose info has temporary_messages. TypeScript's class has no such
      form.
    scenarios: [anthropic/injected-as-system-message]

  - id: anthropic-pydantic-warning
    kind: open
    severity: low
    title: Python passes on a warning of pydantic's for a kind of citation that Anthropic's library does not know
    python: Warns that the event does not fit its type, beside its own warning.
    typescript: Has only its own warning.
    reason: Python's stream calls model_dump on an event that the library has built without validation.
    scenarios: ['anthropic/odd-citations[newer]']

  - id: output-limit-in-params-unreported
    kind: open
    severity: low
    title: TypeScript's config does not report an output limit that is given in params
    python: Gives the limit that is sent.
    typescript: Gives maxTokens, although the one in params is sent.
    reason: >-
      Python's AnthropicModel.get_config resolves the limit as a request does. TypeScript's getConfig returns the
      options.
    scenarios: [anthropic/output-limit-read]
