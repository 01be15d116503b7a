"""The words and channels of `telemetry`."""

from typing import Annotated, Any, Literal, Required, TypedDict

from msgspec import UNSET, Meta, UnsetType, field

from parity.model.content import Text, names
from parity.model.user_input import UserInput
from parity.model.words import JsonObject

Signal = Literal["spans", "events", "instruments", "scopes", "firstToken"]
REWRITES = (
    *("team-spans", "cycle-span", "agent-span", "model-span", "tool-span"),
    *(
        "paused-cycle",
        "paused-reply",
        "tool-error-status",
        "span-echo",
        "metric-names",
        "zero-latency",
        "cache-metrics",
    ),
)
# What every span is held to, by the OpenTelemetry conventions.
RULES = {
    "otel/ended": "a span that has ended when its invocation has",
    "otel/required": "the attributes that the GenAI conventions require of its operation",
    "otel/error-type": "`error.type` on a span that failed",
    "otel/span-name": "the operation and then the name of the agent or the tool",
    "otel/one-version": "nothing of the old conventions beside the latest",
    "otel/messages": "messages and parts in the form of the GenAI conventions' JSON schemas",
}


class Environment(UserInput):
    """The variables that the SDKs read. None of them makes an exporter."""

    opt_in: str | UnsetType = field(default=UNSET, name="OTEL_SEMCONV_STABILITY_OPT_IN")
    service_name: str | UnsetType = field(default=UNSET, name="OTEL_SERVICE_NAME")
    disabled: str | UnsetType = field(default=UNSET, name="STRANDS_OTEL_DISABLED")
    langfuse: Literal["langfuse"] | UnsetType = field(default=UNSET, name="LANGFUSE_BASE_URL")


class Telemetry(UserInput):
    """Turns on OpenTelemetry for the whole scenario, with exporters in memory."""

    environment: Environment | UnsetType = UNSET
    attributes: JsonObject | UnsetType = UNSET
    only: Annotated[list[Signal], Meta(min_length=1)] | UnsetType = UNSET

    @property
    def signals(self) -> list[Signal]:
        return self.only or ["spans", "events", "instruments"]


Attributes = dict[Annotated[str, names("attribute")], Any]


class SpanEvent(TypedDict):
    name: Annotated[Text, names("spanEvent")]
    attributes: Attributes


class Span(TypedDict, total=False):
    name: Required[Annotated[Text, names("span")]]
    parent: Required[Annotated[Any, names("span")]]  # its name, or null
    depth: Required[int]
    kind: Required[Literal["internal", "client", "server", "producer", "consumer"]]
    status: Required[Literal["ok", "error", "unset", "unended"]]
    description: Text
    links: list[Annotated[Text, names("span")]]
    attributes: Required[Attributes]
    events: list[SpanEvent]


class Point(TypedDict, total=False):
    attributes: Required[Attributes]
    value: Required[Any]
    count: int


class Instrument(TypedDict, total=False):
    name: Required[Annotated[str, names("instrument")]]
    kind: Required[Literal["counter", "histogram", "gauge"]]
    unit: Required[str]
    total: Required[Any]
    count: int
    points: Required[list[Point]]


class Scopes(TypedDict):
    spans: list[str]
    instruments: list[str]


class TelemetryChannels(TypedDict, total=False):
    scopes: Scopes
    spans: list[Span]
    instruments: list[Instrument]
