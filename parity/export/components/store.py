"""A session's id and storage in a stand-alone program, and the damage to its files."""

from functools import partial

from parity.export.components._sdk import Speller
from parity.export.dialect import Lines
from parity.export.program import Actor
from parity.export.setup import Setup
from parity.export.syntax import Code, snake_case
from parity.model.outcome import Json

KNOWN = {
    "Store": "id ownId storage=deprecated storage=namespaced storage=agent storage=none triggerThrows"
    " openFolder modes damage",
    "Damage": "does=link does=remove does=block does=copy does=write does=set does=mend after key nested value"
    " file=state file=message file=snapshot",
}
NOT_YET = {
    "Store": "storage=slow storage=own storage=shared newFolder sameManager detached files repository",
    "Damage": "file=messages",
    "RepositoryCall": "op after id limit offset message",
}
IMPORTS = {
    "python": {},
    "typescript": {
        "node:fs": "chmodSync copyFileSync mkdirSync renameSync rmSync statSync symlinkSync",
        "node:path": "dirname",
    },
}
_FILES = {"state": "snapshot_latest.json", "message": "snapshot_latest.json", "snapshot": "immutable_history/*.json"}
_OF_PYTHONS_FILE_SESSION = {"state": "*agent.json", "message": "message_*.json"}
_PHRASES = {
    "find": ("min(Path({folder}).rglob({pattern}))", "globSync(join({folder}, '**', {pattern})).sort()[0]!"),
    "read": ("{file}.read_bytes()", "readFileSync({file})"),
    "link": (
        '{file}.symlink_to({file}.rename({file}.with_name("elsewhere")))',
        "renameSync({file}, join(dirname({file}), 'elsewhere'))\nsymlinkSync('elsewhere', {file})",
    ),
    "remove": ("{file}.unlink()", "rmSync({file})"),
    "block": ("{file}.unlink()\n{file}.mkdir()", "rmSync({file})\nmkdirSync({file})"),
    "copy": (
        '{file}.with_stem({file}.stem + "-copy").write_bytes({file}.read_bytes())',
        "copyFileSync({file}, {file}.replace(/[.]json$/, '-copy.json'))",
    ),
    "write": ("{file}.write_text({value})", "writeFileSync({file}, {value})"),
    "mend": (
        "{file}.rmdir() if {file}.is_dir() else {file}.unlink(missing_ok=True)\n{file}.write_bytes({value})",
        "rmSync({file}, {{ recursive: true, force: true }})\nwriteFileSync({file}, {value})",
    ),
    "umask": ("os.umask(0o022)  # the usual one", "process.umask(0o022) // the usual one"),
    "open": ("os.chmod({folder}, 0o755)", "chmodSync({folder}, 0o755)"),
    "modes": (
        'sorted({{oct(one.stat().st_mode)[-3:] for one in Path({folder}).rglob("*") if one.is_dir() is {folders}}})',
        "[...new Set(globSync(join({folder}, '**/*')).map((one) => statSync(one))"
        ".filter((one) => one.isDirectory() === {folders}).map((one) => one.mode.toString(8).slice(-3)))].sort()",
    ),
}


def define(setup: Setup, actor: Actor, settings: Json) -> None:
    store = _Store(setup, actor)
    actor.session_id = settings.get("id", actor.session_id)
    store.choose_storage(settings.get("storage"))
    if "triggerThrows" in settings:
        store.throw_in_trigger()
    if "openFolder" in settings:
        setup.shared.append(store.phrase("open"))
    if actor.watches("storeModes"):
        store.watch_modes()
    if "damage" in settings:
        setup.after_checks.append(partial(store.damage, settings["damage"]))


class _Store(Speller):
    def __init__(self, setup: Setup, actor: Actor) -> None:
        super().__init__(setup, actor)
        self._folder = Code(actor.variables["folder"])
        self._intact: dict[str, str] = {}  # the variable of each damaged file, and that of its content before

    def phrase(self, name: str, **parts: object) -> Code:
        return Code(_PHRASES[name][not self.python].format(folder=self._folder, **parts))

    def choose_storage(self, kind: str | None) -> None:
        storage = self.new("LocalFileStorage", self._folder)
        if kind in ("agent", "none"):
            self.actor.session["storage"] = None
            self.actor.options |= {"storage": storage} if kind == "agent" else {}
        elif kind == "namespaced":
            self.actor.session["storage"] = Code(f"{storage}.namespace({self.syntax.text('tenant')})")
        elif kind == "deprecated" and not self.python:
            self.actor.session["storage"] = {"snapshot": self.new("FileStorage", self._folder)}

    def throw_in_trigger(self) -> None:
        name = self.syntax.name("trigger")
        body = [self.say("throw", error=self.say("throw runtime", message=self.syntax.text("boom")))]
        head = f"def {name}(**_)" if self.python else f"function {name}(): boolean"
        self.setup.definitions.append(self.syntax.block(head, body))
        self.actor.session[self.word("snapshotTrigger")] = Code(name)

    def watch_modes(self) -> None:
        self.setup.shared.append(self.phrase("umask"))
        kinds = {"files": False, "folders": True}
        modes = {kind: self.phrase("modes", folders=self.syntax.literal(one)) for kind, one in kinds.items()}
        self.actor.variables["storeModes"] = f"({self.syntax.literal(modes)})"

    def damage(self, damages: list[Json], step: int) -> Lines:
        lines: Lines = []
        for damage in (one for one in damages if one.get("after", 0) == step):
            if damage["does"] == "mend":
                lines += [self.phrase("mend", file=file, value=content) for file, content in self._intact.items()]
                continue
            file = self._let("file", self.phrase("find", pattern=self._pattern(damage.get("file", "state"))), lines)
            if any(one["does"] == "mend" for one in damages):
                self._intact[file] = self._let("intact", self.phrase("read", file=file), lines)
            if damage["does"] == "set":
                lines += self._setting(file, damage)
            else:
                lines.append(self.phrase(damage["does"], file=file, value=self.syntax.literal(damage.get("value"))))
        return [line for several in lines for line in several.split("\n")]

    def _let(self, stem: str, value: str, lines: Lines) -> Code:
        name = self.syntax.name(stem)
        lines.append(self.say("let", name=name, value=value))
        return Code(name)

    def _pattern(self, kind: str) -> str:
        in_many_files = self.python and self.actor.settings["session"] == "file"
        return self.syntax.text((_FILES | (_OF_PYTHONS_FILE_SESSION if in_many_files else {}))[kind])

    def _setting(self, file: Code, damage: Json) -> Lines:
        self.setup.define("set_everywhere")
        lines: Lines = []
        saved = self._let("saved", self.say("readJson", file=file), lines)
        keys = list(dict.fromkeys([damage["key"], snake_case(damage["key"])])) if self.python else [damage["key"]]
        below = Code(f"list({saved}.values())" if self.python else f"Object.values({saved})")
        value = [damage["value"]] if "value" in damage else []
        arguments = self.syntax.arguments(below if "nested" in damage else saved, keys, *value)
        return [*lines, f"{self.word('setEverywhere')}({arguments})", self.say("writeJson", file=file, value=saved)]
