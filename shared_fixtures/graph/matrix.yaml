changes:
  - id: graph-structured-output
    title: Pass a node's structured output on as text (Python 1.20.0)
    sdk: python
    link: https://github.com/strands-agents/sdk-python/pull/1290
  - id: graph-all-edge-conditions
    title: Evaluate every incoming condition of a join (TypeScript 1.0.0)
    sdk: typescript
    link: https://github.com/strands-agents/sdk-typescript/pull/804
  - id: graph-cancel-node
    title: What cancelling a node does to the graph (undecided)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/2240
  - id: graph-resume-skipped-edge
    title: Ignore edges from skipped nodes when saving where to resume (Python 1.46.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/3068
  - id: team-bytes-in-session
    title: Encode the bytes of a task when saving a graph or swarm (Python 1.31.0)
    sdk: python
    link: https://github.com/strands-agents/sdk-python/pull/1870
  - id: nested-status
    title: Pass a nested graph's status to the outer one (TypeScript 1.0.0)
    sdk: typescript
    link: https://github.com/strands-agents/sdk-typescript/pull/726
  - id: join-semantics
    title: A join waits for all inputs in TypeScript, by design
    sdk: typescript
    link: https://github.com/strands-agents/sdk-typescript/issues/632

features:
  - id: graph
    title: Graph
    behaviours:
      - id: order
        title: Nodes run along the edges, each given the task and the replies before it
        changes: [graph-structured-output]
        scenarios:
          - graph/chain
          - graph/diamond
          - graph/no-edges
          - graph/blocks-as-task
          - graph/structured-output
          - graph/reasoning
          - graph/nested
          - graph/one-at-a-time
          - graph/stream
      - id: conditions
        title: An edge with a condition is followed only when it holds
        changes: [graph-all-edge-conditions, join-semantics]
        scenarios: [graph/branch, graph/join-uneven, graph/join-one-condition]
      - id: cycles
        title: A cycle runs until its condition fails or the step limit is reached
        scenarios: [graph/cycle, graph/cycle-usage, graph/self-edge, graph/second-run]
      - id: limits
        title: A graph runs no more nodes than its limit
        scenarios: [graph/limit-reached, graph/limit-passed, graph/no-step-limit]
      - id: validation
        title: A graph that cannot run is refused when it is built
        scenarios: [graph/invalid, graph/unreachable]
      - id: failure
        title: A failed node stops the nodes that depend on it
        changes: [nested-status]
        scenarios: [graph/node-fails, graph/nested-fails, graph/tool-fails]
      - id: hooks
        title: Node hooks can stop a node
        changes: [graph-cancel-node]
        scenarios: [graph/hook-cancels, graph/hook-throws]
      - id: interrupts
        title: An interrupt pauses the graph, and a resume goes on from that node
        scenarios:
          - graph/interrupt
          - graph/interrupt-from-hook
          - graph/interrupt-beside-finished
          - graph/interrupt-two-nodes
          - graph/interrupt-nested
      - id: restart
        title: A graph with a session goes on after a restart
        changes: [graph-resume-skipped-edge, team-bytes-in-session]
        scenarios:
          - graph/restart
          - graph/restart-skipped-node
          - graph/restart-with-image
          - graph/restart-after-failure
          - graph/restart-finished
      - id: finish-order
        title: Parallel nodes each finish once
        scenarios: [graph/parallel-finish-order]
      - id: partial-answers
        title: Paused nodes can be answered one at a time
        scenarios: [graph/partial-answers]
      - id: resume-within-limit
        title: A pause does not use up a step
        scenarios: [graph/interrupt-on-last-step]
      - id: answer-when-not-paused
        title: An answer is refused when nothing is paused
        scenarios: [graph/answer-when-not-paused]
      - id: no-waiting
        title: A node starts once its own sources have finished
        scenarios: [graph/no-waiting-for-others]
      - id: start-after-hook
        title: A node that a hook stopped is not announced as started
        scenarios: [graph/stream-hook-throws]
      - id: pause-while-queued
        title: A graph pauses although nodes are still queued behind maxConcurrency
        scenarios: [graph/pause-while-queued]
      - id: revisit-after-resume
        title: A node that was resumed gets ordinary input when it is visited again
        scenarios: [graph/revisit-after-resume]
      - id: resume-beside-failure
        title: A node that was gated beside a failed one is never given an empty task
        scenarios: [graph/resume-beside-failure]
      - id: new-task-while-paused
        title: A paused graph that is given a new task runs it from the start
        scenarios: [graph/new-task-while-paused, graph/new-task-after-restart]
      - id: hook-error-beside-running-node
        title: A node that is running when another node's hook throws meets the same end in both SDKs
        scenarios: [graph/hook-throws-beside-running-node]
      - id: invocation-state
        title: A graph's invocation state and blocking call reach its nodes
        scenarios: [graph/invocation-state, graph/edge-state-after-restart]
      - id: plugins
        title: A plugin's hooks act on the graph
        scenarios: [graph/plugin]
      - id: own-forms
        title: Each SDK's own graph events, results and saved files keep their form
        scenarios: [graph/own-chain, graph/own-pause, graph/own-failure]
      - id: nested-ending
        title: A nested team that does not complete fails its node
        scenarios: [graph/nested-at-its-limit, graph/nested-swarm-fails]
      - id: time-limits
        title: A graph stops when a node outlasts its time limit
        scenarios: [graph/node-timeout, graph/within-timeouts, graph/limits-invalid]
      - id: stopped-early
        title: A graph goes no further when a node is cancelled, runs out of budget, or the caller leaves
        scenarios:
          - graph/member-cancels
          - graph/signal-already-set
          - graph/shared-limits
          - graph/member-stops-after-tools
      - id: members-refused
        title: A graph that cannot work is refused when it is built
        scenarios: [graph/no-members, graph/member-with-a-session, graph/members-unnamed]
      - id: saving
        title: A graph resumes from what its session saved
        scenarios:
          - graph/saved-on-invocation
          - graph/second-run-in-a-session
          - graph/dies-between-nodes
          - graph/answer-unknown
          - graph/answer-as-data
          - graph/saved-result-damaged
          - graph/state-file-removed-midway
          - graph/run-after-a-resumed-run
          - graph/paused-stateful
      - id: edges-refused
        title: An edge from a node that is not there is refused
        scenarios: [graph/edge-from-nowhere]
      - id: after-a-restart
        title: A graph goes on rightly after a crash, a failed resume or a second visit
        scenarios:
          - graph/revisit-nested
          - graph/join-after-a-crash
          - graph/paused-on-revisit
          - graph/new-task-after-failed-resume
      - id: cache-usage
        title: A graph's usage counts cached tokens
        scenarios: [graph/cache-usage]
      - id: printed
        title: What parallel members print is held to each SDK's record
        scenarios: [graph/printed]
      - id: nested-pause-restart
        title: A pause inside a nested graph survives a restart
        scenarios: [graph/nested-done-restart]
      - id: revisit-more
        title: A nested graph that was reset can still be run and saved
        scenarios: [graph/revisit-nested-saved, graph/revisit-stateful]
      - id: result-last
        title: A graph yields its result only once its invocation has ended
        scenarios: [graph/result-after-the-hook]
      - id: pause-on-revisit-remembering
        title: A node that remembers can pause on its second visit, over a restart
        scenarios: [graph/paused-on-revisit-remembering]
      - id: forms
        title: A graph is built from each form of node and edge that its guide shows
        scenarios:
          - graph/forms
          - graph/custom-node
          - graph/node-twice
          - graph/edge-on-invocation-state
          - graph/blocking
          - graph/custom-node-limits
      - id: own-time-limits
        title: A time limit holds for one node, and for nodes that wait their turn
        scenarios: [graph/own-timeout, graph/own-timeout-invalid, graph/durations]
      - id: left
        title: A caller can leave the stream of a graph
        scenarios: [graph/leave-during-tool]
      - id: redeployed
        title: A saved graph is restored into one that has lost a node
        scenarios: [graph/finished-node-removed, graph/paused-node-removed]
      - id: more-endings
        title: A graph reports its nodes rightly after a cancel, a failure or a pause in a queue
        scenarios: [graph/gate-cancels-after-answer, graph/revisit-starts-as-built]
      - id: whole-time-limit
        title: A graph's time limit stops it between nodes
        scenarios: [graph/timeout]
      - id: saved-midway
        title: What a graph saves midway is what a restart needs
        scenarios:
          - graph/paused-node-keeps-state
          - graph/join-waits-for-long-branch
          - graph/failure-while-queued
          - graph/state-file-removed
          - graph/saved-with-dead-branch
          - graph/saved-before-a-cycle
      - id: state-loaded-by-hand
        title: A graph that has already run can load a saved state
        scenarios:
          - graph/load-finished-while-paused
          - graph/load-paused-when-finished
          - graph/load-finished-over-pause-loaded
      - id: costs-after-restart
        title: A graph's usage and latency add up across a restart
        scenarios: [graph/costs-after-restart]
      - id: quiet-node
        title: A node may be silent for a while
        scenarios: [graph/stream-quiet-node]
      - id: out-of-time-in-a-queue
        title: A graph that is out of time announces no handoff
        scenarios: [graph/timeout-hands-off-nothing]

gaps:
  - id: node-input
    kind: open
    severity: low
    title: A node's input is wrapped in other words
    python: >-
      Wraps it in prose: "Original Task", "Inputs from previous nodes". Every member of a swarm is also told the
      request, who worked before and who else there is.
    typescript: >-
      Sends the task, then "[node: a]" and that node's blocks. After a handoff, a member of a swarm gets only the
      message and the context.
    reason: >-
      Python's Graph._build_node_input and Swarm._build_node_input write text. TypeScript's _resolveNodeInput passes
      content blocks on.
    rewrite: node-input
    scenarios: [graph/blocks-as-task, swarm/image-task]

  - id: graph-join
    kind: deviation
    severity: medium
    title: A join waits for any input in Python, and for all in TypeScript
    python: Runs a node each time that one of its edges is followed.
    typescript: >-
      Runs it once all its sources have completed and all its conditions hold, and so never after a skipped source.
    reason: >-
      Decided upstream. Python's _is_node_ready_with_conditions returns at the first edge that can be followed;
      TypeScript's _allDependenciesSatisfied needs every one.
    link: https://github.com/strands-agents/sdk-typescript/issues/632
    scenarios:
      - graph/join-uneven
      - graph/join-one-condition
      - graph/restart-skipped-node[rejoins]
      - graph/saved-before-a-cycle

  - id: output-passed-as-tool-use
    kind: lag
    sdk: typescript
    severity: high
    title: TypeScript passes a node's structured output on as a tool use in a user turn, which providers reject
    python: Passes it on as JSON text.
    typescript: Copies the node's last message, which is the call of the output tool.
    reason: >-
      AgentNode.handle takes lastMessage.content for the node's content, and Graph._resolveNodeInput filters only
      reasoning out of it.
    link: https://github.com/strands-agents/harness-sdk/pull/6070
    versions: {typescript: "<1.26.0"}
    unverified: The bound comes from the changelog; 1.26.0 has not been run.
    scenarios: [graph/structured-output]

  - id: finished-branch-dropped
    kind: bug
    sdk: typescript
    severity: high
    title: After a pause, TypeScript reports a graph completed although a branch never ran
    python: Follows the edges of nodes that finished beside the paused one, on resume.
    typescript: Never follows them, if they finished after the pause began.
    reason: >-
      TypeScript's Graph._stream skips _findReady once any node has interrupted, and on resume schedules only the nodes
      that were answered. Python saves them as completed_nodes.
    scenarios: [graph/interrupt-beside-finished]

  - id: saved-task-bytes-corrupted
    kind: bug
    sdk: typescript
    severity: medium
    title: After a restart, TypeScript replaces the bytes of an image in a graph's task with other bytes
    python: Restores the image.
    typescript: Sends the model the bytes of the text "[object Object]".
    reason: >-
      MultiAgentState saves _pendingInput as it was given. JSON.stringify writes the Uint8Array of a plain-data block as
      an object, which rehydratePendingInput does not undo. It takes a session, a pause before the node that gets the
      task, and an image given as plain data.
    scenarios: [graph/restart-with-image]

  - id: graph-limit-per-batch
    kind: bug
    sdk: python
    severity: medium
    title: Python runs more nodes than its limit allows when they are ready together
    python: Checks the limit once for each batch, runs the whole batch, and reports completed.
    typescript: Checks it for each node.
    reason: >-
      Python's Graph._execute_graph calls should_continue before _execute_nodes_parallel, whatever the size of the
      batch. It takes set_max_node_executions and a fan-out that crosses the limit; the excess is less than one batch.
    scenarios: ['graph/limit-passed[fan-out]']

  - id: retried-graph-stays-failed
    kind: bug
    sdk: both
    severity: medium
    title: Both report a graph failed after the failed node has succeeded on a later run
    python: Keeps the node in failed_nodes.
    typescript: Keeps its failed result in the list.
    reason: >-
      Python's Graph._from_dict restores failed_nodes and nothing takes a node out again. TypeScript's
      MultiAgentResult._resolveStatus looks at every restored result. It takes a graph that is restored from a session
      after the failure, and shows with either of Python's session managers.
    scenarios: [graph/restart-after-failure]

  - id: finished-run-carried-over
    kind: bug
    sdk: typescript
    severity: medium
    title: After a restart, TypeScript adds a finished run's results and usage to the next run
    python: Starts with an empty state.
    typescript: Starts from the entry points, but keeps the old results.
    reason: >-
      TypeScript's session manager loads the saved state, and Graph._findResumeTargets only declines to resume from it.
      Python's deserialize_state resets it.
    scenarios: [graph/restart-finished]

  - id: self-edge-input
    kind: open
    severity: medium
    title: With reset_on_revisit, Python does not give a node its own last reply
    python: Sends only the task.
    typescript: Sends the task and the reply.
    reason: >-
      Python's Graph._execute_node takes the node out of completed_nodes before _build_node_input looks for completed
      sources.
    scenarios: [graph/self-edge]

  - id: node-usage-recounted
    kind: bug
    sdk: both
    severity: low
    title: Both overstate a team's usage when a node runs more than once
    python: Adds the agent's lifetime total at each visit, and in a swarm at each pause too.
    typescript: Adds the agent's final lifetime total once for each visit.
    reason: >-
      Each node result holds the agent's accumulated usage, which no visit resets: see Python's _accumulate_metrics, and
      TypeScript's AgentNode.handle, whose results share one live object.
    scenarios: [graph/cycle-usage, swarm/back-again]

  - id: node-remembers
    kind: open
    severity: medium
    title: By default a graph's node remembers earlier runs in Python, and not in TypeScript
    python: Keeps the agent's messages from one visit or run to the next.
    typescript: Restores the agent after each visit.
    reason: >-
      Python resets a node only under reset_on_revisit, and only within a run. TypeScript's AgentNode.handle reloads a
      snapshot unless preserveContext is set.
    scenarios: [graph/second-run]

  - id: resume-order
    kind: open
    severity: low
    title: Paused nodes resume in another order
    python: Starts them in the order of the nodes.
    typescript: Starts them in the order of the answers.
    reason: >-
      Python's _execute_graph sorts interrupted_nodes by position. TypeScript's Graph._stream takes the keys of
      groupInterruptResponsesByNode.
    scenarios: [graph/interrupt-two-nodes]

  - id: paused-node-reported
    kind: open
    severity: low
    title: Only TypeScript treats a pause as the end of a node call
    python: Fires no afterNodeCall, and leaves the node and its usage out of a graph's result.
    typescript: Fires afterNodeCall, and lists the node as interrupted.
    reason: >-
      Python's _execute_node and _execute_swarm skip AfterNodeCallEvent for an interrupted node, and the graph returns
      before it stores the result. TypeScript records every NodeResult.
    scenarios: [graph/interrupt, swarm/interrupt]

  - id: node-failure-raised
    kind: open
    severity: medium
    title: A failed node is an exception in Python's graph, and a status in TypeScript's
    python: Raises the node's exception.
    typescript: Returns a result with the status failed.
    reason: >-
      Python's Graph._execute_node raises again after recording the failure. TypeScript's Node.stream turns any error
      into a failed NodeResult.
    scenarios: [graph/node-fails, graph/nested-fails]

  - id: cancelled-node
    kind: open
    severity: medium
    title: A cancelled node is a failure in Python, and a status of its own in TypeScript
    python: A graph raises, and a swarm reports failed.
    typescript: Both report cancelled.
    reason: >-
      Python has no cancelled status: Graph._execute_node raises a RuntimeError, and _execute_swarm sets FAILED.
      Upstream has not decided whether later nodes should run.
    link: https://github.com/strands-agents/harness-sdk/issues/2240
    scenarios: [graph/hook-cancels, swarm/hook-cancels]

  - id: step-limit-raised
    kind: open
    severity: medium
    title: A team's step limit is a status in Python, and an exception in TypeScript
    python: Returns the results so far, with the status failed.
    typescript: Throws, with no results.
    reason: >-
      Python's should_continue sets the status. TypeScript's _checkSteps throws, in both Graph and Swarm.
    scenarios: ['graph/limit-passed[chain]', swarm/limit-passed]

  - id: unreachable-node
    kind: open
    severity: low
    title: Only TypeScript refuses a graph with a node that nothing leads to
    python: Builds it, and never runs that node.
    typescript: Throws as it is built.
    reason: >-
      TypeScript's Graph._validateSources walks the edges. Python's GraphBuilder._validate_graph checks only that the
      entry points exist.
    scenarios: [graph/unreachable]

  - id: team-failure-logged
    kind: open
    severity: low
    title: Python logs a team's failure
    python: Logs an error as well.
    typescript: Only throws.
    reason: >-
      Python's Graph.stream_async and Swarm._execute_swarm log whatever reaches their handlers.
    scenarios: [graph/hook-throws]
    rules:
      - {path: '**/warnings/*', python: graph execution failed}
      - {path: '**/warnings/*', python: swarm execution failed}

  - id: parallel-node-order
    kind: open
    severity: low
    versions: {python: ">=1.40.0"}
    title: The events of parallel nodes interleave differently
    python: Reports each node as its asyncio task gets on.
    typescript: Reports each node as its promises settle.
    reason: >-
      Python's Graph._execute_nodes_parallel and TypeScript's Graph._stream each read one queue that all running nodes
      write to, and a node takes a different number of event-loop turns in each.
    scenarios: [graph/parallel-finish-order]

  - id: unanswered-node-entered
    kind: open
    severity: low
    title: On resume, Python enters every paused node, and TypeScript only those answered
    python: Enters a node that got no answer too, which pauses again.
    typescript: Leaves it alone.
    reason: >-
      Python's Graph._execute_graph resumes all of interrupted_nodes. TypeScript's Graph._stream takes its targets from
      the answers.
    scenarios: [graph/partial-answers]

  - id: graph-resume-costs-a-step
    kind: bug
    sdk: typescript
    severity: medium
    title: In TypeScript, resuming a node of a graph uses up another step
    python: Counts only nodes that have finished.
    typescript: Counts the node again, and throws if that passes the limit.
    reason: >-
      TypeScript's Graph._stream increments `steps` each time that it schedules a node. Python's
      GraphState.should_continue counts execution_order. It matters only where maxSteps is set, which by default it is
      not.
    scenarios: [graph/interrupt-on-last-step]

  - id: team-takes-stale-answer
    kind: open
    severity: medium
    title: A Python graph or swarm that is not paused takes an answer for a new task
    python: Starts its first node with the answer as input.
    typescript: Throws before any node runs.
    reason: >-
      Python's _InterruptState.resume returns silently when not activated, and the team goes on to start afresh.
      TypeScript's groupInterruptResponsesByNode finds no node for the answer.
    scenarios: [graph/answer-when-not-paused]

  - id: graph-runs-in-batches
    kind: open
    severity: medium
    title: Python runs a graph in batches, and TypeScript node by node
    python: Waits for every node of a batch before it starts the next.
    typescript: Starts a node as soon as its sources have finished.
    reason: >-
      Python's Graph._execute_graph looks for ready nodes after _execute_nodes_parallel has ended. TypeScript's
      Graph._stream calls _findReady on each result.
    scenarios: [graph/no-waiting-for-others]

  - id: node-start-before-hook
    kind: open
    severity: low
    title: Python streams a node's start before its hooks have run
    python: Streams the start, then calls the hooks.
    typescript: Calls the hooks, then streams their event.
    reason: >-
      Python's Graph._execute_node yields MultiAgentNodeStartEvent ahead of BeforeNodeCallEvent. TypeScript has the one
      event, which _runBeforeNodeCall yields after its callbacks.
    scenarios: [graph/stream-hook-throws]

  - id: answer-routed-again
    kind: bug
    sdk: typescript
    severity: medium
    title: In TypeScript, a resumed node that is visited again calls the model with no messages
    python: Gives it the task and the output of its sources.
    typescript: Gives it the old answer again, which makes no message.
    reason: >-
      TypeScript's Graph._stream never clears interruptResponsesByNode, so _resolveInputForScheduling returns the
      answers on every visit of that run. It takes a cycle that comes back to the node in the run that resumed it.
    scenarios: [graph/revisit-after-resume]

  - id: failed-graph-drops-task
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript resumes a gated node with blank input if another node has failed
    python: Raises the failure and returns no interrupt, so there is nothing to answer.
    typescript: Returns the interrupt, and on the answer sends the model a blank text.
    reason: >-
      TypeScript's Graph._stream deletes _pendingInput unless the run's status is interrupted, and a failed node makes
      it failed although another is paused.
    scenarios: [graph/resume-beside-failure]

  - id: new-task-meets-old-pause
    kind: bug
    sdk: typescript
    severity: medium
    title: A paused TypeScript graph or swarm carries its pause into a new task
    python: Drops the pause, and runs the new task.
    typescript: "Keeps the paused state: the paused member refuses the task, or its old interrupt is returned again."
    reason: >-
      TypeScript's Graph._stream and Swarm._stream take up _pendingInterruptState whatever the input. Python's call
      _clear_interrupts unless the input is a resume.
    scenarios: [graph/new-task-while-paused]

  - id: running-nodes-outlive-error
    kind: open
    severity: medium
    title: When a node's hook throws, TypeScript lets the nodes that are running finish
    python: Cancels them, and raises.
    typescript: Waits for them, model calls and tools included, and then throws.
    reason: >-
      Python's Graph._execute_nodes_parallel cancels its remaining tasks in a finally block. TypeScript's Graph._stream
      awaits the streams that it has started.
    scenarios: [graph/hook-throws-beside-running-node]

  - id: team-limits-unchecked
    kind: open
    sdk: python
    severity: low
    title: Python accepts a graph or a swarm with a limit of zero
    python: Builds it, and every run fails.
    typescript: Throws as it is built.
    reason: TypeScript's Graph and Swarm have a _validateConfig. Python's only store their limits.
    scenarios: [graph/limits-invalid, swarm/limits-invalid]

  - id: cancelled-member-completes
    kind: bug
    sdk: both
    severity: medium
    title: A member that is cancelled counts as completed, in TypeScript's graph and in both swarms
    python: A graph fails the node. A swarm reports completed.
    typescript: Reports the node completed with "Cancelled by user", and a graph passes that on to the next node.
    reason: >-
      TypeScript's AgentNode.handle and Python's Swarm._execute_node look for no stop reason but a pause or a limit. It
      shows when a member's own tool or hook calls cancel on it.
    scenarios: [graph/member-cancels, swarm/member-cancels]

  - id: member-session-refused
    kind: open
    severity: low
    title: Only Python refuses a member that has a session of its own
    python: Raises as the graph or swarm is built.
    typescript: Runs it.
    reason: Python's _validate_node_executor and _validate_swarm refuse an agent with a session manager.
    scenarios: [graph/member-with-a-session, swarm/member-with-a-session]

  - id: node-timeout-cooperative
    kind: open
    severity: low
    title: A node's time-out cancels its task in Python, and signals its agent in TypeScript
    python: >-
      Stops the node at once, with no afterInvocation of its agent, and streams it as failed. A swarm reports failed.
    typescript: Lets the agent end as cancelled, streams the node as completed, and then throws.
    reason: >-
      Python uses asyncio's time-outs. TypeScript aborts the node's cancel signal, and checks it when the node has
      returned.
    scenarios: [graph/node-timeout, swarm/node-timeout]

  - id: team-has-no-signal
    kind: open
    sdk: python
    severity: medium
    title: Only TypeScript lets a caller cancel a graph or a swarm
    python: Takes no cancel signal for a team.
    typescript: Takes cancelSignal, and throws once it is set.
    reason: Python's MultiAgentBase.invoke_async has no such parameter.
    scenarios: [graph/signal-already-set, swarm/signal-already-set]

  - id: left-graph-never-ends
    kind: bug
    sdk: typescript
    severity: high
    title: Leaving the stream of a TypeScript graph never finishes
    python: Returns at once, and fires afterInvocation.
    typescript: Waits for ever in the `break`, so that a program with nothing else to do just exits.
    reason: >-
      It shows when a caller leaves a for-await loop at an event of a running node. Graph._stream acknowledges such an
      event only after yielding it. Its finally block then waits for the node, which waits for that acknowledgement.
    scenarios: [graph/leave-during-tool]

  - id: edge-cannot-see-invocation
    kind: open
    severity: low
    title: Only Python gives an edge's condition the invocation state
    python: Passes invocation_state to a condition that names it.
    typescript: Passes only the graph's state.
    reason: TypeScript's EdgeHandler has one parameter.
    scenarios: [graph/edge-on-invocation-state]

  - id: no-own-node-timeout
    kind: open
    severity: low
    title: Only TypeScript lets a node have a time-out of its own
    python: Has one node_timeout for all.
    typescript: Takes a timeout for each agent node.
    reason: Python's add_node has no options.
    scenarios: [graph/own-timeout, graph/own-timeout-invalid]

  - id: removed-node-reported
    kind: open
    severity: low
    title: TypeScript still reports a node that a restored team no longer has
    python: Drops its result. A swarm whose next member is gone starts afresh, with nothing counted.
    typescript: Keeps its result and its tokens in the list, and warns if it was the next member of a swarm.
    reason: >-
      Python's _from_dict filters what it loads by the team's nodes. TypeScript's MultiAgentState loads all of it.
    scenarios: [graph/finished-node-removed, swarm/finished-member-removed, swarm/next-member-removed]

  - id: answer-for-removed-node-dropped
    kind: bug
    sdk: python
    severity: medium
    title: Python reports a graph as completed when the node that an answer is for is gone
    python: Drops the answer, runs nothing, and reports completed.
    typescript: Throws that the topology has changed.
    reason: >-
      It shows when a paused graph is restored into one without the paused node. Python's _from_dict drops that node and
      keeps the pause, which then accepts the answer.
    scenarios: [graph/paused-node-removed]

  - id: paused-queue-never-ends
    kind: bug
    sdk: typescript
    severity: high
    title: A TypeScript graph never returns if it pauses while nodes are queued
    python: Returns the interrupt.
    typescript: Waits for ever, so that a program with nothing else to do just exits.
    reason: >-
      It shows when a node interrupts while another waits behind maxConcurrency. Graph._stream stops scheduling, but its
      loop goes on while there are targets, and waits for a queue that nothing feeds.
    scenarios: [graph/pause-while-queued]

  - id: team-timeout-raised
    kind: open
    severity: medium
    title: A team's time limit fails the result in Python, and throws in TypeScript
    python: Lets the running node finish, starts no other, and returns the results so far as failed.
    typescript: Cancels the running node, and throws with no results.
    reason: Python looks at the clock between nodes, in should_continue. TypeScript's timer aborts the nodes' signal.
    scenarios: [graph/timeout, swarm/timeout]

  - id: damaged-result-error
    kind: open
    severity: low
    title: Only Python checks and logs a saved node result that it cannot read
    python: Logs the node's id, and raises an error that says what is wrong.
    typescript: Logs nothing, and crashes with a TypeError if the result has no content.
    reason: >-
      Python's NodeResult.from_dict checks its payload, and each team's _from_dict logs the failure. TypeScript's
      NodeResult.fromJSON uses what it is given.
    scenarios: [graph/saved-result-damaged, swarm/saved-result-damaged]

  - id: stateful-resume-repeats-tool-use
    kind: open
    severity: low
    title: On a resume, TypeScript sends a stateful model the tool use that its server already has
    python: Sends the tool's result alone, with the id of the last response.
    typescript: Sends the tool use before it.
    reason: >-
      Both clear a stateful model's messages as the paused invocation ends. Python has added the tool use by then.
      TypeScript's Agent._stream adds it with the results, and so after the resume.
    scenarios: [graph/paused-stateful, swarm/paused-stateful]

  - id: team-state-by-hand
    kind: open
    severity: low
    title: Only Python lets a user save and load a team's state without a session
    python: Has serialize_state and deserialize_state on a graph and a swarm.
    typescript: Keeps a team's state for one invocation, and restores it only through a session manager.
    reason: TypeScript's functions for a team's snapshot are not exported.
    scenarios:
      - graph/load-finished-while-paused
      - graph/load-paused-when-finished
      - graph/load-finished-over-pause-loaded
      - swarm/load-finished-while-paused
      - swarm/load-paused-when-finished
      - swarm/load-finished-over-pause-loaded

  - id: loaded-team-keeps-member-paused
    kind: bug
    sdk: python
    severity: low
    title: A paused Python team that loads a finished state leaves its member paused
    python: >-
      Resets the team and the member's messages, but the member refuses its next task with "must resume from interrupt".
      A graph raises that, and a swarm fails. It shows only on the team object that paused, and not after a restart.
    typescript: Has no way to load a state into a team; see team-state-by-hand.
    reason: >-
      deserialize_state replaces the team's own interrupt state and calls reset_executor_state on each node, which leaves
      the agent's interrupt state activated. Unlike a new task during a pause, it never calls _clear_interrupts.
    scenarios: [graph/load-finished-while-paused, swarm/load-finished-while-paused]
