"""`voidhelm sheet`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from voidhelm_rules.errors import BadInput, Problem
from voidhelm_rules.inputs import validate

from ..files import blaming, read_json
from ..kept import as_in_a_file
from ..library import Library
from ..protocol.inbound import Actor
from ..sheets import known
from ..sheets.reading import profile_for, read_ship
from ..terminal import out, styled
from .options import AsJson


def sheet(
    file: Annotated[Path, typer.Argument(metavar="ACTOR.json", help="A ship, from Export Data in Foundry.")],
    as_json: AsJson = False,
) -> None:
    """Show what Voidhelm reads from a ship's sheet."""
    export = read_json(file)
    with blaming(file):
        items = [item | {"source": item.get("system", {})} for item in export.get("items", ())]
        actor = validate(Actor, export | {"uuid": "", "source": export.get("system", {}), "items": items})
        profile = profile_for(actor, known.SHIPS)
        if profile is None:
            raise BadInput([Problem("system", "is not the shape of any ship that Voidhelm knows")])
    rules, reading = Library().rules(profile.rulesets[0]), read_ship(actor, profile)
    levels = {track: cell.level(reading.values) for track, cell in reading.cells.items()}
    tracks = {
        key: as_in_a_file(rules.ruleset, key, level) for key, level in levels.items() if level is not None
    }
    ship = rules.ruleset.tidy_ship(reading.found | tracks, rules.tables)
    if as_json:
        print(json.dumps({"profile": profile.key, "ship": ship}))
        return
    for key, value in {"profile": profile.key, **ship}.items():
        out.print(styled(f"{key}: {value}"))
