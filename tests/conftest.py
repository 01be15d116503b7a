import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
os.environ |= {"AWS_EC2_METADATA_DISABLED": "true", "AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test"}


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in a folder of its own."""

    def run(*args, cwd=None, env=None):
        return subprocess.run(
            [sys.executable, "-m", "parity", *map(str, args)],
            cwd=cwd or tmp_path,
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    return run


@pytest.fixture
def write(tmp_path):
    """Writes bytes, text, or anything else as JSON."""

    def write_file(name, data):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        content = data if isinstance(data, bytes | str) else json.dumps(data)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file
