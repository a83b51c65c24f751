"""What a world remembers from one Make port dialog to the next."""

from ..store.documents import Document, Documents
from .ships import Values

PROFIT_FACTOR = "profit_factor"
OF_THE_PLACE = ("kind", "imperial")
OF_THE_SHIP = ("price", "berths", "days", "underworld", "barter")


class PortAnswers(Document):
    """Keys of `[port]`, kept under "world", or under the id of the place or the ship that they describe."""

    kind = "port_answers"

    values: Values = {}


class RememberedAnswers:
    """Those for one ship at one place. A ship that sails in secret has a Profit Factor of its own."""

    def __init__(self, documents: Documents, ship: str, place: str, in_secret: bool) -> None:
        self._documents = documents
        self._keys: dict[str, tuple[str, ...]] = {f"ship {ship}": OF_THE_SHIP}
        self._keys[f"rival {ship}" if in_secret else "world"] = (PROFIT_FACTOR,)
        if place:
            self._keys[f"place {place}"] = OF_THE_PLACE

    def _under(self, key: str) -> Values:
        return (self._documents.get(PortAnswers, key) or PortAnswers()).values

    def recall(self) -> Values:
        return {name: value for key in self._keys for name, value in self._under(key).items()}

    def keep(self, answers: Values) -> None:
        """One that is `None` has been cleared, and is forgotten."""
        for key, names in self._keys.items():
            values = self._under(key) | {name: answers[name] for name in names if name in answers}
            values = {name: value for name, value in values.items() if value is not None}
            if values != self._under(key):
                self._documents.put(PortAnswers(values=values), key)
