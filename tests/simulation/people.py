"""A player and three GMs, one of them never paired, who click at random on what they have been shown."""

from itertools import count

from tests.bridge.tabs import SHIP
from voidhelm_rules.prompts import PACES

from .journeys import GOALS
from .network import PAIRED


class People:
    def __init__(self, network, chance, ship):
        self.network, self.chance, self.ship = network, chance, ship
        self.views = {}
        """The latest of each voyage, in the order that they began."""
        self.hours_a_day = chance.pick((24, 28))
        self.attached = []
        """The cause, unique to it, of each added loss that the server said it had taken."""
        self._clicks = {}
        self._numbers = count()

    @property
    def view(self):
        return self.views[max(self.views)] if self.views else None

    def click(self, order, users=PAIRED, then=None):
        user = self.chance.pick([seat.user for seat in self.network.seats if seat.user in users])
        self._send(f"{user}.{next(self._numbers)}", order, then)

    def _send(self, click, order, then):
        seats = [seat for seat in self.network.seats if click.startswith(f"{seat.user}.")]
        seat = self.chance.pick(seats)
        if not seat.paired and sum(bool(each.link) for each in self.network.seats) > 1:
            self.chance.faults["click forwarded by two or more tabs"] += 1
        self._clicks[click] = order, then, seat
        self.network.server.now += 0.5
        self.network.command("click", seat, order=order, id=click)

    @property
    def waiting(self):
        """Whether a tab that is still open has a click out."""
        return any(seat in self.network.seats for _, _, seat in self._clicks.values())

    def read_replies(self):
        # A click that is sent again may be turned back at once, and must then wait for the next round.
        for _ in range(len(self.network.outcomes)):
            outcome = self.network.outcomes.popleft()
            order, then, _ = self._clicks.pop(outcome["id"])
            if outcome.get("unanswered"):
                if self.chance.strikes("unanswered click sent again", 2):
                    self._send(outcome["id"], order, then)
            elif outcome["refusal"]:
                assert not outcome["refusal"]["key"].endswith(("fault", "bad_request")), (order, outcome)
            elif then:
                then(outcome)

    def order(self, do, users=(*PAIRED, "unpaired"), then=None, **fields):
        self.click({"do": do, "voyage": self.view["voyage"]} | fields, users, then)

    def depart(self):
        def check(outcome):
            form = outcome["form"] or {"sections": [], "problems": []}
            fields = [field for section in form["sections"] for field in section["fields"]]
            assert not outcome["form"], (form["problems"], [each for each in fields if each["problem"]])

        edits = self.ship.edits | {"pace": self.chance.pick(("rolls", "key_rolls", "decisions", "orders"))}
        order = {"do": "form", "form": "voyage", "subject": SHIP, "edits": edits, "submit": True}
        self.click(order, ("player", "gamemaster"), check)

    def play(self):
        moves = [self.attach_loss, self.attach_loss, self.undo, self.settle_trouble]
        if self.view["gm"]["clock"]:
            moves += [self.move_clock] * 2
        if self.view["turn"]:
            moves += [self.answer] * 10 + [self.set_pace, self.act]
        if (journey := self.view["journey"]) and journey["state"] == "halted":
            moves += [self.steer] * 6
        if journey and journey["astray"]:
            moves += [self.make_landfall] * 2
        self.chance.pick([*moves, self.rewind])()

    def answer(self, standing=False):
        prompt, chance = self.view["turn"]["prompt"], self.chance
        option = chance.pick(prompt["options"])
        answer = {"option": prompt["standing"] if standing or chance.one_in(2) else option["key"]}
        if entry := prompt["number_entry"]:
            # The module sends a number's box even when nobody has touched it.
            is_typed = chance.one_in(2)
            answer["number"] = (
                min(entry["high"], entry["low"] + chance.below(10)) if is_typed else entry["value"]
            )
        answer["shortcut"] = (
            bool(prompt["shortcut"]) and answer["option"] == prompt["standing"] and chance.one_in(3)
        )
        if answer["option"] == "end_here" and not chance.one_in(4):
            answer["option"] = "sail_on"
        for_gm = prompt["gm"] or option["gm_only"] or chance.one_in(3)
        users = PAIRED if for_gm else ("player",)
        self.order("answer", users, prompt=prompt["number"], answer=answer)

    def steer(self):
        """Often two people click at once."""
        for _ in range(self.chance.pick((1, 2))):
            self.order("journey", (*PAIRED, "player"), action="stop" if self.chance.one_in(8) else "sail_on")

    def make_landfall(self):
        self.order("form", form="landfall", edits={"place": self.chance.pick(GOALS)}, submit=True)

    def set_pace(self):
        self.order("pace", ("player", "gamemaster"), pace=self.chance.pick(PACES))

    def act(self):
        gm = self.view["gm"]
        if actions := [*gm["actions"], *["hold_voyage"] * gm["may_hold"]]:
            self.order("act", action=self.chance.pick(actions))

    def attach_loss(self):
        def submit(outcome):
            tracks = outcome["form"]["sections"][0]["fields"][0]["choices"]
            cause = f"Mishap {next(self._numbers)}"
            amount = self.chance.pick(("1", "2", "3", "-1"))
            edits = {"track": self.chance.pick(tracks)["key"], "amount": amount, "cause": cause}
            self.order("form", form="loss", edits=edits, submit=True, then=lambda _: taken(cause))

        taken = self.attached.append
        self.order("form", form="loss", then=submit)

    def undo(self):
        cards = (each["flags"]["voidhelm"]["card"] for each in self.network.foundry.messages.values())
        lines = [
            (card, line) for card in cards for line in card["lines"] if line["event"]["kind"] == "change"
        ]
        if lines:
            card, line = self.chance.pick(lines)
            self.order("undo", voyage=card["voyage"], line=line["number"])

    def rewind(self):
        def submit(outcome):
            beat = self.chance.pick(outcome["form"]["sections"][0]["fields"][0]["choices"][:4])
            self.order("form", PAIRED, form="rewind", submit=True, quote=beat["key"])

        self.order("form", form="rewind", then=submit)

    def settle_trouble(self):
        for trouble in self.view["gm"]["troubles"]:
            self.order("trouble", actor=trouble["actor"], retry=not self.chance.one_in(4))

    def move_clock(self, **about):
        now = self.network.foundry.settings["time"]
        self.order("clock", now=now, calendar={"hours_per_day": self.hours_a_day}, **about)

    def wind_up(self, lost=()):
        """Take a step towards the end, giving up on `lost` actors. Returns whether there was one to take."""
        return any(self._wind_up(view, lost) for _, view in sorted(self.views.items()))

    def _wind_up(self, view, lost):
        if view["gm"]["troubles"]:
            actor = view["gm"]["troubles"][0]["actor"]
            self.order(
                "trouble", voyage=view["voyage"], actor=actor, retry=actor.removeprefix("Actor.") not in lost
            )
        elif view["journey"] and view["journey"]["state"] == "halted":
            self.steer()
        elif view["turn"] and view["pace"] != "orders":
            self.order("pace", pace="orders")
        elif view["turn"]:
            self.answer(standing=True)
        elif view["gm"]["clock"]:
            self.move_clock(voyage=view["voyage"])
        else:
            return False
        return True
