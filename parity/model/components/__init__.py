"""The optional keys of a fixture's `agent` that each stand for a part of the SDKs. See docs/architecture.md."""

from parity.model.components.a2a import A2aChannels
from parity.model.components.context import ContextChannels
from parity.model.components.goal import GoalChannels
from parity.model.components.injection import InjectionChannels
from parity.model.components.interventions import InterventionsChannels
from parity.model.components.loader import LoaderChannels
from parity.model.components.mcp import McpChannels
from parity.model.components.memory import MemoryChannels
from parity.model.components.routing import RoutingChannels
from parity.model.components.s3 import S3Channels
from parity.model.components.skills import SkillsChannels
from parity.model.components.steering import SteeringChannels
from parity.model.components.store import StoreChannels
from parity.model.components.telemetry import TelemetryChannels
from parity.model.components.vended import VendedChannels
from parity.model.components.watch import WatchChannels

COMPONENTS: dict[str, type] = {
    "mcp": McpChannels,
    "s3": S3Channels,
    "telemetry": TelemetryChannels,
    "a2a": A2aChannels,
    "context": ContextChannels,
    "memory": MemoryChannels,
    "routing": RoutingChannels,
    "interventions": InterventionsChannels,
    "steering": SteeringChannels,
    "skills": SkillsChannels,
    "goal": GoalChannels,
    "injection": InjectionChannels,
    "vended": VendedChannels,
    "loader": LoaderChannels,
    "store": StoreChannels,
    "watch": WatchChannels,
}
FOR_TEAMS = ("s3", "telemetry", "a2a", "store", "watch")
WITH_ERRORS = ("mcpClient",)  # lists whose entries may have an `error` of the SDK's
COMPONENT_OF = {channel: name for name, channels in COMPONENTS.items() for channel in channels.__annotations__}


class ComponentChannels(
    McpChannels,
    S3Channels,
    TelemetryChannels,
    A2aChannels,
    ContextChannels,
    MemoryChannels,
    RoutingChannels,
    InterventionsChannels,
    SteeringChannels,
    SkillsChannels,
    GoalChannels,
    InjectionChannels,
    VendedChannels,
    LoaderChannels,
    StoreChannels,
    WatchChannels,
):
    """Each is there only for an agent that has its component."""
