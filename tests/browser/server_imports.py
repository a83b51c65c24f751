"""What every `ForkedServer` has done already when it starts."""

import gc
import io
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from pydantic import BaseModel

import tests.browser.forked_server  # noqa: F401

# The command decides on import whether to use colour, and a test reads its output as plain text.
with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
    from tests.bridge.tabs import Server
    from voidhelm_bridge import cli


def _build_models(base):
    for model in base.__subclasses__():
        if model.__module__.startswith("voidhelm"):
            model.model_rebuild(raise_errors=False)
        _build_models(model)


# Rulesets, phrases and validators are each made on first use, which costs more than a test's own clicks.
with TemporaryDirectory() as folder, (server := Server(Path(folder))).store:
    gm = server.paired_tab()
    gm.depart()
    gm.finish()
_build_models(BaseModel)
cli.app = typer.main.get_command(cli.app)
# A collection in a forked server would otherwise touch, and so copy, all of this memory.
gc.freeze()
