from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_two_runners_have_the_same_files():
    # Node has no fork, and only Python derives a tool from a function or plays `usePart`.
    pythons_own = {"init", "forking", "tool_styles", "parts", "bidi"}
    python = {file.stem.strip("_") for file in (ROOT / "py_runner").glob("*.py")} - pythons_own
    typescript = {file.stem for file in (ROOT / "ts_runner").glob("*.ts")}
    assert "play" in python
    assert python == typescript
