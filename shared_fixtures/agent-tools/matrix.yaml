changes:
  - id: agent-tool-restart
    title: Resume an inner agent's interrupt after a restart (Python 1.59.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/3076

features:
  - id: agent-tools
    title: Agents as tools
    behaviours:
      - id: answers
        title: An agent as a tool gets the input as its prompt, and its reply is the result
        scenarios:
          - agent-tools/answer
          - agent-tools/description
          - agent-tools/own-tools
          - agent-tools/two-deep
          - agent-tools/structured
          - agent-tools/reasoning
          - agent-tools/input-missing
      - id: context
        title: The inner agent starts afresh on each call, unless its context is preserved
        scenarios:
          - agent-tools/context
          - agent-tools/session-needs-context
          - agent-tools/own-session
          - agent-tools/twice-in-a-batch
      - id: failure
        title: A failure of the inner agent is an error result, and the outer agent goes on
        scenarios: [agent-tools/fails, agent-tools/cancelled]
      - id: delegation
        title: A delegate's answer is the outer agent's final answer
        scenarios: [agent-tools/delegate, agent-tools/delegate-fails]
      - id: interrupts
        title: An interrupt inside the inner agent pauses the outer one
        changes: [agent-tool-restart]
        scenarios: [agent-tools/interrupt, agent-tools/interrupt-restart, agent-tools/gated, agent-tools/two-paused]
      - id: stream
        title: The inner agent's events are streamed through the outer one
        scenarios: [agent-tools/stream, agent-tools/leave-during-inner-reply]
      - id: outer-limit
        title: The outer agent's limits cover the agents that it calls
        scenarios: [agent-tools/outer-limit]
      - id: bare
        title: An agent in the list of tools is a tool under its own name
        scenarios: [agent-tools/bare]
      - id: delegate-limits
        title: A delegate ends the turn only when it is called alone and has an answer
        scenarios:
          - agent-tools/delegate-beside-a-tool
          - agent-tools/delegate-selected-in-a-batch
          - agent-tools/delegate-structured
          - agent-tools/delegate-under-output
          - agent-tools/delegate-result-failed
          - agent-tools/delegate-result-blank
          - agent-tools/delegate-retry-fails
      - id: odd-endings
        title: An inner agent's cited or unfinished reply reaches the outer one
        scenarios: [agent-tools/reply-cited, agent-tools/inner-cancels-itself, agent-tools/inner-filtered]
      - id: delegate-forms
        title: A delegate's answer is final only where it can be
        scenarios:
          - agent-tools/delegate-stateful
          - agent-tools/delegate-stateful-later
          - agent-tools/delegate-cited
          - agent-tools/delegate-reasons
          - agent-tools/delegate-retried-as-other
          - agent-tools/delegate-called-directly
          - agent-tools/delegate-progress
      - id: odd-calls
        title: An agent as a tool copes with plain input and a lost turn
        scenarios: [agent-tools/input-not-object, agent-tools/interrupt-turn-lost]
      - id: passed-on
        title: An inner agent gets what the caller passed, and gives all that it said
        scenarios:
          - agent-tools/delegate-blocks
          - agent-tools/delegate-added-later
          - agent-tools/system-prompt-kept
          - agent-tools/system-prompt-reset
          - agent-tools/abandoned-pause-reset
      - id: own-stream
        title: An agent as a tool runs without an outer invocation
        scenarios: [agent-tools/streamed]
      - id: delegate-edges
        title: A delegate's cited text is kept, and its failure is final
        scenarios: [agent-tools/delegate-text-and-cited, agent-tools/delegate-failure-repaired]

