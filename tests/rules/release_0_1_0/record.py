"""Records what the rules of 0.1.0 offered and did, for later releases to be held to.

The JSON files beside this one came from running it with 0.1.0 installed, and should not be made again.
It imports from 0.1.0's paths, so that the tests can play the same voyages with today's code.
"""

import ast
import inspect
import json
import tomllib
from importlib import import_module
from importlib.resources import files
from pathlib import Path

from voidhelm_rules.game import Game
from voidhelm_rules.house_rules import Rules
from voidhelm_rules.sampling import sample

from voidhelm_rules.catalogue import BUILT_IN
from voidhelm_rules.prompts import Controls

HERE = Path(__file__).parent
EXAMPLES = ("prepared", "reckless", "maw", "black-crusade", "star-wars")
SEEDS = 200


def voyages(example):
    """A line for each seed at a table (its ending, dice thrown and figures), and a forecast's totals."""
    voyage = tomllib.loads(files("voidhelm_bridge").joinpath(f"examples/{example}.toml").read_text("utf-8"))
    ruleset = next(each for each in BUILT_IN if each.key == voyage["ruleset"])
    plan, endings = Rules.of(ruleset).plan(voyage), []
    for seed in range(SEEDS):
        controls = Controls(pace="orders", waved_through=list(ruleset.encounters(plan.tables)))
        game = Game.board(ruleset, plan, str(seed), controls)
        game.proceed()
        endings.append(game.events[-1])
    figures = sorted({figure for end in endings for figure in end.figures})
    rows = ([end.ending, end.draws, *(end.figures.get(figure, 0) for figure in figures)] for end in endings)
    tally = sample(ruleset, plan, SEEDS, "1")
    return {
        "columns": " ".join(["ending", "draws", *figures]),
        "seeds": [" ".join(map(str, row)) for row in rows],
        "forecast": dict(tally.endings) | {key: round(tally.mean(key)[0], 6) for key in tally.figures},
    }


def parameters(thing):
    """Those of a function, or of a class's own `__init__`."""
    function = vars(thing).get("__init__") if inspect.isclass(thing) else inspect.unwrap(thing)
    return list(inspect.signature(function).parameters) if inspect.isfunction(function) else []


def names():
    """Each module's own public names, as `name:parameter,parameter` for those that take any."""
    root, found = Path(str(files("voidhelm_rules"))), {}
    for path in sorted(root.rglob("*.py")):
        module = ".".join(path.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__")
        defined = []
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                defined.append(node.name)
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                defined += (n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name))
        found[module] = " ".join(
            f"{name}:{','.join(parameters(getattr(import_module(module), name)))}".removesuffix(":")
            for name in defined
            if not name.startswith("_")
        )
    return found


if __name__ == "__main__":
    for name, content in (("names", names()), ("voyages", {each: voyages(each) for each in EXAMPLES})):
        (HERE / f"{name}.json").write_text(json.dumps(content, indent=2, sort_keys=True) + "\n")
