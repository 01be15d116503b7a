changes:
  - id: swarm-last-step
    title: Let a swarm finish on its last allowed step (TypeScript 1.0.0)
    sdk: typescript
    link: https://github.com/strands-agents/sdk-typescript/pull/678
  - id: one-swarm-limit
    title: A swarm has one limit in TypeScript, by design
    sdk: typescript
    link: https://github.com/strands-agents/sdk-typescript/issues/627

features:
  - id: swarm
    title: Swarm
    behaviours:
      - id: handoff
        title: A member hands off to another, or ends the swarm
        scenarios:
          - swarm/alone
          - swarm/handoff
          - swarm/start
          - swarm/context
          - swarm/context-two-hops
          - swarm/back-again
          - swarm/own-tools
          - swarm/image-task
          - swarm/unknown-target
          - swarm/second-run
      - id: limits
        title: A swarm takes no more turns than its limit
        changes: [swarm-last-step, one-swarm-limit]
        scenarios:
          - swarm/limit-reached
          - swarm/limit-passed
          - swarm/handoff-limit
          - swarm/repetition
          - swarm/no-step-limit
      - id: failure
        title: A failed member ends the swarm as failed
        scenarios: [swarm/member-fails]
      - id: hooks
        title: Node hooks can stop a member
        scenarios: [swarm/hook-cancels, swarm/hook-throws]
      - id: interrupts
        title: An interrupt pauses the swarm, and a resume goes on with that member
        scenarios: [swarm/interrupt, swarm/interrupt-from-hook, swarm/interrupt-on-last-step]
      - id: restart
        title: A swarm with a session goes on after a restart
        changes: [team-bytes-in-session]
        scenarios: [swarm/restart, swarm/restart-with-image]
      - id: nesting
        title: A swarm can be a node of a graph
        scenarios: [swarm/in-a-graph]
      - id: repetition-impossible
        title: A repetition check that no run can pass is refused
        scenarios: [swarm/repetition-impossible]
      - id: gate-then-tool
        title: An answer to a node's gate holds while that node pauses again
        scenarios: [swarm/gate-then-tool]
      - id: repetition-across-pause
        title: A pause does not hide that a swarm only passes the turn back and forth
        scenarios: [swarm/repetition-across-pause]
      - id: invocation-state
        title: A swarm's invocation state and blocking call reach its members
        scenarios: [swarm/invocation-state]
      - id: plugins
        title: A plugin's hooks act on the swarm
        scenarios: [swarm/plugin]
      - id: own-forms
        title: Each SDK's own swarm events, results and saved files keep their form
        scenarios: [swarm/own-handoff, swarm/own-pause, swarm/own-failure]
      - id: time-limits
        title: A swarm stops when a node outlasts its time limit
        scenarios: [swarm/node-timeout, swarm/within-timeouts, swarm/limits-invalid, swarm/no-node-timeout]
      - id: stopped-early
        title: A swarm goes no further when a node is cancelled, runs out of budget, or the caller leaves
        scenarios: [swarm/member-cancels, swarm/signal-already-set, swarm/shared-limits, swarm/leave-during-reply]
      - id: members-refused
        title: A swarm that cannot work is refused when it is built
        scenarios: [swarm/no-members, swarm/member-with-a-session, swarm/members-unnamed]
      - id: saving
        title: A swarm resumes from what its session saved
        scenarios:
          - swarm/saved-on-invocation
          - swarm/second-run-in-a-session
          - swarm/dies-between-nodes
          - swarm/answer-unknown
          - swarm/answer-as-data
          - swarm/saved-result-damaged
          - swarm/run-after-a-resumed-run
          - swarm/paused-stateful
      - id: settings-refused
        title: A repetition check that can never apply is refused
        scenarios: [swarm/repetition-invalid]
      - id: context-saved
        title: A handoff's context survives a restart
        scenarios: [swarm/context-after-restart]
      - id: restarts-more
        title: A restored swarm does not repeat finished work
        scenarios: [swarm/dies-between-nodes-file, swarm/finished-then-restarted, swarm/context-after-two-restarts]
      - id: forms
        title: A swarm takes its members in each form, and refuses a list that cannot work
        scenarios:
          - swarm/configs
          - swarm/members-invalid
          - swarm/blocking
          - swarm/node-timeout-invalid
          - swarm/repetition-over-window
      - id: more-limits
        title: Each limit of a swarm holds by itself
        scenarios: [swarm/iteration-limit, swarm/durations, swarm/handoff-at-limit]
      - id: new-task
        title: A paused swarm that is given a new task starts afresh
        scenarios: [swarm/new-task-while-paused, swarm/new-task-after-restart]
      - id: redeployed
        title: A saved swarm is restored into one that has lost a member
        scenarios: [swarm/finished-member-removed, swarm/next-member-removed, swarm/paused-member-removed]
      - id: turns
        title: A turn starts from the member as it was built, and counts only once it has ended
        scenarios:
          - swarm/member-starts-as-built
          - swarm/paused-member-keeps-state
          - swarm/handoff-of-a-failed-turn
          - swarm/gate-cancels-after-answer
      - id: as-a-tool
        title: A swarm that a model starts with the vended tool ends, fails and pauses as a tool does
        scenarios: [swarm/tool, swarm/tool-paused, swarm/tool-turn-unreadable]
      - id: whole-time-limit
        title: A swarm's time limit stops it between members
        scenarios: [swarm/timeout]
      - id: nothing-carried-over
        title: A new task gets nothing of the run before
        scenarios:
          - swarm/context-not-carried-over
          - swarm/new-task-after-failed-resume
          - swarm/new-task-after-hook-error
          - swarm/back-again-stateful
      - id: odd-handoffs
        title: A handoff holds beside a pause, an odd key or a tool of the same name
        scenarios:
          - swarm/handoff-beside-pause
          - swarm/context-key-blank
          - swarm/handoff-tool-name-taken
          - swarm/trace-attributes
      - id: state-loaded-by-hand
        title: A swarm that has already run can load a saved state
        scenarios:
          - swarm/load-finished-while-paused
          - swarm/load-paused-when-finished
          - swarm/load-finished-over-pause-loaded
      - id: costs-after-restart
        title: A swarm's usage and latency add up across a restart
        scenarios: [swarm/costs-after-restart]

