"""What the server and a GM's browser say to each other. The module's types are generated from it."""

__all__ = [
    "OLDEST_PROTOCOL",
    "PROTOCOL",
    "chart",
    "chart_orders",
    "decks",
    "frames",
    "inbound",
    "journeys",
    "outbound",
    "schema",
    "shown",
]

PROTOCOL = 1
OLDEST_PROTOCOL = 1
