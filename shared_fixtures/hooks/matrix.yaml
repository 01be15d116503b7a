changes:
  - id: after-tools-keeps-results
    title: Keep the results of a batch whose after-hook throws (Python 1.70.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/4338
  - id: rename-resolves-tool
    title: Run the tool that a hook renamed the call to (Python 1.55.1)
    sdk: python
  - id: result-keeps-id
    title: Keep the model's tool use id on a result that a hook replaced (TypeScript 1.11.2)
    sdk: typescript

features:
  - id: hooks
    title: Hook order and writable fields
    behaviours:
      - id: lifecycle
        title: Events fire in the documented order, and each before-event gets its after-event
        scenarios:
          - hooks/text-turn
          - hooks/tool-turn
          - hooks/initial-messages-are-silent
          - hooks/after-events-follow-a-model-error
      - id: callback-order
        title: Callbacks run by ascending order, and within one order as registered, reversed for after-events
        scenarios: [hooks/registration-order, hooks/explicit-order]
      - id: cancel-fields
        title: A hook can deny an invocation or a model call
        scenarios:
          - hooks/deny-invocation
          - hooks/prompt-after-denial
          - hooks/deny-model-call
          - hooks/deny-second-model-call
          - hooks/denial-withdrawn
      - id: replace-input
        title: A hook can replace the messages of an invocation
        scenarios: [hooks/replace-messages]
      - id: tool-call-fields
        title: A hook can change a call's input, tool and result
        changes: [rename-resolves-tool, result-keeps-id]
        scenarios:
          - hooks/replace-tool-input
          - hooks/edit-in-place
          - hooks/replace-result-by-copy
          - hooks/replace-tool
          - hooks/rename-tool
          - hooks/selected-tool-beats-rename
          - hooks/replace-result
      - id: end-turn
        title: A hook can end the turn after a batch of tools
        scenarios: [hooks/end-turn, hooks/end-turn-empty, hooks/end-turn-blocks]
      - id: resume-field
        title: A hook can start another pass when an invocation ends
        scenarios: [hooks/resume, hooks/resume-after-error]
      - id: retry-field
        title: A hook can ask for a model call again
        scenarios: [hooks/retry-reply, hooks/retry-denied-call]
      - id: throwing
        title: An error in an invocation, model or message hook reaches the caller, and the agent stays usable
        scenarios: [hooks/throws-on-reply, hooks/throw-stops-later-callbacks]
      - id: finished-batch
        title: Tools that have finished do not run again because a hook failed afterwards
        changes: [after-tools-keeps-results]
        scenarios:
          - hooks/after-tools-throws
          - hooks/after-tools-throws-then-restart
          - hooks/after-tools-throws-while-paused
          - hooks/results-hook-throws
      - id: selected-beats-renamed
        title: A tool that a hook selects wins over a new name
        scenarios: [hooks/selected-beats-renamed]
      - id: plugins
        title: A plugin's tools and hooks act as the agent's own
        scenarios: [hooks/plugin, hooks/plugin-order, hooks/plugin-tool-clash]
      - id: asynchronous
        title: An asynchronous callback is waited for
        scenarios: [hooks/async-callback]
      - id: initialized
        title: A hook hears once that the agent has been built
        scenarios: [hooks/initialized, hooks/initialized-throws, hooks/initialized-async]
      - id: registration-forms
        title: One callback can serve several events, named in a list or by its type hint
        scenarios: [hooks/several-events, hooks/hint-mistaken]
      - id: removal
        title: A hook that has been removed is not called again
        scenarios: [hooks/unregister]
      - id: edited-reply
        title: What a hook writes into a reply is what the agent keeps
        scenarios: [hooks/edit-reply, hooks/edit-reply-drops-tool-use]
      - id: ending-hook-throws
        title: An error in the last hook of a denied invocation reaches the caller
        scenarios: [hooks/denied-then-throws, hooks/both-tool-hooks-throw]
      - id: team-order
        title: A team's after-hooks run last first
        scenarios: [hooks/team-after-order]

gaps:
  - id: denial-not-announced
    kind: open
    severity: low
    versions: {typescript: ">=1.5.0"}
    title: TypeScript adds the denial of an invocation without calling messageAdded hooks
    reason: >-
      Agent.stream yields the event of _appendMessage without _invokeCallbacks, which only _streamCore applies.
      Python's Agent._run_loop uses _append_messages, as for any message.
    python: Fires messageAdded for the denial.
    typescript: Streams the event, but calls no callback.
    scenarios: [hooks/deny-invocation, hooks/prompt-after-denial]
  - id: denial-starts-history
    kind: bug
    sdk: both
    severity: medium
    title: >-
      After a denied first prompt, both send a history that starts with the assistant, which some Bedrock models reject
    reason: >-
      Python's Agent._run_loop and TypeScript's Agent.stream append the assistant's denial and return before the prompt
      is appended, so every later request of that agent starts with the assistant. Bedrock refuses that for Nova, Llama
      and Mistral, but not for Claude, the default of both SDKs.
    python: Adds the denial to history without the prompt.
    typescript: Does the same.
    scenarios: [wire/nova-after-denial]
  - id: input-not-writable
    kind: lag
    sdk: typescript
    severity: medium
    title: Only Python lets a hook replace the messages of an invocation
    reason: >-
      Python's Agent._run_loop reads the field back after the callbacks. BeforeInvocationEvent in TypeScript's hooks/events.js
      has only `cancel`.
    python: BeforeInvocationEvent has a writable `messages`.
    typescript: The event does not carry the input.
    link: https://github.com/strands-agents/harness-sdk/pull/4370
    versions: {typescript: "<1.24.0"}
    unverified: The bound comes from the changelog; 1.24.0 has not been run.
    scenarios: [hooks/replace-messages]
  - id: replaced-result-id
    kind: bug
    sdk: python
    severity: medium
    title: Python sends a hook's result under the wrong tool use id
    reason: >-
      Python's ToolExecutor._stream appends after_event.result as it is. TypeScript's executeTool passes it through
      _normalizeToolResultId. A hook that serves results from a cache meets this.
    python: Sends the id that the hook left in the result, which the provider rejects.
    typescript: Puts the model's id back.
    scenarios: ['hooks/replace-result[id]']
  - id: usage-lost-on-hook-error
    kind: bug
    sdk: python
    severity: low
    title: Python does not count the tokens of a reply whose messageAdded hook throws
    reason: >-
      Python's _handle_model_execution calls update_usage only after _append_messages has returned. TypeScript's
      _invokeModel updates the meter as soon as the reply is whole.
    python: Leaves the call out of the accumulated usage.
    typescript: Counts it.
    scenarios: [hooks/throws-on-reply]
  - id: pause-lost-on-hook-error
    kind: bug
    sdk: typescript
    severity: medium
    title: >-
      When an afterTools hook throws on a paused batch, TypeScript keeps the batch pending but is not paused
    reason: >-
      Python's _handle_tool_execution activates the interrupt state before it raises the hook's error. TypeScript's
      executor stores the pending execution, but only _createInterruptResult activates it, and the error ends the
      invocation first. By its changelog, 1.23.0 ignores a pending batch that is not activated, which would end the
      replay but not keep the pause.
    python: Raises, and stays paused until the interrupt is answered.
    typescript: Throws, and is not paused, so the pending batch is left for the next prompt to replay.
    scenarios: [hooks/after-tools-throws-while-paused]

  - id: rename-beats-selection
    kind: open
    severity: low
    title: Python cannot tell that a hook has selected the original tool
    python: Runs the tool of the new name.
    typescript: Runs the selected tool.
    reason: >-
      Python's ToolExecutor._stream looks the new name up whenever selected_tool is still the original. TypeScript's
      selectedTool is undefined until a hook sets it.
    scenarios: [hooks/selected-beats-renamed]

  - id: hook-edit-rewrites-history
    kind: open
    severity: medium
    title: A hook that assigns a tool use's input or name rewrites the history only in Python
    python: Keeps the hook's value in the history, and sends it to the model as if the model had asked for it.
    typescript: Gives the value to the tool alone.
    reason: >-
      Python's executor hands BeforeToolCallEvent the very toolUse of the assistant's message. TypeScript's executeTool
      hands it a shallow copy. So the two agree where a hook puts a new tool use in the event's place, which leaves both
      histories alone, and where it changes keys inside the input, which rewrites both.
    scenarios: ['hooks/edit-in-place[input]', 'hooks/edit-in-place[name]']

  - id: hooks-not-removable
    kind: open
    severity: low
    title: Only TypeScript can remove a hook or a middleware handler
    python: add_hook and add_middleware return nothing.
    typescript: addHook and addMiddleware return a function that removes it.
    reason: Neither of Python's registries has a way to remove an entry, and add_middleware documents that.
    scenarios: [hooks/unregister, middleware/unregister]

  - id: event-from-type-hint
    kind: open
    severity: low
    title: Only Python reads a hook's event from its type hint
    python: Infers the events, and refuses a hint that names none.
    typescript: Is always given the class of the event.
    reason: Python's infer_event_types reads annotations, which TypeScript does not have at run time.
    scenarios: [hooks/hint-mistaken]

  - id: initialized-hook-synchronous
    kind: open
    severity: low
    title: Python refuses an asynchronous hook on initialisation
    python: Fails to build the agent.
    typescript: Awaits it.
    reason: >-
      Python fires AgentInitializedEvent from its constructor. TypeScript fires InitializedEvent from its asynchronous
      initialize.
    scenarios: [hooks/initialized-async]