gaps:
  - id: swarm-gate-loses-handoff
    kind: bug
    sdk: typescript
    severity: high
    title: In TypeScript, a member that a node hook paused loses the handoff message
    python: Gives it the message on resume.
    typescript: Gives it the swarm's original task instead.
    reason: >-
      On resume Swarm._stream replays _pendingInput, and leaves `handoff` unset.
    scenarios: [swarm/interrupt-from-hook]

  - id: swarm-resume-costs-a-step
    kind: bug
    sdk: typescript
    severity: medium
    title: In TypeScript, a swarm that paused on its last step can never be resumed
    python: Counts only finished turns.
    typescript: Counts the paused turn, runs nothing on resume, and returns the same interrupt.
    reason: >-
      TypeScript's Swarm._stream increments `steps` before each entry of a node, and its loop condition is then already
      false. Python counts node_history. It matters only where maxSteps is set, which by default it is not.
    scenarios: [swarm/interrupt-on-last-step]

  - id: paused-swarm-bytes-unsaved
    kind: bug
    sdk: python
    severity: medium
    title: Python's deprecated FileSessionManager cannot save a paused swarm or graph whose member has seen an image
    python: Raises a TypeError in place of the interrupt.
    typescript: Pauses, and resumes.
    reason: >-
      Swarm.serialize_state encodes the bytes of the task, but not those in the member's messages, which
      _activate_interrupt puts into the interrupt state. Graph does the same. SnapshotSessionManager, which replaces it,
      encodes the whole state and is not affected.
    scenarios: ['swarm/restart-with-image[file]']

  - id: swarm-handoff
    kind: open
    severity: medium
    title: A member hands off through a tool in Python, and through structured output in TypeScript
    python: Offers handoff_to_agent, and calls the model again after it. A member ends the swarm with text.
    typescript: Makes every member end its turn with the output tool, whose value may name the next member.
    reason: >-
      Python's Swarm._inject_swarm_tools adds the tool. TypeScript's Swarm._streamNode invokes each member with the
      schema from _buildHandoffSchema.
    rewrite: swarm-handoff
    scenarios: [swarm/own-tools, swarm/unknown-target]

  - id: member-failure-logged-twice
    kind: open
    sdk: python
    severity: low
    title: Python logs a swarm member's failure twice
    python: Logs "node execution failed" twice, each time with the traceback.
    typescript: Logs it once.
    reason: >-
      Python's Swarm._execute_node logs the exception and raises it again, and Swarm._execute_swarm then logs it in the
      same words.
    scenarios: [swarm/member-fails]
    rules:
      - {path: /steps/*/warnings/*, python: "node=<{node}> | node execution failed"}

  - id: swarm-limits
    kind: deviation
    severity: low
    title: A swarm has two limits in Python, and one in TypeScript
    python: Takes max_handoffs and max_iterations, both of which count turns.
    typescript: Takes maxSteps.
    reason: >-
      Decided upstream. Python's SwarmState.should_continue compares both with the length of node_history.
    link: https://github.com/strands-agents/sdk-typescript/issues/627
    scenarios: [swarm/handoff-limit]
    rules:
      - {path: /needs/swarm.maxHandoffs, breaks: needs, typescript: swarm.maxHandoffs}

  - id: swarm-context-accumulates
    kind: open
    severity: medium
    title: A handoff's context reaches every later member in Python, and only the next in TypeScript
    python: Keeps it for the rest of the run.
    typescript: Passes it on once.
    reason: >-
      Python's _handle_handoff adds it to the swarm's SharedContext. TypeScript's _resolveNodeInput reads only the
      latest handoff.
    scenarios: [swarm/context-two-hops]

  - id: swarm-hook-error-swallowed
    kind: open
    severity: medium
    title: Python's swarm turns a node hook's exception into a status
    python: Logs it, and returns the status failed.
    typescript: Throws it.
    reason: >-
      Python's Swarm._execute_swarm catches every exception, unlike its Graph. TypeScript's Swarm._streamNode throws all
      but an interrupt.
    scenarios: [swarm/hook-throws]

  - id: repetition-unchecked
    kind: open
    severity: low
    title: Python accepts a repetition check that asks for more members than the swarm has
    python: Builds the swarm.
    typescript: Throws as it is built.
    reason: >-
      TypeScript's Swarm compares repetitiveHandoffMinUniqueAgents with its number of nodes. Python's Swarm.__init__
      stores the value unchecked.
    scenarios: [swarm/repetition-impossible]

  - id: node-gate-answer-lost
    kind: bug
    sdk: typescript
    severity: high
    title: In TypeScript, a swarm or graph never finishes once a node that was let through its gate pauses itself
    python: Resumes the node.
    typescript: >-
      Asks at the gate again when the tool is answered, and never finishes the tool. Further answers bring more
      interrupts, a failed run or an error.
    reason: >-
      TypeScript's Node.stream replaces the node's interrupts with those of its result, and the gate's answered one is
      among those replaced. Python keeps it until the node has finished. It takes a beforeNodeCall hook that interrupts,
      and an interrupt inside the same node.
    scenarios: [swarm/gate-then-tool]

  - id: pause-resets-repetition
    kind: open
    severity: low
    title: After a pause, TypeScript's swarm forgets who has had the turn
    python: Counts the turns before the pause, and stops the swarm as repetitive.
    typescript: Counts from the resume, and goes on.
    reason: >-
      TypeScript's Swarm._stream checks a list of nodes that each invocation starts afresh. Python's SwarmState keeps
      node_history across the pause.
    scenarios: [swarm/repetition-across-pause]

  - id: empty-swarm-crashes
    kind: bug
    sdk: python
    severity: low
    title: Python crashes on a swarm with no members
    python: Raises a bare StopIteration.
    typescript: Throws "nodes list is empty".
    reason: >-
      Swarm._setup_swarm takes the first member without checking that there is one. It shows when the list of members is
      empty.
    scenarios: [swarm/no-members]

  - id: left-swarm-keeps-member-busy
    kind: bug
    sdk: both
    severity: medium
    title: After a caller leaves a swarm's stream, its member stays busy and the next task fails
    python: Fails the next task with a concurrency error, unless the garbage collector has closed the stream by then.
    typescript: Fails the next task with a concurrency error, and skips afterInvocation.
    reason: >-
      Neither swarm closes its member's stream when its own is closed, so the agent keeps its lock. It shows when the
      caller breaks out of the stream during a member's turn and then uses the same swarm.
    scenarios: [swarm/leave-during-reply]

  - id: swarm-tool-python-only
    kind: open
    severity: low
    title: Only Python has a tool with which a model starts a swarm
    python: Has make_swarm among its vended tools.
    typescript: Has none.
    reason: TypeScript's vended tools include no team.
    scenarios: [swarm/tool, swarm/tool-paused, swarm/tool-turn-unreadable]

  - id: aborted-member-ends-swarm
    kind: open
    severity: low
    title: An abort inside a member reaches a swarm's caller only in Python
    python: Raises the CancelledError.
    typescript: Reports the member and the swarm as failed.
    reason: >-
      CancelledError is not an Exception, so Python's _execute_swarm passes it on. TypeScript's Node.stream catches
      every error.
    scenarios: ['swarm/handoff-of-a-failed-turn[abort]']

  - id: refused-handoff-happens
    kind: bug
    sdk: python
    severity: low
    title: Python tells a member that its handoff failed, and hands off all the same
    python: >-
      Answers "Error in handoff: Key cannot be empty", and then runs the next member without the context.
    typescript: Hands off with the context.
    reason: >-
      It shows when a key of the handoff's context is blank. Python's _handle_handoff sets the next member before it
      checks the keys.
    scenarios: [swarm/context-key-blank]

  - id: handoff-tool-name-reserved
    kind: open
    severity: low
    title: Only Python refuses a member with a tool named handoff_to_agent
    python: Raises as the swarm is built.
    typescript: Runs the tool as any other.
    reason: Python adds a tool of that name to each member. TypeScript hands off by structured output.
    scenarios: [swarm/handoff-tool-name-taken]

  - id: swarm-unbounded-by-default
    kind: open
    severity: low
    title: By default a swarm has limits in Python, and none in TypeScript
    python: Allows 20 turns and 15 minutes.
    typescript: Warns that the swarm is unbounded.
    reason: Python's Swarm has defaults for max_iterations and execution_timeout. TypeScript's default to Infinity.
    scenarios: [swarm/no-step-limit]
