"""The GM's windows on a whole world: its rules, and how its sheets are read."""
