"""The function that builds a program's agent or team, where it is built again by a restart or may fail to be built."""

from parity.export.dialect import Lines
from parity.export.sessions import state_file
from parity.export.setup import Setup
from parity.export.words import NotExportable
from parity.model.outcome import Json


class Builder:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.dialect, self.syntax, self.say = setup, setup.dialect, setup.syntax, setup.dialect.say
        self.root = setup.program.root
        self.it = self.root.variables["it"]
        self.first = self.dialect.first_options(self.root.settings)
        self._build = self.syntax.cased(f"build_{self.root.kind}")

    def function(self, building: Lines) -> Lines:
        made = building[-1].removeprefix(self.say("let", name=self.it, value=""))
        body = [*building, f"return {self.it}"] if made == building[-1] else [*building[:-1], f"return {made}"]
        return self.dialect.function(self._build, self.say("options") * bool(self.first), body)

    def _redeployed(self, gone: list[str]) -> Lines:
        """The function that builds the application once it has lost these members or settings."""
        root = self.root
        if root.kind != "agent":
            team = root.spec[root.kind]
            team["nodes"] = [one.name for one in root.nodes if one.name not in gone]
            team["edges"] = [edge for edge in team.get("edges", ()) if not {edge["from"], edge["to"]} & set(gone)]
        elif kept := root.components.keys() & set(gone):
            raise NotExportable(f"a `restart` without `{min(kept)}`")
        else:
            root.spec["agent"] = {word: one for word, one in root.settings.items() if word not in gone}
        self._build = self.syntax.name("rebuild", root.kind)
        return self.function(self.setup.construction())

    def call(self, options: Json) -> str:
        return self.say("awaited", it=f"{self._build}({self.syntax.arguments(**options)})")

    def restart(self, restart: Json) -> tuple[Lines, Lines]:
        say, edits = self.say, bool(restart.get("edit") or (restart.get("layout") and self.dialect.sdk == "python"))
        changed = self._redeployed(restart["without"]) if restart.get("without") else []
        anew = [f"{self.it} = {self.call(self.first if 'seeded' in restart else {})}"]
        if restart["from"] == "snapshot":
            name = self.syntax.name("snapshot")
            before = [*changed, say("snapshot", name=name, it=self.it)]
            before += self.dialect.edit(say("inSnapshot", name=name), restart) if edits else []
            return before, [*anew, say("loadSnapshot", it=self.it, name=name)]
        if not edits:
            return changed, anew
        file, saved = self.syntax.name("file"), self.syntax.name("saved")
        return [
            *changed,
            say("let", name=file, value=state_file(self.dialect, self.root)),
            say("let", name=saved, value=say("readJson", file=file)),
            *self.dialect.edit(say(f"in {self.root.settings['session']}", name=saved), restart),
            say("writeJson", file=file, value=saved),
        ], anew
