"""What a build needs for `skills`, its outcome without the scenario's folder, and its state in one casing."""

from collections.abc import Iterator

from parity.model.fixture import Fixture
from parity.model.outcome import Json, View
from parity.model.sdks import SDKS, Sdk
from parity.strands.setting import Setting
from parity.strands.varying import without_places

_STATE_KEYS = {"last_injected_xml": "lastInjectedXml", "activated_skills": "activatedSkills"}


def needs(_settings: Json) -> Iterator[str]:
    # The plugin has kept its skills by agent since it reads them through the agent's sandbox.
    yield from (f"{sdk}:{name}" for sdk in SDKS for name in ("AgentSkills", "Agent(sandbox)"))


def neutral(outcome: Json, _sdk: Sdk, _fixture: Fixture) -> Json:
    return without_places(outcome)


def skills_state_keys(python: View, _typescript: View, setting: Setting) -> bool:
    """Python's keys in the plugin's part of the state. Their values are still compared."""
    if not (settings := setting.part.agent.skills):
        return False
    changed, key = False, settings.state_key or "agent_skills"
    for step in python["steps"]:
        held = (step["state"] or {}).get(key)
        if isinstance(held, dict) and held.keys() & _STATE_KEYS and not held.keys() & _STATE_KEYS.values():
            step["state"] = {**step["state"], key: {_STATE_KEYS.get(name, name): one for name, one in held.items()}}
            changed = True
    return changed


REWRITES = {"skills-state-keys": skills_state_keys}
