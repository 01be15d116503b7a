"""The one-line expressions of a program's MCP clients: what Python says, and what TypeScript says."""

PHRASES = {
    "client": ("MCPClient({given})", "new McpClient({given})"),
    "load": ("MCPClient.load_servers({given})", "await McpClient.loadServers({given})"),
    "stdio": ("lambda: stdio_client(StdioServerParameters({given}))", "new StdioClientTransport({given})"),
    "sse": (
        "lambda: sse_client({url}, headers={given})",
        "new SSEClientTransport(new URL({url}), {{ requestInit: {{ headers: {given} }} }})",
    ),
    "interpreter": ("sys.executable", "process.execPath"),
    "inline": ('"-c"', "'-e'"),
    "listed": ("{client}.start().list_tools_sync()", "await {client}.listTools()"),
    "spread": ("*{given}", "...{given}"),
    "variables": ("os.environ.update({given})", "Object.assign(process.env, {given})"),
    "pattern": ("re.compile({given})", "new RegExp({given})"),
    "callback": ("(lambda one, **_: one.tool_name in {given})", "(one: any) => {given}.includes(one.name)"),
    "caught": ('{{"class": type(caught).__name__, "message": str(caught)}}', "{{ message: String(caught) }}"),
    "close": ("{agent}.cleanup()", "(await {client}.disconnect()) ?? null"),
    "close listed": ("{client}.stop(None, None, None)", "(await {client}.disconnect()) ?? null"),
    "connect": ("{client}.start() and None", "(await {client}.connect()) ?? null"),
    "dispose": ("{client}.__exit__(None, None, None)", "(await {client}[Symbol.asyncDispose]()) ?? null"),
    "reconnect": (
        "{client}.stop(None, None, None) or {client}.start() and None",
        "(await {client}.connect(true)) ?? null",
    ),
    "describe": (
        '{{"instructions": {client}.server_instructions, "failed": {client}.connection_failed}}',
        "{{ instructions: {client}.serverInstructions ?? null, failed: {client}.connectionState === 'failed' }}",
    ),
    "listTools": (
        "[one.tool_name for one in {client}.list_tools_sync({given})]",
        "(await {client}.listTools({given})).map((one) => one.name)",
    ),
    "callTool": (
        '{waits}{client}.call_tool_{mode}("direct", {name}, {given})',
        "await {client}.callTool({agent}.tools.find((one) => one.name === {name}) as any, {given})",
    ),
    "request": (
        '{client}.{method}_sync({given}).model_dump(mode="json", by_alias=True, exclude_unset=True)',
        "await {client}.client.{method}({given})",
    ),
    "request async": (
        '(await {client}.{method}_async({given})).model_dump(mode="json", by_alias=True, exclude_unset=True)',
        "await {client}.client.{method}({given})",
    ),
    "file": ('Path({folder}, "mcp.json")', "join({folder}, 'mcp.json')"),
    "path": ("str({given})", "{given}"),
    "by server": (
        '{list}.sort(key=lambda one: {names}.index(one["server"]))',
        "{list}.sort((one, other) => {names}.indexOf(one.server) - {names}.indexOf(other.server))",
    ),
    "callback head": (
        "async def {name}(context, params)",
        "async function {name}(context: any, params: any): Promise<any>",
    ),
    "question": ('params.model_dump(mode="json", by_alias=True, exclude_unset=True)', "params"),
    "answer": ("return ElicitResult(**{given})", "return {given}"),
    "throw": ("raise RuntimeError({given})", "throw new Error({given})"),
}
