features:
  - id: tool-names
    title: Tool names
    behaviours:
      - id: error-result
        title: An invalid name gets an error result, and the loop goes on
        changes: [invalid-tool-names]
        scenarios:
          - tool-names/corrected
          - tool-names/empty
          - tool-names/empty-beside-valid
          - tool-names/no-tools[invalid]
        tests:
          - python:
              - tests/strands/event_loop/test_event_loop.py::test_invalid_tool_names_adds_tool_uses
              - tests/strands/agent/test_agent.py::test_agent__call__invalid_tool_name
              - tests/strands/tools/test_validator.py::test_validate_and_prepare_tools
            status: n/a
            reason: TypeScript has no validation step to test. An invalid name there is one more unknown tool.
          - python:
              - tests/strands/event_loop/test_streaming.py::test_handle_content_block_stop_skips_incomplete_tool_use_missing_name
              - tests/strands/event_loop/test_event_loop.py::test_event_loop_cycle_raises_when_tool_use_names_no_tool_every_attempt
            status: n/a
            reason: Only Python discards a tool use that has no name.
      - id: replaced-when-sent
        title: An invalid name stays in the history and is replaced when sent
        changes: [invalid-tool-names]
        scenarios:
          - tool-names/invalid
          - tool-names/repeated
          - tool-names/next-prompt
          - tool-names/rest-unchanged
          - tool-names/seeded-history
        tests:
          - python:
              - tests/strands/event_loop/test_streaming.py::test_normalize_blank_messages_content_text[invalid tool name]
              - tests/strands/event_loop/test_streaming.py::test_stream_messages_normalizes_messages
              - tests/strands/event_loop/test_streaming.py::test_normalize_messages_does_not_mutate_original
            typescript:
              - src/agent/__tests__/agent.test.ts > normalizeToolUseNames > replaces invalid tool-use names with INVALID_TOOL_NAME before calling model
          - python:
              - tests/strands/tools/test_tools.py::test_validate_tool_use_name_invalid_pattern
              - tests/strands/tools/test_tools.py::test_validate_tool_use_name_too_long
            typescript:
              - src/tools/__tests__/tool.test.ts > isValidToolName > rejects *
            status: partial
            reason: Python tries fewer names, and neither side tries a final newline, on which they disagree.
          - typescript:
              - src/agent/__tests__/agent.test.ts > normalizeToolUseNames > preserves reasoningSignature on replaced tool-use blocks
            status: n/a
            reason: Python changes the name in a copy of the block, so it has no other field to carry over.
          - python:
              - tests/strands/event_loop/test_streaming.py::test_normalize_blank_messages_content_text[missing tool name]
              - tests/strands/tools/test_tools.py::test_validate_tool_use_name_missing
            status: n/a
            reason: The type of a TypeScript `ToolUseBlock` requires a name.
      - id: replaced-after-restart
        title: An invalid name is stored as it was, and is replaced when sent after a restart
        changes: [invalid-tool-names]
        scenarios:
          - tool-names/restart-session
          - tool-names/restart-snapshot
          - tool-names/paused-batch
        tests:
          - python:
              - tests_integ/test_invalid_tool_names.py::test_invalid_tool_names_works
            reason: An integration test that needs a live model, so a unit run does not hold it.
          - python:
              - tests/strands/event_loop/test_event_loop.py::test_event_loop_cycle_before_tools_interrupt_invalid_tool_result_not_duplicated
              - tests/strands/event_loop/test_event_loop.py::test_event_loop_cycle_per_tool_interrupt_with_invalid_tool_no_duplicate_result
            status: n/a
            reason: Only Python makes results for invalid names ahead of the batch, which a resume could then repeat.
      - id: borderline
        title: A name at the edge of the rule is valid
        changes: [invalid-tool-names]
        scenarios:
          - tool-names/borderline
        tests:
          - python:
              - tests/strands/tools/test_tools.py::test_validate_tool_use_name_valid
            typescript:
              - src/tools/__tests__/tool.test.ts > isValidToolName > accepts *
              - src/agent/__tests__/agent.test.ts > normalizeToolUseNames > leaves valid names untouched
            status: partial
            reason: Only TypeScript tries the shortest and the longest valid name.
      - id: unknown
        title: An unknown name gets an error result and is sent unchanged
        scenarios:
          - tool-names/unknown
          - tool-names/no-tools[unknown]
          - tool-names/restart-unknown
        tests:
          - python:
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_yields_unknown_tool
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_unknown_tool_has_exception
      - id: mixed-batch
        title: Bad names do not disturb the rest of their batch
        changes: [invalid-tool-names]
        scenarios:
          - tool-names/mixed-batch
        tests:
          - python:
              - tests/strands/event_loop/test_event_loop.py::test_event_loop_cycle_before_tools_cancel_includes_invalid_tool
      - id: renamed
        title: A hook can change the name that a call uses
        scenarios:
          - tool-names/renamed
        tests:
          - python:
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_runs_tool_registered_under_hook_renamed_tool_use
            typescript:
              - src/agent/__tests__/agent.hook.test.ts > Agent Hooks Integration > BeforeToolCallEvent toolUse mutation > re-resolves the tool when hook renames toolUse.name
      - id: register-invalid
        title: A tool with an invalid name cannot be registered
        scenarios:
          - tool-names/register-invalid
        tests:
          - typescript:
              - src/registry/__tests__/tool-registry.test.ts > ToolRegistry > add > throws ToolValidationError for an invalid tool name pattern
              - src/registry/__tests__/tool-registry.test.ts > ToolRegistry > add > throws ToolValidationError for a tool name that is too long
              - src/registry/__tests__/tool-registry.test.ts > ToolRegistry > add > throws ToolValidationError for a tool name that is too short
            reason: Python's registry has no such check.
          - python:
              - tests/strands/tools/test_decorator.py::test__init__invalid_name
            typescript:
              - src/registry/__tests__/tool-registry.test.ts > ToolRegistry > add > throws ToolValidationError for a non-string tool name
            status: partial
            reason: Python refuses the name in the decorator, and TypeScript in the registry.
      - id: register-clash
        title: Tools with clashing names cannot be registered
        scenarios:
          - tool-names/register-clash
          - tool-names/register-similar
        tests:
          - python:
              - tests/strands/tools/test_registry.py::test_register_tool_with_similar_name_raises
            typescript:
              - src/registry/__tests__/tool-registry.test.ts > ToolRegistry > add > throws ToolValidationError when a name differs only by '-' vs '_'
          - python:
              - tests/strands/tools/test_registry.py::test_register_tool_duplicate_name_without_hot_reload
              - tests/strands/tools/test_registry.py::test_register_tool_duplicate_name_with_hot_reload
            typescript:
              - src/registry/__tests__/tool-registry.test.ts > ToolRegistry > add > throws ToolValidationError for a duplicate tool name
            status: partial
            reason: >-
              Python refuses a duplicate only if it cannot be hot reloaded, and its second test asserts the silent
              replacement.
      - id: invalid-id
        title: A tool use id that the provider would reject is not sent back
        scenarios: [tool-names/invalid-id]
      - id: repeated-id
        title: Two calls that share an id each keep their own result
        scenarios: [tool-names/repeated-id]
    structure:
      - python: "`validate_tool_use_name` in `tools/tools.py`"
        typescript: "`isValidToolName` in `tools/tool.ts`"
        note: Letters, digits, `_` and `-`, up to 64. Python logs and raises; TypeScript returns a boolean.
      - python: "`_normalize_messages` in `event_loop/streaming.py`"
        typescript: "`normalizeToolUseNames` in `agent/agent.ts`"
        note: Both put `INVALID_TOOL_NAME` in a copy, just before the model call.
      - python: "`validate_and_prepare_tools` in `tools/_validator.py`"
        typescript: none
        note: Answers invalid names before the executor sees them.
      - python: "`_run_tool` in `tools/executors/_executor.py`"
        typescript: "`_executeToolCore` in `tools/executors/executor.ts`"
        note: Makes the error result for a name that no tool has.
      - python: "`ToolRegistry.register_tool`"
        typescript: "`ToolRegistry.add`"
        note: Only TypeScript checks a name's form here.
    decisions:
      - >-
        The name is replaced in each request, not in the history. A session manager writes a message once, so a name
        mended afterwards stayed wrong on disk, and Bedrock refused every request of the restored session.
      - >-
        The model still gets an error result for the bad call and the loop goes on, so that it can try again with a real
        name.
      - Only the form of a name decides whether it is replaced. A well-formed name that no tool has is sent as it was.
    questions:
      - >-
        Should a hook be able to repair an invalid name? TypeScript fires the tool hooks for it, and Python answers
        first.
      - Should the model read the same error text from both SDKs? Upstream has no rule for it.
      - Should Python refuse to register a name that it would replace when sending?
