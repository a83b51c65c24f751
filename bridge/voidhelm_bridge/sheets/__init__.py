"""Where each game system keeps a ship and its officers."""
