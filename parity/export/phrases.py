"""The one-line statements and expressions of a program: what Python says, and what TypeScript says."""

from string import Template

from parity.model.sdks import SDKS, Sdk

_PHRASES = {
    # The languages.
    "let": ("$name = $value", "const $name = $value"),
    "letAny": ("$name = $value", "const $name: any = $value"),
    "list": ("$name = []", "const $name: any[] = []"),
    "append": ("$list.append($value)", "$list.push($value)"),
    "insert": ("$list.insert($index, $value)", "$list.splice($index, 0, $value)"),
    "removeItem": ("del $list[$index]", "$list.splice($index, 1)"),
    "removeKey": ("del $it", "delete $it"),
    "clear": ("$list.clear()", "$list.length = 0"),
    "var": ("$name = $value", "let $name = $value"),
    "awaited": ("$it", "await $it"),
    "options": ("**options", "options = {}"),
    "copy": ("deepcopy($it)", "structuredClone($it)"),
    "plainCopy": ("TypeAdapter(Any).dump_python($it, exclude_unset=True)", "structuredClone($it)"),
    "model": ("ScriptedModel($turns)", "new ScriptedModel($turns)"),
    "new": ("$name($arguments)", "new $name($arguments)"),
    "fixedDraw": ("random.random = lambda: 0.25  # for the jitter", "Math.random = () => 0.25 // for the jitter"),
    "not": ("not ($test)", "!($test)"),
    "none": ("not $test", "!$test"),
    "among": ("$it in $list", "$list.includes($it)"),
    "exists": ("$it is not None", "$it !== undefined"),
    "hasKey": ("$key in $it", "$key in $it"),
    "get": ("$it.get($key)", "$plain"),
    "last": ("$it[-1]", "$it.at(-1)"),
    "length": ("len($it)", "$it.length"),
    "size": ("len($it)", "Object.keys($it).length"),
    "parse": ("json.loads($it)", "JSON.parse($it)"),
    "some": ("any($test for $item in $list)", "$list.some(($item: any) => $test)"),
    "each": ("[$value for $item in $list]", "$list.map(($item: any) => $value)"),
    "first": ("next($item for $item in $list if $test)", "$list.find(($item: any) => $test)!"),
    "reversed": ("reversed($list)", "$list.toReversed()"),
    "iterator": (
        "$name = iter($list)  # each search goes on from the last",
        "const $name = $list.values() // each search goes on from the last",
    ),
    "in order": ("(lambda $name: $test)(iter($list))", "(($name: any) => $test)($list.values())"),
    "lambda": ("lambda: $value", "() => $value"),
    "ignore": ("pass", "void caught"),
    "throw": ("raise $error", "throw $error"),
    "counter": ("$name = itertools.count(1)", "let $name = 0"),
    "count": ("next($name)", "++$name"),
    "folder": ("tempfile.mkdtemp()", "mkdtempSync(join(tmpdir(), 'session-'))"),
    "newFolder": (
        'os.path.join(tempfile.mkdtemp(), "storage")',
        "join(mkdtempSync(join(tmpdir(), 'agent-')), 'storage')",
    ),
    # Errors that a fixture throws, and that a model does.
    "throw runtime": ("RuntimeError($message)", "new Error($message)"),
    "throw value": ("ValueError($message)", "new RangeError($message)"),
    "throw assertion": ("AssertionError($message)", "Object.assign(new Error($message), { name: 'AssertionError' })"),
    "throw abort": ("asyncio.CancelledError($message)", "new DOMException($message, 'AbortError')"),
    "fail throttled": ("ModelThrottledException($message)", "new ModelThrottledError($message)"),
    "fail overflow": ("ContextWindowOverflowException($message)", "new ContextWindowOverflowError($message)"),
    "fail other": ("Exception($message)", "new Error($message)"),
    # The kinds of the SDK's own errors. TypeScript does not export all its classes.
    "is concurrency": ("isinstance($it, ConcurrencyException)", "$it.name === 'ConcurrentInvocationError'"),
    "is maxTokens": ("isinstance($it, MaxTokensReachedException)", "$it.name === 'MaxTokensError'"),
    "is overflow": ("isinstance($it, ContextWindowOverflowException)", "$it.name === 'ContextWindowOverflowError'"),
    "is session": ("isinstance($it, SessionException)", "$it.name === 'SessionError'"),
    "is structuredOutput": ("isinstance($it, StructuredOutputException)", "$it.name === 'StructuredOutputError'"),
    "is throttled": ("isinstance($it, ModelThrottledException)", "$it.name === 'ModelThrottledError'"),
    "is validation": ('str($it).startswith("Validation failed for input parameters")', "$it.name === 'ZodError'"),
    # What tools and hooks do.
    "setState": ("$source.agent.state.set($key, $value)", "$source.agent.appState.set($key, $value)"),
    "deleteState": ("$source.agent.state.delete($value)", "$source.agent.appState.delete($value)"),
    "increment": (
        "$source.agent.state.set($value, ($source.agent.state.get($value) or 0) + 1)",
        "$source.agent.appState.set($value, Number($source.agent.appState.get($value) ?? 0) + 1)",
    ),
    "returnState": ("$source.agent.state.get($value)", "$source.agent.appState.get($value)"),
    "cancelAgent": ("$source.agent.cancel($value)", "void ($source.agent as Agent).cancel($value)"),
    "setSystem": ("$source.agent.system_prompt = $value", "Object.assign($source.agent, { systemPrompt: $value })"),
    "abortSignal now": ("signal.set()", "controller.abort()"),
    "abortSignal soon": (
        "asyncio.get_running_loop().call_soon(signal.set)",
        "void setImmediate().then(() => controller.abort())",
    ),
    "nonJson function": ("lambda: None", "() => {}"),
    "nonJson undefined": ("...", "undefined"),
    "waitForState": (
        "while $source.agent.state.get($value) is None",
        "while ($source.agent.appState.get($value) == null)",
    ),
    "waitForTasks": (
        'while [one["status"] for one in $source.agent.state.get("strands.background_tasks") or []] != $value',
        "while (`$${$source.agent.appState.get('strands.backgroundTasks')?.map((one: any) => one.status)}`"
        " !== $value.join())",
    ),
    "waitForCancel": (
        "while not $source.cancel_signal.is_set():\n    await asyncio.sleep(0.001)",
        "if (!$source.cancelSignal.aborted) await once($source.cancelSignal, 'abort')",
    ),
    "unregister": ("for remove in $list:\n    remove()", "for (const remove of $list) remove()"),
    "sleep": ("await asyncio.sleep($value / 1000)", "await new Promise((resolve) => setTimeout(resolve, $value))"),
    "copyInvocationState": (
        "$source.agent.state.set($value, $source.invocation_state.get($value))",
        "$source.agent.appState.set($value, ($source.invocationState[$value] ?? null) as any)",
    ),
    "setInvocationState": ("$source.invocation_state.update($value)", "Object.assign($source.invocationState, $value)"),
    "addTool": ("$it.tool_registry.process_tools([$value])", "$it.toolRegistry.add($value)"),
    "addTool temporary": ("$it.tool_registry.register_dynamic_tool($value)", "$it.toolRegistry.add($value)"),
    "replaceTool": ("$it.tool_registry.replace($value)", "$it.toolRegistry.addOrReplace([$value])"),
    "removeTool": ("$it.tool_registry.remove($value)", "$it.toolRegistry.remove($value)"),
    "toolUseId": ('$source.tool_use["toolUseId"]', "$source.toolUse.toolUseId"),
    "tick": ("await asyncio.sleep(0)", "await setImmediate()"),
    "times": ("for _ in range($value)", "for (let tick = 0; tick < $value; tick++)"),
    "until": ("while not $list", "while ($list.length === 0)"),
    "pause": ("await asyncio.sleep(0.001)", "await setImmediate()"),
    "invoke": ("await $source.agent.invoke_async($value)", "await $source.agent.invoke($value)"),
    "node": ("event.node_id", "event.nodeId"),
    "error": ("event.exception", "event.error"),
    "retry": ("event.retry = True", "event.retry = true"),
    "cancel": ("event.cancel = $value", "event.cancel = $value"),
    "cancel beforeToolCall": ("event.cancel_tool = $value", "event.cancel = $value"),
    "cancel beforeNodeCall": ("event.cancel_node = $value", "event.cancel = $value"),
    "toolUse": ("event.tool_use", "event.toolUse"),
    "result": ("event.result", "event.result"),
    "merged": ("{**$it, $entries}", "{ ...$it, $entries }"),
    "update": ("$it.update($value)", "Object.assign($it, $value)"),
    "set tool": (
        "event.selected_tool = event.agent.tool_registry.registry.get($value)",
        "event.selectedTool = event.agent.toolRegistry.get($value)",
    ),
    "set result": (
        "event.result = {**event.result, $entries}",
        "event.result = ToolResultBlock.fromJSON({ toolResult: { ...event.result.toJSON().toolResult, $entries } })",
    ),
    "set endTurn": ("event.end_turn = $value", "event.endTurn = $value"),
    "set endTurn blocks": ("event.end_turn = $value", "event.endTurn = $value.map(contentBlockFromData)"),
    "set reply": (
        'event.stop_response.message["content"][:] = $value',
        "event.stopData!.message.content.splice(0, Infinity, ...$value.map(contentBlockFromData))",
    ),
    "replied": ("event.stop_response", "event.stopData"),
    "set resume": ("event.resume = $value", "event.resume = $value"),
    "set messages": ("event.messages = $value", "event.messages = $value"),
    # A hook's parameter.
    "hint event": ("event: $events", "event: $events"),
    "hint missing": ("event", "event"),
    "hint optional": ("event: $events | None", "event: $events | undefined"),
    "hint text": ("event: str", "event: string"),
    "hint orText": ("event: $events | str", "event: $events | string"),
    "hint unresolved": ('event: "Event"', "event: Event"),
    "hint noParameter": ("", ""),
    # Middleware.
    "aroundModelCall": ("InvokeModelStage", "InvokeModelStage"),
    "aroundToolCall": ("ExecuteToolStage", "ExecuteToolStage"),
    "event initialized": ("AgentInitializedEvent", "InitializedEvent"),
    "event aroundModelCall": ("InvokeModelContext", "aroundModelCall"),
    "event aroundToolCall": ("ExecuteToolContext", "aroundToolCall"),
    "as event": ("context", "{ ...context, type: '$point' }"),
    # How middleware ends that does not pass on what it was given.
    "wrap result": (
        'yield ToolResultEvent({"toolUseId": context.tool_use["toolUseId"], $entries})',
        "return { result: ToolResultBlock.fromJSON("
        "{ toolResult: { toolUseId: context.toolUse.toolUseId, $entries } }) }",
    ),
    "wrap reply": (
        'yield ModelStopReason("end_turn", $message, {"inputTokens": 0, "outputTokens": 0, "totalTokens": 0},'
        ' {"latencyMs": 0})',
        "return { result: { message: Message.fromJSON($message), stopReason: 'endTurn' } }",
    ),
    "wrap nothing": (
        "async for event in proceed(context):\n    pass\nreturn\nyield  # makes this a generator",
        "yield* next(context)",
    ),
    "output result": (
        "return type(result)(ToolResultEvent({**result.result.tool_result, $entries}))",
        "return { result: ToolResultBlock.fromJSON("
        "{ toolResult: { ...result.result.toJSON().toolResult, $entries } }) }",
    ),
    "output reply": (
        "last = result.result\n"
        "return type(result)(ModelStopReason(last.stop_reason, $message, last.usage, last.metrics))",
        "const message = Message.fromJSON({ ...$message, metadata: result.result.message.metadata })\n"
        "return { result: { ...result.result, message } }",
    ),
    "output nothing": ("return None", "return undefined as any"),
    "output unwrapped": ("return result.result", "return result.result"),
    "around input": (
        'context = context.replace(tool_use={**context.tool_use, "input": $value})',
        "context = { ...context, toolUse: { ...context.toolUse, input: $value } }",
    ),
    "around tool": (
        "context = context.replace(tool=context.agent.tool_registry.registry.get($value))",
        "context = { ...context, tool: context.agent.toolRegistry.get($value) }",
    ),
    "around messages": (
        "context = context.replace(messages=$value)",
        "context = { ...context, messages: $value.map((one: any) => Message.fromJSON(one)) }",
    ),
    "around system": (
        "context = context.replace(system_prompt=$value)",
        "context = { ...context, systemPrompt: $value }",
    ),
    "middleware": ("$it.add_middleware($stage, $name)", "$it.addMiddleware($stage, $name)"),
    "keep": ("$list.append", "(event) => void $list.push(event)"),
    "keepEnd": ("lambda event: $list.append($value)", "(event) => void $list.push($value)"),
    # Steps.
    "answer": (
        '{"interruptResponse": {"interruptId": $id, "response": $value}}',
        "new InterruptResponseContent({ interruptId: $id, response: $value })",
    ),
    "interrupts": ("$result.interrupts", "$result.interrupts!"),
    "orNone": ("($it if $result else [])", "($result ? $it : [])"),
    "keepInterrupts": ("$list.extend($result.interrupts or [])", "$list.push(...($result.interrupts ?? []))"),
    "resumeCheckpoint": (
        '{"checkpointResume": {"checkpoint": $result.checkpoint.to_dict()}}',
        "{ checkpointResume: { checkpoint: $result.checkpoint!.toJSON() } }",
    ),
    "snapshot": (
        '$name = Snapshot.from_dict(json.loads(json.dumps($it.take_snapshot(preset="session").to_dict())))',
        "const $name = JSON.parse(JSON.stringify($it.takeSnapshot({ preset: 'session' })))",
    ),
    "do setState": ("$it.state.set($key, $value)", "$it.appState.set($key, $value)"),
    "do cancelAgent": ("$it.cancel($value)", "$it.cancel($value)"),
    "setExecutor": ("$it.tool_executor = $name()", "$it.toolExecutor = $value"),
    "listTools": ("$it.tool_names", "$it.toolRegistry.list().map((one) => one.name)"),
    "registered": ("$it.tool_registry.registry[$name]", "($it.toolRegistry.get($name) as any)"),
    "invokeTool": (
        '$tool(**$value, tool_context=SimpleNamespace(agent=$it, tool_use={"toolUseId": "invoked", "input": $value}))',
        "$tool.invoke($value, { agent: $it, toolUse: { toolUseId: 'invoked' } })",
    ),
    "describeTool": (
        '{"display": $tool.get_display_properties(), "dynamic": $tool.is_dynamic}',
        "{ display: $tool.getDisplayProperties(), dynamic: $tool.isDynamic }",
    ),
    "streamTool": (
        '$name = [one async for one in $tool.stream($use, {} if $tool.tool_type == "agent" else {"agent": $it})][-1]',
        "const $events = $tool.stream({ toolUse: $use, agent: $it, invocationState: {},"
        " cancelSignal: $it.cancelSignal })\n"
        "let $name = await $events.next()\nwhile (!$name.done) $name = await $events.next()",
    ),
    "streamed": (
        '{"result": $name.get("tool_result", $name), "input": $input}',
        "{ result: $name.value?.toJSON().toolResult ?? null, input: $input }",
    ),
    "specOf": ("$tool.tool_spec", "$tool.toolSpec"),
    "unwrapped": ('{**$it, "inputSchema": $it["inputSchema"].get("json", $it["inputSchema"])}', "$it"),
    "normalizeSpec": ("normalize_tool_spec($value)", "normalizeToolSpec($value)"),
    "convertOutput": ("convert_pydantic_to_tool_spec($arguments)", "new StructuredOutputTool($arguments).toolSpec"),
    "convertOutput deprecated": (
        'StructuredOutputTool($arguments).tool_spec | {"model": StructuredOutputTool($arguments)'
        ".structured_output_model.__name__}",
        "new StructuredOutputTool($arguments).toolSpec",
    ),
    "teamState save": ("json.dumps($it.serialize_state())", "JSON.stringify($it.serializeState())"),
    "teamState load": ("$it.deserialize_state(json.loads($name))", "$it.deserializeState(JSON.parse($name))"),
    "setToolSpec": ("$tool.tool_spec = $value", "Object.assign($tool, { toolSpec: $value })"),
    "structuredOutput": (
        "(await $it.structured_output_async($arguments)).model_dump(exclude_unset=True)",
        "await $it.structuredOutput($arguments)",
    ),
    "structuredOutput blocking": (
        "$it.structured_output($arguments).model_dump(exclude_unset=True)",
        "await $it.structuredOutput($arguments)",
    ),
    "shutdown with": ("with $it as $name:\n    pass", "const $name = $it\n$name[Symbol.dispose]()"),
    "shutdown asyncWith": (
        "async with $it as $name:\n    pass",
        "const $name = $it\nawait $name[Symbol.asyncDispose]()",
    ),
    "shutdown sync": ("$it.shutdown()", "$it.shutdown()"),
    "shutdown async": ("await $it.shutdown_async()", "await $it.shutdown()"),
    "begin": (
        "asyncio.create_task($it.invoke_async($arguments))",
        "Promise.resolve().then(() => $it.invoke($arguments))",
    ),
    "settled": ("asyncio.gather(*$list, return_exceptions=True)", "Promise.allSettled($list)"),
    "read isCancelled": ("$it.cancel_signal.is_set()", "$it.cancelSignal.aborted"),
    "read contextSize": ("$result.context_size", "$result.contextSize"),
    "read projectedContextSize": ("$result.projected_context_size", "$result.projectedContextSize"),
    "read isInvoking": ("$it.is_invoking", "$it.isInvoking"),
    "read stateKeys": ("list($it.state.get())", "$it.appState.keys()"),
    "read historyTokens": (
        "await $it.model.count_tokens($it.messages, system_prompt=$it.system_prompt)",
        "await $it.model.countTokens($it.messages, { systemPrompt: $it.systemPrompt! })",
    ),
    "do takeSnapshot": ("$it.take_snapshot($value)", "$it.takeSnapshot($value)"),
    "snapshotKeys": ("sorted($name.data)", "Object.keys($name.data).sort()"),
    "saveSnapshot": (
        "await $session.save_snapshot($it, is_latest=$value)",
        "await $session.saveSnapshot({ target: $it, isLatest: $value })",
    ),
    "listSnapshots": ("await $session.list_snapshot_ids($arguments)", "await $session.listSnapshotIds($arguments)"),
    "restoreSnapshot": ("await $session.restore_snapshot($arguments)", "await $session.restoreSnapshot($arguments)"),
    "deleteSession file": ("$session.delete_session($id)", "await $session.deleteSession()"),
    "cutSession": (
        'for one in Path($folder).rglob("*.json"):\n    one.write_bytes(one.read_bytes()[:10])',
        "for (const one of globSync(join($folder, '**/*.json'))) writeFileSync(one, readFileSync(one).subarray(0, 10))",
    ),
    "deleteSession snapshot": ("await $session.delete_session()", "await $session.deleteSession()"),
    "places": ("[$list.index(one) + 1 for one in $it]", "$it.map((one) => $list.indexOf(one) + 1)"),
    "header": ("$name.$key = $value", "Object.assign($name, { $key: $value })"),
    "snapshotWhen": (
        "lambda agent_data, **_: bool(agent_data.state.get($value))",
        "({ agentData }: any) => Boolean(agentData.appState.get($value))",
    ),
    "loadSnapshot": ("$it.load_snapshot($name)", "$it.loadSnapshot($name)"),
    "inSnapshot": ('$name.data["interrupt_state"]', "$name.data.interrupts"),
    "in file": ('$name["_internal_state"]["interrupt_state"]', "$name.data.interrupts"),
    "in snapshot": ('$name["data"]["interrupt_state"]', "$name.data.interrupts"),
    "file of file": ('next(Path($folder).rglob("agent.json"))', "$latest"),
    "file of snapshot": ('next(Path($folder).rglob("snapshot_latest.json"))', "$latest"),
    "readJson": ("json.loads($file.read_bytes())", "JSON.parse(readFileSync($file, 'utf8'))"),
    "writeJson": ("$file.write_text(json.dumps($value))", "writeFileSync($file, JSON.stringify($value))"),
    "stored file": (
        "[one.to_message() for one in FileSessionManager($id, $folder).list_messages($id, $agent)]",
        "$saved.data.messages",
    ),
    "stored snapshot": ('$saved["data"]["messages"]', "$saved.data.messages"),
    "stored anywhere": (
        '[one for file in Path($folder).rglob("snapshot_latest.json")'
        ' for one in json.loads(file.read_bytes())["data"]["messages"]]',
        "globSync(join($folder, '**/snapshot_latest.json'))"
        ".flatMap((file) => JSON.parse(readFileSync(file, 'utf8')).data.messages)",
    ),
    # A stream's events: the test for each kind, and what to keep of it.
    "stream text": ('"data" in event', "delta?.type === 'textDelta'"),
    "kept text": ('event["data"]', "delta.text"),
    "stream reasoning": ('"reasoningText" in event', "delta?.type === 'reasoningContentDelta' && 'text' in delta"),
    "kept reasoning": ('event["reasoningText"]', "delta.text"),
    "stream toolInput": ('"current_tool_use" in event', "delta?.type === 'toolUseInputDelta'"),
    "kept toolInput": ('event["delta"]["toolUse"]["input"]', "delta.input"),
    "stream toolProgress": ('"tool_stream_event" in event', "event.type === 'toolStreamUpdateEvent'"),
    "kept toolProgress": ('event["tool_stream_event"]["data"]', "event.event.data"),
    "stream message": ('event.get("message", {}).get("role") == "assistant"', "event.type === 'modelMessageEvent'"),
    "kept message": ('deepcopy(event["message"])', "event.message.toJSON()"),
    "stream stopReason": ('"result" in event', "event.type === 'agentResultEvent'"),
    "kept stopReason": ('event["result"].stop_reason', "event.result.stopReason"),
    "stream team result": ('event.get("type") == "multiagent_result"', "event.type === 'multiAgentResultEvent'"),
    "streamed result": ('event["result"]', "event.result"),
}


def say(sdk: Sdk, phrase: str, /, **parts: object) -> str:
    return Template(_PHRASES[phrase][SDKS.index(sdk)]).substitute(parts)
