"""What the tests of sheets do at the table."""

from playwright.sync_api import expect

from voidhelm_rules.dotted import look_up


def shows(seat, values):
    """One question to the page is enough when all is well. Any field that differs is then waited for."""
    expect(seat.field(next(iter(values)))).to_be_attached()
    shown = dict(seat.dialog.locator("[name]").evaluate_all("all => all.map((it) => [it.name, it.value])"))
    for path, value in values.items():
        if shown.get(path) != str(value):
            expect(seat.field(path)).to_have_value(str(value))


def skills_of(seat_number, skills):
    return {f"officers.{seat_number}.skills.{skill}": value for skill, value in skills.items()}


def add_loss(gm, track, amount):
    gm.press("Add a loss")
    gm.fill({"track": track})
    # A track with states, which the window may open on, has a list in place of this box.
    gm.dialog.locator("input[name=amount]").fill(str(amount))
    gm.submit()


def until_stored(table, name, values):
    def stored():
        system = table.foundry.actor(name)["system"]
        return {path: look_up(system, path) for path in values}

    table.until(stored, values)


def open_from_fleet(seat, button):
    if not seat.fleet.count():
        seat.open_fleet()
    # By keyboard, since other windows may lie over this one.
    seat.fleet.get_by_role("button", name=button).first.press("Enter")
    expect(seat.dialog).to_be_visible()
