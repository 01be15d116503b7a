features:
  - id: vended-tools
    title: Vended tools and the sandbox
    behaviours:
      - id: factories
        title: A factory checks and applies its options
        scenarios: [vended-tools/refused-options, vended-tools/renamed]
      - id: notebook
        title: The notebook keeps text in the agent's state
        scenarios:
          - vended-tools/notebook/corrupt-state
          - vended-tools/notebook/inherited-name
          - vended-tools/notebook/lifecycle
          - vended-tools/notebook/ranges
          - vended-tools/notebook/refusals
          - vended-tools/notebook/unclear-write
          - vended-tools/notebook/write
      - id: editor
        title: The file editor views and edits files
        scenarios:
          - vended-tools/editor/bad-edit
          - vended-tools/editor/bad-match
          - vended-tools/editor/bad-path
          - vended-tools/editor/bad-range
          - vended-tools/editor/bound
          - vended-tools/editor/create-and-view
          - vended-tools/editor/edit
          - vended-tools/editor/folder
          - vended-tools/editor/not-text
          - vended-tools/editor/snippet
      - id: shell
        title: The shell tool reports what the sandbox answered
        scenarios:
          - vended-tools/shell/bound
          - vended-tools/shell/fails
          - vended-tools/shell/result
          - vended-tools/shell/timeout
      - id: control
        title: Sleep, stop and handoff act on the loop
        scenarios:
          - vended-tools/sleep
          - vended-tools/sleep-cancelled
          - vended-tools/stop
          - vended-tools/stop-too-long
          - vended-tools/stop-twice
          - vended-tools/handoff
          - vended-tools/handoff-blank
      - id: sandbox
        title: A sandbox's file and code operations
        scenarios:
          - vended-tools/sandbox/code
          - vended-tools/sandbox/files
          - vended-tools/sandbox/own-tools
          - vended-tools/sandbox/shell-failures
          - vended-tools/sandbox/shell-files
          - vended-tools/sandbox/shell-no-file
          - vended-tools/sandbox/shell-no-folder
          - vended-tools/sandbox/ssh-options
          - vended-tools/sandbox/user-tool-wins
      - id: http
        title: The HTTP tool sends a request and reports the response
        scenarios:
          - vended-tools/http/bad-input
          - vended-tools/http/cancelled
          - vended-tools/http/charset
          - vended-tools/http/cookies
          - vended-tools/http/error-status
          - vended-tools/http/redirect
          - vended-tools/http/request
      - id: fetch
        title: web_fetch turns a page into text
        scenarios:
          - vended-tools/fetch/analyst
          - vended-tools/fetch/analyst-fails
          - vended-tools/fetch/as-is
          - vended-tools/fetch/binary
          - vended-tools/fetch/cleaned
          - vended-tools/fetch/empty
          - vended-tools/fetch/failures
          - vended-tools/fetch/long
          - vended-tools/fetch/markdown
      - id: process
        title: A remote sandbox starts its program, and reports how that ended
        scenarios:
          - vended-tools/sandbox/docker-arguments
          - vended-tools/sandbox/ssh-arguments
          - vended-tools/sandbox/bad-variable
          - vended-tools/sandbox/process-ends
          - vended-tools/sandbox/process-timeout
          - vended-tools/sandbox/split-character

