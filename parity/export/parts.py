"""The few fixed lines of each `mistake` and `usePart`: what Python says, and what TypeScript says.

`$it` is the agent, `$session` its session manager and `$result` its latest result. Any other `$name` is a new variable.
The last line of a use is the value that it returns.
"""

IMPORTS = {
    "python": {
        "strands.agent": "AgentBase AgentResult InvocationContext",
        "strands.context_manager": "ContextManager",
        "strands.memory": "MemoryManager",
        "strands.multiagent": "MultiAgentResult",
        "strands.multiagent.graph": "Graph GraphNode",
        "strands.retry": "BackoffContext RetryDecision",
        "strands.types.content": "TextBlock get_message_metadata",
        "strands.types.media": "AudioBlock ImageBlock",
        "strands.types.tools": "ToolResultBlock",
    },
    "typescript": {
        "@strands-agents/sdk": "AgentResult AudioBlock ImageBlock InvocationContext MemoryManager"
        " RetryDecision StateStore TextBlock",
        "@strands-agents/sdk/experimental": "ContextManager",
        "@strands-agents/sdk/multiagent": "AgentNode MultiAgentResult",
    },
}


def _agent(python: str, typescript: str) -> tuple[str, str]:
    """Another agent, with these options."""
    return (
        f"Agent(model=ScriptedModel(), {python})",
        f"await new Agent({{ model: new ScriptedModel(), {typescript} }}).initialize()",
    )


def _after(first: tuple[str, str], then: tuple[str, str]) -> tuple[str, str]:
    return f"{first[0]}\n{then[0]}", f"{first[1]}\n{then[1]}"


def _at_zero(backoff: str) -> tuple[str, str]:
    return (
        f"{backoff}().next_delay(BackoffContext(attempt=0, elapsed=0))",
        f"new {backoff}().nextDelay({{ attempt: 0, elapsedMs: 0 }})",
    )


def _run_as_node(python: str, typescript: str) -> tuple[str, str]:
    return (
        f'builder = GraphBuilder()\nbuilder.add_node({python}, "first")\nbuilder.build()("Go")',
        f"await new Graph({{ nodes: [{typescript}], edges: [] }}).invoke('Go')",
    )


def _silent(base: str) -> tuple[str, str]:
    return (
        f"class Silent({base}):\n    async def stream_async(self, *args, **kwargs):\n"
        '        yield {"data": "Working"}',
        "const $silent: any = { id: 'first', async *stream() { yield { data: 'Working' } } }",
    )


def _shared(python: str, typescript: str) -> tuple[str, str]:
    return (
        f"$team = Swarm([$it])\n$team.shared_context.add_context($team.nodes[$it.name], {python})",
        "const $team: any = new Swarm({ nodes: [$it] })\n"
        f"$team.sharedContext.addContext($team.nodes.get($it.id), {typescript})",
    )


