"""`voidhelm forecast`."""

import asyncio
import json
import secrets
from functools import partial
from typing import Annotated

import typer
from rich.progress import Progress
from rich.table import Column, Table

from voidhelm_rules.forecast.legs import Plans
from voidhelm_rules.forecast.odds import Effect, Forecast, Worth
from voidhelm_rules.forecast.survey import MOST_RUNS

from ..config.rulesets import Rulebooks
from ..play.forecasts import Effort, Findings, ForecastService, sample_here
from .options import AsJson, HouseRules, Seed, VoyageFile
from .terminal import err, out, styled

BAR_WIDTH = 30
BLOCKS = " ▁▂▃▄▅▆▇█"
EFFECTS_SHOWN = 3


def forecast(
    file: VoyageFile,
    runs: Annotated[
        int, typer.Option(min=1, max=MOST_RUNS, metavar="N", help="How many voyages to sail.")
    ] = 20_000,
    precautions: Annotated[
        bool, typer.Option("--precautions", help="Rank the changes open to this ship.")
    ] = False,
    seed: Seed = None,
    as_json: AsJson = False,
    house_rules: HouseRules = None,
) -> None:
    """Show the odds of a voyage, by sailing it many times under standing orders."""
    ruleset, plan = Rulebooks(house_rules or ()).read_voyage(file)
    effort = Effort(runs, secrets.token_hex(8) if seed is None else str(seed), precautions=precautions)
    odds, worths, _ = sail(plan, effort)

    if as_json:
        print(json.dumps(odds_as_json(odds, worths)))
        return
    out.print(
        styled(
            f"{plan.ship.name}. {plan.heading(ruleset.speaking(plan.tables))}: {odds.runs:,} voyages", "bold"
        )
    )
    _print_odds(odds)
    if worths is not None:
        _print_worths(worths, odds)


def sail(plan: Plans, effort: Effort) -> Findings:
    return asyncio.run(_with_progress_bar(plan, effort))


async def _with_progress_bar(plan: Plans, effort: Effort) -> Findings:
    with Progress(console=err, transient=True, disable=not err.is_terminal) as progress:
        advance = partial(progress.advance, progress.add_task("Sailing", total=1))
        return [each async for each in ForecastService(sample_here).forecast(plan, effort, advance)][-1]


def odds_as_json(odds: Forecast, worths: list[Worth] | None = None) -> dict[str, object]:
    def effects(found: list[Effect]) -> dict[str, float]:
        return {effect.key: effect.change for effect in found}

    report: dict[str, object] = {
        "runs": odds.runs,
        "endings": {ending.key: ending.share for ending in odds.endings},
        "margins": {ending.key: ending.margin for ending in odds.endings},
        "mean": odds.mean,
        "typical": {figure.key: figure.typical for figure in odds.figures},
        "bad_case": {figure.key: figure.bad for figure in odds.figures},
        "assumptions": [text.en for text in odds.assumptions],
        "warnings": [text.en for text in odds.warnings],
    }
    if odds.escorts:
        report["escorts"] = [escort.share for escort in odds.escorts]
    if worths is not None:
        report["precautions"] = [
            worth.model_dump(include={"rank", "change", "margin"})
            | {"name": worth.label.en, "gains": effects(worth.gains), "costs": effects(worth.costs)}
            for worth in worths
        ]
    return report


def _table(first: str, *numbers: str, last: str = "") -> Table:
    out.print()
    return Table(
        first, *(Column(title, justify="right") for title in numbers), last, box=None, pad_edge=False
    )


def _print_odds(odds: Forecast) -> None:
    endings = _table("Ending", "Chance", "95% margin")
    for each in (*odds.endings, *odds.escorts):
        endings.add_row(
            styled(each.label),
            f"{each.share:.1%}",
            f"±{each.margin:.1%}",
            "█" * round(each.share * BAR_WIDTH),
        )
    out.print(endings)

    figures = _table("", "Typical", "Mean", "Bad case", last="Spread")
    for figure in odds.figures:
        blocks = "".join(BLOCKS[-round(-8 * bar // max(figure.bars))] for bar in figure.bars)
        top = figure.low + figure.bar_width * (len(figure.bars) - 1)
        spread = f"{figure.low:>4,.0f} {blocks} {top:,.0f}+"
        figures.add_row(
            styled(figure.label),
            f"{figure.typical:,.0f}",
            f"{figure.mean:,.1f}",
            f"{figure.bad:,.0f}",
            spread,
        )
    out.print(figures)
    out.print("One voyage in 20 is worse than the bad case.", style="dim")

    encounters = _table("Encounter", "A voyage", "At least once")
    for rate in odds.encounters:
        encounters.add_row(
            styled(rate.label), f"{rate.mean:.2f}", f"{rate.chance:.1%}", "█" * round(rate.chance * BAR_WIDTH)
        )
    out.print(encounters)

    out.print("\nStanding orders assumed", style="bold")
    for text in odds.assumptions:
        out.print(styled(f"- {text}"))
    for text in odds.warnings:
        out.print(styled(f"\nNote: {text}", "yellow"))


def _print_worths(worths: list[Worth], odds: Forecast) -> None:
    def effects(found: list[Effect]) -> str:
        sizes = (
            f"{100 * each.change:+.1f} points" if each.is_share else f"{each.change:+.2f}" for each in found
        )
        return "\n".join(
            [f"{each.label} {size}" for each, size in zip(found, sizes, strict=True)][:EFFECTS_SHOWN]
        )

    out.print(styled(f"\nPrecautions, by what they do to the chance of “{odds.endings[0].label}”", "bold"))
    table = Table("Rank", "Change", Column("Points", no_wrap=True), "Gains", "Costs", show_lines=True)
    for worth in worths:
        points = f"{100 * worth.change:+.1f} ±{100 * worth.margin:.1f}" if worth.rank else "in the noise"
        gains, costs = styled(effects(worth.gains), "green"), styled(effects(worth.costs), "red")
        table.add_row(str(worth.rank or "–"), styled(worth.label), points, gains, costs)
    out.print(table)
    out.print(
        "Changes that share a rank are too close to tell apart. More runs tell more apart.", style="dim"
    )
