"""Prints each figure beside its baseline. Each part yields (name, figure, baseline, target)."""

import asyncio
import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.bench.chart_clicks import chart_clicks
from tests.bench.clicks import long_history, many_tables, one_click
from tests.bench.evenings import clicks_and_cards
from tests.bench.first_odds import first_odds
from tests.bench.forecasts import forecast_memory, forecast_time
from tests.bench.panning import panning
from tests.bench.routes import routes_with_odds, three_routes

PARTS = {
    part.__name__: part
    for part in (
        one_click,
        long_history,
        chart_clicks,
        many_tables,
        three_routes,
        routes_with_odds,
        first_odds,
        panning,
        forecast_time,
        forecast_memory,
        clicks_and_cards,
    )
}


async def main(names):
    if unknown := set(names) - set(PARTS):
        sys.exit(f"No such part: {', '.join(unknown)}. The parts are: {', '.join(PARTS)}")
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores")
    print(f"{'':54}{'Figure':>9}{'Baseline':>10}{'Ratio':>8}  Target")
    for name in names or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            async for label, figure, baseline, target in PARTS[name](Path(folder)):
                score = figure / baseline if baseline else figure
                beside = f"{baseline:10.2f}{score:7.2f}×" if baseline else " " * 18
                verdict = (
                    f"{target}{'×' if baseline else ''}: {'met' if score <= target else 'MISSED'}"
                    if target
                    else ""
                )
                print(f"{label:54}{figure:9.2f}{beside}  {verdict}", flush=True)


asyncio.run(main(sys.argv[1:]))
