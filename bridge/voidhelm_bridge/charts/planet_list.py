"""Reads a CSV list of planets, with positions as numbers, as grid squares, or missing."""

import math
from collections import defaultdict
from collections.abc import Callable
from statistics import StatisticsError, linear_regression
from typing import NamedTuple

from voidhelm_rules.errors import BadInput, Problem
from voidhelm_rules.inputs import excerpt
from voidhelm_rules.spelling import fold

from .spreadsheet import SQUARE, Row, decimal_mark, is_blank, number_in, read_sheet
from .survey import Site, Survey, row_number

SQUARE_WIDTH = 100
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
YES = frozenset({"yes", "y", "true", "1", "x", "✓", "hidden", "secret", "port"})
TOTALS = frozenset({"total", "totals", "grandtotal", "sum"})
NO = frozenset({"no", "n", "false", "0"})

Point = tuple[float, float]


class Planet(NamedTuple):
    site: Site
    point: Point | None
    square: Point | None


def read_planets(text: str) -> Survey:
    """Raises `BadInput`."""
    sheet, survey = read_sheet(text), Survey()
    if not sheet.headed:
        survey.remark("no_headings")
    for number in sheet.above:
        survey.leave_out("above", row=row_number(number))
    if sheet.unused:
        survey.leave_out("columns", columns=", ".join(map(excerpt, sheet.unused[:50])))

    mark = decimal_mark(row.cells.get(axis, "") for row in sheet.rows for axis in "xy")
    planets, problems, seen = [], [], set()
    for row in sheet.rows:
        where, name = row_number(row.number), row.cells.get("name") or row.cells.get("system")
        if not name:
            survey.leave_out("no_name", row=where)
        elif row is sheet.rows[-1] and fold(name) in TOTALS:
            survey.leave_out("total", row=where)
        elif (cells := tuple(row.cells.values())) in seen:
            survey.leave_out("same_row", row=where, name=excerpt(name))
        else:
            seen.add(cells)
            try:
                planets.append(_planet(row, Site(where, name, 0, 0), mark))
            except ValueError as error:
                problems.append(Problem(where.en, str(error)))
    if problems:
        raise BadInput(problems)

    if any(planet.point or planet.square for planet in planets):
        _place(survey, planets)
    else:
        _lay_out(survey, [planet.site for planet in planets])
    return survey


def _planet(row: Row, site: Site, mark: str | None) -> Planet:
    """Raises `ValueError`, with the cause."""
    cells = {key: cell for key, cell in row.cells.items() if not is_blank(cell)}
    site.region, site.text, site.notes = (cells.get(key, "") for key in ("region", "text", "notes"))
    # A port may be given by its class or its name. A secret is too costly to guess at.
    site.port = cells.get("port", "no").casefold() not in NO
    if (hidden := cells.get("hidden", "no").casefold()) not in YES | NO:
        raise ValueError(f"hidden: “{excerpt(cells['hidden'])}” should be yes or no")
    site.hidden = hidden in YES

    numbers = [_coordinate(axis, cells[axis], mark) for axis in "xy" if axis in cells]
    point = (numbers[0], numbers[1]) if len(numbers) == 2 else None
    square = SQUARE.match(cells.get("grid", ""))
    if "grid" in cells and not square and not point:
        raise ValueError(f"grid: “{excerpt(cells['grid'])}” is not a square such as M-10")
    return Planet(site, point, (ord(square[1].upper()) - ord("A") + 1, int(square[2])) if square else None)


def _coordinate(axis: str, cell: str, mark: str | None) -> float:
    try:
        return number_in(cell, mark)
    except ValueError as error:
        raise ValueError(f"{axis}: {error}") from None


def _place(survey: Survey, planets: list[Planet]) -> None:
    locate = _grid_of(planets)
    for site, point, square in planets:
        if at := point or (square and locate and locate(square)):
            site.x, site.y = at
            survey.add(site)
        else:
            survey.leave_out("no_position", row=site.row, name=excerpt(site.name))
    if locate and (gridded := sum(1 for planet in planets if planet.square and not planet.point)):
        survey.remark("squares", places=gridded)
    # A grid's rows count downward, as a chart's y does, so they show which way up the list's y is.
    if locate and locate((1, 2))[1] < locate((1, 1))[1]:
        survey.remark("flipped")
        for site in survey.sites:
            site.y = 0 - site.y
    _spread(survey)


def _grid_of(planets: list[Planet]) -> Callable[[Point], Point] | None:
    """Where a square's middle is, going by the planets that have both a square and a point."""
    if not any(planet.point for planet in planets):
        return lambda square: (square[0] * SQUARE_WIDTH, square[1] * SQUARE_WIDTH)
    both = [(square, point) for _, point, square in planets if point and square]
    try:
        across, down = (
            linear_regression([square[axis] for square, _ in both], [point[axis] for _, point in both])
            for axis in (0, 1)
        )
    except StatisticsError:
        return None
    return lambda at: (across.intercept + across.slope * at[0], down.intercept + down.slope * at[1])


def _spread(survey: Survey) -> None:
    """Move apart the sites that share a spot, so that each can be seen and clicked."""
    spots: dict[Point, list[Site]] = defaultdict(list)
    for site in survey.sites:
        spots[site.x, site.y].append(site)
    if not (crowds := [sites for sites in spots.values() if len(sites) > 1]):
        return
    extent = max(max(side) - min(side) for side in zip(*spots, strict=True)) or SQUARE_WIDTH
    reach = min(extent / math.sqrt(len(spots)) / 4, extent / 50)
    for sites in crowds:
        _spiral(sites, (sites[0].x, sites[0].y), reach / math.sqrt(len(sites)))
    survey.remark("spread", places=sum(len(sites) - 1 for sites in crowds))


def _lay_out(survey: Survey, sites: list[Site]) -> None:
    """A cluster for each region, in rows."""
    regions: dict[str, list[Site]] = defaultdict(list)
    for site in sites:
        survey.add(site)
        regions[site.region].append(site)
    step = SQUARE_WIDTH / 2
    width = step * (2 * math.sqrt(max(map(len, regions.values()), default=0)) + 1)
    for index, members in enumerate(regions.values()):
        row, column = divmod(index, math.ceil(math.sqrt(len(regions))))
        _spiral(members, (column * width, row * width), step)
    survey.remark("laid_out")


def _spiral(sites: list[Site], middle: Point, step: float) -> None:
    """Evenly, like a sunflower's seeds. The hidden go outermost, so that they leave no gap."""
    for index, site in enumerate(sorted(sites, key=lambda site: site.hidden)):
        radius, angle = step * math.sqrt(index), index * GOLDEN_ANGLE
        site.x, site.y = middle[0] + radius * math.cos(angle), middle[1] + radius * math.sin(angle)
