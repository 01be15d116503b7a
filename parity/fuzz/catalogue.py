"""All that can be generated, by feature."""

from parity.fuzz import loop_twists  # noqa: F401  registers its twists
from parity.fuzz.team_plots import TEAM_PLOTS
from parity.fuzz.twists import MEMBER_TWISTS, TWISTS

__all__ = ["FEATURES", "MEMBER_TWISTS", "TEAM_PLOTS", "TWISTS"]

# How often each comes up.
FEATURES = {**{feature: len(twists) for feature, twists in TWISTS.items()}, **dict.fromkeys(TEAM_PLOTS, 3)}
