features:
  - id: exceptions
    title: Tool exceptions and results
    behaviours:
      - id: sync-tool
        title: A tool that is a plain function returns and fails as an async one does
        scenarios: [exceptions/sync-tool]
      - id: hook-sees-exception
        title: The after-tool hook sees the tool's exception
        changes: [tool-exceptions-in-hooks]
        scenarios:
          - exceptions/hook-sees
          - exceptions/hook-sees-*
        tests:
          - python:
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_decorated_tool_exception_in_hook
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_decorated_tool_runtime_error_in_hook
            typescript:
              - src/agent/__tests__/agent.hook.test.ts > Agent Hooks Integration > tool execution hooks > fires AfterToolCallEvent with error when tool fails
          - python:
              - tests/strands/tools/test_decorator.py::test_tool_result_event_carries_exception_runtime_error
              - tests/strands/tools/test_decorator.py::test_tool_result_event_carries_exception_value_error
              - tests/strands/tools/test_decorator.py::test_tool_result_event_carries_exception_assertion_error
            typescript:
              - src/tools/__tests__/tool.test.ts > FunctionTool > stream method > error handling > captures Error object in ToolResult when callback throws Error
              - src/tools/__tests__/tool.test.ts > FunctionTool > stream method > error handling > preserves custom Error subclass instances
          - python:
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_decorated_tool_no_exception_on_success
              - tests/strands/tools/test_decorator.py::test_tool_result_event_no_exception_on_success
            typescript:
              - src/agent/__tests__/agent.hook.test.ts > Agent Hooks Integration > tool execution hooks > fires tool hooks during tool execution
          - python:
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_decorated_tool_error_result_without_exception
          - typescript:
              - src/tools/__tests__/tool.test.ts > FunctionTool > stream method > error handling > wraps non-Error thrown values into Error object
            status: n/a
            reason: Python can raise nothing but exceptions.
      - id: error-result
        title: By default the model gets an error result
        changes: [tool-exceptions-in-hooks]
        scenarios:
          - exceptions/default-*
        tests:
          - python:
              - tests/strands/tools/test_decorator.py::test_tool_error_handling
              - tests/strands/tools/test_decorator.py::test_tool_general_exception_handling
            typescript:
              - src/tools/__tests__/tool.test.ts > FunctionTool > stream method > error handling > catches synchronous errors
              - src/tools/__tests__/tool.test.ts > FunctionTool > stream method > error handling > catches promise rejections
              - src/tools/__tests__/zod-tool.test.ts > tool > stream() method > error handling > catches callback errors and returns error result
            status: partial
            reason: Both check for an error result, but Python's tests also require the exception's class in its text.
          - python:
              - tests/strands/tools/test_decorator.py::test_tool_async_generator_exceptions_result_in_error
            typescript:
              - src/tools/__tests__/tool.test.ts > FunctionTool > stream method > error handling > catches errors in async generators
      - id: rethrow
        title: A hook can rethrow the exception to stop the run
        changes: [tool-exceptions-in-hooks]
        scenarios:
          - exceptions/rethrow-all
          - exceptions/rethrow-nothing-to-throw
          - exceptions/rethrow-stops-batch
          - exceptions/rethrow-no-further-tools
          - exceptions/rethrow-unknown-tool
        tests:
          - python:
              - tests/strands/tools/executors/test_concurrent.py::test_concurrent_executor_reraises_exceptions
            typescript:
              - src/hooks/__tests__/registry.test.ts > HookRegistryImplementation > invokeCallbacks > propagates callback errors
            status: partial
            reason: >-
              TypeScript's test stops at the hook registry, so it does not see what the agent's loop does after the
              throw.
      - id: rethrow-unexpected
        title: A hook can rethrow only unexpected kinds
        changes: [tool-exceptions-in-hooks]
        scenarios:
          - exceptions/rethrow-expected
          - exceptions/rethrow-unexpected
          - exceptions/rethrow-expected-then-unexpected
          - exceptions/input-rethrow-except
      - id: after-rethrow
        title: The conversation stays usable after a rethrow
        changes: [tool-exceptions-in-hooks]
        scenarios:
          - exceptions/rethrow-history
          - exceptions/rethrow-next-request
          - exceptions/rethrow-restart
      - id: hook-throws
        title: An exception from a hook stops the run
        scenarios:
          - exceptions/hook-throws
          - exceptions/hook-throws-*
          - exceptions/guard-throws
        tests:
          - python:
              - tests/strands/event_loop/test_event_loop.py::test_event_loop_cycle_after_tools_fires_when_tool_hook_raises
            typescript:
              - src/agent/__tests__/agent.test.ts > Agent > invoke > hook error cleanup > fires AfterToolsEvent when a mid-stream hook throws
          - python:
              - tests/strands/event_loop/test_event_loop.py::test_event_loop_cycle_before_tools_hook_exception_skips_execution
            typescript:
              - src/agent/__tests__/agent.test.ts > Agent > invoke > hook error cleanup > does not fire AfterToolsEvent when BeforeToolsEvent hook throws
          - python:
              - tests/strands/event_loop/test_event_loop.py::test_event_loop_cycle_after_tools_error_persists_completed_results
            reason: TypeScript does not keep these results.
      - id: cancel
        title: A hook can cancel a call or a batch
        scenarios:
          - exceptions/cancel-*
        tests:
          - python:
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_cancel
            typescript:
              - src/agent/__tests__/agent.hook.test.ts > Agent Hooks Integration > cancel tool via hooks > cancels individual tool call with default message when cancel is true
              - src/agent/__tests__/agent.hook.test.ts > Agent Hooks Integration > cancel tool via hooks > cancels individual tool call with custom message when cancel is a string
          - python:
              - tests/strands/event_loop/test_event_loop.py::test_event_loop_cycle_before_tools_cancels_batch
            typescript:
              - src/agent/__tests__/agent.hook.test.ts > Agent Hooks Integration > cancel tool via hooks > cancels all tools with default message when BeforeToolsEvent.cancel is true
              - src/agent/__tests__/agent.hook.test.ts > Agent Hooks Integration > cancel tool via hooks > cancels all tools with custom message when BeforeToolsEvent.cancel is a string
          - python:
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_cancel_after_hook_sees_no_exception
      - id: retry
        title: A hook can retry a call
        scenarios:
          - exceptions/retry-*
        tests:
          - python:
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_retry_true
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_retry_after_exception
            typescript:
              - src/agent/__tests__/agent.hook.test.ts > Agent Hooks Integration > AfterToolCallEvent retry > retries tool call when hook sets retry
              - src/agent/__tests__/agent.hook.test.ts > Agent Hooks Integration > AfterToolCallEvent retry > retries tool call on success when hook requests it
          - python:
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_no_retry_set
              - tests/strands/tools/executors/test_executor.py::test_executor_stream_retry_false
            typescript:
              - src/agent/__tests__/agent.hook.test.ts > Agent Hooks Integration > AfterToolCallEvent retry > does not retry tool call when retry is not set
          - typescript:
              - src/agent/__tests__/agent.hook.test.ts > Agent Hooks Integration > cancel tool via hooks > allows retry after cancel on BeforeToolCallEvent
            reason: Python does not retry a call that a hook cancelled.
      - id: input-schema
        title: Input is validated against its schema
        scenarios:
          - exceptions/input-invalid
          - exceptions/input-valid
          - exceptions/input-not-object
          - exceptions/input-large-integer
        tests:
          - python:
              - tests/strands/tools/test_decorator.py::test_detailed_validation_errors
            typescript:
              - src/tools/__tests__/zod-tool.test.ts > tool > stream() method > validation > returns error result on validation failure
              - src/tools/__tests__/zod-tool.test.ts > tool > stream() method > validation > returns error result on missing required fields
      - id: input-not-json
        title: Input that is not JSON is reported to the model
        scenarios:
          - exceptions/input-not-json
          - exceptions/input-blank
        tests:
          - python:
              - tests/strands/event_loop/test_streaming.py::test_handle_content_block_stop_logs_warning_on_malformed_json
            typescript:
              - src/models/__tests__/model.test.ts > Model > streamAggregated > when streaming tool use > preserves SyntaxError instead of overwriting with MaxTokensError when tool input JSON is malformed
            status: partial
            reason: "They assert opposite things: Python goes on with empty input, and TypeScript throws."
          - python:
              - tests/strands/event_loop/test_streaming.py::test_handle_content_block_stop_no_warning_for_empty_input
            typescript:
              - src/models/__tests__/model.test.ts > Model > streamAggregated > when streaming tool use > yields complete tool use block with empty input
      - id: return-values
        title: Every type of returned value reaches the model
        scenarios:
          - exceptions/return-*
        tests:
          - python:
              - tests/strands/tools/test_decorator.py::test_tool_result_string_not_json_encoded
            typescript:
              - src/tools/__tests__/tool.test.ts > FunctionTool > stream method > with synchronous callback > handles string return values
          - python:
              - tests/strands/tools/test_decorator.py::test_tool_result_json_serialization_dict
              - tests/strands/tools/test_decorator.py::test_tool_result_json_serialization_list
            typescript:
              - src/tools/__tests__/tool.test.ts > FunctionTool > stream method > with synchronous callback > handles object return values
              - src/tools/__tests__/tool.test.ts > FunctionTool > stream method > with synchronous callback > handles array return values as wrapped JSON content
            status: partial
            reason: The values are alike, but Python asserts a text block and TypeScript a json block.
          - python:
              - tests/strands/tools/test_decorator.py::test_tool_decorator_with_different_return_values
            typescript:
              - src/tools/__tests__/tool.test.ts > FunctionTool > stream method > with synchronous callback > handles null return values correctly
            reason: Older TypeScript sources assert `<null>` here. The pinned release sends `null`, as Python does.
          - python:
              - tests/strands/tools/test_decorator.py::test_custom_tool_result_handling
            reason: Only Python takes a returned object for the whole result.
      - id: tool-cleared
        title: A hook that selects a tool that does not exist stops the call
        scenarios: [exceptions/selected-tool-cleared]
      - id: return-large-integer
        title: A returned integer above 2^53 reaches the model
        scenarios: [exceptions/return-large-integer]
      - id: cleanup
        title: A tool's clean-up runs when its caller leaves
        scenarios: [exceptions/cleanup-on-leaving]
    structure:
      - python: "`AfterToolCallEvent.exception`"
        typescript: "`AfterToolCallEvent.error`"
      - python: "`DecoratedFunctionTool.stream` in `tools/decorator.py`"
        typescript: "`FunctionTool.stream` and `createErrorResult` in `tools/`"
        note: Catches what the tool raises and makes the error result.
      - python: "`ToolResultEvent.exception`"
        typescript: "`ToolResultBlock.error`"
        note: "Carries the exception to the executor: beside the result in Python, on it in TypeScript."
      - python: "`ToolExecutor._stream`"
        typescript: "`ToolExecutor.executeTool`"
        note: Fires the tool hooks, and acts on cancel and retry.
      - python: "`cancel_tool`, `retry`"
        typescript: "`cancel`, `retry`"
        note: Set by a hook on its event.
      - python: "`_wrap_tool_result`"
        typescript: "`_wrapInToolResult`"
        note: Turns a returned value into content.
      - python: a pydantic model of the signature
        typescript: the zod schema
        note: Validates the input.
    decisions:
      - >-
        A tool's exception still becomes an error result for the model. The run stops only if a hook raises it again, so
        agents without such a hook behave as before.
      - >-
        The hook gets the exception itself, not its text, so that it can choose by class which failures the model may
        try to mend.
      - A result with the status error, returned by the tool, is not an exception, and nor is a cancelled call.
    questions:
      - >-
        Is an unknown tool an exception? Python shows the hook one, so a hook that rethrows ends the run there and not
        in TypeScript.
      - Should the model be told the exception's class? Python names it, except for a `ValueError`.
      - >-
        What should the history hold after a rethrow? Python keeps the unanswered tool use, and TypeScript has not added
        it yet.

gaps:
  - id: tool-generator-not-closed
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript never runs a streaming tool's clean-up when the caller leaves
    python: Closes the tool's generator, so its finally runs, and logs what that raises.
    typescript: Leaves the generator suspended, with whatever it holds open.
    reason: >-
      The executor's _executeToolCore and FunctionTool.stream each drive a generator with next(), and never pass
      return() on. Python's DecoratedFunctionTool.stream calls aclose. It shows when the stream is left while a tool is
      at a yield.
    scenarios: [exceptions/cleanup-on-leaving]
