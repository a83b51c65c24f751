from voidhelm_rules import form
from voidhelm_rules.dotted import has, look_up, put


def test_a_key_is_looked_up_through_tables_and_lists():
    tree = {"officers": [{"name": "Navigator"}], "hull": 3}
    assert look_up(tree, "officers.0.name") == "Navigator"
    assert [look_up(tree, path) for path in ("officers.1.name", "officers.x", "hull.max")] == [None] * 3
    assert form.look_up is look_up


def test_an_empty_key_is_still_there():
    assert has({"hull": {"value": None}}, "hull.value")
    assert not has({"hull": {"value": None}}, "hull.max")


def test_putting_makes_what_is_missing_on_the_way():
    put(tree := {}, "officers.1.name", "Pilot")
    assert tree == {"officers": [None, {"name": "Pilot"}]}
    put(tree := {}, "days.1", "1 day", make_lists=False)
    assert tree == {"days": {"1": "1 day"}}


def test_putting_reaches_through_the_tuples_of_a_dumped_plan():
    put(tree := {"officers": ({"fate": 0},)}, "officers.0.fate", 2)
    assert tree == {"officers": ({"fate": 2},)}
