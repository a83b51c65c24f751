"""Brings a chart into a world, from the GM's files or a starter, and gives it back as a file."""

from voidhelm_rules.errors import Refusal
from voidhelm_rules.places import Chart
from voidhelm_rules.text import Text

from ..charts.importing import import_chart
from ..charts.own_file import as_toml
from ..charts.survey import contents_of
from ..config.files import BadFile, Upload
from ..config.phrases import SAY
from ..protocol.chart_files import ChartReport, ImportChart
from ..protocol.inbound import Request
from ..state.chart_ids import with_ids_from
from ..state.transaction import WorldTransaction
from .rights import require_paired_gm

MOST_LINES = 200


def import_files(world: WorldTransaction, request: Request, order: ImportChart) -> ChartReport:
    """Nothing changes unless the order is to `confirm`. Raises `Refusal`."""
    require_paired_gm(request)
    try:
        files = [Upload(file.name, file.content) for file in order.files]
        chart, read, left_out = import_chart(files, world.rules.in_force())
    except BadFile as bad:
        return ChartReport(problem=str(bad))
    if order.confirm:
        world.chart.replace(chart, SAY("chart_edit.import", name=chart.name))
        return ChartReport(name=chart.name)
    number = {key: index for index, key in enumerate(chart.places)}
    return ChartReport(
        name=chart.name,
        read=_shortened(read),
        left_out=_shortened(left_out),
        warnings=_warnings(world, chart),
        points=[(place.x, place.y) for place in chart.places.values()],
        lines=[(number[lane.start], number[lane.end]) for lane in chart.lanes.values()],
    )


def export_file(world: WorldTransaction, request: Request) -> str:
    """Raises `Refusal`."""
    require_paired_gm(request)
    if not world.chart.exists:
        raise Refusal("nothing_to_export")
    return as_toml(world.chart.current, world.rules.in_force())


def _warnings(world: WorldTransaction, new: Chart) -> list[Text]:
    if not world.chart.exists:
        return []
    old, ships = world.chart.current, world.chart.ships
    kept = with_ids_from(old, new).places
    return [
        SAY("import.replaces", contents=contents_of(old)),
        *(
            SAY("import.strands", ship=ships.name_of(ship), place=place.name)
            for ship, position in ships
            if (place := old.places.get(position.place)) and place.id not in kept
        ),
    ]


def _shortened(lines: list[Text]) -> list[Text]:
    more = len(lines) - MOST_LINES
    return [*lines[:MOST_LINES], SAY("import.more", n=f"{more:,}")] if more > 0 else lines
