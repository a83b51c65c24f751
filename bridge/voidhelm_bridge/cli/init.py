"""`voidhelm init`."""

from pathlib import Path
from typing import Annotated

import typer

from voidhelm_rules.catalogue import BUILT_IN

from .options import BadUsage, ruleset_argument
from .terminal import out, styled


def init(
    ruleset: Annotated[
        str, typer.Argument(metavar="RULESET", help=f"One of: {', '.join(each.key for each in BUILT_IN)}.")
    ],
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Where to write it. It is never overwritten.")
    ] = Path("voyage.toml"),
) -> None:
    """Write a commented voyage file, for play and forecast."""
    chosen = ruleset_argument(ruleset)
    key = chosen.key
    if not chosen.starter_file:
        raise BadUsage(f"{key} comes from another package, and Voidhelm has no voyage file for it.")
    try:
        with file.open("x", encoding="utf-8") as written:
            written.write(chosen.starter_file)
    except FileExistsError:
        raise BadUsage(
            f"{file} already exists, and has been left as it is. Give another name: voidhelm init {key} FILE"
        ) from None
    except OSError as error:
        raise BadUsage(f"{file} cannot be written: {error.strerror}") from None
    name = f'"{file}"' if " " in str(file) else file
    out.print(styled(f"Wrote {file}. Edit it, or try it as it stands:"), soft_wrap=True)
    out.print(styled(f"  voidhelm play {name}\n  voidhelm forecast {name}"), soft_wrap=True)
