features:
  - id: gemini
    title: Google's class, on the wire
    behaviours:
      - id: streams
        title: Gemini's stream is read in the forms that it takes
        scenarios:
          - gemini/events
          - gemini/signature-first
          - gemini/signed-text
          - gemini/finish-reasons
          - gemini/other-finish-reason
          - gemini/bare-end
      - id: requests
        title: Content is sent in Gemini's forms
        scenarios:
          - gemini/media-names
          - gemini/system-without-text
          - gemini/redacted-reasoning
          - gemini/no-tools
          - gemini/no-messages
          - gemini/function-as-built-in
          - gemini/count-without-system
          - gemini/stored-video
          - gemini/stored-audio
          - gemini/image-by-address
          - gemini/result-with-text-document
          - gemini/foreign-signature
      - id: errors
        title: Gemini's errors are classified, also from a gateway
        scenarios: [gemini/error-forms]
      - id: clients
        title: The class takes its client and key in the documented ways
        scenarios: [gemini/client-given, gemini/client-beside-arguments, gemini/default-model]
      - id: direct-calls
        title: The class can be called and changed without an agent's loop
        scenarios:
          - gemini/update-config
          - gemini/unknown-option
          - gemini/update-built-in
          - gemini/tool-choices
          - gemini/structured-output
          - gemini/cancelled-before
          - gemini/cancel-while-waiting
          - gemini/count-missing
          - gemini/context-window

gaps:
  - id: gemini-plain-error-not-retried
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript does not retry a 429 or a 503 from Gemini whose body is not JSON
    python: Goes by the HTTP status, and retries.
    typescript: Throws a plain model error.
    reason: >-
      Google's client then gives the HTTP phrase as the error's status, and classifyGoogleError looks up only that.
    link: https://github.com/strands-agents/harness-sdk/pull/4524
    scenarios: [gemini/error-forms]

  - id: gemini-redacted-reasoning-crash
    kind: bug
    sdk: python
    severity: medium
    title: For Gemini, Python crashes on redacted reasoning in the history
    python: Raises KeyError, for as long as the block is in the history.
    typescript: Leaves the block out.
    reason: >-
      GeminiModel._format_request_content_part reads reasoningText unchecked. It shows when a history with redacted
      reasoning that has no providerData goes to Gemini.
    scenarios: [gemini/redacted-reasoning]

  - id: gemini-empty-instruction
    kind: open
    severity: low
    title: Python sends Gemini an empty system prompt as an instruction
    python: Sends an instruction with one empty text.
    typescript: Sends none.
    reason: GoogleModel._formatRequest skips a blank prompt. GeminiModel._format_request_config passes any string on.
    scenarios: ["gemini/system-without-text[empty]"]

  - id: gemini-function-as-built-in
    kind: open
    severity: low
    title: Only Python refuses a function among Gemini's own tools
    python: Raises ValueError from the constructor and from update_config.
    typescript: Offers it to the model, though the agent has no such tool.
    reason: Only GeminiModel has _validate_gemini_tools.
    scenarios: [gemini/function-as-built-in]

  - id: gemini-ignores-cancel
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript's request to Gemini runs on after a cancel
    python: Closes the request, or with a signal that is already set sends none.
    typescript: >-
      Waits for the next event, however long that takes, and sends a request under a signal that is already set.
    reason: >-
      GoogleModel._formatRequest never passes cancelSignal to the client. It shows when the reply is slow to start or
      stalls.
    scenarios: [gemini/cancel-while-waiting, gemini/cancelled-before]
