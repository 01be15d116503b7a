"""What every report says about a run as a whole, worded once."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import Literal

from parity.common.text import count, printable, some
from parity.model.matrix import Gap
from parity.model.result import GREEN, VERDICTS, Result, ScenarioChange, ScenarioResult, TrendPoint, Verdict
from parity.model.sdks import SDK_NAMES, SDKS, Sdk
from parity.report import api_text
from parity.report.backlog import Item, backlog, command_line, matrix_option, showings_in_run
from parity.report.backlog_text import kinds_tally
from parity.report.causes import Cause, causes_of
from parity.report.dependencies import dependency_line
from parity.report.handover_text import AFTER_A_HANDOVER, upgrade_notes, upgrade_of
from parity.report.rows import DIFFERING, Row, agreement_of, behaviour_rows, standing_of
from parity.report.search_text import search_notes
from parity.report.text import gap_command, only_note
from parity.report.verdicts import NEXT_STEPS

GapState = Literal["shown", "unseen", "inactive", "off"]
GAP_STATES: dict[GapState, str] = {
    "shown": "seen in this run",
    "unseen": "not seen in this run",
    "inactive": "for other versions",
    "off": "turned off",
}
WORST_BUGS = 5  # how many a summary names


class Overview:
    def __init__(self, result: Result) -> None:
        self.result = result
        self.green = result.exit_status == 0

    @cached_property
    def causes(self) -> list[Cause]:
        """Those that are news come first. A search has merged and ranked its findings already."""
        if self.result.search:
            return [Cause([scenario]) for scenario in self.result.scenarios]
        return sorted(causes_of(self.result.scenarios), key=lambda cause: not self.is_news(cause.scenarios))

    @cached_property
    def standing_causes(self) -> list[Cause]:
        return [cause for cause in self.causes if not self.is_news(cause.scenarios)]

    @property
    def new_causes(self) -> list[Cause]:
        return self.causes[: len(self.causes) - len(self.standing_causes)]

    @cached_property
    def changed(self) -> dict[str, ScenarioChange] | None:
        """The scenarios that changed since the baseline, if there is one."""
        comparison = self.result.comparison
        return {change.id: change for change in comparison.changes} if comparison and comparison.targets else None

    def is_news(self, scenarios: list[ScenarioResult]) -> bool:
        return self.changed is None or any(one.id in self.changed or one.verdict == "error" for one in scenarios)

    @cached_property
    def rows(self) -> list[Row]:
        return behaviour_rows(self.result)

    @cached_property
    def counts(self) -> dict[Verdict, int]:
        """The verdicts that occur, gravest first."""
        counts = self.result.counts
        return {verdict: counts[verdict] for verdict in VERDICTS if counts[verdict]}

    @cached_property
    def features(self) -> dict[str, Counter[Verdict]]:
        """The verdicts of each feature that ran, those that need attention first."""
        features: dict[str, Counter[Verdict]] = defaultdict(Counter)
        for scenario in self.result.scenarios:
            features[scenario.feature][scenario.verdict] += 1
        return dict(sorted(features.items(), key=lambda entry: entry[1].keys() <= GREEN))

    @cached_property
    def uncompared(self) -> int:
        return sum(one.verdict == "known" and one.skipped for one in self.result.scenarios)

    @property
    def headline(self) -> str:
        result, changed = self.result, api_text.heading(self.result)
        if result.api and not (result.planned or result.shard or changed):
            if result.api.record:
                return "Public names are as recorded"
            first = "" if self.green else " to hold this build to: run `parity api && parity accept` first"
            return f"This suite has no record of public names{first}"
        if changed and not result.incomplete and self.counts.keys() <= GREEN:
            return changed
        return self._of_scenarios + (changed and f"; {changed}")

    @property
    def _of_scenarios(self) -> str:
        result, total = self.result, len(self.result.scenarios)
        if result.search and result.incomplete:
            return f"Incomplete: stopped after {count(result.search.examples, 'generated scenario')}"
        if result.search and not total:
            return f"Nothing new in {count(result.search.examples, 'generated scenario')}"
        if self.green and not total:
            return "This shard has no scenario"
        if result.not_carried and not result.planned:
            return f"Nothing was played: {printable(result.carrier)} can carry none of these scenarios"
        if result.incomplete or not total:
            return f"Incomplete: {total:,} of {count(result.planned, 'scenario')} ran"
        if errors := self.counts.get("error"):
            return f"{errors:,} of {count(total, 'scenario')} could not be judged"
        if result.without_gap and (shown := sum(one.shows_the_gap for one in result.scenarios)):
            return f"{printable(result.without_gap)} shows in {shown:,} of {count(total, 'scenario')}"
        if result.without_gap and self.green:
            return f"{printable(result.without_gap)} does not show in its {count(total, 'scenario')} on these builds"
        if red := sum(number for verdict, number in self.counts.items() if verdict not in GREEN):
            needs = "needs" if red == 1 else "need"
            return f"{red:,} of {count(total, 'scenario')} {needs} attention, from {count(len(self.causes), 'cause')}"
        if self.uncompared == total:
            return "Nothing was compared: an SDK lacks what these scenarios need, as a known gap says"
        if upgrade := printable(upgrade_of(result)):
            known = self.gap_scenarios and f", apart from {count(len(self.gap_scenarios), 'known gap')}"
            return f"Nothing is lost {upgrade}{known or ''}"
        bugs = f", with {count(len(self.bugs), 'known bug')}" if self.bugs else ""
        if self.differing:
            return f"Nothing new, but the SDKs differ in {self.differing}{bugs}"
        if self.gap_scenarios:
            shared = len(self.shared_faults)
            apart = count(len(self.gap_scenarios) - shared, "known gap")
            said = [f"agree apart from {apart}" if len(self.gap_scenarios) > shared else "agree"]
            said += [f"share {count(shared, 'known fault')}"] if shared else []
            return f"Nothing new: the SDKs {', and '.join(said)}"
        return "The SDKs agree"

    @cached_property
    def differing(self) -> str:
        """In how much the SDKs differ: in behaviours where those stand for all that ran. Empty if in nothing."""
        scenarios = self.result.scenarios
        if not (number := sum(agreement_of(one) in DIFFERING for one in scenarios)):
            return ""
        if self.result.scope or not all(one.behaviours for one in scenarios):
            return f"{number:,} of {count(len(scenarios), 'scenario')}"
        rows = sum(row.agreement in DIFFERING for row in self.tested)
        return f"{rows:,} of {count(len(self.tested), 'tested behaviour')}"

    @cached_property
    def tested(self) -> list[Row]:
        return [row for row in self.rows if row.scenarios]

    @property
    def is_whole(self) -> bool:
        """Whether its figures can stand beside those of another run."""
        result = self.result
        return bool(result.scenarios) and not (
            result.exit_status == 2 or result.shard or result.search or result.saved_by
        )

    @cached_property
    def figures(self) -> TrendPoint:
        result, rows = self.result, self.tested
        point = TrendPoint(
            result.started,
            {sdk: target.label for sdk, target in result.targets.items()},
            released=all(target.is_release for target in result.targets.values()),
            behaviours=len(rows),
            matching=sum(row.agreement == "agree" for row in rows),
            met={sdk: sum(row.standing[sdk] == "meets" for row in rows) for sdk in SDKS},
            red=sum(one.verdict not in GREEN for one in result.scenarios),
        )
        if result.gaps_applied:
            point.bugs = {sdk: sum(gap.sdk in (sdk, "both") for gap in self.bugs) for sdk in SDKS}
        if result.api:
            to_port = [row for row in result.api.rows if row.standing == "port"]
            point.one_sided = {sdk: sum(sdk in row.names for row in to_port) for sdk in SDKS}
        return point

    @property
    def trend_points(self) -> list[TrendPoint]:
        return [*self.result.trend, *([self.figures] if self.is_whole else [])]

    @property
    def tally(self) -> str:
        numbers = ", ".join(f"{number:,} {verdict}" for verdict, number in reversed(self.counts.items()))
        more = f"; {len(self.result.not_carried):,} left out" if self.result.not_carried else ""
        played = f"{count(len(self.result.scenarios), 'scenario')}{': ' if numbers else ''}{numbers}{more}"
        names = f"Public names: {api_text.tally(self.result.api.rows)}" if self.result.api else ""
        return f"{played}. {names}" if numbers and names else names or played

    def build(self, sdk: Sdk) -> str:
        """Such as `Python 1.72.0`, with whatever else tells this build from that release."""
        if (target := self.result.targets.get(sdk)) is None:
            return f"{SDK_NAMES[sdk]} (not run)"
        marks = [
            target.commit and f"commit {target.commit[:10]}",
            target.digest and f"local {target.digest[:8]}",
            target.counts_as and f"counts as {target.counts_as}",
            "from its records" if self.result.only not in (None, sdk) else "",
        ]
        suffix = f" ({', '.join(filter(None, marks))})" if any(marks) else ""
        return printable(f"{SDK_NAMES[sdk]} {target.version}{suffix}")

    @property
    def builds(self) -> str:
        provider = f", through {printable(self.result.provider)}" if self.result.provider else ""
        return " and ".join(map(self.build, self.result.targets if self.result.saved_by else SDKS)) + provider

    @property
    def caveats(self) -> list[str]:
        return [*self.limits, *self.remarks]

    @cached_property
    def limits(self) -> list[str]:
        """Why this run says less than a whole one would."""
        result = self.result
        notes: list[str] = []
        if search := result.search:
            notes += search_notes(search, result.command)
            notes += [result.stopped] if result.stopped else []
        elif result.incomplete:
            missing = max(result.planned - len(result.scenarios), 0)
            notes.append(f"Stopped early, with {count(missing, 'scenario')} not run. {result.stopped or ''}".strip())
        if result.only:
            notes.append(only_note(result.only))
        notes += upgrade_notes(result)
        if result.selection:
            notes.append(f"Partial run: only {result.selection}")
        if result.shard:
            notes.append(f"Partial run: only shard {result.shard}")
        if names := list(result.not_carried):
            extent = f"{count(len(names), 'scenario')} ({some(names, 3)})"
            what = "a turn" if result.carrier == result.provider else "them"
            notes.append(f"Left out, as {result.carrier} cannot carry {what}: {extent}")
        if not result.gaps_applied:
            notes.append("Known gaps were turned off, so every difference counts.")
        if left_out := sorted({name for scenario in result.scenarios for name in scenario.left_out}):
            notes.append(f"Left out on both sides, as one release predates them: {', '.join(left_out)}")
        return [printable(note, keep_lines=True) for note in notes]

    @cached_property
    def remarks(self) -> list[str]:
        """What is worth knowing of the run, but narrows nothing that it says."""
        notes = [dependency_line(*drift, "the pinned release's") for drift in self.result.dependency_drift.items()]
        if self.uncompared:
            extent = count(self.uncompared, "scenario")
            notes.insert(0, f"Known but not compared, as an SDK lacks what it takes: {extent}")
        return [printable(note, keep_lines=True) for note in notes]

    @cached_property
    def next_steps(self) -> dict[Verdict, str]:
        """The advice for each verdict that occurs. Nothing is to be accepted of an older release or of a known gap."""
        moot = NEXT_STEPS.keys() - {"error", "flaky"} if self.result.older else set()
        moot |= {"diverged", "failed", "unsupported"} if self.result.without_gap else set()
        steps = NEXT_STEPS | (AFTER_A_HANDOVER if self.result.saved_by else {})
        return {verdict: advice for verdict, advice in steps.items() if verdict in self.counts.keys() - moot}

    @cached_property
    def who_moved(self) -> list[str]:
        """How each SDK stands to its records. Empty if both are the pinned releases and are as recorded."""
        checked = [one.record for one in self.result.scenarios if one.record and not one.record.edited]
        lines = []
        for sdk in [self.result.only] if self.result.only else SDKS:
            unjudged = any(sdk in one.errors for one in self.result.scenarios)
            moved = sum(sdk in one.moved for one in checked)
            as_recorded = "is as recorded wherever it could be judged" if unjudged else "is as recorded"
            if unrecorded := sum(
                not one.errors and not (one.record and not one.record.edited) for one in self.result.scenarios
            ):
                as_recorded += f", apart from {count(unrecorded, 'scenario')} with no record to compare with"
            said = f"differs from its records in {count(moved, 'scenario')}" if moved else as_recorded
            if names := sum(finding.sdk == sdk for finding in self.result.api_findings):
                said = f"{said} and" if moved else "differs from its records"
                said += f" in {count(names, 'public name')}"
            if upcoming := sum(sdk in one.upcoming and sdk not in one.moved for one in checked):
                said += f", and shows its upcoming records in {count(upcoming, 'scenario')}"
            if reworded := sum(sdk in one.reworded for one in checked):
                said += f". Only the wording of an error or a log line is new in {count(reworded, 'scenario')}"
            lines.append(f"{self.build(sdk)} {said}.")
        news = any(one.moves or one.upcoming or one.reworded for one in checked)
        return lines if checked and not self.result.search and (news or len(self.result.pinned) < len(SDKS)) else []

    @cached_property
    def unmet(self) -> dict[str, list[tuple[Row, list[ScenarioResult]]]]:
        """Under a heading for each SDK, the behaviours that it breaks unexplained, and the scenarios that show it."""
        unmet: dict[str, list[tuple[Row, list[ScenarioResult]]]] = {}
        for sdk in () if self.green else SDKS:
            rows = [
                (row, broken)
                for row in self.rows
                if (broken := [one for one in row.scenarios if standing_of(one, sdk) == "breaks"])
                and self.is_news(broken)
            ]
            if rows:
                rows.sort(key=lambda entry: (-len(entry[1]) / len(entry[0].scenarios), -len(entry[1])))
                noun = "behaviour" if self.changed is None else "changed behaviour"
                unmet[f"{self.build(sdk)} does not meet {count(len(rows), noun)}"] = rows
        return unmet

    @cached_property
    def gap_scenarios(self) -> dict[str, list[ScenarioResult]]:
        """Each gap that showed in this run, and where: in a finding, or as a rewrite that changed something."""
        shown: dict[str, list[ScenarioResult]] = defaultdict(list)
        for scenario in self.result.scenarios:
            for gap in scenario.gaps_shown:
                shown[gap].append(scenario)
        return dict(shown)

    @cached_property
    def backlog(self) -> list[Item]:
        return backlog(self.result.matrix, showings_in_run(self.result), self.result.build_options)

    @cached_property
    def gaps(self) -> list[Gap]:
        """Those that showed, worst first."""
        return [item.gap for item in self.backlog if item.gap.id in self.gap_scenarios]

    @cached_property
    def bugs(self) -> list[Gap]:
        return [gap for gap in self.gaps if gap.kind == "bug"]

    def can_be_played(self, gap: Gap) -> bool:
        """A gap that `bundledGaps` brings in has no scenario to play, until a record of this suite names it."""
        if gap.scenarios or not self.result.matrix.bundled_gaps:
            return True
        return any(one.record and gap.id in one.gaps for one in self.gap_scenarios.get(gap.id, ()))

    def gap_command(self, gap: str) -> str:
        return gap_command(gap, self.result.build_options)

    @property
    def backlog_command(self) -> str:
        return command_line("gaps", *matrix_option(self.result.build_options))

    @cached_property
    def gap_states(self) -> dict[str, GapState]:
        result = self.result
        states: dict[str, GapState] = dict.fromkeys(result.active_gaps, "unseen")
        states |= dict.fromkeys(self.gap_scenarios, "shown")
        states |= dict.fromkeys([result.without_gap or ""], "off")
        return {gap.id: states.get(gap.id, "inactive" if result.gaps_applied else "off") for gap in result.matrix.gaps}

    @property
    def gap_tally(self) -> str:
        listed = len(self.result.matrix.gaps)
        part = f"{len(self.gaps):,} of " if len(self.gaps) < listed else ""
        shared = f"; both SDKs are at fault in {len(self.shared_faults):,}" if self.shared_faults else ""
        return f"{part}{count(listed, 'known gap')} showed: {kinds_tally(self.gaps)}{shared}"

    @property
    def shared_faults(self) -> list[Gap]:
        """Both SDKs are wrong there, whether or not in the same way."""
        return [gap for gap in self.gaps if gap.sdk == "both"]

    @property
    def rewrites(self) -> list[Gap]:
        return [gap for gap in self.gaps if gap.rewrite]
