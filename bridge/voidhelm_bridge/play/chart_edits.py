"""Carries out the GM's edits to the chart, each as one step that can be undone."""

from voidhelm_rules.chart.lengths import new_lane
from voidhelm_rules.errors import Refusal
from voidhelm_rules.places import Chart, Lane, Place, Position
from voidhelm_rules.text import Text

from ..charts.starters import STARTERS, starter
from ..config.phrases import SAY
from ..protocol import chart_orders as orders
from ..protocol.inbound import Request
from ..state.chart_ids import LONGEST_NAME, free_name
from ..state.lane_charts import lanes_between
from ..state.transaction import WorldTransaction
from .chart_scene import tie_scene, untie_scene
from .journeys import Journeys
from .rights import require_gm


def edit_chart(world: WorldTransaction, request: Request, edit: orders.ChartEdit) -> None:
    """Raises `Refusal`."""
    require_gm(request.sender)
    chart = world.chart.current
    match edit:
        case orders.AddPlace():
            name = free_name(edit.name, {place.name.casefold() for place in chart.places.values()})
            place = Place(id=world.new_id(), name=name, **edit.model_dump(exclude={"edit", "name"}))
            world.chart.change([place], label=SAY("chart_edit.add_place", place=name))
        case orders.MovePlace() | orders.LinkJournal():
            place = place_on(chart, edit.place)
            changed = place.model_copy(update=edit.model_dump(exclude={"edit", "place"}))
            world.chart.change([changed], label=SAY(f"chart_edit.{edit.edit}", place=place.name))
        case orders.AddLane():
            lane = _new_lane(world, place_on(chart, edit.start), place_on(chart, edit.end))
            lane = lane.model_copy(update={"hidden": edit.hidden})
            world.chart.change([lane], label=SAY("chart_edit.add_lane", lane=name_of_part(chart, lane)))
        case orders.Remove():
            label = SAY("chart_edit.remove", part=name_of_part(chart, part_of(chart, edit.id)))
            world.chart.change(remove=[edit.id], label=label)
        case orders.SetHidden():
            part = part_of(chart, edit.id)
            label = SAY(f"chart_edit.{edit.edit}", part=name_of_part(chart, part))
            world.chart.change([part.model_copy(update={"hidden": edit.edit == "hide"})], label=label)
        case orders.PutShip():
            _put_ship(world, edit, place_on(chart, edit.place))
        case orders.UseStarter():
            use_starter(world, edit.key)
        case orders.TieScene():
            tie_scene(world, edit)
        case orders.UntieScene():
            untie_scene(world)
        case orders.UndoEdit():
            world.chart.reverse(edit.edit)


def place_on(chart: Chart, key: str) -> Place:
    if key not in chart.places:
        raise Refusal("not_on_chart")
    return chart.places[key]


def part_of(chart: Chart, key: str) -> Place | Lane:
    return chart.lanes.get(key) or place_on(chart, key)


def name_of_part(chart: Chart, part: Place | Lane) -> Text:
    if isinstance(part, Place):
        return Text(en=part.name)
    return SAY("chart_edit.lane", start=chart.places[part.start].name, end=chart.places[part.end].name)


def _new_lane(world: WorldTransaction, start: Place, end: Place) -> Lane:
    """Drawn against a one-way lane, it is that lane's way back."""
    if start.id == end.id:
        raise Refusal("lane_to_itself")
    chart = world.chart.current
    others = lanes_between(chart, start.id, end.id)
    if any(lane.start == start.id or not lane.one_way for lane in others):
        raise Refusal("lane_exists", start=start.name, end=end.name)
    route = new_lane(chart, world.rules.in_force(), start, end)
    return Lane(id=world.new_id(), start=start.id, end=end.id, one_way=bool(others), route=route)


def use_starter(world: WorldTransaction, key: str) -> None:
    if STARTERS.get(key) != world.rules.ruleset_key():
        raise Refusal("other_starter")
    world.chart.replace(starter(key), SAY("chart_edit.starter", name=SAY(f"starter.{key}")))


def _put_ship(world: WorldTransaction, edit: orders.PutShip, place: Place) -> None:
    ship = world.ships[edit.ship]
    if not (ship.has_actor or ship.name):
        raise Refusal("no_such_ship")
    if ship.has_actor and edit.name:
        ship.name = edit.name[:LONGEST_NAME]
        world.ships.put(ship)
    label = SAY("chart_edit.put_ship", ship=world.chart.ships.name_of(ship), place=place.name)
    world.chart.change(label=label, moves={ship.id: Position(place=place.id, adrift=edit.adrift)})
    Journeys.of(world).follow_move(ship.id)
