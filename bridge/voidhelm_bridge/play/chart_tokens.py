"""Has each ship's token follow it across the scene that the chart is tied to."""

from voidhelm_rules.places import Position

from ..protocol.outbound import MoveToken
from ..state.chart_scene import TokenMarks
from ..state.chores import document_id
from ..state.ships import Ship
from ..state.transaction import WorldTransaction
from .escorts import ships_in
from .journeys import share_sailed


def move_tokens(world: WorldTransaction) -> None:
    """Post a chore for each ship that this transaction has moved. A later one replaces it in the queue."""
    chart = world.chart
    if (chart.since is None and not world.voyages.changed) or not (tie := chart.head.cover.scene):
        return
    sailing = (world.ships[key] for voyage in world.voyages.changed.values() for key in ships_in(voyage))
    marks = world.documents.get(TokenMarks) or TokenMarks()
    for ship in sailing if chart.since is None else world.ships.every():
        if not (point := not ship.secret and ship.position and _point(world, ship, ship.position)):
            continue
        across, down = tie.on_scene(*point)
        if marks.sent.get(ship.id) != (mark := (tie.scene, across, down)):
            marks.sent[ship.id] = mark
            marks.revision += 1
            name = "" if ship.has_actor else ship.name
            task = MoveToken(scene=tie.scene, ship=ship.id, name=name, across=across, down=down)
            world.chores.post(document_id("token", ship.id), marks.revision, ship.id, task)
            world.documents.put(marks)


def fetch_tokens_back(world: WorldTransaction) -> None:
    """Have every token sent to its ship, even one that was sent there before."""
    if marks := world.documents.get(TokenMarks):
        world.documents.put(TokenMarks(revision=marks.revision))
    world.chart.ship_moved()


def _point(world: WorldTransaction, ship: Ship, position: Position) -> tuple[float, float] | None:
    """Every browser knows where every token is, so a token never goes towards a hidden place."""
    start = world.chart.place(position.place)
    end = world.chart.place(position.towards) if position.towards else start
    if not (start and end) or start.hidden or end.hidden:
        return None
    share = position.share
    voyage = (
        (world.voyages.escorted_by(ship) or world.voyages.under_way(ship.id)) if position.towards else None
    )
    if voyage and not voyage.setup.port_call and voyage.save.status.needed > 0:
        share = share_sailed(voyage)
    return start.x + share * (end.x - start.x), start.y + share * (end.y - start.y)
