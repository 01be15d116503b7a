"""A session's id and storage in a stand-alone program, and the damage to its files."""

from functools import partial

from parity.export.components._sdk import Speller
from parity.export.dialect import Lines
from parity.export.program import Actor
from parity.export.setup import Setup
from parity.export.syntax import Code, snake_case
from parity.export.words import NotExportable
from parity.model.outcome import Json

KNOWN = {
    "Store": "id ownId storage=deprecated storage=namespaced storage=agent storage=none triggerThrows"
    " openFolder modes damage storage=own newFolder sameManager detached files repository",
    "RepositoryCall": "op=createSession op=readMessage op=listMessages op=redactLatest after id limit offset message",
    "Damage": "does=link does=remove does=block does=copy does=write does=set does=mend after key nested value"
    " file=state file=message file=messages file=snapshot",
}
NOT_YET = {
    "Store": "storage=slow storage=shared",
    "RepositoryCall": "op=readAgent",
}
IMPORTS = {
    "python": {"strands.types.session": "Session SessionType"},
    "typescript": {
        "node:fs": "chmodSync copyFileSync mkdirSync readdirSync renameSync rmSync statSync symlinkSync",
        "node:path": "dirname",
    },
}
_FILES = {"state": "snapshot_latest.json", "message": "snapshot_latest.json", "snapshot": "immutable_history/*.json"}
_FILES |= {"messages": "snapshots"}
_OF_PYTHONS_FILE_SESSION = {"state": "*agent.json", "message": "message_*.json", "messages": "messages"}
_METHODS = {
    "snapshot": ["read", "write", "delete", "list"],
    "file": ["saveSnapshot", "loadSnapshot", "listSnapshotIds", "deleteSession"],
}
_PHRASES = {
    "find": ("min(Path({folder}).rglob({pattern}))", "globSync(join({folder}, '**', {pattern})).sort()[0]!"),
    "read": ("{file}.read_bytes()", "readFileSync({file})"),
    "link": (
        '{file}.symlink_to({file}.rename({file}.with_name("elsewhere")))',
        "renameSync({file}, join(dirname({file}), 'elsewhere'))\nsymlinkSync('elsewhere', {file})",
    ),
    "remove": ("{file}.unlink()", "rmSync({file})"),
    "remove messages": ("shutil.rmtree({file})", "rmSync({file}, {{ recursive: true }})"),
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
    "createSession": (
        "{session}.create_session(Session({id}, SessionType.AGENT)).session_id",
        "(await {session}.createSession({id})).sessionId",
    ),
    "readMessage": (
        '(one := {session}.read_message({place}, {id})) and {{"content": one.to_message()["content"]}}',
        "await {session}.readMessage({place}, {id})",
    ),
    "listMessages": (
        "[one.message_id for one in {session}.list_messages({place})]",
        "(await {session}.listMessages({place})).map((one: any) => one.messageId)",
    ),
    "redactLatest": (
        "{session}.redact_latest_message({message}, {it})",
        "await {session}.redactLatestMessage({message}, {it})",
    ),
    "failed": ("type(caught).__name__", "(caught as Error).name"),
    "umask": ("os.umask(0o022)  # the usual one", "process.umask(0o022) // the usual one"),
    "open": ("os.chmod({folder}, 0o755)", "chmodSync({folder}, 0o755)"),
    "new": ('os.path.join({folder}, "new")', "join({folder}, 'new')"),
    "files": (
        'sorted(one.relative_to({folder}).as_posix() + "/" * one.is_dir() for one in Path({folder}).rglob("*")'
        " if one.is_file() or not any(one.iterdir()))",
        "globSync('**/{{.,}}*', {{ cwd: {folder} }}).flatMap((one) => statSync(join({folder}, one)).isFile() ? [one]"
        " : readdirSync(join({folder}, one)).length ? [] : [one + '/']).sort()",
    ),
    "modes": (
        'sorted({{oct(one.stat().st_mode)[-3:] for one in Path({folder}).rglob("*") if one.is_dir() is {folders}}})',
        "[...new Set(globSync(join({folder}, '**/*')).map((one) => statSync(one))"
        ".filter((one) => one.isDirectory() === {folders}).map((one) => one.mode.toString(8).slice(-3)))].sort()",
    ),
}


