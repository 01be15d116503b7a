"""The SDKs' options behind the words of the fixture language in either SDK, by their names in Python."""

from collections.abc import Iterator
from functools import cache

from msgspec import UNSET, Struct

from parity.model.agents import AgentOrTeam

# A word is its path in an agent or a team. `=` gives its value or its `kind`, and words with a space between must all
# be there. A class alone stands for those of its options that have the name of a key within the word.
BEHIND = {
    "name": "Agent(name)",
    "description": "Agent(description)",
    "model": "Agent(model)",
    "tools": "Agent(tools) tool(func) tool(name) tool(description) tool(inputSchema)",
    "tools.plugin": "Agent(plugins)",
    "tools.agent": "Agent.as_tool(name) Agent.as_tool(description)",
    "tools.preserve_context": "Agent.as_tool(preserve_context)",
    "tools.delegate": "Agent.as_tool(delegate)",
    "hooks": "Agent.add_hook(event_type)",
    "hooks.order": "Agent.add_hook(order)",
    "hooks.plugin": "Agent(plugins)",
    # Steps
    "steps": "Agent.invoke_async Agent.stream_async",
    "steps.signal": "Agent.invoke_async(cancel_signal) Agent.stream_async(cancel_signal)",
    "steps.token": "Agent.invoke_async(idempotency_token) Agent.stream_async(idempotency_token)",
    "steps.output": "Agent.invoke_async(structured_output_model) Agent.stream_async(structured_output_model)",
    "steps.call.record": "Agent(record_direct_tool_call)",
    "steps.do.take_snapshot": "Agent.take_snapshot",
    "steps.restart.from_=snapshot": "Agent.take_snapshot(preset)",
    # The agent
    "agent": "Agent",
    "agent.executor": "Agent(tool_executor)",
    "agent.system": "Agent(system_prompt)",
    "agent.output": "Agent(structured_output_model)",
    "agent.checkpoints": "Agent(checkpointing)",
    "agent.background": "Agent(background_tasks)",
    "agent.loader.directory": "Agent(load_tools_from_directory)",
    "agent.printer": "Agent(callback_handler)",
    "agent.same_id": "Agent(agent_id)",
    "agent.session": "Agent(session_manager)",
    "agent.session=snapshot": "SnapshotSessionManager(session_id) SnapshotSessionManager(storage) "
    "LocalFileStorage(base_dir)",
    "agent.save_on": "SnapshotSessionManager(save_latest_on)",
    "agent.snapshot_when": "SnapshotSessionManager(snapshot_trigger)",
    "agent.keep_all": "Agent(conversation_manager)",
    "agent.window": "Agent(conversation_manager) SlidingWindowConversationManager(window_size)",
    "agent.truncate_results": "Agent(conversation_manager) SlidingWindowConversationManager(should_truncate_results)",
    "agent.window_options": "Agent(conversation_manager)",
    "agent.summarize": "Agent(conversation_manager)",
    "agent.summarize.ratio": "SummarizingConversationManager(summary_ratio)",
    "agent.summarize.keep": "SummarizingConversationManager(preserve_recent_messages)",
    "agent.summarize.by": "SummarizingConversationManager(summarization_agent)",
    "agent.retry": "Agent(retry_strategy) ModelRetryStrategy",
    "agent.retry.backoff=constant.delay_ms": "ConstantBackoff(delay)",
    "agent.retry.backoff=linear": "LinearBackoff",
    "agent.retry.backoff=linear.base_ms": "LinearBackoff(base_delay)",
    "agent.retry.backoff=linear.max_ms": "LinearBackoff(max_delay)",
    "agent.retry.backoff=exponential": "ExponentialBackoff",
    "agent.retry.backoff=exponential.base_ms": "ExponentialBackoff(base_delay) ModelRetryStrategy(backoff.base_delay)",
    "agent.retry.backoff=exponential.max_ms": "ExponentialBackoff(max_delay) ModelRetryStrategy(backoff.max_delay)",
    "agent.retry.backoff=exponential.jitter": "ModelRetryStrategy(backoff.jitter)",
    "agent.retry.backoff=exponential.multiplier": "ModelRetryStrategy(backoff.multiplier)",
    # Providers
    "agent.provider=bedrock": "BedrockModel(model_id) BedrockModel(max_tokens) BedrockModel(context_window_limit) "
    "BedrockModel(boto_session) BedrockModel(region_name)",
    "agent.provider=anthropic": "AnthropicModel(model_id) AnthropicModel(max_tokens) "
    "AnthropicModel(context_window_limit) AnthropicModel(client_args)",
    "agent.provider=openai": "OpenAIModel(model_id) OpenAIModel(context_window_limit) OpenAIModel(client)",
    "agent.provider=openai agent.client.own_http": "OpenAIModel(client_args)",
    "agent.provider=openai-responses": "OpenAIResponsesModel(model_id) OpenAIResponsesModel(context_window_limit) "
    "OpenAIResponsesModel(client)",
    "agent.provider=gemini": "GeminiModel(model_id) GeminiModel(context_window_limit) GeminiModel(client_args)",
    # Teams
    "graph": "Graph(nodes) Graph",
    "graph.start": "Graph(entry_points)",
    "graph.max_steps": "Graph(max_node_executions)",
    "graph.revisit": "Graph(reset_on_revisit)",
    "graph agent.session": "Graph(session_manager)",
    "graph agent.same_id": "Graph(id)",
    "graph hooks.plugin": "Graph(plugins)",
    "swarm": "Swarm(nodes) Swarm",
    "swarm.start": "Swarm(entry_point)",
    "swarm.max_steps": "Swarm(max_iterations)",
    "swarm.repetition": "Swarm(repetitive_handoff_detection_window) Swarm(repetitive_handoff_min_unique_agents)",
    "swarm agent.session": "Swarm(session_manager)",
    "swarm agent.same_id": "Swarm(id)",
    "swarm hooks.plugin": "Swarm(plugins)",
    # Components
    "agent.a2a": "A2AServer A2AServer(port) A2AServer(agent_factory) A2AAgent(endpoint)",
    "agent.a2a.shared": "A2AServer(agent)",
    "agent.context.manager": "Agent(context_manager) ContextManager",
    "agent.context.offloader": "Agent(plugins) ContextOffloader",
    "agent.context.offloader.legacy_storage=file": "ContextOffloader(storage) FileStorage(artifact_dir)",
    "agent.context.storage.for_=agent": "Agent(storage)",
    "agent.context.storage.for_=offloader": "ContextOffloader(storage)",
    "agent.context.storage.calls.sandboxed": "LocalFileStorage(sandbox)",
    "agent.context.storage=file": "LocalFileStorage(base_dir)",
    "agent.context.storage=file.keyword_search": "LocalFileStorage(search_strategy)",
    "agent.context.storage=memory.keyword_search": "InMemoryStorage(search_strategy)",
    "agent.goal": "Agent(plugins) GoalLoop GoalLoop(goal)",
    "agent.goal.timeout_ms": "GoalLoop(timeout)",
    "agent.goal.resume_prefix": "GoalLoop(resume_prompt_template)",
    "agent.goal.twice": "GoalLoop(name)",
    "agent.injection.injectors": "Agent(plugins) ContextInjector ContextInjector(render_content)",
    "agent.interventions.cedar": "CedarAuthorization",
    "agent.interventions.hitl": "HumanInTheLoop",
    "agent.interventions.hitl.accepts": "HumanInTheLoop(evaluate)",
    "agent.interventions.hitl.trusts": "HumanInTheLoop(evaluate_trust)",
    "agent.interventions.hitl.llm": "HumanInTheLoop(classifier)",
    "agent.mcp.servers.transport=http": "MCPClient(url)",
    "agent.mcp.servers.transport=sse": "MCPClient(transport_callable)",
    "agent.mcp.servers.transport=stdio": "MCPClient(transport_callable)",
    "agent.mcp.servers.client": "MCPClient",
    "agent.mcp.servers.client.bearer": "MCPClient(auth_provider)",
    "agent.mcp.servers.client.elicit": "MCPClient(elicitation_callback)",
    "agent.mcp.servers.client.tasks": "MCPClient(tasks_config)",
    "agent.memory": "Agent(memory_manager) MemoryManager",
    "agent.memory.stores=file": "FileMemoryStore FileMemoryStore(storage)",
    "agent.memory.stores=test": "TestMemoryStore TestMemoryStore(path) TestMemoryStore(persist)",
    "agent.memory.stores=knowledgeBase": "BedrockKnowledgeBaseStore BedrockKnowledgeBaseStore(config)",
    "agent.memory.stores.knowledge_base": "BedrockKnowledgeBaseStore",
    "agent.memory.stores.extraction.triggers": "IntervalTrigger(turns)",
    "agent.memory.stores.extraction.extractor": "ModelExtractor",
    "agent.routing": "ModelRouter ModelRouter(models)",
    "agent.routing.picks": "ModelRouter(strategy)",
    "agent.routing.candidates": "RoutingCandidate",
    "agent.routing.classifier": "ModelRouter(strategy) ClassifierStrategy ClassifierStrategy(model)",
    "agent.routing.classifier.policy": "ClassifierStrategy(system_prompt)",
    "agent.routing.classifier.timeout_ms": "ClassifierStrategy(timeout)",
    "agent.s3": "S3Storage S3Storage(bucket)",
    "agent.s3.client=given": "S3Storage(boto_session)",
    "agent.s3.client=region": "S3Storage(region_name)",
    "agent.s3 agent.session=file": "S3SessionManager(bucket)",
    "agent.s3.prefix agent.session=file": "S3SessionManager(prefix)",
    "agent.s3.client=region agent.session=file": "S3SessionManager(region_name)",
    "agent.skills": "Agent(plugins) AgentSkills AgentSkills(skills)",
    "agent.steering": "Agent(plugins)",
    "agent.steering.ledger": "SteeringHandler(context_providers)",
    "agent.steering.ledger agent.steering.system": "LLMSteeringHandler(context_providers)",
    "agent.steering.system": "LLMSteeringHandler(system_prompt)",
    "agent.steering.judge": "LLMSteeringHandler(model)",
    "agent.store.storage=agent": "Agent(storage)",
    "agent.store.trigger_throws": "SnapshotSessionManager(snapshot_trigger)",
    "agent.telemetry.attributes": "Agent(trace_attributes)",
    "agent.vended": "Agent(sandbox)",
    "agent.vended.sandbox=docker": "DockerSandbox(container) DockerSandbox(working_dir)",
    "agent.vended.sandbox=ssh": "SshSandbox(host) SshSandbox(working_dir)",
    "agent.vended.ssh_options": "SshSandbox(ssh_options)",
    "agent.vended.tools=fileEditor": "make_file_editor",
    "agent.vended.tools=fileEditor.bound": "make_file_editor(sandbox)",
    "agent.vended.tools=handoffToUser": "make_handoff_to_user",
    "agent.vended.tools=notebook": "make_notebook",
    "agent.vended.tools=shell": "make_shell",
    "agent.vended.tools=shell.bound": "make_shell(sandbox)",
    "agent.vended.tools=sleep": "make_sleep",
    "agent.vended.tools=stop": "make_stop",
    "agent.vended.tools=webFetch": "make_web_fetch",
    "agent.watch": "Agent.add_hook(event_type)",
}
# Only these are looked into, so that reading a whole suite stays cheap.
_PLACES = {
    word[:end] for words in BEHIND for word in words.split() for end, mark in enumerate(f"{word}.") if mark in ".="
}


