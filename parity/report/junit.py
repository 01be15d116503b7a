"""junit.xml: a suite for each feature and a case for each scenario."""

from collections import Counter, defaultdict
from xml.etree.ElementTree import Element, SubElement, tostring

from parity.common.text import clipped, printable
from parity.model.ids import feature_of
from parity.model.result import GREEN, ScenarioResult
from parity.report import api_text
from parity.report.overview import Overview
from parity.report.text import describe, hints, problems

_FINDINGS = 20


def junit_xml(overview: Overview) -> bytes:
    result = overview.result
    cases: dict[str, list[Element]] = defaultdict(list)
    if result.incomplete or not (result.scenarios or (result.api and result.api.record) or overview.green):
        case = Element("testcase", classname="parity", name="every planned scenario ran", time="0.000")
        SubElement(case, "error", type="incomplete", message=overview.headline).text = "\n".join(overview.caveats)
        cases["parity"].append(case)
    for scenario in result.scenarios:
        cases[scenario.feature or "scenarios"].append(_case(scenario))
    for name, words in result.not_carried.items():
        feature = feature_of(name) or "scenarios"
        case = Element("testcase", classname=printable(feature), name=printable(name), time="0.000")
        SubElement(case, "skipped", message=why_left_out(result.carrier, words))
        cases[feature].append(case)
    if result.api and result.api.record:
        case = Element("testcase", classname="api", name="public names are as recorded", time="0.000")
        if findings := result.api_findings:
            lines = [*api_text.finding_lines(findings, 200), f"$ {api_text.command(result)}"]
            SubElement(case, "failure", type="changed", message=api_text.heading(result)).text = "\n".join(lines)
        cases["api"].append(case)

    root = Element("testsuites", name="parity", time=f"{result.seconds:.3f}")
    for feature, members in cases.items():
        suite = SubElement(root, "testsuite", _totals(members), name=printable(feature))
        suite.set("time", f"{sum(float(case.attrib['time']) for case in members):.3f}")
        properties = SubElement(suite, "properties")
        for name, value in (("builds", overview.builds), *(("caveat", caveat) for caveat in overview.caveats)):
            SubElement(properties, "property", name=name, value=value)
        suite.extend(members)
    root.attrib |= _totals([case for members in cases.values() for case in members])
    del root.attrib["skipped"]  # junit-10.xsd allows it only on a suite
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml


def why_skipped(scenario: ScenarioResult) -> str:
    return printable(f"An SDK lacks what it needs: {', '.join(scenario.gaps)}")


def why_left_out(carrier: str, words: list[str]) -> str:
    return printable(f"Left out, as {carrier} cannot carry: {', '.join(words)}")


def _case(scenario: ScenarioResult) -> Element:
    case = Element("testcase", classname=printable(scenario.feature or "scenarios"), name=printable(scenario.id))
    case.set("time", f"{scenario.seconds:.3f}")
    if scenario.verdict not in GREEN:
        unexplained = scenario.unexplained
        lines = [*problems(scenario), *map(describe, unexplained[:_FINDINGS])] or [scenario.verdict]
        lines += [f"and {len(unexplained) - _FINDINGS:,} more"] if len(unexplained) > _FINDINGS else []
        lines += hints(scenario)
        lines += [f"First seen {printable(scenario.first_seen)}"] if scenario.first_seen else []
        tag = "error" if scenario.verdict == "error" else "failure"
        failure = SubElement(case, tag, type=scenario.verdict, message=clipped(lines[0].partition("\n")[0], 500))
        failure.text = "\n".join([printable(scenario.title), *lines, f"$ {printable(scenario.command)}"])
    elif scenario.skipped:
        SubElement(case, "skipped", message=why_skipped(scenario))
    elif scenario.verdict == "known":
        SubElement(case, "system-out").text = printable(f"Known gaps: {', '.join(scenario.gaps)}")
    return case


def _totals(cases: list[Element]) -> dict[str, str]:
    tags = Counter(child.tag for case in cases for child in case)
    totals = {"tests": len(cases), "failures": tags["failure"], "errors": tags["error"], "skipped": tags["skipped"]}
    return {name: str(total) for name, total in totals.items()}
