"""Keeps every name of an earlier release importable from where that release had it."""

import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from typing import Any, ParamSpec, TypeVar

MOVED = {
    # An old module, and the one that took over its names.
    "audit": "engine.audit",
    "chronicle": "engine.event_builder",
    "game": "engine.game",
    "house_rules": "engine.house_rules",
    "live_table": "engine.live_table",
    "odds": "forecast.odds",
    "sampling": "forecast.sampling",
    "save": "engine.save",
    "standing_orders": "forecast.standing_orders",
    "tape": "engine.tape",
    "wording": "engine.prompt_builder",
    # These four still exist, and pass on the names that they no longer have.
    "forecast": "forecast.survey",
    "black_crusade.plan": "black_crusade.voyage_file",
    "rogue_trader.plan": "rogue_trader.voyage_file",
    "star_wars.plan": "star_wars.voyage_file",
    # A name that changed, and what it is now called in the module that took it over.
    "chronicle:Chronicle": "EventBuilder",
}
"""Module paths are relative to `voidhelm_rules`."""

_STILL_THERE = ("forecast", "black_crusade.plan", "rogue_trader.plan", "star_wars.plan")

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def forward_missing_names(module_name: str) -> None:
    """Make a module look in its successor for any name that it lacks."""
    old = module_name.removeprefix(f"{__package__}.")
    renamed = {key.partition(":")[2]: new for key, new in MOVED.items() if key.startswith(f"{old}:")}

    def find(name: str) -> Any:
        # Tools ask every loaded module for `__file__` and the like, which should import nothing.
        if name == "__all__" or not name.startswith("__"):
            successor = vars(import_module(f"{__package__}.{MOVED[old]}"))
            if name == "__all__":
                return [each for each in {*successor, *renamed, *own} if not each.startswith("_")]
            if (now := renamed.get(name, name)) in successor:
                return successor[now]
        raise AttributeError(f"module {module_name!r} has no attribute {name!r}")

    own = vars(sys.modules[module_name])
    own["__getattr__"] = find


def restore_old_modules() -> None:
    """Stand an empty module in for each one that is gone. Its successor is imported on first use."""
    for old in MOVED:
        if ":" not in old and old not in _STILL_THERE:
            name = f"{__package__}.{old}"
            sys.modules[name] = module = module_from_spec(ModuleSpec(name, None))
            setattr(sys.modules[__package__], old, module)
            forward_missing_names(name)


def accepts_chronicle(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Let the argument `builder` also be passed as `chronicle=`, its name in 0.1.0."""

    @wraps(function)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if "chronicle" in kwargs:
            kwargs["builder"] = kwargs.pop("chronicle")
        return function(*args, **kwargs)

    return call
