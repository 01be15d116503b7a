changes:
  - id: end-turn-with-tool-use
    title: Run a tool use that comes with end_turn (Python 1.32.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/1810
  - id: max-tokens-raises
    title: Raise an error at the token limit (Python 1.3.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/576
  - id: max-tokens-keeps-partial
    title: Keep a reply that stops at the token limit, without its tool uses (Python 1.4.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/607
  - id: empty-reply-placeholder
    title: Send a placeholder for an empty reply (Python 1.5.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/677
  - id: blank-text-dropped
    title: Drop blank text beside a tool use (TypeScript 1.9.0)
    sdk: typescript
  - id: blank-prompt-refused
    title: Refuse a blank prompt (Python 1.63.0)
    sdk: python
  - id: reasoning-without-signature
    title: Invent no empty signature for reasoning (Python 1.7.1)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/806
  - id: signature-only-reasoning
    title: Keep reasoning that is only a signature (Python 1.45.0)
    sdk: python
  - id: orphaned-tool-use
    title: Answer an unanswered tool use before the next prompt (Python 1.15.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/pull/1123

features:
  - id: model
    title: Model errors, limits, stop reasons and content
    behaviours:
      - id: errors
        title: An error of the model reaches the caller, and leaves a history that can go on
        scenarios: [model/error, model/error-after-tool]
      - id: throttling
        title: Throttled calls are retried up to the limit of attempts
        scenarios:
          - model/throttled-then-answers
          - model/attempts-run-out
          - model/no-attempts
          - model/attempts-reset-per-call
          - model/attempts-reset-per-invocation
          - model/throttled-then-error
          - model/attempts-after-other-retry
      - id: max-tokens
        title: A reply cut off at the token limit raises, and what was said is kept without its tool uses
        changes: [max-tokens-raises, max-tokens-keeps-partial]
        scenarios: [model/max-tokens, model/max-tokens-after-tool]
      - id: limits
        title: An invocation stops at its limits of turns and tokens, between cycles
        scenarios:
          - model/limits
          - model/limits-per-invocation
          - model/limit-not-positive
          - model/limit-spans-resume
      - id: stop-reasons
        title: A stop reason reaches the caller as the model gave it
        scenarios: [model/stop-reason, model/filtered-tool-use]
      - id: stop-reason-mismatch
        title: A stop reason that contradicts the content does not strand a tool use
        changes: [end-turn-with-tool-use, orphaned-tool-use]
        scenarios:
          - model/tool-use-ends-turn
          - model/unanswered-tool-use
          - model/history-ends-in-tool-use
          - model/tool-stop-without-tool
          - model/tool-stop-asked-again
      - id: blank-content
        title: Blank content never reaches the provider
        changes: [empty-reply-placeholder, blank-text-dropped, blank-prompt-refused]
        scenarios: [model/blank-reply, model/blank-text-beside-tool-use, model/blank-prompt]
      - id: text-and-reasoning
        title: Text and reasoning come back to the model as it gave them
        changes: [reasoning-without-signature, signature-only-reasoning]
        scenarios: [model/text-blocks, model/reasoning, model/reasoning-then-text]
      - id: prompts
        title: Every form of prompt reaches the model unchanged
        scenarios: [model/media-prompt, model/messages-prompt, model/system-prompt]
      - id: redaction
        title: What a guardrail redacts is gone from history and from the session
        scenarios: [model/redact, model/redact-tool-result, model/redact-after-prefill]
      - id: opaque-reasoning
        title: What a provider gives to be sent back unread is sent back
        scenarios: [model/redacted-reasoning, model/tool-use-signature]
      - id: unfinished-stream
        title: A stream that ends without a stop reason is not taken for a whole reply
        scenarios: [model/no-stop-reason]
      - id: prompt-forms
        title: A prompt that cannot make a valid request is refused, and an empty list adds nothing
        scenarios: [model/tool-use-in-prompt, model/empty-list-prompt]
      - id: nothing-to-send
        title: The model is not called with no messages
        scenarios: [model/nothing-to-send]
      - id: cache-point
        title: A cache point reaches the model
        scenarios: [model/cache-point]
      - id: backoff
        title: The delay before each retry follows the back-off strategy, and starts afresh for each model call
        scenarios:
          - model/backoff
          - model/backoff-starts-afresh
          - model/backoff-cancelled
          - model/backoff-invalid
          - model/backoff-after-other-retry
          - model/retry-delays
      - id: no-retry-strategy
        title: With no retry strategy, a throttled call is made once
        scenarios: [model/retry-off]
      - id: blocking-call
        title: The blocking call does what the asynchronous one does
        scenarios:
          - model/blocking
          - model/blocking-pause
          - model/blocking-flushes-memory
          - model/direct-call-waits-for-memory
      - id: content-kinds
        title: Every kind of content and source reaches the model, and survives a session
        scenarios: [model/content-kinds, model/system-blocks]
      - id: prompt-refused
        title: A prompt with a block of no known kind is refused
        scenarios: [model/unknown-block]
      - id: odd-history
        title: Blank or missing text in a history is mended only in what is sent
        scenarios: [model/null-text, model/blank-history-kept]
      - id: cut-off-input
        title: A tool input that the token limit cut off is a token limit error
        scenarios: [model/max-tokens-in-input]
      - id: stored-image-skipped
        title: An image in S3 that a provider cannot take is skipped with a warning
        scenarios: [model/stored-image-skipped]
      - id: output-method
        title: Python's deprecated structured_output asks the model once, and keeps nothing
        scenarios:
          - model/output-method
          - model/output-method-system-blocks
          - model/output-method-refused
          - model/output-method-traced
      - id: shutdown
        title: Shutting an agent down saves what its memory has not yet stored
        scenarios: [model/shutdown, model/shutdown-plain]
      - id: set-up-mistakes
        title: Settings that cannot work together are refused
        scenarios: [model/stateful-with-window, model/backoff-refused, model/option-of-wrong-type]
      - id: backoff-bounds
        title: An exponential back-off stays within its bounds, however it grows
        scenarios: [model/backoff-overflows, model/backoff-and-delay]
      - id: nothing-to-redact
        title: A redaction with nothing to redact is skipped
        scenarios: [model/redact-without-prompt]
      - id: odd-blocks
        title: A block that cannot be sent is refused or pointed out
        scenarios: [model/malformed-block, model/newer-block-restored]

gaps:
  - id: retry-budget-shared
    kind: open
    severity: low
    title: In TypeScript, any repeated model call uses up the attempts for throttling
    reason: >-
      TypeScript's DefaultModelRetryStrategy.computeRetryDecision compares maxAttempts with the loop's event.attemptCount.
      Python's ModelRetryStrategy keeps a count of its own.
    python: Counts only the failures that the strategy itself retries.
    typescript: Counts every attempt, a hook's retries included.
    scenarios: [model/attempts-after-other-retry]
  - id: zero-attempts-accepted
    kind: open
    severity: low
    title: Python accepts a retry strategy of no attempts
    reason: >-
      The constructor of TypeScript's DefaultModelRetryStrategy checks maxAttempts; that of Python's ModelRetryStrategy
      does not.
    python: Treats it as one attempt.
    typescript: Refuses it when the strategy is built.
    scenarios: [model/no-attempts]
  - id: max-tokens-reply-lost
    kind: open
    severity: medium
    title: TypeScript drops a reply that stops at the token limit, and its usage
    reason: >-
      TypeScript's Model.streamAggregated throws MaxTokensError before the loop sees the message. Python's _handle_model_execution
      appends what recover_message_on_max_tokens_reached leaves, and event_loop_cycle raises afterwards.
    python: >-
      Shows afterModelCall the stop reason, counts the tokens, keeps the reply with a note in place of each tool
      use, and raises.
    typescript: Shows afterModelCall an error, and neither keeps nor counts the reply.
    scenarios: [model/max-tokens, model/max-tokens-after-tool]
    link: https://github.com/strands-agents/harness-sdk/issues/3170
    versions:
      python: '>=1.4.0'
  - id: bad-limit-fires-hooks
    kind: lag
    sdk: typescript
    severity: low
    versions: {typescript: ">=1.5.0,<1.22.0"}
    title: TypeScript fires invocation hooks before it refuses a bad limit
    reason: >-
      Python resolves the limits at the top of Agent.stream_async. TypeScript calls _validateLimits in Agent._stream,
      after BeforeInvocationEvent.
    python: Refuses before any hook fires.
    typescript: Fires beforeInvocation and afterInvocation around the refusal.
    link: https://github.com/strands-agents/harness-sdk/pull/4667
    unverified: >-
      Read from upstream's source for request-wide limits, which the changelog puts in 1.22.0; that release has not been
      run.
    scenarios: [model/limit-not-positive]
  - id: resume-resets-limits
    kind: lag
    sdk: typescript
    severity: medium
    title: In TypeScript, a hook's follow-up prompt starts the limits afresh
    reason: >-
      Each pass of TypeScript's Agent._stream calls startNewInvocation, and _checkLimits reads only the latest invocation.
      Python's Agent._should_resume checks one InvocationContext for all passes.
    python: Ignores the follow-up once a limit is reached.
    typescript: Runs it with new counts, so a hook that always resumes is never stopped.
    link: https://github.com/strands-agents/harness-sdk/pull/4667
    versions: {typescript: "<1.22.0"}
    unverified: >-
      Read from upstream's source for request-wide limits, which the changelog puts in 1.22.0; that release has not been
      run.
    scenarios: [model/limit-spans-resume]
  - id: filtered-output-kept
    kind: open
    severity: medium
    versions: {python: ">=1.70.0"}
    title: TypeScript keeps the partial output of a filtered or refused reply in history
    reason: >-
      Python's _without_refused_output replaces the stored message for these two stop reasons. TypeScript's Agent._stream
      appends every final reply as it is.
    python: Returns the output, but stores a note in its place.
    typescript: Stores the output, and sends it again with later requests.
    scenarios: ['model/stop-reason[contentFiltered]', 'model/stop-reason[refusal]']
  - id: end-turn-strands-tool-use
    kind: open
    severity: medium
    title: TypeScript's loop does not run a tool use that comes with endTurn
    reason: >-
      Python's handle_message_stop corrects the stop reason for every model. TypeScript's Agent._stream trusts it,
      and leaves the correction to provider classes.
    python: Warns, treats the stop reason as toolUse and runs the tools.
    typescript: Ends the invocation with the tool use unanswered.
    scenarios: [model/tool-use-ends-turn]
    link: https://github.com/strands-agents/harness-sdk/issues/1810
    versions:
      python: '>=1.32.0'
  - id: unanswered-tool-use-sent
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript sends a history that ends in an unanswered tool use, which providers reject
    reason: >-
      Python's event_loop_cycle and Agent._convert_prompt_to_messages both check _has_tool_use_in_latest_message.
      TypeScript's Agent._stream has no such check, although it appends a tool use that stops for any reason but
      toolUse.
    python: Runs the tool if there is no prompt, and otherwise adds an error result for it.
    typescript: Sends the tool use with no result.
    scenarios: [model/unanswered-tool-use, model/history-ends-in-tool-use]
  - id: empty-tool-stop
    kind: open
    severity: medium
    title: A toolUse stop with no tool use is a model error only in Python
    reason: >-
      Python's _handle_model_execution raises EmptyToolUseException inside its retry loop. TypeScript notices only
      in Agent.executeTools.
    python: Shows afterModelCall a retryable error, and asks the model again while attempts are left.
    typescript: Fires the batch hooks, then throws a plain error that is never retried.
    scenarios: [model/tool-stop-without-tool]
    versions:
      python: '>=1.72.0'
  - id: blank-text-kept
    kind: open
    severity: low
    title: Python keeps blank text blocks in history
    reason: >-
      TypeScript's Model.streamAggregated filters blank text blocks out of the message. Python's handle_content_block_stop
      drops only empty text, and _normalize_messages works on a copy.
    python: Keeps a block of white space, and removes or replaces it only when sending.
    typescript: Drops it as the reply is assembled.
    scenarios: ['model/blank-text-beside-tool-use[newlines]', 'model/blank-reply[spaces]']
    versions:
      typescript: '>=1.9.0'
  - id: empty-reply-sent
    kind: open
    severity: medium
    title: TypeScript hands the model an assistant message with no content
    reason: >-
      Python's _normalize_messages fills empty assistant content before every call. TypeScript's _streamFromModel
      normalises only tool names.
    python: Sends "[blank text]" in its place.
    typescript: >-
      Passes on the empty message, and leaves it to each provider class to remove it, as BedrockModel does.
    scenarios: [model/blank-reply]
    versions:
      python: '>=1.5.0'
  - id: empty-reasoning-text
    kind: open
    severity: medium
    title: Reasoning that is only a signature has no text in TypeScript
    reason: >-
      TypeScript's Model.streamAggregated skips an empty text delta. Python's _finalize_reasoning_text always writes
      the text.
    python: Keeps an empty text beside the signature.
    typescript: Leaves the text out.
    scenarios: ['model/reasoning[signature-only]']
    versions:
      python: '>=1.45.0'
  - id: unfinished-stream-accepted
    kind: bug
    sdk: python
    severity: medium
    title: Python takes a stream that ends without a stop reason for a whole reply
    reason: >-
      Python's process_stream starts from the stop reason end_turn, and looks for a missing messageStop only after a
      cancel. TypeScript's Model.streamAggregated requires one. It shows with Bedrock, OpenAI and Anthropic alike, when
      the response ends cleanly before its stop event.
    python: Keeps the text, and reports endTurn.
    typescript: Throws, and keeps nothing.
    scenarios: [model/no-stop-reason]
  - id: redaction-skipped
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript does not redact a prompt that an assistant message follows
    reason: >-
      TypeScript's Agent._redactLastMessage looks only at the very last message. Python's
      Agent._redact_last_user_message searches backwards. It takes a guardrail that blocks the input of a prompt that
      ends in an assistant prefill.
    python: Redacts the latest user message.
    typescript: Warns, and keeps the blocked text in history.
    link: https://github.com/strands-agents/harness-sdk/pull/6261
    versions: {typescript: "<1.26.0"}
    unverified: The bound comes from the changelog; 1.26.0 has not been run.
    scenarios: [model/redact-after-prefill]
  - id: signature-hidden-from-hooks
    kind: open
    severity: low
    title: TypeScript's tool hooks do not see a tool use's reasoning signature
    reason: >-
      TypeScript's executeTool copies three fields of the block. Python's ToolExecutor._stream passes the model's
      own tool use.
    python: Shows hooks the whole tool use.
    typescript: Shows them its name, id and input.
    scenarios: [model/tool-use-signature]
  - id: prompt-unchecked
    kind: open
    severity: medium
    title: 'TypeScript accepts a prompt that providers reject: a blank one, or one with a tool use'
    reason: >-
      Python's Agent._convert_prompt_to_messages calls _raise_if_blank_user_message and _raise_if_user_tool_use.
      TypeScript's Agent._normalizeInput checks nothing. By its changelog, TypeScript 1.23.0 refuses a blank prompt;
      nothing there mentions a prompt with a tool use.
    python: Raises before any hook fires.
    typescript: Adds it to history and sends it.
    link: https://github.com/strands-agents/harness-sdk/pull/5434
    scenarios: [model/blank-prompt, model/tool-use-in-prompt]
    versions:
      python: '>=1.63.0'

  - id: empty-request
    kind: open
    severity: low
    title: Both SDKs call the model with no messages
    python: Takes no prompt to mean the history as it stands, even if that is empty.
    typescript: Does the same.
    reason: >-
      Python's _convert_prompt_to_messages and TypeScript's _normalizeInput turn a missing prompt into no messages, and
      neither loop checks that there are any.
    scenarios: [model/nothing-to-send]

  - id: backoff-unchecked
    kind: open
    sdk: typescript
    severity: low
    title: TypeScript accepts a back-off with a negative delay or an unknown jitter
    python: Raises ValueError as the back-off is built.
    typescript: Builds it.
    reason: Python's back-off classes validate their options. TypeScript's only store them.
    scenarios: [model/backoff-invalid]

  - id: stored-image-lost-silently
    kind: open
    sdk: typescript
    severity: low
    title: For OpenAI's chat API, TypeScript leaves out an image in S3 without a warning
    python: Leaves it out, and warns.
    typescript: Leaves it out.
    reason: >-
      TypeScript's chat adapter skips an image for which formatImageContentPart returns nothing, and logs only for
      documents.
    scenarios: [model/stored-image-skipped]

  - id: deprecated-python-forms
    kind: open
    severity: low
    title: Python keeps deprecated forms that TypeScript does not have
    python: >-
      Still takes Agent.structured_output, keyword arguments as invocation state, and request_state's stop_event_loop,
      each with a warning.
    typescript: Has no such method or arguments, and ignores the flag.
    reason: >-
      Python's Agent and _handle_tool_execution keep them for programs that were written before their replacements.
    scenarios: [model/output-method, state/keywords, cancellation/stop-flag]

  - id: no-shutdown
    kind: open
    severity: low
    title: Only a Python agent can be shut down
    python: Flushes its memory manager in shutdown, and on leaving a with block.
    typescript: Leaves the flush to the caller.
    reason: TypeScript's Agent has no shutdown method.
    scenarios: [model/shutdown]

  - id: blocks-parsed-early
    kind: open
    severity: medium
    title: Only TypeScript refuses a block that it does not know as the agent is built
    python: >-
      Keeps any dictionary, a malformed one too. It knows search results, summaries and injected text, and warns of
      other kinds when it loads a snapshot.
    typescript: Throws for a malformed block, and for each kind that it has no class for.
    reason: >-
      TypeScript's constructor turns messages and the system prompt into classes, in contentBlockFromData and
      systemPromptFromData. Python's blocks are typed dictionaries, which nothing checks until a provider formats them.
    scenarios: [model/malformed-block, model/newer-block-restored]

  - id: agent-options-unchecked
    kind: open
    severity: low
    title: TypeScript meets a retry strategy or a memory manager of the wrong type with a TypeError
    python: Raises a ValueError that names the option.
    typescript: Fails where it first uses the value, as in "plugin.initAgent is not a function".
    reason: Python's Agent checks the type of each. TypeScript's leaves that to the type checker.
    scenarios: [model/option-of-wrong-type]

  - id: retry-delay-shorthand
    kind: open
    severity: low
    title: Only Python's retry strategy takes its delays without a back-off
    python: Takes initial_delay and max_delay, and refuses them beside a backoff.
    typescript: Takes only a backoff.
    reason: Python's ModelRetryStrategy builds an ExponentialBackoff from the two. DefaultModelRetryStrategy has neither.
    scenarios: [model/backoff-and-delay]

  - id: blocking-call-flushes
    kind: open
    severity: low
    title: Only Python has a call that flushes the agent's memory as it ends
    python: Saves what no trigger has saved yet at the end of agent(...), though not of invoke_async.
    typescript: Leaves the flush to the caller.
    reason: Python's blocking call goes through Agent._invoke_async_and_flush. TypeScript has only invoke.
    scenarios: [model/blocking-flushes-memory]
