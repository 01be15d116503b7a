"""Tools in modules that a stand-alone program writes, for the SDK to find and import."""

import re

from parity.export.callbacks import Callbacks
from parity.export.components._sdk import Speller
from parity.export.dialect import Lines
from parity.export.layout import Prose, names_in, wrapped
from parity.export.program import Actor
from parity.export.python_tools import tool_spec
from parity.export.setup import Setup
from parity.export.syntax import Code
from parity.export.words import NotExportable
from parity.model.outcome import Json

KNOWN = {
    "Loader": "directory",
    "ToolFile": "name lazy by=path by=importPath by=function by=entry by=namedEntry by=module by=reload by=filepath"
    " by=homePath flaw=absent flaw=badImport flaw=noSpec flaw=noDescription flaw=noFunction flaw=notCallable",
}
IMPORTS = {
    "python": {},
    "typescript": {
        "node:fs": "mkdirSync renameSync symlinkSync",
        "node:os": "homedir",
        "node:path": "relative resolve",
    },
}
_PHRASES = {
    "write": ("write_tool({name}, r'''", "writeTool({name}, String.raw`"),
    "written": ("''')", "`)"),
    "share": ('sys.modules["shared"] = SimpleNamespace({name})', "Object.assign(globalThis, {name})"),
    "shared": ("from shared import {name}", "const {{ {name} }} = globalThis as any"),
    "badImport": ("import a_package_that_is_not_installed", "import 'a-package-that-is-not-installed'"),
    "lazy": (
        'def __dir__():\n    return [*globals(), "optional"]\n\n'
        'def __getattr__(name):\n    if name != "optional":\n        raise AttributeError(name)\n'
        "    import a_package_that_is_not_installed",
        "export const optional = () => import('a-package-that-is-not-installed')",
    ),
    "module": ("importlib.import_module({module})", "await import(resolve({path}))"),
    "reload": ("{it}.tool_registry.reload_tool({name})", "{it}.toolRegistry.reloadTool({name})"),
    "filepath": (
        "{it}.tool_registry.load_tool_from_filepath({tool}, {path})",
        "{it}.toolRegistry.loadToolFromFilepath({tool}, {path})",
    ),
    "homePath": (
        '{it}.tool_registry.load_tool_from_filepath({tool}, "~/" + os.path.relpath({path}, Path.home()))',
        "{it}.toolRegistry.loadToolFromFilepath({tool}, '~/' + relative(homedir(), {path}))",
    ),
}


def define(setup: Setup, actor: Actor, settings: Json) -> None:
    if setup.dialect.as_test:
        raise NotExportable("`loader` in a test, whose working directory would outlast it")
    loader = _Loader(setup, actor)
    setup.define("loader")
    specs = [one for one in actor.spec["tools"] if "file" in one]
    at_first = [one for one in specs if "later" not in one]
    for name in dict.fromkeys(map(_module_of, at_first)):
        setup.definitions.append(loader.writing(name, at_first))
    if given := [loader.entry(one) for one in at_first if "by" in one["file"]]:
        actor.options.setdefault("tools", []).extend(given)
    if "directory" in settings:
        actor.options[loader.word("loadToolsFromDirectory")] = settings["directory"]
    for spec in (one for one in specs if "later" in one):
        if sum("later" in one and _module_of(one) == _module_of(spec) for one in specs) > 1:
            raise NotExportable("two tools that are added `later` to one `file`")
        actor.additions[spec["name"]] = [*loader.writing(_module_of(spec), [*at_first, spec]), loader.adding(spec)]
    if loader.shared:
        shared = setup.syntax.arguments(**{name: Code(name) for name in loader.shared})
        setup.shared.append(_PHRASES["share"][not loader.python].format(name=shared))


def _module_of(spec: Json) -> str:
    return str(spec["file"].get("name", spec["name"]))


