changes:
  - id: union-not-string
    title: Add no default type to a union (Python 1.20.0)
    sdk: python
    link: https://github.com/strands-agents/sdk-python/pull/1301
  - id: required-nullable
    title: Keep null in a required nullable parameter (Python 1.25.0)
    sdk: python
    link: https://github.com/strands-agents/sdk-python/pull/1584

features:
  - id: tool-specs
    title: Tool specs
    behaviours:
      - id: offered
        title: Every tool is offered on every call, with its name and description
        scenarios: [tool-specs/order, tool-specs/no-parameters, tool-specs/descriptions]
      - id: types
        title: A parameter's type and bounds are offered as declared
        scenarios: [tool-specs/type]
      - id: unions
        title: A union keeps every one of its types
        changes: [union-not-string, required-nullable]
        scenarios: [tool-specs/union, tool-specs/raw-any-of]
      - id: optional
        title: A parameter that may be left out is not required
        scenarios: [tool-specs/optional]
      - id: nesting
        title: Nested objects keep their properties
        scenarios:
          - tool-specs/nested
          - tool-specs/written-by-hand
          - tool-specs/own-schema
          - tool-specs/class-tool-progress
      - id: optional-nullable
        title: An optional parameter that may be null is offered as such
        scenarios: [tool-specs/optional-nullable, tool-specs/optional-nullable-typed]
      - id: registry
        title: Tools that are added, replaced or removed later are offered and run from then on
        scenarios: [tool-specs/added-by-a-tool, tool-specs/removed, tool-specs/replaced, tool-specs/added-clash]
      - id: module-tools
        title: A tool with a JSON Schema and a plain function is offered and run as written
        scenarios: [tool-specs/module, tool-specs/module-throws]
      - id: styles
        title: However a tool is written, it is offered and run alike
        scenarios:
          - tool-specs/style
          - tool-specs/annotated-in-part
          - tool-specs/described-bounds
          - tool-specs/no-input
          - tool-specs/module-style
          - tool-specs/docstring
          - tool-specs/no-docstring
          - tool-specs/typed-input
          - tool-specs/input-emptied
          - tool-specs/returns-model
          - tool-specs/map-values
      - id: mistakes
        title: A mistake in a tool is reported when the agent is built
        scenarios: [tool-specs/mistake, tool-specs/undecorated, tool-specs/empty-description]
      - id: odd-schemas
        title: A hand-written schema that leaves things out is still offered
        scenarios: [tool-specs/loose-schema]
      - id: operations
        title: A tool can be listed, called as a function, described and given another spec
        scenarios:
          - tool-specs/listed
          - tool-specs/invoked
          - tool-specs/described
          - tool-specs/spec-set
          - tool-specs/sorted
          - tool-specs/replace-dynamic
      - id: files
        title: Python loads tools from files, and says what is wrong with one
        scenarios:
          - tool-specs/file
          - tool-specs/file-added
          - tool-specs/file-lacks-tool
          - tool-specs/file-refused
          - tool-specs/directory
          - tool-specs/directory-tool
          - tool-specs/directory-flaw
          - tool-specs/reloaded
          - tool-specs/file-bad-spec
      - id: added-later
        title: The registry says what it added, and keeps its order
        scenarios: [tool-specs/names-returned, tool-specs/replace-unknown, tool-specs/server-refills]
      - id: other-forms
        title: Hints, parameters and tools in their rarer forms are offered and run alike
        scenarios:
          - tool-specs/hints
          - tool-specs/null-first
          - tool-specs/parameter-form
          - tool-specs/optional-by-hand
          - tool-specs/provided
          - tool-specs/no-keywords
          - tool-specs/temporary
          - tool-specs/name-not-text
      - id: own-spec
        title: A tool's own spec is completed or left alone, and its own stream can be run
        scenarios:
          - tool-specs/spec-kept
          - tool-specs/directory-spec-completed
          - tool-specs/loose-schema-nested
          - tool-specs/streamed
          - tool-specs/caller-objects-kept
      - id: odd-files
        title: Python loads a file that imports on demand, and none that is private
        scenarios: [tool-specs/lazy-file, tool-specs/lazy-file-flaw, tool-specs/directory-private]
      - id: class-tool-left
        title: A tool class is closed when its caller leaves
        scenarios: [tool-specs/class-tool-left]
      - id: odd-results
        title: A result without a JSON form, or with a mark of cancellation, is still given to the model
        scenarios: [tool-specs/returns-unwritable-model, tool-specs/result-marked-cancelled]
      - id: completed
        title: A description, a path or a spec that is given in short is completed
        scenarios: [tool-specs/field-description, tool-specs/file-in-home, tool-specs/normalized]