gaps:
  - id: vended-tool-specs
    kind: open
    severity: low
    title: Vended tools are offered in other words, and the notebook with other parameter names
    python: Describes parameters by its docstrings, and has new_str, old_str, insert_line and read_range.
    typescript: >-
      Describes them by its zod schemas, with their bounds, and has newStr, oldStr, insertLine and readRange.
    reason: Each SDK writes each tool's description and schema by hand.
    scenarios:
      - vended-tools/notebook/lifecycle
      - vended-tools/editor/create-and-view
      - vended-tools/shell/result
      - vended-tools/renamed

  - id: vended-error-wording
    kind: open
    severity: low
    title: Vended tools refuse and fail in other words
    python: Checks input in the tool's body, with its own wording and names.
    typescript: Checks much of it in the schema, and words the rest for TypeScript.
    reason: Each SDK words each tool's errors by hand.
    scenarios:
      - vended-tools/editor/bad-match
      - vended-tools/handoff-blank
      - vended-tools/sleep
      - vended-tools/stop-too-long
      - vended-tools/notebook/unclear-write
      - vended-tools/fetch/failures

  - id: editor-rewrites-bytes
    kind: bug
    sdk: typescript
    severity: high
    title: TypeScript's editor corrupts a file that is not UTF-8, and drops a byte order mark
    python: Keeps the mark, and fails on other bytes with the decoder's own error, leaving the file as it was.
    typescript: On any edit, writes each such byte back as U+FFFD and leaves the mark out, and reports success.
    reason: >-
      TypeScript's Sandbox.readText uses a TextDecoder with its defaults, which replace errors and strip the mark.
      Python's read_text decodes strictly. The editor is deprecated in Python, and by its changelog from TypeScript
      1.23.0.
    scenarios: [vended-tools/editor/not-text, "vended-tools/editor/edit[byte-order-mark]"]

  - id: editor-snippet-short
    kind: lag
    sdk: typescript
    severity: low
    title: After a replacement of several lines, TypeScript's snippet ends too early
    python: Shows four lines after the new text.
    typescript: Shows fewer, by the number of lines that were replaced.
    reason: TypeScript's buildStrReplaceResult adds the difference in lines, where Python adds the lines inserted.
    link: https://github.com/strands-agents/harness-sdk/issues/4404
    scenarios: [vended-tools/editor/snippet]

  - id: notebook-inherited-name
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript's notebook tool finds a notebook named constructor that nobody created
    python: Answers that it is not found.
    typescript: Clears it, which creates it.
    reason: The notebooks are a plain object, and a look-up also finds what every object inherits.
    scenarios: [vended-tools/notebook/inherited-name]

  - id: sleep-outlasts-cancel
    kind: bug
    sdk: python
    severity: medium
    title: Python's sleep tool sleeps on after agent.cancel(), although its description says that it aborts
    python: Sleeps for the whole duration, and reports success.
    typescript: Ends at once with an error.
    reason: Python's tool awaits asyncio.sleep and never looks at the cancel signal.
    scenarios: [vended-tools/sleep-cancelled]

  - id: stop-tool-reason
    kind: lag
    sdk: typescript
    severity: medium
    title: The stop tool ends an invocation with another stop reason
    python: Gives cancelled.
    typescript: Gives endTurn.
    reason: Python's tool calls agent.cancel. TypeScript's sets endTurn in an afterTools hook.
    link: https://github.com/strands-agents/harness-sdk/pull/3506
    versions: {typescript: "<1.20.0"}
    unverified: The bound comes from the changelog; 1.20.0 has not been run.
    scenarios: [vended-tools/stop, vended-tools/stop-twice]

  - id: shell-abort-output
    kind: lag
    sdk: typescript
    severity: low
    title: Only Python tells the model the exit code and output of an aborted command
    python: Adds what was written so far, and the exit code 130.
    typescript: Says only that it was aborted.
    reason: TypeScript's SandboxAbortError holds no output, and its shell tool passes no cancel signal.
    link: https://github.com/strands-agents/harness-sdk/pull/6413
    versions: {typescript: "<1.27.0"}
    unverified: The bound comes from the changelog; 1.27.0 has not been run.
    scenarios: ["vended-tools/shell/fails[aborted]"]

  - id: shell-read-undistinguished
    kind: lag
    sdk: typescript
    severity: low
    title: TypeScript's shell sandbox does not tell a missing file from a folder or a refusal
    python: Tests the path first, and raises an error for each case.
    typescript: Runs base64 alone, and raises one error for all.
    reason: Python's PosixShellSandbox.read_file has exit codes for the cases.
    link: https://github.com/strands-agents/harness-sdk/pull/5818
    versions: {typescript: "<1.25.0"}
    unverified: The bound comes from the changelog; 1.25.0 has not been run.
    scenarios: [vended-tools/sandbox/shell-no-file, vended-tools/sandbox/shell-files]

  - id: http-result-keys
    kind: open
    severity: low
    title: The HTTP tool's result has another key for the status text
    python: Has status_text.
    typescript: Has statusText.
    reason: Each tool cases the key for its language, although the model reads it.
    scenarios: [vended-tools/http/request]

  - id: http-redirect-followed
    kind: open
    severity: medium
    title: Only TypeScript's HTTP tool follows a redirect
    python: Returns the redirect itself, unless it is given a client that follows.
    typescript: Returns the page that it leads to.
    reason: 'Each keeps its library''s default: httpx does not follow, and fetch does.'
    scenarios: [vended-tools/http/redirect]

  - id: http-cookies-lost
    kind: bug
    sdk: typescript
    severity: medium
    title: Of several Set-Cookie headers, TypeScript's HTTP tool reports only the last
    python: Joins them with newlines.
    typescript: Keeps the last.
    reason: Headers.forEach gives each Set-Cookie on its own, and the tool assigns them all to one key.
    scenarios: [vended-tools/http/cookies]

  - id: http-charset-ignored
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript's HTTP tool reads a body in another charset as UTF-8
    python: Decodes it in the declared charset.
    typescript: Gives U+FFFD for each letter outside ASCII.
    reason: Response.text always decodes UTF-8. The same SDK's web_fetch reads the charset.
    scenarios: [vended-tools/http/charset]

  - id: fetch-markup-unescaped
    kind: lag
    sdk: typescript
    severity: medium
    title: TypeScript's web_fetch lets a page's title and alt text become links, and keeps data links
    python: Escapes them, and unwraps data links.
    typescript: Writes them into the Markdown as they are.
    reason: >-
      TypeScript's rules for titles, images and links do not escape, and look only for the javascript scheme in a
      link.
    link: https://github.com/strands-agents/harness-sdk/pull/6310
    scenarios:
      - "vended-tools/fetch/cleaned[data-link]"
      - "vended-tools/fetch/cleaned[alt-text]"
      - "vended-tools/fetch/cleaned[title]"

  - id: fetch-markdown-form
    kind: open
    severity: low
    title: web_fetch writes slightly other Markdown
    python: Has no final newline, keeps strikethrough, and gives only the alt text of an image in a heading.
    typescript: Ends with a newline, drops strikethrough, and keeps such an image.
    reason: Python converts with markdownify, and TypeScript with turndown.
    scenarios: [vended-tools/fetch/markdown, "vended-tools/fetch/cleaned[code]"]

  - id: fetch-no-windows
    kind: open
    severity: medium
    title: Only Python's web_fetch can read on past its limit, and holds back a binary body
    python: Says which characters it shows and which offset comes next, and gives a marker for binary content.
    typescript: Cuts the text with a bare mark, and gives binary content as text.
    reason: TypeScript's tool has neither Python's _select_window nor its _binary_marker.
    scenarios: [vended-tools/fetch/long, vended-tools/fetch/analyst, vended-tools/fetch/binary]

  - id: fetch-limit-not-a-number
    kind: bug
    sdk: both
    severity: low
    title: web_fetch takes NaN as its limit of bytes, and then has none
    python: Builds the tool.
    typescript: Builds the tool. Its changelog has a fix in 1.21.0.
    reason: Both factories refuse only a limit that is at most 0, which NaN is not.
    link: https://github.com/strands-agents/harness-sdk/pull/4718
    scenarios: ["vended-tools/refused-options[fetch-not-a-number]"]

  - id: sandbox-splits-characters
    kind: bug
    sdk: python
    severity: medium
    title: Python's sandboxes corrupt a character whose bytes come in two reads
    python: >-
      Gives U+FFFD for each part. It shows where a command writes part of a character, or more than one read holds.
    typescript: Holds the first bytes until the rest arrive.
    reason: >-
      Python's _stream_process decodes each read by itself. TypeScript's streamProcess has used one decoder for the
      stream since 1.19.0.
    link: https://github.com/strands-agents/harness-sdk/pull/4157
    scenarios: [vended-tools/sandbox/split-character]

  - id: ssh-notices-in-stderr
    kind: lag
    sdk: typescript
    severity: low
    title: Only Python keeps OpenSSH's notices out of a command's stderr
    python: Passes LogLevel=ERROR after the user's options.
    typescript: Sets no log level.
    reason: TypeScript's SshSandbox.executeStreaming lacks the option.
    link: https://github.com/strands-agents/harness-sdk/pull/6069
    scenarios: [vended-tools/sandbox/ssh-arguments]