class _Loader(Speller):
    def __init__(self, setup: Setup, actor: Actor) -> None:
        super().__init__(setup, actor)
        self._callbacks = Callbacks(setup.dialect, setup.checks(actor), actor, setup.shared)
        self.shared: dict[str, None] = {}  # the program's variables that a module uses

    def _phrase(self, phrase: str, /, **parts: object) -> Code:
        return Code(_PHRASES[phrase][not self.python].format(**parts))

    def _places(self, spec: Json) -> dict[str, str]:
        name, suffix = _module_of(spec), ".py" if self.python else ".mts"
        return {"tool": spec["name"], "name": name, "module": f"tools.{name}", "path": f"./tools/{name}{suffix}"}

    def _about(self, phrase: str, spec: Json) -> Code:
        places = {key: self.syntax.text(one) for key, one in self._places(spec).items()}
        return self._phrase(phrase, it=self.actor.variables["it"], **places)

    def entry(self, spec: Json) -> object:
        """Of the agent's tools."""
        places = self._places(spec)
        return {
            "path": places["path"],
            "importPath": places["module"],
            "function": f"{places['module']}:{spec['name']}",
            "entry": {"path": places["path"]},
            "namedEntry": {"name": spec["name"], "path": places["path"]},
            "module": self._about("module", spec),
        }[spec["file"]["by"]]

    def adding(self, spec: Json) -> str:
        if spec["file"]["by"] in ("reload", "filepath", "homePath"):
            return self._about(spec["file"]["by"], spec)
        return self.say("addTool", it=self.actor.variables["it"], value=self.syntax.literal(self.entry(spec)))

    def writing(self, module: str, specs: list[Json]) -> Lines:
        """Those of the tools that belong in that module. A later one replaces its namesake."""
        own = {one["name"]: one for one in specs if _module_of(one) == module and one["file"].get("flaw") != "absent"}
        if not own:
            return []
        classes = len(self.setup.dialect.classes)
        code = [line for spec in own.values() for part in self._parts(spec) for line in ("", *part)]
        declared = [found[1] for line in self.setup.shared if (found := re.match(r"(?:const |let )?(\w+).* = ", line))]
        shared = dict.fromkeys(name for name in declared if name in names_in(code))
        self.shared |= shared
        head = self.setup.dialect.imports(code) + [self._phrase("shared", name=", ".join(shared))] * bool(shared)
        lines = [part for line in (head + code if head else code[1:]) for part in wrapped(line, self.syntax.unit)]
        if len(self.setup.dialect.classes) > classes or re.search(r"'''|`|\$\{", "\n".join(lines)):
            raise NotExportable("a `file` that needs a class, or whose text would end its quotes")
        opening = self._phrase("write", name=self.syntax.text(module))
        return [opening, *self.syntax.indented(map(Prose, lines)), self._phrase("written")]

    def _parts(self, spec: Json) -> list[Lines]:
        name, flaw = spec["name"], spec["file"].get("flaw")
        if not re.fullmatch(r"[a-z]\w*", name, re.ASCII) or name in {*self.syntax.reserved, "tool"}:
            raise NotExportable(f"a `file` for a tool named `{name}`")
        if flaw == "badImport":
            return [[self._phrase("badImport")]]
        parts = [] if flaw in ("noFunction", "notCallable") else [self._callbacks.tool(name, spec)]
        parts += [[self.say("let", name=name, value=self.syntax.text("text"))]] * (flaw == "notCallable")
        if "module" in spec and flaw != "noSpec":
            stated = {
                key: one for key, one in tool_spec(spec).items() if (key, flaw) != ("description", "noDescription")
            }
            parts.insert(0, [self.say("let", name="TOOL_SPEC", value=self.syntax.literal(stated))])
        if not self.python:
            parts = [[re.sub(r"^(?=const|async)", "export ", line) for line in part] for part in parts]
        return parts + [self._phrase("lazy").split("\n")] * ("lazy" in spec["file"])
