import gc

# These need a built download and Wine. `scripts/package --check` runs them.
collect_ignore = ["download"]


def pytest_collection_finish():
    # The collected tests live until the end, so no garbage collection needs to walk them again.
    gc.freeze()
    gc.set_threshold(20_000)
