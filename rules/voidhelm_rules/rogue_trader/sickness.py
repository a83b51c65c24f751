"""Warp Sickness: illness, insanity and corruption, and the healer's race against them."""

from ..dice import D5, D10, Dice
from ..table import Question, Table
from .damage import lose, take_stock
from .dropping_out import start_over
from .skill_tests import test_aboard
from .voyage import Malady, Outbreak, Step, Voyage

CORRUPTED = Dice(1, 5, 2)
TAINT_LOSSES = {"haunted": ("morale", 10), "death_cult": ("crew", 8)}

STAY_IN_THE_WARP = Question("sickness", ("stay", "leave"), recurs=True, minor=True)
TAINT = Question("taint", ("neither", *TAINT_LOSSES), gm=True)
CONVALESCENCE = Question("convalescence", ("all", "day", "end"), gm=True)


def warp_sickness(voyage: Voyage, table: Table) -> Step:
    roll = table.roll("malady", D10)
    malady: Malady = "illness" if roll <= 5 else "insanity" if roll <= 8 else "corruption"
    outbreak = next((each for each in voyage.outbreaks if each.malady == malady), None)
    if outbreak:
        outbreak.banked = 0
    else:
        voyage.outbreaks.append(outbreak := Outbreak(malady))
    table.tell(f"sickness.onset.{malady}", "bad")
    _cycle(voyage, table, outbreak)
    return start_over(voyage, table) if table.choose(STAY_IN_THE_WARP) == "leave" else voyage.next_round


def sickness_cycles(voyage: Voyage, table: Table) -> Step:
    spread = [_cycle(voyage, table, outbreak) for outbreak in tuple(voyage.outbreaks)]
    arriving = voyage.successes + voyage.earned >= voyage.needed
    # The table is asked again only when things have got worse, and there is nothing else to face first.
    if any(spread) and not (arriving or voyage.coming or voyage.station):
        choice = table.choose(STAY_IN_THE_WARP)
        return start_over(voyage, table) if choice == "leave" else "outcome"
    return "outcome"


def convalescence(voyage: Voyage, table: Table) -> Step:
    """After step 5, a cycle a day until nobody is afflicted. These days are on neither clock."""
    _close_outbreaks(voyage, table)
    if not voyage.outbreaks:
        return "charting"
    table.chapter("convalescence")
    choice = table.choose(CONVALESCENCE, n=sum(outbreak.afflicted for outbreak in voyage.outbreaks))
    if choice == "end":
        for outbreak in tuple(voyage.outbreaks):
            end_outbreak(voyage, table, outbreak.malady)
    if choice == "day" and voyage.outbreaks:
        _day_of_rest(voyage, table)
        return "convalescence"
    return long_rest(voyage, table)


def long_rest(voyage: Voyage, table: Table) -> Step:
    """All the days of convalescence that are left, with nobody asked."""
    with table.unattended():
        while voyage.outbreaks:
            _day_of_rest(voyage, table)
            if voyage.outbreaks and table.overlong():
                return "long_rest"
    return "charting"


def _day_of_rest(voyage: Voyage, table: Table) -> None:
    for outbreak in tuple(voyage.outbreaks):
        _cycle(voyage, table, outbreak)
    _close_outbreaks(voyage, table)


def end_outbreak(voyage: Voyage, table: Table, malady: str) -> None:
    """The GM's word ends it, as if everyone afflicted had been cured."""
    for outbreak in [each for each in voyage.outbreaks if each.malady == malady]:
        table.overrule("sickness.ended_by_gm", malady=malady)
        _cure(table, outbreak, outbreak.afflicted)
        voyage.outbreaks.remove(outbreak)


def _cycle(voyage: Voyage, table: Table, outbreak: Outbreak) -> bool:
    """One crew test, then Medicae. Returns whether the malady spread."""
    course, spread = voyage.course, False
    if outbreak in voyage.outbreaks and (voyage.in_warp or course.sickness_spreads_after_exit):
        spread = _crew_test(voyage, table, outbreak)
    if outbreak.afflicted:
        healer = table.pick(course.hands["medicae"])
        care = test_aboard(voyage, table, "medicae", healer)
        cured = care.passed and min(
            1 + care.degrees, course.intelligence_bonus[healer.seat], outbreak.afflicted
        )
        if cured:
            told = "sickness.alleviated" if voyage.in_warp else "sickness.cured"
            table.tell(told, "good", n=cured, left=outbreak.afflicted - cured)
            _cure(table, outbreak, cured)
        elif care.target < 1 and not voyage.in_warp and outbreak in voyage.outbreaks:
            # A lasting modifier from the GM can make a cure impossible, and convalescence would never end.
            _give_up(voyage, table, outbreak)
    return spread


def _crew_test(voyage: Voyage, table: Table, outbreak: Outbreak) -> bool:
    malady = outbreak.malady
    if outbreak.banked:
        outbreak.banked -= 1
        return False
    outbreak.crew_tests += 1
    crew = voyage.course.the_crew["toughness" if malady == "illness" else "willpower"]
    resistance = test_aboard(voyage, table, malady, crew)
    # The GM may have ended the outbreak while this test was waiting to be rolled.
    if resistance.passed or outbreak not in voyage.outbreaks:
        outbreak.banked = resistance.degrees
        if resistance.passed and outbreak.banked:
            table.tell("sickness.held_off", "good", malady=malady, n=outbreak.banked)
        return False

    if malady == "illness":
        dead, fallen = 1, table.roll("fallen", Dice(1, 10, 2 + resistance.degrees))
    elif malady == "insanity":
        dead = outbreak.crew_tests + 1
        fallen = table.roll("fallen", D5) + dead
    else:
        dead, fallen = 0, table.roll("fallen", CORRUPTED)
    fallen = lose(table, "crew", fallen, malady)
    dead = min(dead, fallen)
    outbreak.afflicted += fallen - dead
    table.tell(f"sickness.toll.{malady}", "bad", dead=dead, afflicted=fallen - dead)
    if outbreak not in voyage.outbreaks:
        # The GM ended the outbreak while editing this loss, so those just afflicted recover too.
        _cure(table, outbreak, outbreak.afflicted)
    take_stock(voyage, table)
    if malady == "corruption" and not outbreak.taint_offered:
        outbreak.taint_offered = True
        _offer_taint(voyage, table)
    return True


def _offer_taint(voyage: Voyage, table: Table) -> None:
    taint = table.choose(TAINT)
    if taint in TAINT_LOSSES:
        table.tell(f"sickness.{taint}", "bad")
        voyage.taints += (taint,)
        lose(table, *TAINT_LOSSES[taint], taint)
        take_stock(voyage, table)


def _cure(table: Table, outbreak: Outbreak, cured: int) -> None:
    outbreak.afflicted -= cured
    if outbreak.malady != "corruption":
        table.change("crew", cured, "recovered")


def _close_outbreaks(voyage: Voyage, table: Table) -> None:
    course = voyage.course
    healer = course.hands["medicae"][0]
    curable = healer.value >= 1 and course.intelligence_bonus[healer.seat] > 0
    for outbreak in tuple(voyage.outbreaks):
        if not outbreak.afflicted:
            table.tell("sickness.over", "good", malady=outbreak.malady)
            voyage.outbreaks.remove(outbreak)
        elif not curable:
            _give_up(voyage, table, outbreak)


def _give_up(voyage: Voyage, table: Table, outbreak: Outbreak) -> None:
    table.tell("sickness.incurable", "bad", malady=outbreak.malady, n=outbreak.afflicted)
    voyage.outbreaks.remove(outbreak)
