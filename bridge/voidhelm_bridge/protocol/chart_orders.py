"""Orders about the star chart. A place's or a lane's fields are set in the forms `place` and `lane`."""

from typing import Annotated, Literal

from pydantic import Field

from voidhelm_rules.places import MOST_PLACES

from .wire import Id, Wire

Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]
Pixels = Annotated[float, Field(ge=1, le=1e9)]


class LookAtChart(Wire):
    do: Literal["chart"]


class AddPlace(Wire):
    """With no `name`, the server gives it one."""

    edit: Literal["add_place"]
    x: Coordinate
    y: Coordinate
    name: Id = ""
    journal: Id = ""
    hidden: bool = False


class MovePlace(Wire):
    edit: Literal["move_place"]
    place: Id
    x: Coordinate
    y: Coordinate


class LinkJournal(Wire):
    edit: Literal["link_journal"]
    place: Id
    journal: Id


class AddLane(Wire):
    edit: Literal["add_lane"]
    start: Id
    end: Id
    hidden: bool = False


class Remove(Wire):
    """A lane, or a place with all of its lanes."""

    edit: Literal["remove"]
    id: Id


class SetHidden(Wire):
    edit: Literal["hide", "reveal"]
    id: Id


class PutShip(Wire):
    edit: Literal["put_ship"]
    ship: Id
    name: Id = ""
    place: Id
    adrift: bool = False


class UseStarter(Wire):
    edit: Literal["starter"]
    key: Id


class SceneNote(Wire):
    """`across` and `down` are shares of the scene's picture. It is `hidden` if no player is shown it."""

    name: Id
    across: Coordinate
    down: Coordinate
    journal: Id = ""
    hidden: bool = False


class TieScene(Wire):
    """`scene` is a UUID, and `src` its picture, which may be none. Each of the `notes` becomes a place."""

    edit: Literal["tie_scene"]
    scene: Id
    name: Id
    src: Annotated[str, Field(max_length=2000)]
    width: Pixels
    height: Pixels
    notes: Annotated[list[SceneNote], Field(max_length=MOST_PLACES, fail_fast=True)] = []


class UntieScene(Wire):
    edit: Literal["untie_scene"]


class UndoEdit(Wire):
    edit: Literal["undo", "redo"]


ChartEdit = (
    AddPlace
    | MovePlace
    | LinkJournal
    | AddLane
    | Remove
    | SetHidden
    | PutShip
    | UseStarter
    | TieScene
    | UntieScene
    | UndoEdit
)


class EditChart(Wire):
    do: Literal["edit_chart"]
    change: Annotated[ChartEdit, Field(discriminator="edit")]
