features:
  - id: bedrock
    title: Bedrock's provider class
    behaviours:
      - id: cache-by-model
        title: Automatic caching follows what the model takes
        scenarios:
          - bedrock/cache-by-model-id
          - bedrock/cache-implicit
          - bedrock/nova-cache-points
          - bedrock/nova-system-lifetime
          - bedrock/nova-cache-injected
          - bedrock/gpt-cache-refused
          - bedrock/gpt-cache-refused-bare
          - bedrock/gpt-cache-denied
          - bedrock/nova-no-tools-to-cache
      - id: cache-points
        title: Cache points get lifetimes and places that Bedrock accepts
        scenarios:
          - bedrock/cache-tools-option
          - bedrock/cache-lifetime-lowered
          - bedrock/cache-empty-lifetime
          - bedrock/cache-own-system-lifetime
          - bedrock/cache-point-alone
          - bedrock/cache-document-before-injected
          - bedrock/cache-after-pdf
      - id: strict-tools
        title: With strict tools, schemas are put in the form that Bedrock compiles
        scenarios: [bedrock/strict-schemas]
      - id: content
        title: Each kind of content reaches Bedrock in its form
        scenarios:
          - bedrock/stored-media
          - bedrock/media-stored-elsewhere
          - bedrock/document-fields
          - bedrock/search-result
          - bedrock/signature-only-reasoning
          - bedrock/redacted-reasoning
          - bedrock/unsigned-reasoning-kept
          - bedrock/emptied-message
          - bedrock/blocks-not-for-bedrock
          - bedrock/citation-parts-missing
          - bedrock/signed-by-another-model
      - id: guardrail
        title: What is marked for the guardrail, and what a block leaves behind
        scenarios:
          - bedrock/guardrail-unmarkable
          - bedrock/guardrail-blank-text
          - bedrock/guardrail-keeps-original
          - bedrock/guardrail-events
          - bedrock/guardrail-passes
      - id: replies
        title: Replies with less in them than usual, or with more, are read
        scenarios:
          - bedrock/citation-without-title
          - bedrock/citation-without-place
          - bedrock/newer-parts
          - bedrock/empty-deltas
          - bedrock/events
          - bedrock/response-fields
          - bedrock/filter-error-in-block
          - bedrock/whole-reply-latency
          - bedrock/whole-citation-without-text
      - id: refusals
        title: A refusal that cannot be mended reaches the caller
        scenarios: [bedrock/error-notes, bedrock/turns-not-separable]
      - id: token-count
        title: A model that cannot count tokens is asked only once
        scenarios: [bedrock/token-count-remembered]
      - id: client
        title: The client is set up from the options and the defaults
        scenarios:
          - bedrock/authorization
          - bedrock/user-agent
          - bedrock/request-timeout-ignored
          - bedrock/no-output-limit
      - id: overflow
        title: Each model's words for an overflow are understood
        scenarios: [bedrock/overflow-wording]
      - id: broken-streams
        title: A stream that is out of order, or is left, does no harm
        scenarios: [bedrock/text-open-at-tool-use, bedrock/error-after-leaving, bedrock/citation-of-newer-kind]
      - id: mistakes
        title: A user's mistake is told
        scenarios: [bedrock/misspelt-guardrail-option, bedrock/empty-block]
      - id: cache-position
        title: The conversation's cache point stays where Bedrock and the caller want it
        scenarios: [bedrock/cache-point-position, bedrock/cache-before-prefill]
      - id: streamed-citation
        title: A citation in a stream is kept
        scenarios: [bedrock/streamed-citation]

