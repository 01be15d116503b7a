features:
  - id: a2a
    title: Agent to agent (A2A)
    behaviours:
      - id: client-replies
        title: A client sends a prompt to either SDK's server, and returns or streams the reply
        scenarios:
          - a2a/client-text
          - a2a/client-stream
          - a2a/client-chunks
          - a2a/client-two-prompts
          - a2a/client-prompt-forms
          - a2a/client-no-prompt
          - a2a/client-media
      - id: client-endings
        title: A client tells its caller of a task that failed, paused or was cancelled
        scenarios: [a2a/client-failed, "a2a/client-paused*", "a2a/client-cancel*"]
      - id: server-replies
        title: A server answers either SDK's client with its agent's reply
        scenarios:
          - a2a/card
          - a2a/server-text
          - a2a/server-stream
          - a2a/server-tool
          - a2a/server-no-text
          - a2a/send-and-get
      - id: server-parts
        title: Text, files and data reach the served agent
        scenarios: [a2a/server-media, a2a/parts, a2a/no-parts]
      - id: server-endings
        title: A server reports a task that failed or was cancelled
        scenarios: [a2a/server-failed, a2a/server-cancelled, a2a/server-agent-cancelled, "a2a/cancel-*"]
      - id: server-pauses
        title: A pause is a task that waits for input, and an answer resumes it
        scenarios: [a2a/server-paused, "a2a/resume*", a2a/bad-answers, a2a/answer-without-pause]
      - id: contexts
        title: Each context has a conversation of its own
        scenarios: [a2a/contexts, a2a/context-evicted, a2a/refused-settings]

