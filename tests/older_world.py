"""Most tests' seeds were chosen under the pace and the rulings of 0.1.0, so their worlds keep those."""

from voidhelm_bridge.state.world import Settings


def lay_older_world(store, world):
    """Its GM has been offered the new rulings, and has declined. A world with settings is left be."""
    if not store.documents(world).has(Settings):
        with store.transaction():
            store.documents(world).put(Settings())