MISTAKES = {
    "sandboxAsText": _agent('sandbox="docker"', "sandbox: 'docker' as any"),
    "auxModelAsNumber": _agent("aux_model=4", "auxModel: 4 as any"),
    "stateAsList": _agent('state=["user", "ann"]', "appState: ['user', 'ann'] as any"),
    "hookAsText": _agent('hooks=["audit"]', "hooks: ['audit']"),
    "contextManagerAsPlugin": _agent("plugins=[ContextManager()]", "plugins: [new ContextManager()]"),
    "unknownExecutor": _agent('tool_executor="parallel"', "toolExecutor: 'parallel' as any"),
    "retryStrategyTwice": _agent(
        "retry_strategy=[ModelRetryStrategy(), ModelRetryStrategy()]",
        "retryStrategy: [new DefaultModelRetryStrategy(), new DefaultModelRetryStrategy()]",
    ),
    "retryStrategyShared": _after(
        ("$strategy = ModelRetryStrategy()", "const $strategy = new DefaultModelRetryStrategy()"),
        _after(*[_agent("retry_strategy=$strategy", "retryStrategy: $strategy")] * 2),
    ),
    "memoryTwice": _after(
        (
            '$stores = [SimpleNamespace(name="notes", description="Notes", writable=False, extraction=None)]',
            "const $stores = [{ name: 'notes', description: 'Notes', writable: false, search: async () => [] }]",
        ),
        _agent(
            'plugins=[MemoryManager($stores)], memory_manager={"stores": $stores}',
            "plugins: [new MemoryManager({ stores: $stores })], memoryManager: { stores: $stores }",
        ),
    ),
    "unknownLimit": ('$it("Go", limits={"steps": 1})', "await $it.invoke('Go', { limits: { steps: 1 } as any })"),
    "foreignContext": (
        '$it("Go", invocation_context={"user": "ann"})',
        "await $it.invoke('Go', { invocationContext: { user: 'ann' } } as any)",
    ),
    "ownContext": ("InvocationContext()", "new InvocationContext()"),
    "noEvents": ("$it.add_hook(lambda event: None, [])", "$it.addHook([] as any, () => {})"),
    "textAsEvent": (
        '$it.add_hook(lambda event: None, ["beforeToolCall"])',
        "$it.addHook(['beforeToolCall'] as any, () => {})",
    ),
    "readOnlyField": (
        '$it.add_hook(lambda event: setattr(event, "message", None), MessageAddedEvent)\n$it("Go")',
        "$it.addHook(MessageAddedEvent, (event: any) => void (event.message = null))\nawait $it.invoke('Go')",
    ),
    "nullKey": ('$it.state.set(None, "ann")', "$it.appState.set(null as any, 'ann')"),
    "numberAsKey": ('$it.state.set(7, "ann")', "$it.appState.set(7 as any, 'ann')"),
    "readWithoutKey": ("$it.state.get()", "$it.appState.get(undefined as any)"),
    "negativeWait": ("RetryDecision(retry=True, wait=-1)", "new RetryDecision({ retry: true, waitMs: -1 })"),
    **{f"{kind}AtZero": _at_zero(f"{kind.title()}Backoff") for kind in ("constant", "linear", "exponential")},
    "teamPluginTwice": (
        'class Audit(MultiAgentPlugin):\n    name = "audit"\nbuilder = GraphBuilder()\nbuilder.add_node($it, "first")\n'
        "builder.set_plugins([Audit(), Audit()]).build()",
        "const $audit = () => ({ name: 'audit', initMultiAgent() {} })\n"
        "await new Graph({ nodes: [$it], edges: [], plugins: [$audit(), $audit()] }).initialize()",
    ),
    "graphSessionTwice": (
        'builder = GraphBuilder()\nbuilder.add_node($it, "first")\n'
        "builder.set_session_manager($session).set_plugins([$session]).build()",
        "await new Graph({ nodes: [$it], edges: [], sessionManager: $session, plugins: [$session] }).initialize()",
    ),
    "swarmSessionTwice": (
        "Swarm([$it], session_manager=$session, plugins=[$session])",
        "await new Swarm({ nodes: [$it], sessionManager: $session, plugins: [$session] }).initialize()",
    ),
    "nodeOfOtherGraph": (
        '$foreign = GraphBuilder().add_node(Agent(model=ScriptedModel()), "second")\nbuilder = GraphBuilder()\n'
        'builder.add_edge(builder.add_node($it, "first"), $foreign)',
        "const $foreign = new AgentNode({ agent: new Agent({ id: 'second', model: new ScriptedModel() }) })\n"
        "new Graph({ nodes: [$it], edges: [[$it.id, $foreign.id]] })",
    ),
    "agentInTwoNodes": (
        '$nodes = {one: GraphNode(one, $it) for one in ("first", "second")}\nGraph($nodes, set(), {$nodes["first"]})',
        "new Graph({ nodes: [$it, $it], edges: [] })",
    ),
    "nodeWithSession": (
        '$node = GraphNode("first", $it)\nGraph({"first": $node}, set(), {$node})',
        "new Graph({ nodes: [$it], edges: [] })",
    ),
    "textAsNode": _run_as_node('"researcher"', "'researcher' as any"),
    "silentAgentNode": _after(_silent("AgentBase"), _run_as_node("Silent()", "{ agent: $silent }")),
    "silentTeamNode": _after(_silent("CustomNode"), _run_as_node("Silent($it)", "{ orchestrator: $silent }")),
    "saveCustomNode": ("CustomNode($it).serialize_state()", "new CustomNode($it).serializeState()"),
    "loadCustomNode": ("CustomNode($it).deserialize_state({})", "new CustomNode($it).deserializeState({})"),
    "hookOnCustomNode": (
        "CustomNode($it).add_hook(lambda event: None, BeforeInvocationEvent)",
        "new CustomNode($it).addHook(BeforeInvocationEvent, () => {})",
    ),
    "sharedNullKey": _shared("None, 1", "null, 1"),
    "sharedNumberAsKey": _shared("7, 1", "7, 1"),
    "sharedNonJson": _shared('"seen", {1}', "'seen', new Set([1])"),
    "teamResultAsAgents": (
        "AgentResult.from_dict(MultiAgentResult().to_dict())",
        "AgentResult.fromJSON(new MultiAgentResult({ results: [], duration: 0 }).toJSON())",
    ),
    "agentResultAsTeams": (
        'MultiAgentResult.from_dict($it("Go").to_dict())',
        "MultiAgentResult.fromJSON((await $it.invoke('Go')).toJSON() as any)",
    ),
}
USES = {
    "auxModel": (
        "$other = ScriptedModel()\n$seen = [$it.aux_model]\nfor one in ($other, None):\n    $it.aux_model = one\n"
        '    $seen.append($it.aux_model)\n[{$it.model: "main", $other: "other"}.get(one) for one in $seen]',
        "const $other = new ScriptedModel()\nconst $seen = [$it.auxModel]\nfor (const one of [$other, undefined]) {\n"
        "  $it.auxModel = one\n  $seen.push($it.auxModel)\n}\n"
        "$seen.map((one) => (one === $it.model ? 'main' : one === $other ? 'other' : null))",
    ),
    "agentOfTool": ('$it.as_tool(name="ask").agent is $it', "($it.asTool({ name: 'ask' }) as any).agent === $it"),
    "methodTool": (
        "class Shop:\n    stock = 3\n\n    @tool\n    def count(self) -> int:\n        return self.stock\n"
        '{"name": Shop.count.tool_name, "value": Shop().count()}',
        "class Shop {\n  stock = 3\n"
        "  count = tool({ name: 'count', description: 'Counts.', callback: () => this.stock })"
        "\n}\n{ name: new Shop().count.name, value: await new Shop().count.invoke({}) }",
    ),
    "teamPluginInit": (
        '$given = []\nclass Audit(MultiAgentPlugin):\n    name = "audit"\n\n'
        "    async def init_multi_agent(self, team):\n        $given.append(team)\n"
        "$team = Swarm([$it], plugins=[Audit()])\n[one is $team for one in $given]",
        "const $given: any[] = []\n"
        "const $audit = { name: 'audit', initMultiAgent: async (team: any) => void $given.push(team) }\n"
        "const $team = new Swarm({ nodes: [$it], plugins: [$audit] })\nawait $team.initialize()\n"
        "$given.map((one) => one === $team)",
    ),
    "copyState": (
        '$copied = deepcopy($it.state)\n$copied.set("copied", True)\n$copied.get()',
        "const $copied = new StateStore($it.appState.getAll())\n$copied.set('copied', true)\n$copied.getAll()",
    ),
    "messageMetadata": (
        "[sorted(get_message_metadata(one)) for one in $it.messages]",
        "$it.messages.map((one) => Object.keys(one.metadata ?? {}).sort())",
    ),
    "typedBlocks": (
        '$source = {"bytes": b"hi"}\n'
        '$blocks = [TextBlock("Look"), ImageBlock("png", $source), ImageBlock("png", $source, "low"),'
        ' AudioBlock("wav", $source), ToolResultBlock("t1", "success", [{"text": "found"}])]\n'
        "[one.to_dict() for one in $blocks]",
        "const $source = { bytes: Buffer.from('hi') }\n"
        "const $blocks = [new TextBlock('Look'), new ImageBlock({ format: 'png', source: $source }),"
        " new ImageBlock({ format: 'png', source: $source, detail: 'low' }),"
        " new AudioBlock({ format: 'wav', source: $source }),"
        " new ToolResultBlock({ toolUseId: 't1', status: 'success', content: [new TextBlock('found')] })]\n"
        "$blocks.map((one) => one.toJSON())",
    ),
    "nestedCall": (
        "$request = $result.invocation_context\n"
        '$nested = $it("Go on", invocation_context=$request, limits={"turns": 2})\n'
        '{"stop": $nested.stop_reason, "ownTurns": $nested.invocation_context.usage["turns_taken"],'
        ' "requestTurns": $request.usage["turns_taken"]}',
        "const $request = $result.invocationContext\n"
        "const $nested = await $it.invoke('Go on', { invocationContext: $request, limits: { turns: 2 } })\n"
        "{ stop: $nested.stopReason, ownTurns: $nested.invocationContext.usage.turnsTaken,"
        " requestTurns: $request.usage.turnsTaken }",
    ),
}
