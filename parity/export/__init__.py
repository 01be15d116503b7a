"""A scenario as a stand-alone program or test, which needs only one SDK.

`program` describes it in no language. `setup` and `steps` walk that description, with `checks` for each `expect`, and
leave the wording to a dialect: `python` or `typescript`.
"""

from parity.export.layout import wrapped
from parity.export.program import describe
from parity.export.python import PythonDialect
from parity.export.setup import Setup
from parity.export.steps import Steps
from parity.export.typescript import TypeScriptDialect
from parity.export.words import NotExportable
from parity.model.fixture import Fixture
from parity.model.sdks import Sdk

__all__ = ["NotExportable", "export"]


def export(fixture: Fixture, sdk: Sdk, *, as_test: bool = False) -> str:
    """The source text. Raises NotExportable, which names what stands in the way."""
    setup, steps = parts_of(fixture, sdk, as_test=as_test)
    lines = setup.dialect.source(setup.model_class(), [setup.shared, *setup.definitions, *steps, setup.closing])
    return "".join(f"{part}\n" for line in lines for part in wrapped(line, setup.dialect.syntax.unit))


def parts_of(fixture: Fixture, sdk: Sdk, *, as_test: bool = False) -> tuple[Setup, list[list[str]]]:
    """All that can be refused. What remains is to put the parts together and lay them out."""
    dialect = (PythonDialect if sdk == "python" else TypeScriptDialect)(describe(fixture, sdk), as_test=as_test)
    setup = Setup(dialect)
    return setup, list(Steps(setup).paragraphs())
