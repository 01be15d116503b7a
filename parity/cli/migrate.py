"""parity migrate"""

from pathlib import Path

import click

from parity.cli.options import matrix_option, timeout_option
from parity.common.text import count, printable
from parity.engine import Setup
from parity.model.result import FORMAT
from parity.suite.suite import Suite
from parity.upkeep.migrating import plan_migration
from parity.upkeep.old_fixtures import ANY_VALUE, carry_fixtures


@click.command("migrate")
@matrix_option
@timeout_option
def command(matrix: Path | None, timeout: float) -> int:
    """Carry a suite of format 1 over.

    Plays it on its targets, turns what its pins explained into records, and drops its signs. Comments stay, and so does
    a backup.

    Exit status: 1 if something could not be carried over.
    """
    suite = Suite(matrix, migrating=True)
    if suite.files[0][1].format == FORMAT and not (suite.has_pins or suite.has_signs):
        click.echo(printable(f"{suite.path} is of format {FORMAT} already."))
        return 0
    if suite.has_own_fixtures:
        suite.check_writable()
        respelt, originals = carry_fixtures(suite)
        if respelt:
            click.echo(
                f"In {count(len(respelt), 'fixture')}, {{}} in an expect is now {ANY_VALUE}: any value, as before."
            )
            click.echo(printable(f'For an empty object, write {{"$exact": {{}}}}. The originals are in {originals}.'))
    migration = plan_migration(suite, Setup(matrix, timeout=timeout))
    written, backup = migration.write()
    click.echo(printable(f"{suite.path} is now of format {FORMAT}, with {count(len(written), 'new record file')}."))
    if backup:
        click.echo(printable(f"What was changed or removed is kept in {backup}. Delete it once all is committed."))
    if migration.not_carried:
        click.echo("\n".join(["", "Not carried over:", *(f"  {printable(line)}" for line in migration.not_carried)]))
        click.echo("`parity run` shows what is left to do.")
    return int(bool(migration.not_carried))
