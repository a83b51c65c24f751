"""What the server and a GM's browser say to each other. The module's types are generated from it."""

PROTOCOL = 1
OLDEST_PROTOCOL = 1
