"""`voidhelm chart`. The importers are slow to load, so each command fetches its own."""

import json
from pathlib import Path
from typing import Annotated

import typer

from voidhelm_rules.chart.file import chart_file, known, read_chart
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.places import Chart, Lane

from ..charts.starters import STARTERS, starter
from ..charts.survey import contents_of
from ..config.files import LARGEST_CHART, blaming, read_toml
from ..config.rulesets import Rulebooks, ruleset_in, ruleset_named
from ..state import chart_rows
from .options import DEFAULT_DATA_DIR, AsJson, BadUsage, DataDir, HouseRules, ruleset_argument
from .records import existing
from .terminal import say

NAMES_SHOWN = 10

app = typer.Typer(help="Show, check, export and import star charts.", no_args_is_help=True)

ChartFile = Annotated[Path, typer.Argument(metavar="FILE", help="A chart file, in TOML.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="The chart file to write.")
]
Force = Annotated[bool, typer.Option("--force", help="Overwrite the output if it exists.")]


@app.command()
def show(
    file: ChartFile,
    players: Annotated[bool, typer.Option("--players", help="Leave out what is hidden, and notes.")] = False,
    house_rules: HouseRules = None,
    as_json: AsJson = False,
) -> None:
    """List a chart's places by region, each with its lanes."""
    chart, rules = _read(file, house_rules)
    if players:
        seen = known(chart)
        places = {key: place.model_copy(update={"notes": ""}) for key, place in seen.places.items()}
        chart = Chart(chart.ruleset, chart.name, places, seen.lanes)
    if as_json:
        print(json.dumps(chart_file(chart)))
        return
    ways: dict[str, list[str]] = {key: [] for key in chart.places}
    for lane in chart.lanes.values():
        ways[lane.start].append(_way(chart, rules, lane, lane.end))
        if not lane.one_way:
            ways[lane.end].append(_way(chart, rules, lane, lane.start))
    say(_summary(chart), "bold")
    region = None
    for place in sorted(chart.places.values(), key=lambda place: (place.region, place.name.casefold())):
        if place.region != region:
            say(f"\n{rules.lanes.region_name(region := place.region).en or 'No region'}", "bold")
        lines = (place.text, place.notes and f"GM: {place.notes}", *sorted(ways[place.id]))
        heading = _marked(place.name, port=place.port, hidden=place.hidden)
        say("\n    ".join((f"  {heading}", *"\n".join(filter(None, lines)).splitlines())))


@app.command()
def check(file: ChartFile, house_rules: HouseRules = None, as_json: AsJson = False) -> None:
    """Check a chart file, and name the places that its known lanes do not reach."""
    from ..charts.neighbours import cut_off

    chart, _ = _read(file, house_rules)
    names = cut_off(known(chart))
    if as_json:
        print(json.dumps({"places": len(chart.places), "lanes": len(chart.lanes), "cut_off": names}))
        return
    say(_summary(chart))
    if names:
        more = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
        say(f"No known lanes lead both to and from: {', '.join(names[:NAMES_SHOWN])}{more}.", "yellow")


@app.command()
def export(
    source: Annotated[
        str, typer.Argument(metavar="[SOURCE]", help=f"A world's id, or one of: {', '.join(STARTERS)}.")
    ] = "",
    output: Output = None,
    force: Force = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Print a world's chart or a starter chart as a chart file, with its secrets, or write it to --output."""
    from ..charts.own_file import as_toml

    chart = _stored(data_dir, source)
    text = as_toml(chart, Rules.of(ruleset_argument(chart.ruleset)))
    if output:
        _write(output, text, force)
    else:
        print(text, end="")


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="A Traveller sector is two files.")],
    ruleset: Annotated[str, typer.Option(metavar="KEY", help="The ruleset that the chart is for.")],
    output: Output = None,
    force: Force = False,
    house_rules: HouseRules = None,
    as_json: AsJson = False,
) -> None:
    """Make a chart file from another tool's map. Without --output, only report what would be read.

    It reads Sectors Without Number's JSON, a Traveller sector (.tab and .xml), a CSV list of planets, and a
    chart file for any ruleset.
    """
    from ..charts.importing import import_chart
    from ..charts.own_file import as_toml

    rules = Rulebooks(house_rules or ()).rules(ruleset_argument(ruleset).key)
    chart, read, left_out = import_chart(files, rules)
    if not as_json:
        say("\n".join(map(str, read)))
        if left_out:
            say("\n  ".join(("Left out:", *map(str, left_out))), "yellow")
    if output:
        _write(output, as_toml(chart, rules), force, quietly=as_json)
    if as_json:
        report = {"read": [line.en for line in read], "left_out": [line.en for line in left_out]}
        print(json.dumps({"places": len(chart.places), "lanes": len(chart.lanes)} | report))
    elif not output:
        say("Nothing was written. Add --output CHART.toml to keep it.")


def _read(file: Path, house_rules: list[Path] | None) -> tuple[Chart, Rules]:
    rulebooks, raw = Rulebooks(house_rules or ()), read_toml(file, LARGEST_CHART)
    with blaming(file):
        rules = rulebooks.rules(ruleset_named(ruleset_in(raw)).key)
        return read_chart(raw, rules), rules


def _stored(data_dir: Path, source: str) -> Chart:
    """A world that shares its id with a starter chart is told from it by a slash after the id."""
    if source in STARTERS:
        return starter(source)
    with existing(data_dir) as store:
        charted = chart_rows.charted_worlds(store)
        wanted = source.removesuffix("/")
        chosen = [documents for world, documents in charted.items() if wanted in ("", world)]
        if len(chosen) == 1:
            return chart_rows.load(chosen[0], chosen[0].get(chart_rows.ChartHead) or chart_rows.ChartHead())
    worlds = ", ".join(f"{world}/" if world in STARTERS else world for world in charted) or "none"
    raise BadUsage(f"Name a chart to export. Worlds with one: {worlds}. Starters: {', '.join(STARTERS)}.")


def _write(file: Path, text: str, force: bool, quietly: bool = False) -> None:
    try:
        with file.open("w" if force else "x", encoding="utf-8") as written:
            written.write(text)
    except FileExistsError:
        raise BadUsage(f"{file} already exists, and has been left as it is. --force overwrites it.") from None
    except OSError as error:
        raise BadUsage(f"{file} cannot be written: {error.strerror}") from None
    if not quietly:
        say(f"Wrote {file}.")


def _summary(chart: Chart) -> str:
    return f"{chart.name or 'A chart'}, for {chart.ruleset}: {contents_of(chart)}."


def _way(chart: Chart, rules: Rules, lane: Lane, towards: str) -> str:
    look = rules.lanes.look(lane.route, chart.places[lane.start], chart.places[lane.end])
    return f"→ {_marked(chart.places[towards].name, one_way=lane.one_way, hidden=lane.hidden)}: {look.text}"


def _marked(name: str, **marks: bool) -> str:
    words = ", ".join(mark.replace("_", " ") for mark, applies in marks.items() if applies)
    return f"{name} ({words})" if words else name
