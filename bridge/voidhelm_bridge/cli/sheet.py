"""`voidhelm sheet`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput, Problem
from voidhelm_rules.form import Form
from voidhelm_rules.inputs import Raw
from voidhelm_rules.tracks import TrackKey

from ..config.files import blaming, read_json
from ..config.phrases import SAY
from ..config.rulesets import Rulebooks
from ..sheets.export import ship_in, stored_key
from ..sheets.reading import Reading, read_ship
from .options import AsJson, BadUsage, HouseRules, ruleset_argument
from .terminal import err, out, styled


def sheet(
    file: Annotated[Path, typer.Argument(metavar="ACTOR.json", help="A ship, from Export Data in Foundry.")],
    ruleset: Annotated[
        str,
        typer.Option(metavar="KEY", help="Read it for this ruleset, and not its game system's usual one."),
    ] = "",
    house_rules: HouseRules = None,
    as_json: AsJson = False,
) -> None:
    """Show what Voidhelm reads from a ship's sheet."""
    rulebooks, export = Rulebooks(house_rules or ()), read_json(file)
    with blaming(file):
        actor, profile = ship_in(export)
        key = ruleset_argument(ruleset).key if ruleset else profile.rulesets[0]
        if key not in profile.rulesets:
            raise BadUsage(f"{file} cannot be read for {key}. It suits: {', '.join(profile.rulesets)}.")
        rules = rulebooks.rules(key)
        reading = read_ship(actor, profile, rules.ruleset)
        problems = [Problem(f"{stored_key(export)}.{path}", cause) for path, cause in reading.problems]
        problems += [Problem(f"the ship’s {key}", cause) for key, cause in reading.refused]
        if problems:
            raise BadInput(problems)
    ship = reading.with_tracks(rules.ruleset, reading.values)
    for cut in reading.cuts:
        err.print(styled(cut))
    if as_json:
        tidy = rules.ruleset.tidy_ship(ship, rules.tables)
        print(json.dumps({"profile": profile.key, "ship": tidy, "left_out": reading.idle_weapons}))
        return
    out.print(styled(ship["name"], "bold"))
    out.print(styled(f"Read with the profile {profile.key}, for the game system {profile.system}.\n"))
    out.print(_table(ship, reading, rules))
    for name in reading.idle_weapons:
        out.print(styled(SAY("muster.idle_weapon", name=name)))


def _table(ship: Raw, reading: Reading, rules: Rules) -> Table:
    """The rows are the Navigate dialog's own, so that the two always agree."""
    ruleset = rules.ruleset
    form = Form(ruleset.speaking(rules.tables), {"ship": ship})
    ruleset.form(form, rules.tables)
    weapons = ship["weapons"] if isinstance(ship.get("weapons"), list) else []
    table = Table(box=None, show_header=False, pad_edge=False)
    for field in (field for section in form.sections for field in section.fields):
        root, key, *below = [*field.path.split("."), ""]
        if (
            root != "ship"
            or key == "name"
            or (key == "weapons" and below[0])
            or field.kind == "toggle"
            or (below[0] and not field.value)
        ):
            continue
        note = field.note or ("written back" if key in reading.cells and not TrackKey(key).is_maximum else "")
        value = "not on the sheet" if field.value == "" else field.value
        table.add_row(styled(field.label, "dim"), styled(value), styled(note, "dim"))
    for weapon in weapons:
        firepower = f"Strength {weapon['strength']}, {weapon['damage']}"
        table.add_row(styled("Weapon", "dim"), styled(weapon["name"]), styled(firepower, "dim"))
    return table
