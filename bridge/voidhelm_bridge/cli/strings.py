"""`voidhelm strings`."""

import json
from typing import Any

from voidhelm_rules.dotted import look_up, put
from voidhelm_rules.errors import VoidhelmError

from ..config.phrases import SAY
from ..config.rulesets import phrasebooks
from ..install.module_files import shipped


def strings() -> None:
    """Print every phrase as one Foundry language file, to translate.

    Translate the values, keep each {name} as it is, and list the file in a module of your own.
    """
    language = json.loads(shipped()["lang/en.json"])
    for phrasebook in (SAY, *phrasebooks()):
        for key, template in phrasebook.templates().items():
            graft(language, f"VOIDHELM.{key}", template)
    print(json.dumps(language, ensure_ascii=False, indent=2))


def graft(language: dict[str, Any], key: str, template: str) -> None:
    """Foundry nests keys at their dots, so no key can be a phrase and also hold others."""
    steps = key.split(".")
    for depth, parent in enumerate(steps[:-1], 1):
        if isinstance(look_up(language, ".".join(steps[:depth])), str):
            raise VoidhelmError(f"{key} is inside “{parent}”, which is itself a phrase.")
    if look_up(language, key) not in (None, template):
        raise VoidhelmError(f"{key} is already another phrase, or a group of them.")
    put(language, key, template, make_lists=False)
