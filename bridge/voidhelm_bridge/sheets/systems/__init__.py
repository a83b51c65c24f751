"""Where each game system that Voidhelm knows keeps a ship and its officers."""
