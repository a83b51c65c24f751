"""`voidhelm rules`."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer
from rich.table import Column, Table

from voidhelm_rules.engine.house_rules import Rules

from ..config.rulesets import Rulebooks, rulesets
from .options import BadUsage, HouseRules, ruleset_argument
from .terminal import out, styled


def rules(
    ruleset: Annotated[str | None, typer.Argument(help="Which ruleset. Without it, all of them.")] = None,
    house_rules: HouseRules = None,
) -> None:
    """Print the tables and rulings in force, under the keys that house rules use."""
    rulebooks = Rulebooks(house_rules or ())
    keys = [ruleset_argument(ruleset).key] if ruleset else list(rulebooks.sources or rulesets())
    if rulebooks.sources and keys[0] not in rulebooks.sources:
        raise BadUsage(f"The house rules are for {', '.join(rulebooks.sources)}, not for {keys[0]}.")
    for key in keys:
        _print(rulebooks.rules(key))


def _print(rules: Rules) -> None:
    say = rules.ruleset.speaking(rules.tables)
    out.rule(styled(f"{say('title')} ({rules.ruleset.key})", "bold"))
    rulings = _table("rulings", "")
    for key, field in type(rules.rulings).model_fields.items():
        value = getattr(rules.rulings, key)
        shown = _shown(value) + (f" (default: {_shown(field.default)})" if value != field.default else "")
        why = f"{say(f'ruling.{key}.name')}. {say(f'ruling.{key}.reason')}"
        rulings.add_row(key, styled(shown, "bold") + styled(f"\n{why}", "not bold dim"))
    out.print(rulings)

    for name, rows in rules.tables.model_dump(mode="json", exclude_defaults=True).items():
        table = _table(name, "")
        for key, row in rows.items() if isinstance(rows, Mapping) else [("", rows)]:
            table.add_row(styled(key), styled(_shown(row)))
        out.print(table)

    if rules.decks:
        decks = _table("[decks]", "")
        for deck in rules.decks:
            when = deck.model_dump(include={"kind", "where", "chance", "stock"}, exclude_defaults=True)
            decks.add_row(styled(deck.name), styled(_shown(when | {"events": len(deck.events)})))
        out.print(decks)


def _table(name: str, *columns: str) -> Table:
    out.print()
    others = (Column(heading, overflow="fold") for heading in columns)
    return Table(Column(styled(f"[{name}]"), no_wrap=True), *others, box=None, pad_edge=False)


def _shown(value: Any, inner: bool = False) -> str:
    if isinstance(value, Mapping):
        pairs = "; ".join(f"{key} = {_shown(each, inner=True)}" for key, each in value.items())
        return f"{{ {pairs} }}" if inner else pairs
    if isinstance(value, list):
        return ", ".join(map(_shown, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
