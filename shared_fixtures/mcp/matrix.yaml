features:
  - id: mcp
    title: MCP clients
    behaviours:
      - id: call
        title: A server's tools are offered to the model and called with its input, over each transport
        scenarios:
          - mcp/call
          - mcp/arguments
          - mcp/arguments-not-an-object
          - mcp/batch
          - mcp/call-by-client
          - mcp/stray-output
          - mcp/ping
      - id: content
        title: Each kind of content in a result reaches the model
        scenarios: [mcp/content, mcp/content-other, mcp/content-none, mcp/content-not-base64, mcp/result-extras]
      - id: structured
        title: Structured content is checked against the tool's output schema
        scenarios: [mcp/structured, mcp/structured-on-first-page]
      - id: errors
        title: A failed call or a lost server is an error result, and the agent goes on
        scenarios: [mcp/failed-call, mcp/broken-answer, mcp/lost, mcp/dropped-once]
      - id: specs
        title: A tool keeps its server's description and schema, under a name that is its own
        scenarios: [mcp/spec, mcp/prefix, mcp/odd-name, mcp/two-servers, mcp/same-name, mcp/same-name-as-own]
      - id: listing
        title: Every page of tools is read, and filters choose among them
        scenarios:
          - mcp/pages
          - mcp/pages-odd
          - mcp/no-tools
          - mcp/filters
          - mcp/filtered-call
          - mcp/listed
          - mcp/list-overrides
      - id: list-changes
        title: The agent's tools follow the server's list
        scenarios: [mcp/list-changes, mcp/list-changes-to-own-name, mcp/list-change-fails, mcp/subscription-refused]
      - id: connecting
        title: A client agrees on a protocol and says who it is, or fails the set-up
        scenarios:
          - mcp/cannot-connect
          - mcp/stdio-exits-at-once
          - mcp/older-protocol
          - mcp/newer-protocol
          - mcp/identity
          - mcp/instructions
          - mcp/continue-on-error
          - mcp/continue-on-error-listing
      - id: credentials
        title: Headers, client credentials and a provider's token go with each request
        scenarios: [mcp/headers, mcp/oauth, mcp/oauth-refused, mcp/oauth-whole-session, mcp/auth-provider, mcp/auth-twice]
      - id: closing
        title: A client can be shared, closed and connected again
        scenarios:
          - mcp/close
          - mcp/call-after-close
          - mcp/connect-again
          - mcp/connect-twice
          - mcp/shared-client
          - mcp/closed-client
          - mcp/close-during-call
          - mcp/close-during-refresh
      - id: in-the-loop
        title: Hooks, interrupts and sessions treat a server's tool like any other
        scenarios: [mcp/approval, mcp/retried, mcp/saved]
      - id: giving-up
        title: A call or a start that is cancelled or takes too long is given up
        scenarios: [mcp/cancelled, mcp/time-out, mcp/slow-start]
      - id: reconnecting
        title: A lost session is opened again, if that is asked for
        scenarios: [mcp/reconnect, mcp/reconnect-refused, mcp/reconnect-by-client, mcp/reconnect-after-loss]
      - id: from-the-server
        title: A server's questions, log lines and progress reach the caller
        scenarios: [mcp/elicitation, mcp/elicitation-newer-protocol, mcp/unanswerable, mcp/server-logs, mcp/progress]
      - id: meta
        title: A client's metadata goes with each call
        scenarios: [mcp/request-meta]
      - id: tasks
        title: A call that becomes a task is followed to its end
        scenarios:
          - mcp/task
          - mcp/task-not-wanted
          - mcp/task-older-protocol
          - mcp/task-too-slow
          - mcp/task-poll-fails
          - mcp/task-stale-poll
          - mcp/task-cancelled-by-agent
          - mcp/task-question-unanswerable
          - mcp/task-by-client
          - mcp/task-state-refused
          - mcp/task-unavailable
          - mcp/task-extension-too-old
          - mcp/task-extension-in-handshake
          - mcp/task-poll-interval
          - mcp/task-replaced
      - id: prompts-and-resources
        title: A server's prompts and resources can be read
        scenarios: [mcp/prompts-and-resources]
      - id: configuration
        title: Clients are loaded from a configuration
        scenarios:
          - mcp/load
          - mcp/load-transports
          - mcp/load-oauth
          - mcp/load-prefixes
          - mcp/load-filters
          - mcp/load-mistake
          - mcp/load-bad-file
          - mcp/load-continues
          - mcp/load-does-not-continue
          - mcp/load-unknown-key
          - mcp/load-identity
          - mcp/load-tasks
          - mcp/load-reconnect
      - id: older-library
        title: Python's client does the same with version 1 of the MCP library
        scenarios:
          - mcp/older-library-call
          - mcp/older-library-resources
          - mcp/older-library-cancelled
          - mcp/older-library-stray-answer
          - mcp/older-library-stray-line
          - mcp/older-library-oauth
          - mcp/older-library-list-changes
          - mcp/older-library-reconnect
          - mcp/older-library-server-dies
      - id: older-tasks
        title: With version 1 of the MCP library, both SDKs follow a task of MCP 2025-11-25
        scenarios:
          - mcp/older-task
          - mcp/older-task-result-lost
          - mcp/older-task-not-supported
          - mcp/older-task-progress
          - mcp/older-task-too-slow
          - mcp/older-task-cancelled-by-agent
      - id: call-options
        title: A call through the client has its own metadata, progress, time-out and cancellation
        scenarios:
          - mcp/call-options
          - mcp/submit-options
          - mcp/call-cancelled-before
          - mcp/call-cancelled
          - mcp/call-abandoned
          - mcp/task-given-up-early
          - mcp/call-given-up-early
          - mcp/task-created-late
          - mcp/task-refused-late
      - id: input-rounds
        title: A request of MCP 2026-07-28 is repeated until the server needs no more input
        scenarios: [mcp/input-rounds]
      - id: mistakes
        title: A client with mistaken options is refused when it is built
        scenarios: [mcp/client-mistake, mcp/auth-mistake]
      - id: issuer
        title: Client credentials go only to the issuer that they name
        scenarios: [mcp/issuer, mcp/issuer-other, mcp/issuer-kept-to, mcp/load-issuer]
      - id: own-provider
        title: A caller's own provider can ask for a token when the server refuses a request
        scenarios: [mcp/auth-provider-refreshes]
      - id: properties
        title: A client tells its own settings, and what the server said of itself
        scenarios: [mcp/properties, mcp/server-properties]
      - id: starting-again
        title: A client whose start failed, or that was closed, can be started again
        scenarios:
          - mcp/dispose
          - mcp/connect-by-force
          - mcp/connect-after-refusal
          - mcp/closed-client-for-new-agent
          - mcp/new-agent-refused
          - mcp/call-after-failed-connect
          - mcp/close-after-loss
      - id: reconnect-limits
        title: Reconnecting is tried four times, can be cancelled, and keeps the agent's hold on the client
        scenarios:
          - mcp/reconnect-gives-up
          - mcp/reconnect-cancelled
          - mcp/reconnect-connection-closed
          - mcp/reconnect-then-lost
          - mcp/reconnect-then-closed
      - id: list-change-callback
        title: A caller hears of each change to a server's tools
        scenarios:
          - mcp/tools-changed
          - mcp/tools-changed-throws
          - mcp/tools-changed-unsubscribed
          - mcp/list-changes-twice
          - mcp/list-changes-again
          - mcp/list-changes-next-agent
      - id: tracing
        title: A call carries the trace context to the server
        scenarios: [mcp/trace-context, mcp/hosted-server-trace]
      - id: configuration-forms
        title: A configuration's optional parts can be left out, and its file can be named in several ways
        scenarios: [mcp/load-by-name, mcp/load-optional, mcp/load-cannot-start, mcp/load-auth-mistake]
      - id: rarer-answers
        title: A client copes with a server's rarer answers and announcements
        scenarios:
          - mcp/other-notification
          - mcp/prompt-needs-input
          - mcp/question-without-parameters
          - mcp/task-done-at-once
      - id: rarer-uses
        title: A client that is closed during a call, given a list or asked about itself does as it says
        scenarios:
          - mcp/close-stops-reconnecting
          - mcp/load-list
          - mcp/callback-read
          - mcp/described
      - id: list-changes-meanwhile
        title: A change to a server's tools takes effect between batches
        scenarios:
          - mcp/list-changes-in-a-turn
          - mcp/list-changes-in-a-batch
          - mcp/list-changes-then-direct-call
          - mcp/list-changes-to-twins
          - mcp/list-changes-back
      - id: baggage
        title: An agent's baggage goes with its calls
        scenarios: [mcp/baggage]