gaps:
  - id: agent-tool-wording
    kind: open
    severity: low
    title: An agent as a tool is described in other words, and its answer ends in a newline in Python
    python: Calls the parameter "The input to send to the agent tool.", and ends each answer with a newline.
    typescript: Calls it "The natural language input to send to the agent.", and adds nothing.
    reason: >-
      Each SDK writes its own tool spec, in _AgentAsTool.tool_spec and in the constructor of AgentAsTool. Python's
      AgentResult.__str__ puts a newline after each text block, and TypeScript's toString only between them.
    rewrite: agent-tool-wording
    scenarios: [agent-tools/description]

  - id: agent-tool-interrupt-swallowed
    kind: lag
    sdk: typescript
    severity: high
    title: TypeScript gives an inner agent's interrupt to the model as a successful result, so nobody is asked
    python: Pauses the outer agent, and passes the answer on to the inner one.
    typescript: Returns the interrupts as JSON text with the status success, and goes on. The inner turn is lost.
    reason: >-
      TypeScript's AgentAsTool.stream checks only for the stop reason cancelled, and returns result.toString() for any
      other. Python's _AgentToolStreamer raises the interrupts again in the outer agent.
    link: https://github.com/strands-agents/harness-sdk/pull/4782
    versions: {typescript: "<1.20.0"}
    unverified: The bound comes from the changelog; 1.20.0 has not been run.
    scenarios: [agent-tools/interrupt, agent-tools/interrupt-restart]

  - id: agent-tool-input-unchecked
    kind: bug
    sdk: typescript
    severity: medium
    title: Called without input, an agent as a tool sends its model no messages in TypeScript
    python: Refuses the blank prompt, and answers with an error result.
    typescript: >-
      Invokes the inner agent with no prompt. If that agent has no history, the request has no messages, which providers
      reject.
    reason: >-
      Neither SDK validates the input against the spec. TypeScript's AgentAsTool.stream passes on undefined; Python's
      passes on empty text, which the inner agent refuses. It takes a model that leaves out the one required parameter.
    scenarios: [agent-tools/input-missing]

  - id: agent-tool-reasoning-shown
    kind: open
    severity: medium
    title: TypeScript puts the inner agent's reasoning into its answer
    python: Returns only the text.
    typescript: Returns the reasoning too, under a heading.
    reason: >-
      Both return the result as a string. TypeScript's AgentResult.toString includes reasoning blocks, and Python's
      __str__ does not.
    scenarios: [agent-tools/reasoning]

  - id: delegate-events-reach-outer-hooks
    kind: bug
    sdk: typescript
    severity: medium
    title: In TypeScript, a delegate's events also fire the outer agent's hooks
    python: Calls each hook only for its own agent.
    typescript: Calls the outer agent's hooks for the delegate's invocation, model calls and messages as well.
    reason: >-
      The tool middleware in agent-delegation unwraps the inner events and yields them as the outer agent's own, and the
      outer loop runs its hooks on each event that it yields. It shows only for an agent tool with `delegate` set, under
      a model that is not stateful.
    scenarios: [agent-tools/delegate]

  - id: agent-tool-error-wording
    kind: open
    severity: low
    title: An inner agent's failure is told in other words, and is an error for hooks only in TypeScript
    python: 'Answers "Agent error: ..." or the bare message, logs a warning, and shows afterToolCall no exception.'
    typescript: 'Answers "Error: ...", and shows afterToolCall the error.'
    reason: >-
      Python's _AgentAsTool.stream builds its error results by hand. TypeScript's uses createErrorResult, which adds the
      prefix and attaches the error.
    scenarios: [agent-tools/fails, agent-tools/cancelled, 'agent-tools/twice-in-a-batch[concurrent]']

  - id: agent-tool-result-not-streamed
    kind: open
    severity: low
    title: Only TypeScript streams the inner agent's result event
    python: Forwards the inner events but the last.
    typescript: Forwards all of them.
    reason: >-
      Python's _AgentToolStreamer keeps the result event to build the tool result from. TypeScript's AgentAsTool.stream
      forwards whatever the inner stream yields.
    scenarios: [agent-tools/stream]

  - id: limits-not-shared
    kind: lag
    sdk: typescript
    severity: medium
    title: In TypeScript, an agent called as a tool is outside the outer agent's limits
    python: Stops the inner agent, and answers with an error result.
    typescript: Lets the inner agent run without a limit.
    reason: >-
      Python's _AgentAsTool.stream joins the inner call to the outer request, which holds the limits and the usage.
      TypeScript's AgentAsTool passes no limits on.
    link: https://github.com/strands-agents/harness-sdk/pull/4667
    versions: {typescript: "<1.22.0"}
    unverified: The bound comes from the changelog; 1.22.0 has not been run.
    scenarios: [agent-tools/outer-limit]

  - id: delegate-json-spacing
    kind: open
    severity: low
    title: A delegate's structured output is spelt with spaces only in Python
    python: >-
      Writes {"answer": "found"}.
    typescript: Writes {"answer":"found"}.
    reason: The delegation plugins turn a json block into text with json.dumps and JSON.stringify.
    scenarios: [agent-tools/delegate-structured]

  - id: agent-tool-plain-input
    kind: open
    severity: low
    title: Only Python takes a plain value for the prompt of an agent as a tool
    python: Passes on text as it is, and writes out anything else, with a warning.
    typescript: Finds no `input` in it, and invokes the inner agent with no prompt.
    reason: >-
      Python's _AgentAsTool.stream looks at the input's type. TypeScript's AgentAsTool.stream reads it as an object. It
      takes a hook that replaces the input.
    scenarios: [agent-tools/input-not-object]

  - id: delegate-blocks-joined
    kind: open
    severity: low
    title: TypeScript joins the text blocks of a delegate's reply
    python: Keeps each block.
    typescript: Gives one block, with a line break between them.
    reason: >-
      Python's _AgentAsTool._result_content copies a delegate's blocks. TypeScript's AgentAsTool.stream returns
      result.toString() for any agent.
    scenarios: [agent-tools/delegate-blocks]

  - id: filtered-answer-succeeds
    kind: open
    sdk: typescript
    severity: medium
    title: TypeScript gives an inner agent's filtered or refused reply to the model as a successful result
    python: Answers with an error result that names the stop reason and holds the partial output.
    typescript: Answers with the partial output, or with empty text, as a success.
    reason: >-
      Python's _ChildAgentAdapter.classify knows both stop reasons. TypeScript's AgentAsTool.stream checks only for
      cancelled.
    scenarios: ['agent-tools/inner-filtered[filtered]', 'agent-tools/inner-filtered[refused]']
