"""What a scripted server receives but does not record, so that ruling it out would always pass."""

from typing import Any

from msgspec import UNSET

from parity.model.agents import AgentOrTeam
from parity.model.matchers import MATCHERS
from parity.suite.document import Place
from parity.suite.negations import Slip
from parity.wire.headers import is_routine

_OF_CONVERSE = ("toolUse", "toolResult", "toolUseId", "toolSpec", "inferenceConfig")
_NEVER = "is not recorded here, so it is never found"


def unrecorded(pattern: Any, place: Place, part: AgentOrTeam) -> Slip | None:
    """For the pattern of a key that is ruled out. The key ends `place`."""
    agent = part.agent
    servers = agent.mcp.servers if agent.mcp else []
    if "requests" in place and place[-1] in _OF_CONVERSE and agent.provider not in (UNSET, "bedrock"):
        return f"is Bedrock's word, which a request to {agent.provider} never has", "Write that provider's own."
    match [key for key in place if isinstance(key, str) and key not in MATCHERS][-3:]:
        case ["requests", "(headers)", name] if is_routine(name.lower()):
            if name.lower() not in ((agent.client and agent.client.shows) or ()):
                return _NEVER, 'Name it in the client\'s "shows", or remove it.'
        case [_, "requests", "(path)"] if pattern != {"$absent": True} and not (agent.provider_options or agent.client):
            return "is recorded only if it is not the usual one", 'Write "(path)": {"$absent": true} for the usual one.'
        case ["mcpServer", "headers", name] if not name.lower().startswith(("x-", "authorization")):
            return _NEVER, "Only authorization and the headers that begin with x- are."
        case ["mcpServer", "env", name] if not name.startswith("MCP_"):
            return _NEVER, "Only the variables that begin with MCP_ are."
        case [_, "mcpServer", "server"] if len(servers) == 1:
            return "is recorded only if the agent has several servers", "Remove it."
        case [_, "mcpServer", "name"] if isinstance(pattern, str):
            own = [tool.name for server in servers for tool in server.tools]
            prefixed = (name for name in own if pattern.endswith(f"_{name}"))
            if pattern not in own and (meant := next(prefixed, UNSET)):
                return f"'{pattern}' has the client's prefix, which a server never hears", f"Write '{meant}'."
    return None