def options_behind(part: AgentOrTeam) -> list[tuple[str, str]]:
    """Each word that it uses, with an option that the word sets."""
    return _behind(frozenset(_words_in(part)))


@cache
def _behind(used: frozenset[str]) -> list[tuple[str, str]]:
    found = []
    for words, names in BEHIND.items():
        for name in names.split() if used.issuperset(words.split()) else ():
            if name.endswith(")"):
                found.append((words, name))
            else:
                keys = (word for word in used if word.rpartition(".")[0] == words)
                found += [(word, f"{name}({word.rpartition('.')[2]})") for word in keys]
    return found


def _words_in(holder: Struct, prefix: str = "") -> Iterator[str]:
    for key in holder.__struct_fields__:
        value, word = getattr(holder, key), prefix + key
        if value is UNSET or value == []:
            continue
        yield word
        if word in _PLACES:
            for item in value if isinstance(value, list) else [value]:
                yield from _words_at(word, item)


def _words_at(word: str, value: object) -> Iterator[str]:
    kind = getattr(value, "kind", value)
    places = [word]
    if isinstance(kind, str) and f"{word}={kind}" in _PLACES:
        yield f"{word}={kind}"
        places.append(f"{word}={kind}")
    if isinstance(value, Struct):
        for place in places:
            yield from _words_in(value, f"{place}.")
