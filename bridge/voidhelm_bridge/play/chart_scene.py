"""Ties the chart to a scene, and makes places of that scene's notes."""

from collections.abc import Iterator

from voidhelm_rules.places import Place

from ..config.phrases import SAY
from ..protocol.chart import Backdrop
from ..protocol.chart_orders import SceneNote, TieScene
from ..state.chart_ids import free_name
from ..state.chart_scene import SceneTie
from ..state.transaction import WorldTransaction
from .chart_tokens import fetch_tokens_back


def tie_scene(world: WorldTransaction, edit: TieScene) -> None:
    """Tying the same scene again takes up its new picture and notes, and moves nothing else."""
    cover = world.chart.head.cover
    tie = SceneTie(
        scene=edit.scene, picture=Backdrop(src=edit.src, x=0, y=0, width=edit.width, height=edit.height)
    )
    if cover.scene and cover.scene.scene == edit.scene:
        tie.picture = cover.scene.picture.model_copy(update={"src": edit.src})
        tie.picture.height = tie.picture.width * edit.height / edit.width
    else:
        tie = tie.around(world.chart.current.places.values())
    world.chart.change(
        _places_from(world, edit.notes, tie),
        label=SAY("chart_edit.tie_scene", scene=edit.name),
        cover=cover.model_copy(update={"scene": tie}),
    )
    fetch_tokens_back(world)


def untie_scene(world: WorldTransaction) -> None:
    cover = world.chart.head.cover.model_copy(update={"scene": None})
    world.chart.change(label=SAY("chart_edit.untie_scene"), cover=cover)


def _places_from(world: WorldTransaction, notes: list[SceneNote], tie: SceneTie) -> Iterator[Place]:
    """A note that has the name of a place moves that place onto it, which lines a chart up with a picture."""
    named = {place.name.casefold(): place for place in world.chart.current.places.values()}
    taken: set[str] = set()
    for note in notes:
        name = free_name(note.name, taken)
        taken.add(name.casefold())
        x, y = tie.on_chart(note.across, note.down)
        place = named.get(name.casefold()) or Place(
            id=world.new_id(), name=name, x=x, y=y, hidden=note.hidden
        )
        yield place.model_copy(update={"x": x, "y": y, "journal": place.journal or note.journal})
