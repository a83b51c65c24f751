"""Orders about the star chart. A place's or a lane's fields are set in the forms `place` and `lane`."""

from typing import Annotated, Literal

from pydantic import Field

from .wire import Id, Wire

Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]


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


class UndoEdit(Wire):
    edit: Literal["undo", "redo"]


ChartEdit = (
    AddPlace | MovePlace | LinkJournal | AddLane | Remove | SetHidden | PutShip | UseStarter | UndoEdit
)


class EditChart(Wire):
    do: Literal["edit_chart"]
    change: Annotated[ChartEdit, Field(discriminator="edit")]