gaps:
  - id: default-offered-as-required
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript tells the model that a parameter with a default is required
    python: Leaves it out of `required`.
    typescript: Lists it there.
    reason: >-
      zodSchemaToJsonSchema calls z.toJSONSchema in its default mode, which describes the parsed output and not the
      input.
    scenarios: ['tool-specs/optional[default]']

  - id: optional-defaults-to-null
    kind: open
    severity: low
    title: Python offers null as the default of a parameter that may be left out
    python: 'Adds "default": null.'
    typescript: Adds nothing.
    reason: >-
      A signature marks a parameter optional only by giving it a default, which pydantic writes into the schema.
    scenarios: ['tool-specs/optional[plain]']
    rules:
      - {path: '**/inputSchema/**/properties/*/default', python: null}

  - id: description-made-up
    kind: open
    severity: low
    title: Python makes up a description for a property of a hand-written schema
    python: Adds "Property x".
    typescript: Sends the schema as written.
    reason: >-
      ToolRegistry.validate_tool_spec and _normalize_property fill in a missing description.
    scenarios: [tool-specs/written-by-hand]
    rules:
      - {path: '**/inputSchema/properties/{name}/description', python: 'Property {name}'}

  - id: schema-spelling
    kind: open
    severity: low
    title: pydantic and zod spell some equal schemas differently
    python: Puts a nested object under $defs, and writes a nullable type with anyOf.
    typescript: Writes a nested object in place, a nullable type as a list, and a map's keys and values in full.
    reason: >-
      Python's FunctionToolMetadata sends what model_json_schema gives, and TypeScript what z.toJSONSchema gives.
    scenarios: [tool-specs/nested, 'tool-specs/type[map]', 'tool-specs/union[nullable]']

  - id: optional-null-dropped
    kind: open
    severity: low
    title: Python leaves null out of the type of an optional parameter
    python: Offers the other type alone.
    typescript: Offers both types.
    reason: >-
      FunctionToolMetadata._clean_pydantic_schema flattens an anyOf of a type and null unless the parameter is required.
    scenarios: [tool-specs/optional-nullable]

  - id: tool-failure-logged
    kind: open
    severity: low
    title: Python logs a refused registration, and a module tool's exception
    python: Logs the error, besides raising it or reporting it to the model.
    typescript: Logs nothing.
    reason: >-
      ToolRegistry.process_tools logs what it raises, and the executor logs an exception that no decorator has caught.
    scenarios: [tool-specs/added-clash, tool-specs/module-throws]

  - id: tools-from-files
    kind: open
    severity: low
    title: Only Python loads tools from files
    python: Takes paths, import paths and modules among its tools, and loads and reloads ./tools.
    typescript: Takes only tools that the program has imported.
    reason: Python's ToolRegistry has a loader and a watcher. TypeScript's holds Tool objects and nothing else.
    scenarios: [tool-specs/file, tool-specs/directory]

  - id: decorator-mistakes
    kind: open
    severity: low
    title: Only Python derives a tool from a function, and checks how that is done
    python: Refuses a context parameter or an annotation that it cannot use, and warns of a function without @tool.
    typescript: >-
      Has no such forms: tool() is given a schema and a callback.
    reason: Python's FunctionToolMetadata reads the signature. TypeScript's tool() does not look at its callback.
    scenarios: [tool-specs/mistake, tool-specs/undecorated]

  - id: tool-spec-fixed
    kind: open
    severity: low
    title: Only Python's tools can be given another spec, or describe themselves for display
    python: Has a tool_spec setter and get_display_properties.
    typescript: Declares toolSpec read-only, and has no display properties.
    reason: Python's AgentTool and its subclasses have these members. TypeScript's Tool does not.
    scenarios: [tool-specs/spec-set, tool-specs/described]

  - id: no-sorted-tools
    kind: open
    severity: low
    title: Only Python can offer tools in the order of their names
    python: Takes sort_tools.
    typescript: Offers them in the order of registration.
    reason: Python's ToolRegistry.get_all_tool_specs sorts on request. TypeScript's Agent has no such option.
    scenarios: [tool-specs/sorted]

  - id: empty-description-offered
    kind: bug
    sdk: python
    severity: low
    title: Python offers a tool with an empty description, which Bedrock refuses
    python: Builds the agent, and sends the description as it is.
    typescript: Refuses the tool when it is registered.
    reason: >-
      Python's validate_tool_spec checks only that the key is there. TypeScript's ToolRegistry._validateProperties
      checks its length. It shows only for an explicit empty description: an empty docstring gives the function's name.
    scenarios: [tool-specs/empty-description]

  - id: map-values-not-offered
    kind: bug
    sdk: python
    severity: medium
    title: Python does not tell the model what the values of a map must be
    python: Offers a bare object, and then refuses values of another type.
    typescript: Offers their type under additionalProperties.
    reason: >-
      FunctionToolMetadata._clean_pydantic_schema deletes additionalProperties from every parameter, also where it holds
      a schema. It shows for a parameter such as dict[str, int].
    scenarios: [tool-specs/map-values]

  - id: replace-adds
    kind: open
    severity: low
    title: Replacing a tool that is not there is an error only in Python
    python: Raises.
    typescript: Adds the tool.
    reason: Python's ToolRegistry has replace, and TypeScript's only addOrReplace.
    scenarios: [tool-specs/replace-unknown]

  - id: refreshed-tools-move
    kind: open
    severity: low
    title: A server's refreshed tools keep their place only in Python
    python: Puts them back where the server's tools stood.
    typescript: Puts them last.
    reason: >-
      Python's _apply_provider_refreshes finds the provider's position. TypeScript's Agent removes the old tools and
      adds the new ones.
    scenarios: [tool-specs/server-refills]

  - id: annotated-metadata-dropped
    kind: open
    severity: medium
    title: Python ignores pydantic's metadata in a parameter's Annotated hint
    python: Offers the bare type, without a warning.
    typescript: Offers what the meta of its zod type says.
    reason: >-
      FunctionToolMetadata._extract_annotated_metadata keeps only the type and a text, and refuses only a Field. It
      shows for WithJsonSchema on the parameter itself, and not inside a union.
    scenarios: ['tool-specs/parameter-form[by-hand]']

  - id: caller-input-shared
    kind: open
    severity: low
    title: Only Python keeps a tool from changing the input that its own stream is given
    python: Gives the tool a copy.
    typescript: Gives the tool the caller's own object, for a parameter of any type.
    reason: >-
      Python's validate_input copies the input. TypeScript's ZodTool passes on what zod parsed, and z.unknown copies
      nothing.
    scenarios: [tool-specs/caller-objects-kept]

  - id: result-marked-cancelled
    kind: open
    severity: low
    title: Only Python knows a result that is marked as cancelled
    python: Keeps the key cancelled in the result, and ignores a retry of it.
    typescript: Drops the key, and retries.
    reason: >-
      Python's ToolExecutor._should_retry reads the mark, which its MCP client sets. TypeScript's ToolResultBlock has no
      such field.
    scenarios: [tool-specs/result-marked-cancelled]

  - id: no-spec-normaliser
    kind: open
    severity: low
    title: Only Python has a public function that completes a tool spec
    python: Exports normalize_tool_spec and normalize_schema.
    typescript: Has neither.
    reason: TypeScript sends a schema as it was written.
    scenarios: [tool-specs/normalized]
