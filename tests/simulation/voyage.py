"""One simulated voyage or journey: play under faults, let the table settle, and call in the oracle."""

import logging
from collections import Counter
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from unittest.mock import patch

from voidhelm_bridge.state.voyage import StoredVoyage

from . import calling, escorting, journeys, lasting, oracle, rivals, stopovers
from .chance import Chance
from .charting import Charting
from .eavesdropper import Eavesdropper
from .encounters import Encounters
from .foundry import Foundry
from .network import PAIRED, Network
from .people import People
from .server import WORLD, Server
from .ships import ruleset_for, ship_for

MOST_ROUNDS = 300


class Failure(Exception):
    def __init__(self, seed, cause):
        super().__init__(f"Seed {seed}: {cause}\nReplay it with: python -m tests.simulation --seed {seed}")


@contextmanager
def nothing_logged():
    """The hub survives its own errors by logging them, and here each one is a failure."""
    logger, handler = logging.getLogger("voidhelm"), BufferingHandler(10_000)
    handler.setLevel(logging.ERROR)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        assert not handler.buffer, handler.format(handler.buffer[0])


def sail(browser, folder, seed, keeps_receipts=True):
    """Returns the finished `Voyage`, or raises `Failure`."""
    chance, ruleset = Chance(seed), ruleset_for(seed)
    try:
        # Short slices make ordinary voyages pause as only very long ones would.
        slices = patch.object(StoredVoyage, "SLICE", chance.pick((8, StoredVoyage.SLICE)))
        with nothing_logged(), slices, Server(folder / str(seed), chance, ruleset, seed % 2 == 1) as server:
            voyage = Voyage(browser, server, chance, ruleset, keeps_receipts, escorting.is_due(seed))
            if rivals.is_due(seed):
                voyage.add_rival()
            weather = chance.weather
            voyage.play()
            voyage.settle()
            voyage.check()
            if calling.is_due(seed):
                voyage.make_port(weather)
    except Exception as error:
        raise Failure(seed, error) from error
    return voyage


