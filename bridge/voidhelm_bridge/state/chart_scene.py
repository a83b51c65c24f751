"""The tie between a chart and a scene, whose picture lies behind it."""

from collections.abc import Collection

from voidhelm_rules.places import Place
from voidhelm_rules.text import Record

from ..protocol.chart import Backdrop
from ..store.documents import Document

MARGIN = 0.1
"""The share of the picture that is left clear on each side of the places, when it is fitted around them."""


class SceneTie(Record):
    """`scene` is a UUID. `picture` says where on the chart the scene lies, and may have no `src`."""

    scene: str
    picture: Backdrop

    def on_chart(self, across: float, down: float) -> tuple[float, float]:
        """The point that lies these shares of the way across and down the scene."""
        picture = self.picture
        return picture.x + across * picture.width, picture.y + down * picture.height

    def on_scene(self, x: float, y: float) -> tuple[float, float]:
        """The reverse. A point beyond the picture is put on its edge."""
        picture = self.picture
        across, down = (x - picture.x) / picture.width, (y - picture.y) / picture.height
        return min(max(across, 0), 1), min(max(down, 0), 1)

    def around(self, places: Collection[Place]) -> "SceneTie":
        """With its picture, unstretched, behind all of these."""
        if not places:
            return self
        picture, xs, ys = self.picture, [place.x for place in places], [place.y for place in places]
        spread = max((max(xs) - min(xs)) / picture.width, (max(ys) - min(ys)) / picture.height)
        scale = spread / (1 - 2 * MARGIN) or 1
        width, height = picture.width * scale, picture.height * scale
        x, y = (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2
        return SceneTie(
            scene=self.scene, picture=Backdrop(src=picture.src, x=x, y=y, width=width, height=height)
        )


class TokenMarks(Document):
    """Where each ship's token was last sent. One that the GM has nudged stays there until its ship moves."""

    kind = "token_marks"

    revision: int = 0
    sent: dict[str, tuple[str, float, float]] = {}
