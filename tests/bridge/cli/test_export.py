import io
import json

import pytest
from markdown_it import MarkdownIt
from rich.console import Console

from tests.bridge.tabs import ROUTE
from tests.bridge.terminal_user import edited, voidhelm
from voidhelm_bridge.cli.export import as_markdown
from voidhelm_bridge.cli.terminal import print_cards
from voidhelm_bridge.config.rulesets import Rulebooks
from voidhelm_bridge.protocol.shown import Line
from voidhelm_rules.events import Chapter, Note
from voidhelm_rules.text import Text

MARKUP = [
    "[bold red]Loud[/bold red] [/] :skull:",
    "[link=file:x]x[/link] {name} %s",
    "<img src=x onerror=alert(1)> &amp; <b>",
    "[[/r 1d6]] @UUID[Actor.x]{Ship}",
    "**a** _b_ `c` ~~d~~ [e](f) ![g](h) | \\",
    "# heading",
    "- item",
    "+ item",
    "1. item",
    "12) item",
    "---",
    "> quote",
]
ESCAPES = "\x1b[2J\x1b]0;title\x07\x9b31m\x08\u202e"


def told(words):
    return [Chapter(text=Text(en=words), key="k", flavour=Text(en=words)), Note(text=Text(en=words))]


def printed(words):
    console = Console(file=io.StringIO(), width=100)
    print_cards(console, told(words))
    return console.file.getvalue()


@pytest.mark.parametrize("words", MARKUP)
def test_markup_is_shown_in_the_terminal_as_it_was_written(words):
    assert printed(words).count(words) >= 3


def test_tabs_and_line_ends_in_the_gms_text_are_only_space():
    assert "\N{REPLACEMENT CHARACTER}" not in printed("one\ttwo\r\nthree")


@pytest.mark.parametrize("words", [*MARKUP, "one\n\n# two"])
def test_markup_reads_as_plain_words_once_the_markdown_is_rendered(tmp_path, words):
    _, plan = Rulebooks().read_voyage(edited(tmp_path, "maw"))
    lines = [Line(number=0, card=0, event=event) for event in told(words)]
    tokens = MarkdownIt().enable(["strikethrough", "table"]).parse("\n".join(as_markdown(plan, lines)))
    _, *pieces = (piece for token in tokens for piece in token.children or () if piece.content)
    assert [(piece.type, piece.content) for piece in pieces] == [("text", " ".join(words.split()))] * 3


def test_escape_codes_in_names_reach_no_terminal(server, gm, tmp_path):
    toml = json.dumps(f"Sly{ESCAPES}")
    voyage = edited(tmp_path, "prepared", ('"Navigator"', toml))
    mistaken = edited(tmp_path, "maw", ("crew_rating", toml))
    house = edited(tmp_path, "house-rules", ('"The Drowned Veil"', toml))
    gm.depart(ROUTE | {"ship.name": f"Sly{ESCAPES}"})
    server.paired_tab(type(gm.foundry)(f"Sly{ESCAPES}"))
    for command in (
        ("play", voyage, "--seed", 1),
        ("play", voyage, "--seed", 1, "--auto", "--json"),
        ("play", mistaken),
        ("rules", "--house-rules", house),
        *((*command, "--data-dir", server.folder) for command in (["log"], ["log", "last"], ["unpair"])),
    ):
        ran = voidhelm(*command, typed="\n\n\nauto\n")
        assert "Sly" in ran.out + ran.err
        assert not set(ran.out + ran.err) & set("\x1b\x07\x9b\x08\u202e")
