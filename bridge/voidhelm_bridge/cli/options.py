"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from voidhelm_rules.errors import BadInput, VoidhelmError
from voidhelm_rules.ruleset import AnyRuleset

from ..config.rulesets import ruleset_named

DEFAULT_DATA_DIR = user_data_path("voidhelm", appauthor=False)

VoyageFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="A voyage file, in TOML. `voidhelm init` writes one.")
]
DataDir = Annotated[
    Path, typer.Option(envvar="VOIDHELM_DATA_DIR", metavar="DIR", help="Where Voidhelm keeps its database.")
]
HouseRules = Annotated[
    list[Path] | None, typer.Option("--house-rules", metavar="FILE", help="A house rules file, in TOML.")
]
Host = Annotated[str, typer.Option(help="The address to listen on. The default is this computer only.")]
Cert = Annotated[Path | None, typer.Option(metavar="FILE", help="A PEM certificate chain, for wss://.")]
Key = Annotated[Path | None, typer.Option(metavar="FILE", help="Its private key, if in another file.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same result.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]


class BadUsage(VoidhelmError):
    pass


def ruleset_argument(name: str) -> AnyRuleset:
    try:
        return ruleset_named(name)
    except BadInput as bad:
        raise BadUsage(str(bad)) from None