gaps:
  # The servers.
  - id: a2a-task-form
    kind: open
    severity: low
    title: The servers begin a task in another state, and only Python names its artifact
    python: Begins it as submitted, with the user's message as its history, and calls the artifact agent_response.
    typescript: Begins it as working, with no history, and gives the artifact no name.
    reason: Python's executor uses the A2A library's new_task and TaskUpdater. TypeScript's writes the events itself.
    rewrite: a2a-task-form
    scenarios: ["a2a/contexts[factory]"]

  - id: a2a-completion-untimed
    kind: open
    sdk: typescript
    severity: low
    title: TypeScript's server does not say when a task was completed
    python: Gives the final status a timestamp.
    typescript: Gives a completed status none, so that the stored task has none either.
    reason: Python's executor uses the A2A library's TaskUpdater, which adds it. TypeScript's writes the event itself.
    scenarios: [a2a/send-and-get]
    rules:
      - {path: "/steps/*/a2aAnswers/*/status/timestamp", typescript: null, beside: {state: completed}}

  - id: a2a-default-stream
    kind: deviation
    sdk: python
    severity: medium
    title: By default, Python's server streams text in status messages
    python: Sends each chunk as a status message, then the last reply as an artifact with a newline, and warns of it.
    typescript: Sends the chunks as one artifact, as the A2A specification says.
    reason: >-
      Python keeps its first form unless enable_a2a_compliant_streaming is set. Its warning says that the next major
      version will change the default.
    rewrite: a2a-default-stream
    scenarios: [a2a/server-text]

  - id: a2a-pause-completes
    kind: bug
    sdk: typescript
    severity: high
    title: TypeScript's server reports a paused agent's task as completed, and cannot resume it
    python: Moves the task to input-required with the interrupts, and takes their answers as data parts.
    typescript: >-
      Whenever a tool or hook interrupts, completes the task with the interrupts' JSON as its text. An answer on that
      task is refused, and one on a new task reaches the model as data.
    reason: >-
      A2AExecutor never looks at the result's stop reason, nor for an interruptResponse. The guide describes both.
      TypeScript marks A2A as experimental.
    scenarios: [a2a/server-paused, a2a/resume, a2a/bad-answers, a2a/answer-without-pause, a2a/cancel-paused]

  - id: a2a-answer-needs-context
    kind: bug
    sdk: python
    severity: medium
    title: Python's server refuses an answer that names only its task
    python: Says that no interrupt is pending, unless the message also has the task's contextId.
    typescript: Cannot resume at all.
    reason: >-
      The A2A library draws a new context id for a message without one, and _execute_streaming picks the agent by that
      id and not by the task's. The guide asks only for the same taskId.
    scenarios: [a2a/resume-by-task-alone]

  - id: a2a-cancel-unsupported
    kind: open
    sdk: typescript
    severity: medium
    title: TypeScript's server cannot cancel a task
    python: Stops the agent, and moves the task to canceled.
    typescript: Refuses the cancel, and the agent runs on to its end.
    reason: A2AExecutor.cancelTask always throws that the operation is unsupported.
    scenarios: [a2a/server-cancelled]

  - id: a2a-cancelled-agent-completes
    kind: open
    sdk: both
    severity: low
    title: The task of an agent that was cancelled is reported as completed
    python: Completes it, with "Cancelled by user" and a newline as its text.
    typescript: Does the same, without the newline.
    reason: Neither executor looks for the stop reason cancelled.
    scenarios: [a2a/server-agent-cancelled]

  - id: a2a-failure-left-to-library
    kind: bug
    sdk: typescript
    severity: high
    title: TypeScript's server sends an agent's error text to the client, under another task's id
    python: Fails the task with the words "Agent execution failed", and logs the error.
    typescript: >-
      When the agent of a new task throws, the client gets the error's own message in a failed status whose taskId is
      not that of the task.
    reason: >-
      A2AExecutor throws the error on without failing the task. The A2A library then makes up a status from its message,
      with a new id. TypeScript marks A2A as experimental.
    scenarios: [a2a/server-failed, a2a/no-parts]

  - id: a2a-reasoning-as-reply
    kind: open
    severity: medium
    title: For a reply without text, TypeScript's server sends the model's reasoning
    python: Sends empty text.
    typescript: Sends the reasoning, under a heading.
    reason: Both send the result as a string when nothing was streamed, and only TypeScript's toString has reasoning.
    scenarios: [a2a/server-no-text]

  - id: a2a-file-names
    kind: open
    severity: low
    title: The servers give the agent a file's name in another form
    python: Cuts off the extension, and writes a link with its MIME type.
    typescript: Keeps the extension, and writes a link without the type.
    reason: _convert_a2a_parts_to_content_blocks and _convertFilePart were written apart.
    scenarios: ["a2a/parts[link]", "a2a/parts[html]"]

  - id: a2a-mime-type-as-format
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript's server makes a document of audio, and keeps a MIME type's parameters in the format
    python: Makes an audio block, and reads "text/csv; charset=utf-8" as csv.
    typescript: Makes documents whose formats are wav and "csv; charset=utf-8", which are none of its document formats.
    reason: _getFileType knows no audio, and _getFormat falls back on all that follows the slash.
    scenarios: ["a2a/parts[audio]", "a2a/parts[type-with-charset]"]

  - id: a2a-card
    kind: open
    severity: low
    title: The agent cards differ in their version of the protocol, their modes and their skills
    python: Says 0.3.0 and the mode text, names its transport, and lists each tool as a skill.
    typescript: Says 0.2.0 and text/plain, and lists no skills.
    reason: Python's public_agent_card takes the library's defaults and the agent's tools. TypeScript's card has constants.
    scenarios: [a2a/card]

  - id: a2a-single-agent-warning
    kind: open
    severity: low
    title: Only TypeScript logs that serving a single agent is deprecated
    python: Raises a DeprecationWarning.
    typescript: Logs a warning.
    reason: Each executor's constructor uses its own language's way.
    scenarios: ["a2a/contexts[single-agent]"]
    rules:
      - path: /steps/*/warnings/*
        typescript: "Passing a single 'agent' to A2AExecutor is deprecated{rest}"

  - id: a2a-libraries
    kind: open
    severity: low
    title: The two A2A libraries differ in small things
    python: Asks for an empty list of output modes and for a stream not to be cached, and has the user's message, with its ids, in a task that is read again.
    typescript: Leaves these out, and words its errors otherwise.
    reason: These come from a2a-sdk and @a2a-js/sdk, on which the SDKs build.
    scenarios: [a2a/send-and-get, a2a/cancel-ended, a2a/client-text]
    rules:
      - {path: /steps/*/a2aRequests/*/params/configuration/acceptedOutputModes, python: []}
      - {path: /steps/*/a2aRequests/*/headers, python: {cache-control: no-store}}

  # The clients.
  - id: a2a-chunks-not-joined
    kind: bug
    sdk: python
    severity: medium
    title: Python's client returns a streamed reply as one block for each chunk
    python: >-
      From TypeScript's server, or from its own with compliant streaming, returns each chunk as a block, and an empty
      one last. The first block, which the guide reads, has only the first chunk.
    typescript: Joins the chunks of an artifact.
    reason: convert_response_to_agent_result makes a block of every part of the task's artifacts.
    scenarios: [a2a/client-chunks]
    rewrite: a2a-empty-chunk

  - id: a2a-ending-lost
    kind: bug
    sdk: typescript
    severity: high
    title: TypeScript's client returns a task that failed, paused or was cancelled as an ordinary reply
    python: Returns the status message and the task's state, and for a pause the stop reason interrupt.
    typescript: >-
      Returns endTurn with the text so far, often none, from either SDK's server, so that its caller cannot tell.
    reason: >-
      A2AAgent._isCompleteEvent takes only completed for an ending, and the task's first event too. That one is then
      used for the result, whose stop reason is a constant. TypeScript marks A2A as experimental.
    scenarios: [a2a/client-failed, a2a/client-paused, a2a/client-cancelled]

  - id: a2a-client-text-only
    kind: open
    sdk: typescript
    severity: medium
    title: TypeScript's client sends one text, whatever the prompt is
    python: Sends each block as a part, media as files, and raises an error for no prompt.
    typescript: Joins the texts, drops media with a warning, and sends empty text for no prompt.
    reason: A2AAgent._extractTextFromArgs makes one string. Its warning says that other content is not yet supported.
    scenarios: [a2a/client-media, "a2a/client-prompt-forms[blocks]", a2a/client-no-prompt]