gaps:
  - id: mcp-discover-first
    kind: lag
    sdk: typescript
    severity: low
    title: Only Python asks a server whether it speaks MCP 2026-07-28
    python: Sends server/discover, and initialize if that is refused.
    typescript: Begins with initialize.
    reason: >-
      Python's negotiate_session uses version 2 of the MCP library. TypeScript's McpClient uses version 1, which
      predates that protocol. Upstream's source has since moved to version 2.
    scenarios: [mcp/call]
    rewrite: mcp-discover

  - id: mcp-newer-protocol
    kind: lag
    sdk: typescript
    severity: low
    title: With a server that speaks both protocols, Python uses MCP 2026-07-28 and TypeScript 2025-11-25
    python: Has no handshake, subscribes to changes, repeats a call to answer a question, and uses the tasks extension.
    typescript: Shakes hands, answers a question within the call, and asks for a task with each call.
    reason: As for mcp-discover-first. The messages that follow are each protocol's own.
    scenarios: [mcp/newer-protocol, mcp/elicitation-newer-protocol, mcp/task]

  - id: mcp-default-identity
    kind: open
    severity: low
    title: A client without a name or a version tells the server different things
    python: Is mcp 0.1.0, the library's default. With a name, the version is the SDK's.
    typescript: Is strands-agents-ts-sdk, and always 0.0.1.
    reason: >-
      Python's MCPClient passes client_info only with an application_name. TypeScript's McpClient has two literals.
    scenarios: [mcp/call, "mcp/identity[name]"]
    link: https://github.com/strands-agents/harness-sdk/pull/4399
    rewrite: mcp-identity

  - id: mcp-result-keeps-is-error
    kind: open
    severity: low
    title: Only Python keeps MCP's isError in a tool result
    python: Has isError beside status, in hooks, history and sessions.
    typescript: Has only status.
    reason: >-
      Python's _handle_tool_result copies the flag into its MCPToolResult. TypeScript's McpTool builds a plain
      ToolResultBlock.
    scenarios: [mcp/call]
    rewrite: mcp-is-error

  - id: mcp-structured-content-dropped
    kind: open
    severity: medium
    title: TypeScript drops a result's structured content and metadata
    python: Keeps them as structuredContent and metadata, for hooks and the caller. The model reads neither.
    typescript: Keeps only content.
    reason: TypeScript's McpTool.stream reads only content and isError.
    scenarios: ["mcp/structured[valid]", "mcp/result-extras[meta]"]

  - id: mcp-empty-result-filled
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript tells the model that a call succeeded if it failed without content
    python: Leaves the content empty.
    typescript: >-
      Puts in "Tool execution completed successfully with no output.", also in an error result and in one that has
      structured content only.
    reason: TypeScript's McpTool.stream adds the sentence whenever content is empty, before it looks at isError.
    scenarios: [mcp/content-none, "mcp/structured[without-text]"]

  - id: mcp-content-dropped
    kind: open
    severity: medium
    title: Python drops audio, links and binary resources from a result without a word
    python: Leaves them out, so the model does not learn that there was more.
    typescript: Gives the model the MCP item as JSON, with its base64.
    reason: >-
      Python's map_mcp_content_to_tool_result_content returns None for them. TypeScript's _mapMcpContent falls back to a
      JsonBlock.
    scenarios: ["mcp/content-other[audio]", "mcp/content-other[link]", "mcp/content-other[pdf]"]

  - id: mcp-unknown-image-fails-call
    kind: bug
    sdk: python
    severity: medium
    title: In Python, an image of another type than PNG, JPEG, GIF or WebP fails the whole call
    python: >-
      Answers "Tool execution failed: 'image/svg+xml'", although the tool has run, and loses the rest of the result.
    typescript: Keeps the result, and gives the image as JSON.
    reason: Python's map_mcp_content_to_tool_result_content indexes MIME_TO_FORMAT, and the KeyError becomes the result.
    scenarios: ["mcp/content-other[svg]"]

  - id: mcp-text-blob-not-decoded
    kind: open
    severity: medium
    title: TypeScript gives the model base64 for a text resource that is sent as a blob
    python: Decodes text, JSON, XML and YAML blobs.
    typescript: Passes the item on as JSON, with a warning.
    reason: TypeScript's _mapMcpEmbeddedResource decodes only images.
    scenarios: ["mcp/content-other[text-blob]", "mcp/content-other[json-blob]"]

  - id: mcp-image-type-unrecognised
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript does not take an image for one if its type has a parameter or is image/jpg
    python: Gives the model the image.
    typescript: Gives it the base64 as JSON, with a warning.
    reason: >-
      TypeScript's toMediaFormat looks the whole text up. Python's _media_type drops parameters first, and its table has
      image/jpg.
    scenarios: ["mcp/content[jpg]", "mcp/content[type-with-parameter]"]

  - id: mcp-failure-reported
    kind: open
    severity: medium
    title: A failed MCP request is worded differently for the model, and only TypeScript's hooks see the error
    python: >-
      Logs the failure and answers "Tool execution failed: ...", or its own words for a cancel or a task. afterToolCall
      has no exception.
    typescript: >-
      Answers "Error: ...", with the MCP code, and logs nothing. afterToolCall has the error.
    reason: >-
      Python's call_tool_async catches the error and returns a result of its own making. TypeScript's McpTool.stream
      calls createErrorResult. The rest of the words are each MCP library's.
    scenarios: ["mcp/failed-call[protocol]", mcp/broken-answer, mcp/lost, mcp/cancelled]

  - id: mcp-null-arguments
    kind: open
    severity: low
    title: A call without input has no arguments in Python and an empty object in TypeScript
    python: Leaves arguments out.
    typescript: Sends {}.
    reason: TypeScript's callTool replaces null and undefined. Python passes None on.
    scenarios: ["mcp/arguments-not-an-object[null]"]

  - id: mcp-client-call-shape
    kind: open
    severity: low
    title: A call through the client gives a tool result in Python and MCP's own result in TypeScript
    python: Returns a ToolResult, also for a failed request.
    typescript: Returns what the server sent, and throws for a failed request.
    reason: Python converts in MCPClient, and TypeScript in McpTool.
    scenarios: [mcp/call-by-client]

  - id: mcp-drop-ends-session
    kind: bug
    sdk: python
    severity: medium
    title: In Python, one dropped HTTP request makes every later call to that server fail
    python: >-
      Unless auto_reconnect is on, later calls fail with "the client session is not running", though the server is well.
    typescript: Fails that call, and makes the next.
    reason: >-
      The MCP library's transport lets the HTTP error end its task group, and with it MCPClient's background thread. It
      shows over streamable HTTP, with mcp 1.x and 2.x.
    scenarios: [mcp/dropped-once]

  - id: mcp-properties-added
    kind: open
    severity: low
    title: Only Python adds empty properties to a server's input schema
    python: Sends properties as {}.
    typescript: Sends the schema as it is.
    reason: Python's ToolRegistry passes every spec through normalize_tool_spec.
    scenarios: ["mcp/spec[no-properties]"]

  - id: mcp-odd-name-fatal
    kind: bug
    sdk: both
    severity: medium
    title: One tool name that MCP allows and Bedrock does not makes the whole agent unusable
    python: With a dot in a name, or more than 64 characters, offers it to the model, and Bedrock rejects every request.
    typescript: Refuses to initialise the agent.
    reason: >-
      Neither client renames or skips such a tool. TypeScript's ToolRegistry validates names, and Python's does not.
      Python fails only with a provider that refuses the name.
    scenarios: [mcp/odd-name]

  - id: mcp-empty-cursor-ends-list
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript stops listing tools at a cursor that is empty text
    python: Asks for the next page.
    typescript: Takes the list for complete.
    reason: TypeScript's listTools loops while the cursor is truthy, though a cursor is opaque.
    scenarios: ["mcp/pages-odd[empty-cursor]"]

  - id: mcp-listing-one-page
    kind: open
    severity: medium
    title: Listing tools by hand gives one page in Python and all in TypeScript
    python: list_tools_sync returns a page and a token, which the guide's example does not follow.
    typescript: listTools reads every page.
    reason: Python pages only in load_tools.
    scenarios: ["mcp/listed[two-pages]"]

  - id: mcp-early-page-unchecked
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript checks structured content only for tools on the last page
    python: Gives an error result for content that breaks the output schema.
    typescript: Accepts it, if the server lists its tools in several pages.
    reason: The MCP library's listTools clears its validators with each page, and McpClient relies on them.
    scenarios: [mcp/structured-on-first-page]

  - id: mcp-refresh-replaces-own-tool
    kind: lag
    sdk: typescript
    severity: high
    title: In TypeScript, a server can replace the agent's own tool by adding one of that name
    python: Keeps the agent's tool, with a warning.
    typescript: >-
      After a list-changed notification, and without a prefix, sends the calls of the agent's own tool to the server.
    reason: >-
      TypeScript's Agent.initialize applies a refresh with addOrReplace. Python's _apply_provider_refreshes skips a name
      that is taken.
    link: https://github.com/strands-agents/harness-sdk/pull/6055
    versions: {typescript: "<1.25.0"}
    unverified: The bound comes from the changelog; 1.25.0 has not been run.
    scenarios: [mcp/list-changes-to-own-name]

  - id: mcp-lists-again
    kind: open
    severity: low
    title: The SDKs ask a server for its tools at different times
    python: Keeps the list for a second agent. After a new start, its library lists again to check a result.
    typescript: Lists again for each agent.
    reason: Python's load_tools caches. TypeScript's Agent.initialize calls listTools.
    scenarios: [mcp/shared-client, "mcp/connect-again[stdio]"]

  - id: mcp-session-not-deleted
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript leaves an HTTP session open at the server when it disconnects
    python: Sends DELETE.
    typescript: Only closes its connections, so a server with sessions keeps each until it expires.
    reason: TypeScript's disconnect does not call the transport's terminateSession.
    scenarios: ["mcp/close[http]"]

  - id: mcp-http-cannot-reconnect
    kind: lag
    sdk: typescript
    severity: medium
    title: In TypeScript, a client with a url cannot connect again once it has disconnected
    python: Opens a new session.
    typescript: >-
      connect throws that the transport has already started, and later calls fail with "Already connected to a
      transport".
    reason: >-
      TypeScript's McpClient builds its transport once, in the constructor, and the library's HTTP transport starts only
      once.
    link: https://github.com/strands-agents/harness-sdk/pull/4378
    versions: {typescript: "<1.21.0"}
    unverified: The bound comes from the changelog; 1.21.0 has not been run.
    scenarios: ["mcp/connect-again[http]"]

  - id: mcp-connects-lazily
    kind: open
    severity: low
    title: TypeScript connects whenever it needs to, and Python only when it is started
    python: Fails a call on a closed client, and raises if a running one is started.
    typescript: Connects a closed client for a call, and ignores a second connect.
    reason: TypeScript's callTool begins with connect. Python checks _is_session_active.
    scenarios: [mcp/call-after-close, mcp/connect-twice]

  - id: mcp-more-warnings
    kind: open
    severity: low
    title: Only Python warns of risky or mistaken MCP settings, and twice of a failed start
    python: Warns of credentials over plain HTTP or without an issuer, and of an entry's unknown key.
    typescript: Says nothing of these.
    reason: >-
      Python's _resolve_transport_callable, _build_client_credentials_auth, load_servers and _start each log.
      TypeScript's McpClient has no such checks.
    scenarios: [mcp/oauth, mcp/auth-provider, mcp/load-unknown-key]

  - id: mcp-scopes-not-requested
    kind: bug
    sdk: python
    severity: medium
    title: Python does not ask for the scopes of its client credentials
    python: Sends the token request without a scope, where the server's metadata names none.
    typescript: Sends them, joined by spaces.
    reason: >-
      Python passes them to the MCP library's provider, whose discovery replaces them with what the server advertises.
    scenarios: ["mcp/oauth[scopes]", mcp/load-oauth]

  - id: mcp-wrapped-object-refused
    kind: open
    severity: low
    title: TypeScript takes mcpServers around a configuration only in a file
    python: Unwraps it in an object too.
    typescript: Takes mcpServers for a server, and throws.
    reason: TypeScript's loadServersObject returns an object as it is.
    scenarios: ["mcp/load[wrappedObject]"]

  - id: mcp-server-logs
    kind: open
    severity: low
    title: Only TypeScript logs what a server logs
    python: Ignores notifications/message.
    typescript: Passes it to the SDK's logger, at its level.
    reason: TypeScript's McpClient has a defaultLogHandler. Python gives its session no logging callback.
    scenarios: [mcp/server-logs]

  - id: mcp-refusal-codes
    kind: open
    severity: low
    title: A request that the client cannot answer gets other error codes
    python: Answers -32600, or 0 if a callback raises.
    typescript: Answers -32601, or -32603.
    reason: These are each MCP library's defaults.
    scenarios: [mcp/unanswerable]

  - id: mcp-older-tasks-unused
    kind: open
    severity: low
    title: Python does not use tasks with a server that has only those of MCP 2025-11-25
    python: Makes an ordinary call.
    typescript: Asks for a task, and polls it.
    reason: With version 2 of the MCP library, Python's server_task_capable looks only for the tasks extension.
    scenarios: [mcp/task-older-protocol]

  - id: mcp-task-reason-lost
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript does not tell the model why a task failed
    python: Gives the task's error and status message.
    typescript: Says only that the task failed.
    reason: >-
      The MCP library's requestStream drops both for a failed task, and McpClient.callTool passes its error on. It takes
      the experimental option tasksConfig.
    scenarios: ["mcp/task[failed-with-reason]"]

  - id: mcp-poll-timeout-ignored
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript polls a task for longer than its pollTimeout
    python: Gives an error result, and cancels the task.
    typescript: Polls until the task ends, so long as each poll is answered.
    reason: >-
      TypeScript's callTool passes pollTimeout as maxTotalTimeout, which the MCP library applies to each request alone.
      It takes the experimental option tasksConfig.
    scenarios: [mcp/task-too-slow]

  - id: mcp-task-left-running
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript leaves a task running at the server when it gives it up
    python: Sends tasks/cancel after a cancel or a failed poll. A call that has no answer yet is left to bring the id.
    typescript: Cancels only its requests, those that were already answered too.
    reason: >-
      Python's _call_tool_with_task_and_poll_async cancels on every exit but success. TypeScript's callTool never learns
      the task's id. It takes the experimental option tasksConfig.
    scenarios: [mcp/task-cancelled-by-agent, mcp/task-poll-fails, mcp/task-created-late]

  - id: mcp-stale-poll-believed
    kind: open
    severity: low
    title: Only Python checks a task's state against the last
    python: Polls again if it is older. Gives an error result, and cancels the task, if its createdAt has changed.
    typescript: Takes each poll as it comes.
    reason: Python's _reconcile_v2_task_state compares lastUpdatedAt and createdAt.
    scenarios: [mcp/task-stale-poll, mcp/task-replaced]

  - id: mcp-no-time-limit
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript has no option for how long a call or a start may take
    python: Has a timeout for each tool, and startup_timeout.
    typescript: Waits the MCP library's 60 seconds.
    reason: >-
      TypeScript's McpClient passes no request options. Upstream's source has since gained requestTimeouts for calls.
    scenarios: [mcp/time-out, mcp/slow-start]

  - id: mcp-no-reconnect
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript cannot open a lost session again
    python: Does so with auto_reconnect, and repeats the call once.
    typescript: Has no such option.
    reason: Python's MCPClient._reconnect has not been ported.
    scenarios: [mcp/reconnect, mcp/reconnect-refused, mcp/reconnect-by-client, mcp/reconnect-after-loss]

  - id: mcp-no-progress-or-meta
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript has no progress callback and no request metadata
    python: Has progress_callback and meta.
    typescript: Has neither. The guide says that progress is not yet supported.
    reason: TypeScript's callTool sends only the name and the arguments.
    scenarios: [mcp/progress, mcp/request-meta]

  - id: mcp-no-task-methods
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript's client has no methods for a task
    python: Can submit, read, answer and cancel one.
    typescript: Only follows a task within a call.
    reason: They belong to the tasks extension of MCP 2026-07-28, which TypeScript does not speak.
    scenarios: [mcp/task-by-client, mcp/task-state-refused, mcp/task-unavailable]

  - id: mcp-trace-context-in-arguments
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript puts the trace context into a tool's arguments
    python: Sends traceparent in the request's _meta, where SEP-414 has it.
    typescript: >-
      With tracing on, adds a _meta key to the arguments, so the server finds no context and the tool gets an argument
      that its schema lacks.
    reason: TypeScript's callTool passes the arguments through injectTraceContext, and sets no _meta on the request.
    scenarios: [mcp/trace-context]

  - id: mcp-callback-replaced
    kind: bug
    sdk: typescript
    severity: medium
    title: In TypeScript, an agent takes the place of a client's onToolsChanged
    python: Calls the caller's callback, and updates the agent's tools.
    typescript: Never calls a callback that was set before the client was given to an agent.
    reason: >-
      TypeScript's Agent.initialize assigns the client's only callback. Python's registry adds a listener beside it.
    scenarios: ['mcp/tools-changed[given-to-agent]', mcp/tools-changed-throws]

  - id: mcp-previous-tools-empty
    kind: bug
    sdk: python
    severity: low
    title: Python tells on_tools_changed of no earlier tools if the caller listed them
    python: Gives an empty list at the first change, unless an agent has loaded the tools.
    typescript: Gives the names that listTools last returned.
    reason: Python's _refresh_loaded_tools reads a cache that load_tools fills, and list_tools_sync does not.
    scenarios: ['mcp/tools-changed[listed]']

  - id: mcp-options-unchecked
    kind: open
    severity: low
    title: TypeScript meets a malformed address or malformed credentials with a TypeError
    python: Raises a ValueError that names the option.
    typescript: Fails where it first uses the value, as in "Cannot read properties of undefined".
    reason: >-
      Python's _resolve_transport_callable, _build_client_credentials_auth and _parse_config_auth check them. TypeScript
      relies on its types, which do not reach a configuration file.
    scenarios: ['mcp/auth-mistake[scopes-as-text]', 'mcp/client-mistake[noScheme]', mcp/load-auth-mistake]

  - id: mcp-file-url-refused
    kind: open
    severity: low
    title: Only Python takes a file URL for a configuration
    python: Drops the prefix file://.
    typescript: Takes it for a path, and finds no file.
    reason: Python's _load_servers_mapping looks for the prefix. TypeScript's loadServersObject knows only ~/.
    scenarios: ['mcp/load-by-name[fileUrl]']

  - id: mcp-task-request-differs
    kind: open
    severity: low
    title: Only Python asks a server to keep a task for its ttl
    python: With mcp 1.x, sends the ttl with the call.
    typescript: Sends an empty task, with each poll too, and takes ttl for the time-out of a request.
    reason: TypeScript's callTool passes ttl as timeout, and the MCP library passes its options on to every poll.
    scenarios: ['mcp/older-task[completed]']

  - id: mcp-close-raises-after-loss
    kind: open
    severity: low
    title: In Python, closing a client whose connection was lost raises
    python: Raises "Connection to the MCP server was closed" once, from stop or from the agent's cleanup.
    typescript: Closes it.
    reason: Python's _stop raises the exception that ended its background thread.
    scenarios: [mcp/close-after-loss]

  - id: mcp-continues-on-any-connect
    kind: open
    severity: low
    title: continueOnError covers a caller's own connect only in TypeScript
    python: Raises from start, and refuses later calls as not running.
    typescript: Warns, and refuses later calls until a forced connect.
    reason: Python looks at the option in load_tools, and TypeScript in connect.
    scenarios: [mcp/call-after-failed-connect]

  - id: mcp-no-issuer
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript cannot tie client credentials to their issuer
    python: With issuer, sends them to no other authorisation server.
    typescript: Sends them to whichever the MCP server names.
    reason: TypeScript's McpClientCredentials has no issuer.
    scenarios: [mcp/issuer, mcp/issuer-other, mcp/load-issuer]

  - id: mcp-no-server-properties
    kind: lag
    sdk: python
    severity: low
    title: Python's client does not tell a server's capabilities or version
    python: Has only server_instructions.
    typescript: Has serverCapabilities and serverVersion too.
    reason: Python's MCPClient keeps only the instructions and the support for tasks from the handshake.
    scenarios: [mcp/server-properties]

  - id: mcp-stray-line-ends-session
    kind: bug
    sdk: python
    severity: medium
    title: With mcp 1.x, a line that a stdio server prints ends Python's session
    python: Fails the call, and every later one, if the line is no message. With mcp 2.x it goes on.
    typescript: Skips the line.
    reason: >-
      Version 1 of the library hands the parse error to MCPClient._handle_session_message, which raises all but one
      kind.
    scenarios: [mcp/older-library-stray-line]

  - id: mcp-entry-keys-differ
    kind: open
    severity: medium
    title: An entry of a configuration can set other options in each SDK
    python: Takes application_name and application_version. Ignores tasks_config, with a warning.
    typescript: Takes tasksConfig. Ignores applicationName and applicationVersion, without a warning.
    reason: Python's _build_client_from_config and TypeScript's baseOptions each read their own list of keys.
    scenarios: [mcp/load-identity, mcp/load-tasks]

  - id: mcp-bad-blob
    kind: open
    severity: low
    title: A blob that is not base64 is dropped in Python and fails the call in TypeScript
    python: Leaves the resource out without a word, and keeps the rest of the result.
    typescript: Gives the model the schema's complaint in place of the result.
    reason: >-
      Python's map_mcp_content_to_tool_result_content returns None if decoding fails. TypeScript's MCP library checks
      base64 when it parses the result.
    scenarios: [mcp/content-not-base64]

  - id: mcp-first-poll-waits
    kind: open
    severity: low
    title: Only Python waits before its first poll of a task
    python: With the tasks extension, waits one interval after the task is created.
    typescript: Polls at once.
    reason: Python's _complete_v2_task sleeps before each poll. TypeScript's MCP library sleeps after one.
    scenarios: [mcp/task-poll-interval]

  - id: mcp-close-cancels-refresh
    kind: open
    severity: low
    title: Only Python tells a server that it gives a refresh up when the client is closed
    python: Sends notifications/cancelled for its tools/list, and then closes.
    typescript: Only closes.
    reason: Python's _drain_tools_refresh_tasks lets a refresh unwind first. TypeScript's disconnect closes at once.
    scenarios: [mcp/close-during-refresh]

  - id: mcp-no-server-tracing
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript does not instrument an MCP server in its own process
    python: With mcp 1.x, makes such a server run each tool in the trace that the request's _meta names.
    typescript: Has nothing for a server.
    reason: Python's mcp_instrumentation wraps the library's server transport and session. It has not been ported.
    scenarios: [mcp/hosted-server-trace]

  - id: mcp-extension-fails-calls
    kind: bug
    sdk: python
    severity: low
    title: In Python, every call fails if a server names the tasks extension in a handshake of MCP 2025-11-25
    python: With tasks_config and mcp 2.x, sends no call, and gives an error result that asks for MCP 2026-07-28.
    typescript: Makes an ordinary call.
    reason: >-
      Python's server_task_capable looks for the extension whatever the protocol, and _require_v2_task_lifecycle then
      refuses the protocol.
    scenarios: [mcp/task-extension-in-handshake]

  - id: mcp-callback-write-only
    kind: open
    severity: low
    title: Only Python's client tells its callback for changes
    python: Has a getter and a setter.
    typescript: Has only a setter, so reading gives undefined.
    reason: McpClient declares set onToolsChanged alone.
    scenarios: [mcp/callback-read]

  - id: mcp-list-accepted
    kind: open
    severity: low
    title: TypeScript takes a list for a configuration
    python: Refuses it.
    typescript: Loads its entries, under the names 0, 1 and so on.
    reason: >-
      Python's _load_servers_mapping checks for a dictionary. TypeScript's loader checks only what it reads from a file,
      and leaves the rest to the compiler.
    scenarios: [mcp/load-list]

  - id: mcp-refresh-stops-at-clash
    kind: bug
    sdk: typescript
    severity: low
    title: In TypeScript, one clashing name in a refreshed list costs the agent every tool after it
    python: Skips that tool with a warning, and takes the others.
    typescript: Has removed the server's old tools by then, adds those before the clash, and logs a warning.
    reason: >-
      TypeScript's Agent.initialize applies a refresh with addOrReplace, which throws at the first name that it refuses.
      It shows after a list-changed notification, for a name that differs from another only by - and _.
    scenarios: [mcp/list-changes-to-twins]

  - id: mcp-refresh-in-a-batch
    kind: open
    severity: low
    title: Only Python keeps a server's tools as they were until a batch has run
    python: Applies the change before the next model call, so a withdrawn tool is still sent to the server.
    typescript: Applies it at once, so the rest of the batch does not find that tool.
    reason: >-
      Python's ToolRegistry holds provider refreshes during an invocation. TypeScript's Agent changes its registry in
      the client's callback.
    scenarios: [mcp/list-changes-in-a-batch]

  - id: baggage-attributes
    kind: open
    severity: low
    title: Only Python's agent has baggage attributes
    python: Puts them in OpenTelemetry's baggage for each invocation, from where they reach an MCP server.
    typescript: Has no such option.
    reason: Python's Agent.stream_async attaches baggage_attributes to the context.
    scenarios: [mcp/baggage]
