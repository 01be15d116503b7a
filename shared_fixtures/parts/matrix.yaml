features:
  - id: parts
    title: Parts used on their own, and mistakes with them
    behaviours:
      - id: agent-mistakes
        title: A setting or a call that could not work is refused at once
        scenarios:
          - parts/limit-misspelt
          - parts/attempt-zero
          - parts/registered-twice
          - parts/wrong-type
          - parts/agent-misused
          - parts/part-misused
          - parts/setting-refused
      - id: team-mistakes
        title: A team refuses a member, a plugin or a value that it could not use
        scenarios:
          - parts/graph-misbuilt
          - parts/node-with-session
          - parts/session-twice
          - parts/custom-node-incomplete
          - parts/shared-context
          - parts/result-of-other-kind
      - id: deprecated
        title: What is deprecated still works
        scenarios: [parts/clean-history, parts/old-event-names, parts/unknown-names, parts/handler-for-one-call]
      - id: registry
        title: A hook registry can be called by hand, as a unit test would
        scenarios: [parts/fire-event, parts/fire-event-refused]
      - id: values
        title: State, blocks and metadata can be copied and read
        scenarios: [parts/copy-state, parts/typed-blocks, parts/message-metadata]
      - id: tools
        title: A tool and the registry can be used outside the loop
        scenarios: [parts/tools-by-hand, parts/reload-into-config]
      - id: models
        title: A model can be asked and exchanged outside the loop
        scenarios: [parts/stream-messages, parts/window-use, parts/aux-model, parts/optional-providers]
      - id: nested-calls
        title: A call can join an earlier request, and share its limits
        scenarios: [parts/nested-call]
      - id: bidirectional
        title: A bidirectional agent uses the same sessions, tools and hooks
        scenarios: [parts/bidi-session, parts/bidi-retry]
      - id: plugins
        title: A plugin can inherit its hooks, and be set up asynchronously
        scenarios: [parts/inherited-plugin, parts/team-plugin-init]
      - id: nodes
        title: A team's nodes can be used while it does not run
        scenarios: [parts/call-custom-node, parts/idle-swarm, parts/compare-nodes]

gaps:
  - id: mistakes-checked-in-python
    kind: open
    severity: low
    title: Some mistakes can be made, or are looked for, only in Python
    python: Raises an error that names the mistake.
    typescript: Leaves a wrong type or a read-only field to the type checker, and lacks the other classes and parameters.
    reason: >-
      Python checks its arguments as it runs. Its InvocationContext, GraphBuilder, SharedContext and lists of events
      have no counterpart.
    scenarios:
      - parts/wrong-type
      - parts/agent-misused
      - parts/graph-misbuilt
      - parts/node-with-session
      - parts/custom-node-incomplete
      - parts/shared-context
      - parts/result-of-other-kind

  - id: mistakes-checked-in-typescript
    kind: open
    severity: low
    title: Some mistakes can be made, or are looked for, only in TypeScript
    python: >-
      Takes an executor only as an object and one retry strategy, which agents may share in turn. A session manager is no
      plugin, and a read without a key gives the whole state.
    typescript: Raises an error that names the mistake.
    reason: TypeScript's retry strategies and session managers are plugins, and its StateStore has getAll.
    scenarios: [parts/setting-refused, parts/session-twice]

  - id: parts-played-on-python
    kind: open
    severity: low
    title: Python has public parts that TypeScript lacks or keeps to itself
    python: >-
      Keeps deprecated helpers and names, and lets a user call a hook registry, a node or a model's stream, join a request
      and exchange the auxiliary model. It has a bidirectional agent.
    typescript: Has none of these in that form.
    reason: >-
      TypeScript's hook registry is private, its plugins register their hooks by hand, and its nodes run only inside a
      team. It estimates a window's use too, but warns once in a process, which no scenario could repeat.
    scenarios:
      - parts/aux-model
      - parts/call-custom-node
      - parts/clean-history
      - parts/compare-nodes
      - parts/copy-state
      - parts/fire-event-refused
      - parts/fire-event
      - parts/handler-for-one-call
      - parts/idle-swarm
      - parts/inherited-plugin
      - parts/message-metadata
      - parts/nested-call
      - parts/old-event-names
      - parts/stream-messages
      - parts/team-plugin-init
      - parts/typed-blocks
      - parts/unknown-names
      - parts/window-use

  - id: bidi-state-unsaved-on-stop
    kind: open
    sdk: python
    severity: low
    title: Python's file session loses what a bidirectional agent puts in its state after its last message
    python: Saves the state with each message, and not when the agent stops. Its snapshot session saves it then too.
    typescript: Has no bidirectional agent.
    reason: >-
      SessionManager.register_hooks syncs an agent on AfterInvocationEvent, which a BidiAgent never fires. Only
      SnapshotSessionManager listens for BidiAgentStopEvent.
    scenarios: ["parts/bidi-session[file]"]
