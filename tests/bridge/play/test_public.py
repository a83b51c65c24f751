from tests.bridge.tabs import ROUTE
from voidhelm_bridge.play.public import chat_card, public_view
from voidhelm_bridge.play.views import private_view
from voidhelm_bridge.protocol.frames import pack
from voidhelm_bridge.protocol.shown import Card, PublicView
from voidhelm_rules.events import Happening

SECRET = "the Navigator is a spy"


def with_a_new_field(record):
    grown = type("Grown", (type(record),), {"__annotations__": {"gm_note": str}})
    return grown(**vars(record), gm_note=SECRET)


def test_a_field_added_to_a_private_type_reaches_no_player(server, gm):
    gm.depart(ROUTE | {"pace": "rolls"})
    voyage = server.stored(gm.voyage)
    voyage.save.prompt = with_a_new_field(voyage.save.prompt)
    voyage.save.status.facts = [with_a_new_field(fact) for fact in voyage.save.status.facts]
    voyage.lines_of(0)[:] = map(with_a_new_field, voyage.lines_of(0))
    view = private_view(voyage, [])
    view.turn = with_a_new_field(view.turn)

    shown = public_view(with_a_new_field(view))
    assert (shown.turn.prompt.key, len(shown.facts)) == (gm.prompt["key"], len(gm.view["facts"]))
    for public in (shown, chat_card(voyage, 0)):
        assert SECRET not in repr(public.model_dump()) and SECRET.encode() not in pack(public)


SHARED = {
    "Chapter": "key flavour encounter picture sound",
    "Note": "tone",
    "Rolled": "label formula dice total",
    "Tested": "label who skill formula base modifiers target dice total passed degrees outcome again hostile"
    " sentence",
    "Changed": "track label cause before after levels harm by_hand undoable",
    "Chosen": "question option",
    "Overruled": "",
    "Kept": "book name values undoable",
    "Sealed": "seal",
    "Ended": "ending facts figures seconds seed draws fingerprint flavour",
    "Text": "en key values",
    "Thrown": "faces value draw",
    "Telling": "key name notes heard",  # Only in a list that must be empty.
    "Term": "label value",
    "Fact": "label value alarming",
    "Option": "key label gm_only needs_text",
    "NumberEntry": "label low high value",
    "Gauge": "key label level most state",
    "ShownJourney": "places leg state owners next_voyage astray placed",
    "ShownDate": "label time imperial lost",
    "Waypoint": "id name",
    "Landed": "before after",
}


def test_a_type_that_players_share_with_the_gm_has_only_the_fields_listed_here():
    """These reach players whole, so a field for the GM belongs on a private type or in a secret event."""
    models = PublicView.model_json_schema()["$defs"] | Card.model_json_schema()["$defs"]
    common = {"kind", *Happening.model_fields}
    assert {
        name: " ".join(field for field in model["properties"] if field not in common)
        for name, model in models.items()
        if not name.startswith("Public")
    } == SHARED
