"""Each verdict's symbol and meaning, and what to do about it."""

from parity.model.result import Verdict

SYMBOLS: dict[Verdict, str] = {
    "error": "!",
    "flaky": "≈",
    "unsupported": "⊘",
    "diverged": "≠",
    "failed": "✗",
    "fixed": "↑",
    "changed": "Δ",
    "known": "◐",
    "match": "✓",
}
MEANINGS: dict[Verdict, str] = {
    "match": "The SDKs agree, and meet every expectation and provider rule.",
    "known": "Every finding is explained by a known gap.",
    "diverged": "The SDKs differ in a way that no gap explains.",
    "failed": "No new difference, but an expectation or provider rule is broken.",
    "fixed": "A gap is gone from the scenario, because the SDK at fault has been fixed.",
    "changed": "An SDK differs from its record, with no new finding.",
    "unsupported": "One release lacks something that the scenario needs.",
    "flaky": "Repeats on the same builds disagree.",
    "error": "The scenario could not be judged.",
}
NEXT_STEPS: dict[Verdict, str] = {
    "error": "Fix the runner or the scenario, or raise --timeout. No gap can excuse it.",
    "diverged": "Fix the SDK that is wrong, or describe the cause as a gap and run `parity accept ID --gap GAP`.",
    "failed": "Fix the SDK or the fixture. If the fault is known, run `parity accept ID --gap GAP`.",
    "flaky": "Find what varies with `--repeat 10`. A flake cannot be accepted.",
    "fixed": "Record it with `parity accept`, or for a newer release with `parity upgrade`.",
    "changed": "If the change was meant, record it with `parity accept`, or for a newer release with `parity upgrade`.",
    "unsupported": "Use a release that has what the scenario needs, or accept the finding under a gap of kind lag.",
}
