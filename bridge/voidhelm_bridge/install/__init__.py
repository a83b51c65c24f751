"""Finds Foundry, and packs the module or puts it in place."""
