import json
import re
from pathlib import Path

import msgspec

from parity.model.fixture import Fixture
from parity.model.matchers import MATCHERS
from parity.model.outcome import CHANNELS

DOCS = Path(__file__).parents[2] / "docs"


def test_every_example_in_the_guide_matches(cli, write, tmp_path):
    examples = re.findall(r"```json\n(.*?)```", (DOCS / "fixtures.md").read_text(), re.DOTALL)
    for index, example in enumerate(examples):
        write(f"guide/{index}.json", example)

    run = cli("run", "guide", "--out", "out")

    verdicts = [one["verdict"] for one in json.loads((tmp_path / "out/result.json").read_text())["scenarios"]]
    assert len(verdicts) >= len(examples) > 0
    assert set(verdicts) == {"match"}, run.stdout


def test_the_reference_names_every_key_matcher_and_channel():
    records = msgspec.json.schema(Fixture)["$defs"].values()
    keys = {key for record in records for key in record["properties"]}
    names = ("fixture-reference.md", "tools.md", "wire.md", "openai-and-gemini.md")
    pages = [DOCS / name for name in names] + list(DOCS.glob("components/*.md"))
    text = "".join(page.read_text() for page in pages).replace("```", "")
    named = set(re.findall(r"[$\w]+", " ".join(re.findall(r"`([^`]+)`", text))))
    assert {*keys, *MATCHERS, *CHANNELS} - named == set()