def define(setup: Setup, actor: Actor, settings: Json) -> None:
    store = _Store(setup, actor)
    actor.session_id = settings.get("id", actor.session_id)
    if "newFolder" in settings:
        actor.variables["folder"] = store.let("new_folder", store.phrase("new"))
    store.choose_storage(settings.get("storage"))
    if "triggerThrows" in settings:
        store.throw_in_trigger()
    if "openFolder" in settings:
        setup.shared.append(store.phrase("open"))
    if actor.watches("storeModes"):
        store.watch_modes()
    if actor.watches("storeFiles"):
        if "drawn-" in str(actor.expects):
            raise NotExportable("`drawn-`, which stands for an id that the SDK draws")
        actor.variables["storeFiles"] = store.phrase("files")
    if "repository" in settings:
        if setup.restarts or "sameCreatedAt" in str(actor.expects):
            raise NotExportable("`repository` beside a `restart`, or with `sameCreatedAt`")
        results = store.channel("storeResults", "results")
        setup.after_step.append(partial(store.call_repository, settings["repository"], results))
    if settings.keys() & {"sameManager", "detached", "repository"}:
        store.keep_manager(given="detached" not in settings)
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
        folder = Code(self.actor.variables["folder"])
        storage = self.new("LocalFileStorage", folder)
        if kind == "own":
            self._own_storage(storage, folder)
        elif kind in ("agent", "none"):
            self.actor.session["storage"] = None
            self.actor.options |= {"storage": storage} if kind == "agent" else {}
        elif kind == "namespaced":
            self.actor.session["storage"] = Code(f"{storage}.namespace({self.syntax.text('tenant')})")
        elif kind == "deprecated" and not self.python:
            self.actor.session["storage"] = {"snapshot": self.new("FileStorage", folder)}

    def _own_storage(self, storage: Code, folder: Code) -> None:
        kind, calls = self.actor.settings["session"], self.channel("storageCalls", "calls")
        self.setup.define("noting", methods=self.syntax.literal(_METHODS[kind]))
        if kind == "snapshot":
            self.actor.session["storage"] = Code(f"{'Noting' if self.python else 'noting'}({storage}, {calls})")
        elif self.python:
            repository = self.new("Noting", self.new("FileSessionManager", "unused", storage_dir=folder), Code(calls))
            self.actor.variables["manager"] = self.new("RepositorySessionManager", self.actor.session_id, repository)
        else:
            self.actor.session["storage"] = {"snapshot": Code(f"noting({self.new('FileStorage', folder)}, {calls})")}

    def keep_manager(self, *, given: bool) -> None:
        """One for the operations, which is `given` to every agent or team that the program builds, or to none."""
        if not given and "sameManager" in self.actor.settings["store"]:
            raise NotExportable("`sameManager` beside `detached`")
        ((option, manager),) = self.setup.dialect.session(self.actor).items()
        name = self.actor.variables["session"] = Code(self.syntax.name(self.actor.name, "session"))
        self.setup.definitions.append([self.say("let", name=name, value=manager)])
        self.setup.dialect.is_async |= self.setup.program.any_step("do")
        self.actor.options |= {option: name} if given else {}

    def call_repository(self, calls: list[Json], results: str, step: int) -> Lines:
        lines, literal, names = [], self.syntax.literal, self.actor.variables
        ids = self.actor.session_id, Code(f"{names['it']}.{'agent_id' if self.python else 'id'}")
        for call in (one for one in calls if one.get("after", 0) == step):
            place = self.syntax.arguments(*ids, **self.words(call, "limit", "offset"))
            given = {key: literal(one) for key, one in call.items()}
            value = self.phrase(call["op"], session=names["session"], it=names["it"], place=place, **given)
            ended, failed = literal({"value": value}), literal({"failed": self.phrase("failed")})
            lines += self.setup.dialect.catching(
                [self.say("append", list=results, value=ended)], self.say("append", list=results, value=failed)
            )
        return lines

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
                does = damage["does"] + " messages" * (damage.get("file") == "messages")
                lines.append(self.phrase(does, file=file, value=self.syntax.literal(damage.get("value"))))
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
