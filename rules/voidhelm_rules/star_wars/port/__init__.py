"""A Star Wars port call: repairs by system, restocking and docking."""
