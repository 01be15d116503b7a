changes:
  - id: output-ends-loop
    title: Stop the loop when the model calls the output tool unprompted (TypeScript 1.0.0)
    sdk: typescript
    link: https://github.com/strands-agents/sdk-typescript/pull/709
  - id: output-forced-by-name
    title: Force the output tool by name (Python 1.56.0)
    sdk: python
    link: https://github.com/strands-agents/harness-sdk/issues/4251
  - id: output-retry-ends-on-user
    title: End the forced request on a user turn (TypeScript 1.2.0)
    sdk: typescript
    link: https://github.com/strands-agents/sdk-typescript/pull/1049

features:
  - id: structured-output
    title: Structured output
    behaviours:
      - id: ends-the-loop
        title: A valid call of the output tool ends the loop with its value
        changes: [output-ends-loop]
        scenarios:
          - structured-output/unprompted
          - structured-output/after-a-tool
          - structured-output/beside-a-tool
          - structured-output/twice-in-a-batch
          - structured-output/per-invocation
          - structured-output/overrides-default
      - id: forced
        title: After a reply in prose, the output tool is forced by name
        changes: [output-forced-by-name, output-retry-ends-on-user]
        scenarios:
          - structured-output/forced
          - structured-output/forced-refused
          - structured-output/forced-json-text
          - structured-output/token-limit
          - structured-output/attempts-limit
      - id: validation
        title: Output is validated, and the model may correct it
        scenarios: [structured-output/invalid, structured-output/value, structured-output/description]
      - id: hooks
        title: The output tool passes the same hooks as any tool
        scenarios:
          - structured-output/hook-cancels
          - structured-output/interrupt-restart
          - structured-output/interrupt-beside
      - id: name-taken
        title: A refused request for output leaves the history alone
        scenarios: [structured-output/name-taken]
      - id: result-replaced
        title: Valid output is returned although a hook rewrites the tool's result
        scenarios: [structured-output/result-replaced]
      - id: blocked-reply
        title: A reply that a guardrail stopped is not followed by a forced call
        scenarios: [structured-output/blocked-reply]
      - id: cancel-beside-output
        title: Output that has been given is returned although a cancel follows
        scenarios: [structured-output/cancel-beside-output]
      - id: beside-end-turn
        title: Output that the model has given survives a hook that ends the turn
        scenarios: [structured-output/beside-end-turn]
      - id: invalid-then-valid
        title: A valid output counts although an invalid one precedes it in the batch
        scenarios: [structured-output/invalid-then-valid]
      - id: nested
        title: Nested objects, lists and unions in an output schema are offered and filled
        scenarios: [structured-output/nested]
      - id: nullable-enum
        title: An enum that takes null is offered with null
        scenarios: [structured-output/nullable-enum]
      - id: optional-enum
        title: An enum field that may be left out gets a schema that agrees with itself
        scenarios: [structured-output/optional-enum]
      - id: shapes
        title: Maps, unions, lists and recursion in an output are offered and returned
        scenarios:
          - structured-output/shape
          - structured-output/optional-object
          - structured-output/recursive
          - structured-output/list
          - structured-output/input-not-object
          - structured-output/forced-text-invalid
      - id: again
        title: The output tool comes and goes with each invocation
        scenarios: [structured-output/each-invocation]
      - id: converted
        title: Python gives an output's tool spec outside an invocation
        scenarios: [structured-output/converted]
      - id: own-classes
        title: Output may hold enums, dataclasses, aliases and hand-written schemas
        scenarios: [structured-output/form, structured-output/descriptions-restored]

