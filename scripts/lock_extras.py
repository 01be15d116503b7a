"""Lists in extras.lock the newest versions of these optional packages: python -m scripts.lock_extras [NAME...]"""

import json
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from parity.common import bundled
from parity.model.sdks import Sdk
from parity.suite.suite import Suite
from parity.targets import Lock, node_env, python_env
from parity.targets.job import Job

_OTEL = ("sdk-trace-base", "sdk-trace-node", "sdk-metrics", "resources")
# In the ranges that the pinned releases declare.
WANTED: dict[str, dict[Sdk, list[str]]] = {
    "a2a": {
        "python": ["a2a-sdk[sql]<0.4", "fastapi<1", "uvicorn<1"],
        "typescript": ["@a2a-js/sdk@^0.3.10", "express@^5.1.0"],
    },
    "cedar": {
        "python": ["cedarpy==4.12.2", "cedar-policy-mcp-schema-generator==0.8.0"],
        "typescript": ["@cedar-policy/cedar-wasm@^4", "@cedar-policy/mcp-schema-generator-wasm@^0.6.0"],
    },
    "gemini": {"python": ["google-genai<3"], "typescript": ["@google/genai@^2.6.0"]},
    "knowledge-base": {
        "typescript": [f"@aws-sdk/client-{name}@^3.1078.0" for name in ("bedrock-agent", "bedrock-agent-runtime", "s3")]
    },
    "mantle": {"typescript": ["@aws/bedrock-token-generator@^1.1.0"]},
    "mcp-1": {"python": ["mcp==1.30.0"]},
    "s3": {"typescript": ["@aws-sdk/client-s3@^3"]},
    "s3-server": {"python": ["moto[s3]", "flask", "flask-cors"]},
    "telemetry": {"typescript": [f"@opentelemetry/{name}@^2" for name in _OTEL]},
    "web-fetch": {"python": ["beautifulsoup4<5", "markdownify<2"], "typescript": ["turndown@^7.2.4"]},
}
HEADER = "# The optional packages that some scenarios need. `python -m scripts.lock_extras` writes this.\n"


def resolved(sdk: Sdk, wanted: list[str], folder: Path) -> dict[str, str]:
    problem = f"{wanted} could not be resolved."
    if sdk == "typescript":
        node_env.npm(
            ["install", "--package-lock-only", "--legacy-peer-deps", *wanted], Job(), cwd=folder, problem=problem
        )
        packages = json.loads((folder / "package-lock.json").read_bytes())["packages"]
        return {path.replace("node_modules/", ""): one["version"] for path, one in packages.items() if path}
    pinned = Lock().listed(sdk, Suite(bundled.MATRIX).targets[sdk]).versions
    exact = {one.partition("==")[0] for one in wanted if "==" in one}  # these take the place of the build's own
    pinned = {name: version for name, version in pinned.items() if name not in exact}
    (folder / "pinned.txt").write_text("".join(f"{name}=={version}\n" for name, version in pinned.items()))
    arguments = ["pip", "compile", "-", "--constraint=pinned.txt", "--python", sys.executable]
    output = python_env.uv(arguments, folder, Job(), problem=problem, stdin="\n".join(wanted))
    return dict(re.findall(r"^([\w.-]+)==(\S+)", output.decode(), re.MULTILINE))


def main(names: list[str]) -> None:
    listed = yaml.safe_load(bundled.EXTRAS.read_bytes()) or {}
    for name in names or WANTED:
        listed[name] = {}
        for sdk, wanted in WANTED[name].items():
            with TemporaryDirectory() as folder:
                listed[name][sdk] = resolved(sdk, wanted, Path(folder))
    bundled.EXTRAS.write_text(HEADER + yaml.safe_dump({name: listed[name] for name in WANTED}))


if __name__ == "__main__":
    main(sys.argv[1:])
