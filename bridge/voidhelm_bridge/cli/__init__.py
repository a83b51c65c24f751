"""The `voidhelm` command."""

import io
import sys
from contextlib import nullcontext
from importlib.metadata import version
from typing import Annotated

import typer

from voidhelm_rules.errors import VoidhelmError

from ..config.files import BadFile
from . import (
    chart,
    forecast,
    init,
    launch,
    module,
    play,
    records,
    route,
    rules,
    serve,
    sheet,
    strings,
    verify,
)
from .options import BadUsage
from .terminal import err, tame

BAD_INPUT = 2

app = typer.Typer(
    help="Starship voyages for role-playing groups in Foundry VTT. With no command, it starts the server.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    serve.serve,
    launch.launch,
    init.init,
    play.play,
    forecast.forecast,
    route.route,
    rules.rules,
    sheet.sheet,
    records.log,
    verify.verify,
    records.backup,
    records.restore,
    records.unpair,
    strings.strings,
):
    app.command()(command)
app.add_typer(chart.app, name="chart")
app.add_typer(module.app, name="module")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"voidhelm {version('voidhelm')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("--") and arguments[0] not in ("--help", "--version")):
        arguments = ["serve", *arguments]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a redirected stream would otherwise use a code page with no arrows in it.
            stream.reconfigure(encoding="utf-8", errors="replace")
    with launch.window_kept_open() if arguments[0] == "launch" else nullcontext():
        try:
            app(arguments, prog_name="voidhelm")
        except VoidhelmError as error:
            err.print(tame(error), style="red")
            sys.exit(BAD_INPUT if isinstance(error, BadFile | BadUsage) else 1)