class Voyage:
    def __init__(self, browser, server, chance, ruleset, keeps_receipts, escorted):
        self.server, self.chance, self.ruleset = server, chance, ruleset
        self.ship = ship = ship_for(ruleset, chance)
        if escorted:
            self.ship = ship = escorting.with_escort(ship)
        if server.charted:
            self.ship = ship = journeys.on_the_chart(ship, chance)
        self.foundry = Foundry(ship.actors, chance, keeps_receipts)
        self.network = Network(browser, server, self.foundry, chance, ship.system)
        self.people = People(self.network, chance, ship)
        self.eavesdropper = Eavesdropper(server, self._log)
        self.charting = Charting(self.people, server)
        self.encounters = Encounters(self.people, server, ruleset)
        self.stopovers = stopovers.Stopovers(self.people)
        self.rival = None
        self.sailed = None
        """The ids of the legs, once they are over and the ship makes port."""
        self.network.on_update, self.network.on_public = self._note_update, self._overhear

        self.start = {
            (actor, track): box.level(ship.actors[actor]) for (actor, track), box in ship.boxes.items()
        }
        self.started_at = self.foundry.settings["time"]
        self.by_hand, self.deleted = Counter(), {}
        self.undisturbed = {f"Actor.{actor}" for actor in ship.actors}
        self.tally = Counter()
        self.attached_at_backup, self.legs_at_backup = None, 0
        gms = chance.pick((PAIRED[:1], PAIRED, PAIRED, (*PAIRED, "gamemaster")))
        for user in (*gms, "unpaired", "player"):
            self.network.open(user)

    def add_rival(self):
        self.rival = rivals.Rival(self.people, self.server, self.ruleset)
        self.rival.lay()

    def _legs(self):
        rows = self.server.store.voyages
        legs = [StoredVoyage.load(rows, summary) for summary in sorted(rows.every()) if not summary.secret]
        assert self.server.charted or self.sailed or len(legs) == 1, "One departure started two voyages."
        return legs

    def _log(self):
        return [line for voyage in self._legs() for line in voyage.log()]

    def _overhear(self, text):
        self.eavesdropper.overhear(text)
        self.charting.overhear(text)
        self.encounters.overhear(text)
        if self.rival:
            self.rival.overhear(text)

    def _note_update(self, update):
        view = update["private"]
        if not update["public"]:
            self.rival.views[view["voyage"]] = view
            return
        self.people.views[self.server.store.voyages.summary(view["voyage"]).key] = view
        self.eavesdropper.note_view(view)
        self.undisturbed -= {trouble["actor"] for trouble in view["gm"]["troubles"]}

    def play(self):
        chance, network, people = self.chance, self.network, self.people
        network.run()
        for _ in range(MOST_ROUNDS):
            if people.view:
                break
            people.depart()
            self._let_run()
        for _ in range(6 + chance.below(14)):
            people.play()
            self._meddle()
            self._replace_data()
            self._let_run()
        for _ in range(20):
            if not people.wind_up():
                break
            self._meddle()
            self._let_run()

    def make_port(self, weather):
        people = self.people
        self.sailed, self.chance.weather = {leg.id for leg in self._legs()}, weather
        calling.ask_for_port(people, self.ruleset)
        for _ in range(12):
            self._let_run()
            if people.view["voyage"] not in self.sailed:
                people.play()
                self._meddle()
        self.settle()
        stored = self._legs()
        self._check_books(stored)
        self.eavesdropper.check_words(self._log())
        calls = [each for each in stored if each.id not in self.sailed]
        self.tally.update(
            {"port calls after the voyage": len(calls), "changes in port": calling.check(calls)}
        )

    def _let_run(self):
        """Often only part of the way, so that the next click or mishap finds things in flight."""
        chance, network = self.chance, self.network
        if self.server.charted and chance.one_in(2):
            self.charting.play()
        if self.server.charted:
            self.stopovers.play()
        if chance.one_in(2):
            self.encounters.play()
        if self.rival and chance.one_in(3):
            self.rival.play()
        if not network.run(chance.pick((chance.below(30), 10_000))) and chance.one_in(3):
            network.wait()
        self.people.read_replies()

    def _meddle(self):
        chance, network, foundry = self.chance, self.network, self.foundry
        seat = chance.pick([seat for seat in network.seats if seat.paired])
        if seat.cut_off:
            network.let_back(seat)
        elif seat.missed_updates and chance.one_in(3):
            network.reload(seat)
        elif chance.strikes("tab cut off from Foundry", 25):
            network.cut_off(seat)
        elif chance.strikes("tab reloaded", 30):
            network.reload(seat)
        elif seat.link and chance.strikes("link to the server cut", 20):
            network.cut_link(seat)
        if chance.strikes("Foundry stalled for 30 seconds", 50):
            network.stall_foundry(30)
        if foundry.messages and chance.strikes("chat cleared", 40):
            for message in list(foundry.messages):
                foundry.by_hand("delete", "ChatMessage", message)
        if self.deleted and chance.one_in(4):
            actor, source = self.deleted.popitem()
            foundry.by_hand("create", "Actor", actor, source=source)
            network.catch_up()
        elif foundry.actors and chance.strikes("actor deleted", 50):
            actor = chance.pick(list(foundry.actors))
            self.deleted[actor] = foundry.actors[actor]
            foundry.by_hand("delete", "Actor", actor)
        boxes = [key for key in self.ship.boxes if key[0] in foundry.actors]
        if boxes and chance.strikes("hand edit", 8):
            self._edit_by_hand(*chance.pick(boxes[:3] + boxes))

    def _edit_by_hand(self, actor, track):
        """Never while an update is between a tab and Foundry, which has no way to keep both."""
        box, source = self.ship.boxes[actor, track], self.foundry.actors[actor]
        self.network.catch_up()
        before = box.level(source)
        self.foundry.by_hand("update", "Actor", actor, changes=box.edit(self.chance))
        self.by_hand[actor, track] += box.level(source) - before
        self.undisturbed.discard(f"Actor.{actor}")
        self.network.catch_up()

    def _replace_data(self):
        """Import over an actor, or back the server up, or restore it. People do these when all is quiet."""
        chance, foundry = self.chance, self.foundry
        importing = foundry.keeps_receipts and foundry.actors and chance.one_in(25)
        if not (importing or chance.one_in(25 if self.attached_at_backup is None else 5)):
            return
        weather = chance.weather
        self._fall_quiet()
        if any(view["gm"]["troubles"] for view in self.people.views.values()):
            pass
        elif importing:
            self._import_over(chance.pick(list(foundry.actors)))
        elif self.attached_at_backup is None:
            self.server.back_up()
            self.attached_at_backup, self.legs_at_backup = list(self.people.attached), len(self._legs())
        elif len(self._legs()) > self.legs_at_backup:
            # A restore would leave a whole voyage's cards in chat, with no log to check them against.
            self.attached_at_backup = None
        elif foundry.settings["time"] == self.started_at and not self.deleted:
            self._restore()
        self._fall_quiet()
        self.people.order("sync", PAIRED)
        self._fall_quiet()
        if not (legs := self._legs())[-1].save.ending and not any(each.state.troubled for each in legs):
            oracle.check_voyage_follows_sheets(self.ship, foundry.actors, legs[-1])
        chance.weather = weather

    def _import_over(self, actor):
        self.chance.faults["actor imported over, or restored without its receipts"] += 1
        receipts = self.foundry.actors[actor]["flags"].get("voidhelm", {}).get("receipts", [])
        older = {"flags": {"voidhelm": {"receipts": receipts[: self.chance.below(len(receipts))]}}}
        self.foundry.by_hand("update", "Actor", actor, changes=older)
        for track in [track for owner, track in self.ship.boxes if owner == actor]:
            self._edit_by_hand(actor, track)

    def _restore(self):
        """To the restored server, whatever it did to the sheets after the backup was done by hand."""
        self.chance.faults["server restored from a backup"] += 1
        self.eavesdropper.check_words(self._log())
        forgotten = oracle.logged_moves(self.ship, self._legs())
        self.server.restart(from_backup=True)
        self.network.lose_server()
        remembered = oracle.logged_moves(self.ship, self._legs())
        for key in self.ship.boxes:
            self.by_hand[key] += sum(forgotten[key]) - sum(remembered[key])
        self.undisturbed.clear()
        self.eavesdropper.forget()
        self.charting.forget()
        self.encounters.forget()
        self.people.attached[:], self.attached_at_backup = self.attached_at_backup, None

    def _fall_quiet(self):
        """The faults stop, the GM reloads any tab that asks for it, and all that is on its way arrives."""
        network, people = self.network, self.people
        self.chance.weather = 0
        for seat in [seat for seat in network.seats if seat.missed_updates]:
            network.reload(seat)
        looked = False
        for _ in range(MOST_ROUNDS):
            assert not network.run(), "The tabs and the server never fall silent."
            if network.outcomes:
                people.read_replies()
            elif network.delayed or people.waiting or self._has_work():
                network.wait()
            elif looked:
                return
            else:
                # The news of the last click may have been lost in a crash.
                looked = True
                for summary in self.server.store.voyages.every():
                    people.order("look", PAIRED, voyage=summary.id)
        owed = [chore.about for chore in self.server.store.outbox.owed(WORLD)]
        raise AssertionError(f"The voyage is stuck. Owed: {owed}. Last notices: {network.notices[-3:]}")

    def _has_work(self):
        return self.server.store.outbox.revisions(WORLD) or self.server.hub.worlds[WORLD].unfinished

    def settle(self):
        """The GM does only what the module asks of them."""
        for _ in range(MOST_ROUNDS):
            self._fall_quiet()
            if self.rival:
                # A tab waits a moment before it tells the server the time.
                self.network.wait()
                self._fall_quiet()
            if not self.people.wind_up(lost=self.deleted):
                return
        raise AssertionError(f"The voyage never ends. Last notices: {self.network.notices[-3:]}")

    def _check_books(self, legs):
        oracle.check_sheets(self.ship, self.foundry.actors, self.start, self.by_hand, legs)
        oracle.check_logs(legs, self.people.attached, self.undisturbed)
        oracle.check_documents(self.foundry, legs)
        oracle.check_clock(self.foundry.settings["time"] - self.started_at, legs, self.people.hours_a_day)

    def check(self):
        legs = self._legs()
        self._check_books(legs)
        assert self.server.told_the_copy == {"welcome", "standing"}, "A copy of the world heard of this one."
        if self.server.charted:
            journeys.check_position(self.server.world(), stopovers.sailed(legs))
            self.charting.check()
        log = self._log()
        self.eavesdropper.check_words(log)
        changes = [line for line in log if line.event.kind == "change" and not line.event.by_hand]
        self.tally.update(
            {
                f"voyages under {self.ruleset}": 1,
                "legs of journeys": self.server.charted * len(stopovers.sailed(legs)),
                "port calls between legs": stopovers.check(legs),
                "conditions kept": lasting.check(self.server.world(), legs),
                "changes to escorts": escorting.check(self.server.world(), stopovers.sailed(legs)),
                "secret voyages": self.rival.check(self.foundry.settings["time"]) if self.rival else 0,
                "edits to the chart": self.charting.edits,
                "events of the GM's played": self.encounters.check(log),
                "cards": sum(voyage.state.card + 1 for voyage in legs),
                "changes to sheets": sum(line.event.track in legs[0].setup.bindings for line in changes),
                "changes undone": sum(line.undone for line in changes),
                "rewinds": sum(line.event.kind == "chapter" and line.event.key == "rewound" for line in log),
                "secret lines": sum(line.event.secret for line in log),
            }
        )
