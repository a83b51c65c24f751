"""`voidhelm route`."""

import json
import secrets
from math import hypot
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Column, Table

from voidhelm_rules.chart.file import Gazetteer, known, read_chart
from voidhelm_rules.chart.search import find_ways, plans_of
from voidhelm_rules.chart.ways import Way
from voidhelm_rules.errors import BadInput
from voidhelm_rules.forecast.odds import Forecast
from voidhelm_rules.forecast.survey import MOST_RUNS
from voidhelm_rules.inputs import spelt
from voidhelm_rules.places import Chart

from ..config.files import LARGEST_CHART, blaming, read_toml
from ..config.rulesets import Rulebooks
from ..play.forecasts import Effort
from .forecast import odds_as_json, sail
from .options import AsJson, BadUsage, HouseRules, Seed, VoyageFile
from .terminal import out, styled

Places = list[str] | None


def route(
    file: VoyageFile,
    chart_file: Annotated[Path, typer.Option("--chart", metavar="FILE", help="A chart file, in TOML.")],
    start: Annotated[str, typer.Option("--from", metavar="PLACE", help="Where the ship is.")],
    goal: Annotated[str, typer.Option("--to", metavar="PLACE", help="Where it is bound.")],
    stops: Annotated[
        Places, typer.Option("--stop", metavar="PLACE", help="Call here on the way. Repeat it for more.")
    ] = None,
    avoid: Annotated[
        Places, typer.Option(metavar="PLACE", help="Keep away from here. Repeat it for more.")
    ] = None,
    runs: Annotated[
        int, typer.Option(min=1, max=MOST_RUNS, metavar="N", help="How many journeys to sail each way.")
    ] = 20_000,
    seed: Seed = None,
    as_json: AsJson = False,
    house_rules: HouseRules = None,
) -> None:
    """Find the safest way across a chart, the fastest and the one with fewest legs, with their odds."""
    given = read_toml(file)
    given.pop(spelt("route", given) or "", None)
    with blaming(file):
        rules = Rulebooks(house_rules or ()).rules_for(given)
    with blaming(chart_file):
        chart = read_chart(read_toml(chart_file, LARGEST_CHART), rules)
    places = Gazetteer(known(chart).places.values())

    def ids(option: str, *names: str) -> list[str]:
        try:
            return [places.find(name.strip(), option).id for name in names]
        except BadInput as bad:
            raise BadUsage(str(bad)) from None

    (first,), (last,) = ids("--from", start), ids("--to", goal)
    with blaming(file):
        ways = find_ways(
            chart, rules, given, first, last, ids("--stop", *stops or ()), ids("--avoid", *avoid or ())
        )
        journeys = [plans_of(way, rules, given, chart) for way in ways]
    effort = Effort(runs, secrets.token_hex(8) if seed is None else str(seed), precautions=False)
    found = [(way, sail(plans, effort).forecast) for way, plans in zip(ways, journeys, strict=True)]
    _correct_safest(found)

    if as_json:
        routes = [
            {"places": _names(chart, way), "best_for": way.best_for} | odds_as_json(odds)
            for way, odds in found
        ]
        print(json.dumps({"routes": routes}))
        return
    heading = f"From {chart.places[first].name} to {chart.places[last].name}"
    out.print(styled(f"{journeys[0][0].ship.name}. {heading}: {runs:,} journeys each way", "bold"))
    _print_ways(chart, found)


def _correct_safest(found: list[tuple[Way, Forecast]]) -> None:
    """The search goes by estimates. Where the forecasts clearly disagree, they have the last word."""
    held, theirs = next((way, odds.endings[0]) for way, odds in found if "safest" in way.best_for)
    won, ours = max(((way, odds.endings[0]) for way, odds in found), key=lambda each: each[1].share)
    if ours.share - theirs.share > hypot(ours.margin, theirs.margin):
        held.best_for.remove("safest")
        won.best_for.insert(0, "safest")


def _names(chart: Chart, way: Way) -> list[str]:
    return [chart.places[key].name for key in way.places]


def _print_ways(chart: Chart, found: list[tuple[Way, Forecast]]) -> None:
    columns = (Column(f"Way {number + 1}", justify="right") for number in range(len(found)))
    table = Table("", *columns, box=None, pad_edge=False)
    for number, (way, _) in enumerate(found, 1):
        aims = ", ".join(way.best_for).replace("-", " ") or "a middle way"
        out.print(styled(f"\n{number}. {aims.capitalize()}", "bold"))
        out.print(styled(f"   {' → '.join(_names(chart, way))}"), soft_wrap=True)
    forecasts = [odds for _, odds in found]
    table.add_row("Legs", *(str(len(way.legs)) for way, _ in found))
    for chances in zip(*(odds.endings for odds in forecasts), strict=False):
        table.add_row(styled(chances[0].label), *(f"{each.share:.1%} ±{each.margin:.1%}" for each in chances))
    for spreads in zip(*(odds.figures for odds in forecasts), strict=True):
        table.add_row(styled(spreads[0].label), *(f"{each.mean:,.1f}" for each in spreads))
    out.print()
    out.print(table)
    out.print("Figures are means over all journeys, however they ended, with no repairs.", style="dim")
    for text in dict.fromkeys(text for odds in forecasts for text in odds.warnings):
        ways = [str(number) for number, odds in enumerate(forecasts, 1) if text in odds.warnings]
        whose = "" if len(ways) == len(forecasts) else f" on way {' and '.join(ways)}"
        out.print(styled(f"\nNote{whose}: {text}", "yellow"))