gaps:
  - id: bedrock-user-agent
    kind: open
    severity: low
    title: Each SDK has its own name in Bedrock's user agent
    python: Adds the product strands-agents.
    typescript: Adds strands-agents-ts-sdk, which the AWS client joins to the user's own product with a hyphen.
    reason: >-
      Each constructor has its own word. TypeScript passes both products as one string, whose space the client escapes.
    scenarios: [bedrock/user-agent]

  - id: implicit-cache-warned
    kind: open
    severity: low
    title: TypeScript warns that a model has no caching, though Converse caches it by itself
    python: Says nothing for OpenAI's GPT and xAI's models.
    typescript: Warns as for any model but Claude.
    reason: Only Python's _converse_cache_model_info knows of implicit caching.
    scenarios: [bedrock/cache-implicit]

  - id: lone-cache-point
    kind: open
    sdk: both
    severity: low
    title: With caching on, both send Bedrock an empty message for a prompt that is only a cache point
    python: Removes the point and sends the message, which Bedrock rejects.
    typescript: Likewise.
    reason: >-
      Both classes leave out empty messages before they place cache points, and their comments accept the rejection.
      Their Anthropic classes leave the message out.
    scenarios: [bedrock/cache-point-alone]

  - id: guarded-stored-image
    kind: bug
    sdk: python
    severity: medium
    title: With guardrail_latest_message, Python cannot send an image that is in S3
    python: Marks it for the guardrail, and botocore refuses the request.
    typescript: Sends it unmarked, with a warning.
    reason: >-
      _format_bedrock_messages checks the image's format but not its source, and Bedrock's guardContent takes only
      bytes. It shows for a PNG or JPEG in the latest user message.
    scenarios: ['bedrock/guardrail-unmarkable[stored-image]']

  - id: guarded-blank-text
    kind: open
    severity: low
    title: Blank text beside other text is marked for the guardrail by TypeScript, and sent unmarked by Python
    python: Sends it as a text block, with a warning. Bedrock rejects blank text there too.
    typescript: Sends a blank guardContent block, which Bedrock rejects by upstream's account.
    reason: Only Python's _format_bedrock_messages looks at the text before it marks it. Neither leaves the block out.
    link: https://github.com/strands-agents/harness-sdk/pull/4693
    scenarios: [bedrock/guardrail-blank-text]

  - id: whole-reply-citation-loses-text
    kind: open
    sdk: typescript
    severity: medium
    title: Without streaming, TypeScript loses cited text whose citations have no location
    python: Keeps the text and the citation.
    typescript: Ends with an empty reply, which stays in the history.
    reason: >-
      _mapBedrockCitationsData drops each such citation, and the text travels in the same delta, which adds no block
      when no citation is left. Bedrock's type makes the location optional; a live reply without one has not been seen.
    scenarios: ['bedrock/citation-without-place[whole]']

  - id: newer-part-warned
    kind: open
    severity: low
    title: Only TypeScript warns of a part of Bedrock's reply that it does not know
    python: Passes over it without a word.
    typescript: Warns of the block or the delta.
    reason: TypeScript's class looks each key up among its handlers. Python's tests for the keys that it knows.
    scenarios: ['bedrock/newer-parts[delta]', 'bedrock/newer-parts[block]']

  - id: open-text-lost
    kind: open
    severity: low
    title: TypeScript loses text whose block is not closed before a tool use
    python: Keeps the text, after the tool use.
    typescript: Keeps only the tool use.
    reason: >-
      Model.streamAggregated clears its text at each start event, and makes one block at each stop. Upstream mended this
      in Python.
    link: https://github.com/strands-agents/harness-sdk/pull/4067
    scenarios: [bedrock/text-open-at-tool-use]

  - id: unknown-option-warned
    kind: open
    severity: low
    title: Only Python warns of an option that the class does not have
    python: Warns, and lists the valid ones.
    typescript: Ignores it, and leaves the check to the compiler.
    reason: Python's classes call validate_config_keys. Gemini's does so only when it is built.
    scenarios: [bedrock/misspelt-guardrail-option]

  - id: textless-citation-dropped
    kind: open
    severity: low
    title: Python drops a whole reply's citations that come with no text
    python: Leaves the block out of the message.
    typescript: Keeps it, with empty content.
    reason: Python's handle_content_block_stop makes a citationsContent block only where the block has text.
    scenarios: [bedrock/whole-citation-without-text]
