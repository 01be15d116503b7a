changes:
  - id: extractor-format-appended
    title: Always append the output format to an extractor's prompt (TypeScript 1.22.0)
    link: https://github.com/strands-agents/harness-sdk/pull/5269
  - id: file-store-search
    title: Let FileMemoryStore search through its storage (TypeScript 1.22.0)
    link: https://github.com/strands-agents/harness-sdk/pull/5117

features:
  - id: memory
    title: Memory across conversations
    behaviours:
      - id: injection
        title: What the stores hold on the request is added to the model's input, and never to history
        scenarios:
          - memory/inject
          - memory/inject-limit
          - memory/inject-trigger
          - memory/inject-nothing
          - memory/inject-query
          - memory/inject-callback-throws
          - memory/store-down
      - id: search
        title: A search asks the stores that it names, each for its own number of results
        scenarios: [memory/search, memory/search-tool, memory/tool-specs, memory/no-tools]
      - id: add
        title: The model adds to the writable stores in its scope, and hears of a write that failed
        scenarios: [memory/add-tool, memory/add-fails, memory/add-without-waiting]
      - id: set-up
        title: Stores are initialised with the agent, and a set-up that cannot work is refused
        scenarios: [memory/initialize, memory/initialize-fails, memory/refused]
      - id: triggers
        title: New messages are saved once, when a trigger fires or on a flush, and again after a failure
        scenarios:
          - memory/trigger-invocation
          - memory/trigger-interval
          - memory/trigger-default
          - memory/trigger-several
          - memory/paused
          - memory/filter
          - memory/save-fails
          - memory/backoff
          - memory/flush-after-error
      - id: extraction
        title: A model distils facts from the messages for a store that takes only entries
        changes: [extractor-format-appended]
        scenarios: [memory/extract, memory/extract-own-prompt, memory/extract-answers, memory/extract-fails]
      - id: file-store
        title: FileMemoryStore keeps a Markdown file for each topic, and finds it by its words
        changes: [file-store-search]
        scenarios:
          - memory/file-add
          - memory/file-names
          - memory/file-one-line-facts
          - memory/file-search
          - memory/file-search-words
          - memory/file-search-no-results
          - memory/file-extract
          - memory/restart
      - id: test-store
        title: TestMemoryStore keeps records in one JSON file, which either SDK can read
        scenarios:
          - memory/test-search
          - memory/test-add
          - memory/test-add-blank
          - memory/test-metadata
          - memory/test-bad-file
      - id: knowledge-base
        title: BedrockKnowledgeBaseStore turns searches and additions into requests for Bedrock
        scenarios:
          - memory/kb-type
          - memory/kb-filter
          - memory/kb-scores
          - memory/kb-results
          - memory/kb-add
          - memory/kb-metadata
          - memory/kb-add-s3
          - memory/kb-add-fails
          - memory/kb-search-fails
          - memory/kb-refused

gaps:
  - id: memory-tool-form
    kind: open
    severity: low
    title: The memory tools spell their parameters, results and errors differently
    python: Takes max_search_results, answers with JSON text that has store_name, and checks for no entries in the tool.
    typescript: >-
      Takes maxSearchResults, answers with a json block that has storeName, and checks for no entries in the schema.
    reason: >-
      Python's MemoryManager builds its tools with the decorator, and TypeScript's with zod. Each keeps its language's
      names.
    scenarios: [memory/tool-specs, "memory/search-tool[all]", "memory/add-tool[no-entries]"]
    rules:
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/query/description'
        python: What to search for.
        typescript: What to search for
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/max_search_results'
        python: {default: null, description: Maximum number of results per store., type: integer}
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/maxSearchResults'
        typescript: {description: Maximum number of results per store, type: number}
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/stores/description'
        python: "Filter to specific stores by name. Omit to search all\navailable stores."
        typescript: Filter to specific stores by name. Omit to search all available stores.
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/stores/description'
        python: "Target specific stores by name. Omit to add to all\nwritable stores."
        typescript: Target specific stores by name. Omit to add to all writable stores.
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/entries/description'
        python: Data to add to long-term memory.
        typescript: Data to add to long-term memory
      - path: '**/modelCalls/*/tools/*/inputSchema/properties/entries/minItems'
        typescript: 1
        beside: {description: Data to add to long-term memory}
  - id: memory-error-wording
    kind: open
    severity: low
    title: A store's failure is worded differently
    python: Names AggregateMemoryError to the model, and logs its own option names and the JSON parser's message.
    typescript: Gives the model only the message, and logs its own option names.
    reason: >-
      Python's decorator adds the class of any error but a ValueError. Each store, and each AWS client, writes its own
      messages.
    scenarios: [memory/add-fails, "memory/test-bad-file[not-json]"]
  - id: knowledge-base-metadata-names
    kind: open
    severity: low
    title: A knowledge base's score and location have other names in a result's metadata
    python: Adds _relevance_score and _source_location, although its TestMemoryStore adds _relevanceScore.
    typescript: Adds _relevanceScore and _sourceLocation.
    reason: Each BedrockKnowledgeBaseStore.search uses its language's case.
    scenarios: [memory/kb-results]
  - id: extractor-format-in-prompt
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript does not tell an extractor with its own prompt to answer in JSON
    python: Appends the output format to any prompt.
    typescript: Has the format inside its default prompts, so a user's prompt loses it.
    reason: >-
      Python's ModelExtractor keeps the format apart from the guidance. Both read only a JSON array from the reply.
    link: https://github.com/strands-agents/harness-sdk/pull/5269
    versions: {typescript: "<1.22.0"}
    unverified: The bound is from upstream's changelog. 1.22.0 has not been run.
    scenarios: [memory/extract, memory/extract-own-prompt]
  - id: file-store-drops-facts
    kind: bug
    sdk: both
    severity: high
    title: FileMemoryStore loses a one-line fact that begins like an earlier one
    python: Reports the entry as stored, and leaves the file as it was.
    typescript: Does the same.
    reason: >-
      FileMemoryStore.add names a file by the first 50 ASCII letters, digits and spaces of the first line. If it exists,
      only the later lines are appended. So two facts in another script collide if they hold the same Latin word.
    scenarios: [memory/file-one-line-facts]
  - id: file-store-any-limit
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript's FileMemoryStore accepts a limit below one
    python: Fails the search, with a warning.
    typescript: Slices the results by it, so -1 drops the last.
    reason: Only Python's FileMemoryStore.search checks the limit.
    scenarios: [memory/file-search-no-results]
  - id: injection-separator
    kind: open
    severity: low
    title: TypeScript puts a blank line before injected text even after a tool result
    python: Adds it only if the message has text.
    typescript: Adds it whenever the message has content.
    reason: Each SDK's message injection has its own test for the separator.
    scenarios: ["memory/inject-trigger[everyTurn]"]
