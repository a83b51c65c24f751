"""What the server and a GM's browser say to each other. The module's types are generated from it."""

__all__ = [
    "OLDEST_PROTOCOL",
    "PROTOCOL",
    "chart",
    "chart_files",
    "chart_orders",
    "decks",
    "frames",
    "inbound",
    "journeys",
    "outbound",
    "record",
    "schema",
    "secrecy",
    "shown",
    "wire",
]

PROTOCOL = 1
OLDEST_PROTOCOL = 1