gaps:
  - id: output-tool-wording
    kind: open
    severity: low
    title: The output tool describes itself, and answers, in other words
    python: >-
      Adds titles and a made-up description to each field, and answers "Successfully validated ..." or with its own list
      of faults.
    typescript: Answers with the value as a json block, or with zod's message.
    reason: >-
      Each SDK's StructuredOutputTool writes its own description and results. Python's spec comes from
      convert_pydantic_to_tool_spec and the registry's validate_tool_spec.
    rewrite: output-tool-wording
    scenarios: [structured-output/description]

  - id: output-lost-on-pause
    kind: bug
    sdk: python
    severity: medium
    title: Python forgets output that was given beside a tool that paused
    python: Returns it with the interrupt, and on resume calls the model again.
    typescript: Returns it on resume, from the saved result.
    reason: >-
      Python keeps the value in the invocation's StructuredOutputContext, and a resume makes a new one. TypeScript's
      _extractStructuredOutput reads the batch's results.
    scenarios: [structured-output/interrupt-beside]

  - id: forced-call-tools
    kind: open
    severity: low
    title: Python offers only the output tool in the forced call
    python: Leaves the other tools out.
    typescript: Offers them all.
    reason: >-
      Python's _structured_output_request keeps only the output tool's spec, unless the provider enforces structured
      output itself. TypeScript's _invokeModel changes only the tool choice.
    scenarios: ['structured-output/forced[other-tools]']

  - id: json-text-as-output
    kind: open
    severity: medium
    versions: {python: ">=1.62.0"}
    title: Python takes JSON text for the output after forcing
    python: Validates the text, and returns it.
    typescript: Raises the structured output error.
    reason: >-
      Python's _structured_output_from_forced_text parses the reply. TypeScript's Agent._stream accepts only a call of
      the tool.
    scenarios: [structured-output/forced-json-text]

  - id: prose-before-forcing
    kind: open
    severity: medium
    title: The prose before a forced call is kept by Python, and dropped by TypeScript
    python: Keeps it, and adds a user message that asks for it to be formatted.
    typescript: Sends the first request again, so the model answers anew.
    reason: >-
      Both avoid a request that ends on the assistant: Python's _end_structured_output_turn by adding a prompt,
      TypeScript's Agent._stream by not appending the reply.
    link: https://github.com/strands-agents/sdk-typescript/pull/1049
    scenarios: [structured-output/forced, structured-output/forced-refused]

  - id: output-error-hidden-from-hooks
    kind: open
    severity: low
    title: Invalid output is an error for afterToolCall only in TypeScript
    python: Shows the hook an error result and no exception.
    typescript: Shows it zod's error too.
    reason: >-
      Python's StructuredOutputTool.stream yields its ToolResultEvent without the exception. TypeScript's sets `error`
      on the result.
    scenarios: [structured-output/invalid]
    rules:
      - {path: '**/hookEvents/*/error', python: null, typescript: {kind: validation}, beside: {'on': afterToolCall, name: strands_structured_output, toolResult: {status: error}}}

  - id: optional-output-nullable
    kind: bug
    sdk: python
    severity: medium
    title: Python offers null for an output field that does not take it
    python: Adds null to the type of a field that is not required.
    typescript: Offers the declared type.
    reason: >-
      _process_property in structured_output_utils adds null for a field that is not in `required`, although the model's
      validation then refuses null.
    scenarios: ['structured-output/value[default]', 'structured-output/value[optional]']

  - id: no-output-attempts-limit
    kind: lag
    sdk: typescript
    severity: medium
    title: Only Python can limit the attempts at structured output
    python: Takes the limit structured_output_attempts.
    typescript: Has no such limit, so a model that keeps giving invalid output is stopped only by the others.
    reason: >-
      Python's event loop counts failures in the invocation's context. TypeScript's limits are turns and tokens.
    link: https://github.com/strands-agents/harness-sdk/pull/4926
    versions: {typescript: "<1.23.0"}
    unverified: The bound comes from the changelog; 1.23.0 has not been run.
    scenarios: [structured-output/attempts-limit]
    rules:
      - {path: /needs/limits.outputAttempts, breaks: needs, typescript: limits.outputAttempts}

  - id: output-clash-keeps-prompt
    kind: open
    severity: low
    title: When the output tool's name is taken, Python keeps the prompt
    python: Adds the prompt to the history, then raises.
    typescript: Throws first.
    reason: >-
      Python registers the output tool in Agent._execute_event_loop_cycle, after _run_loop has appended the prompt.
      TypeScript registers it at the start of Agent._stream.
    scenarios: [structured-output/name-taken]

  - id: output-read-from-result
    kind: open
    severity: medium
    title: TypeScript loses structured output when a hook replaces the output tool's result
    python: Returns the validated value.
    typescript: Finds no output, and asks the model again.
    reason: >-
      TypeScript's Agent._extractStructuredOutput reads the json block of the result. Python's StructuredOutputTool
      stores the value in its StructuredOutputContext.
    scenarios: [structured-output/result-replaced]

  - id: forced-after-any-stop
    kind: open
    severity: medium
    title: TypeScript forces the output tool after any stop, a guardrail's too
    python: Forces it only after endTurn, and otherwise returns without output.
    typescript: Drops the reply, and asks again with the tool forced.
    reason: >-
      Python's event_loop_cycle checks for end_turn before _end_structured_output_turn. TypeScript's Agent._stream
      forces the tool for every stop reason but toolUse.
    scenarios: [structured-output/blocked-reply]

  - id: cancel-beats-output
    kind: open
    severity: low
    title: A cancel beside finished output is reported only by Python
    python: Stops as cancelled.
    typescript: Stops as it does for any output.
    reason: >-
      Python's _handle_tool_execution looks for a cancel before it stops for output. TypeScript's Agent._stream returns
      the output before its next check.
    scenarios: [structured-output/cancel-beside-output]

  - id: end-turn-loses-output
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript loses structured output when an afterTools hook ends the turn
    python: Returns the output beside the closing message.
    typescript: Returns the closing message and no output.
    reason: >-
      TypeScript's Agent._stream returns for endTurn before it calls _extractStructuredOutput. Python's
      _handle_tool_execution has extracted the output by then, and passes it on.
    scenarios: [structured-output/beside-end-turn]

  - id: only-first-output-read
    kind: open
    severity: low
    title: TypeScript passes over a valid output that follows an invalid one in the same batch
    python: Takes the first call of the output tool that succeeded.
    typescript: Looks only at the first call, and asks the model again.
    reason: >-
      TypeScript's Agent._extractStructuredOutput finds one tool use by name. Python's extract_result goes through them
      all.
    scenarios: [structured-output/invalid-then-valid]

  - id: nullable-output-not-required
    kind: open
    sdk: python
    severity: low
    title: Python offers a required output field that takes null as optional
    python: Leaves it out of `required`.
    typescript: Lists it.
    reason: Python's _flatten_schema takes any field whose type has null for an optional one.
    scenarios: ['structured-output/nested[object-or-null]']

  - id: nested-description-made-up
    kind: open
    severity: low
    title: Python makes up a description for a nested object in an output schema
    python: Writes "The value" for a field named value.
    typescript: Writes none.
    reason: Python's _expand_nested_properties falls back on the field's name.
    scenarios: ['structured-output/nested[object-in-object]']

  - id: output-schema-spelling
    kind: open
    severity: low
    title: pydantic and zod spell the unions and maps of an output differently
    python: Gives each branch and each map's value a title, and writes a nullable list with a list of types.
    typescript: Writes no titles, a map's keys in full, and a nullable list with anyOf.
    reason: >-
      Python's _flatten_schema keeps what model_json_schema gives inside such types, and TypeScript sends what
      z.toJSONSchema gives.
    scenarios: ['structured-output/shape[union-of-objects]', 'structured-output/shape[map-of-objects]']

  - id: recursive-output-refused
    kind: open
    severity: medium
    title: Python refuses an output that holds itself
    python: Raises "Circular reference detected and not supported" when the invocation begins.
    typescript: Offers the schema with a $ref, and returns the output.
    reason: Python's _flatten_schema writes every reference out in place, which a cycle does not allow.
    scenarios: [structured-output/recursive]

  - id: list-output-not-wrapped
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript offers an output that is a list with a schema that Bedrock refuses
    python: Offers an object with the list under `root`.
    typescript: Offers an array at the top.
    reason: >-
      Python's _output_json_schema wraps a RootModel. TypeScript's StructuredOutputTool sends any zod schema as it is.
      It shows for a structuredOutputSchema such as z.array().
    scenarios: [structured-output/list]

  - id: output-not-a-mapping
    kind: open
    severity: low
    title: Python takes output that is no object for an unexpected error
    python: Logs a TypeError, and gives the model its text.
    typescript: Gives the model a validation error.
    reason: Python's StructuredOutputTool.stream unpacks the input as keyword arguments before pydantic sees it.
    scenarios: [structured-output/input-not-object]

  - id: untyped-output-as-object
    kind: open
    severity: low
    title: Python takes a nullable output field without a type for an object
    python: Adds the types object and null.
    typescript: Offers the schema as written, beside null.
    reason: >-
      _process_property in structured_output_utils falls back on object. It shows only for a hand-written schema that
      names no type.
    scenarios: ['structured-output/form[untyped-or-null]']

  - id: no-output-conversion
    kind: open
    severity: low
    title: Only Python turns an output's class into a tool spec for its caller
    python: Exports convert_pydantic_to_tool_spec, and still answers at the old path of StructuredOutputTool.
    typescript: Exports neither.
    reason: TypeScript keeps its StructuredOutputTool inside the agent.
    scenarios: [structured-output/converted]
