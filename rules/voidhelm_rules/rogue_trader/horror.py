"""Warp Horror: slip past it, outrun it or fight it."""

from ..table import Hand, Question, Table
from ..text import Phrasebook, Text
from .components import course_now
from .criticals import hit_ship
from .damage import past_armour, warp_damage
from .escorts import scatter
from .skill_tests import SkillTest, navigator_awareness, pilot_test, test_aboard
from .thresholds import fights_as_if_crippled
from .voyage import Fight, Step, Voyage

HULL = 50
STRENGTH = 3
CRITICAL_DEGREES = 5
SURPRISE_BONUS = 20
LONGEST_FIGHT = 100
BLIND_GUNNERY = -30
CREATURE = Hand("creature", "weapon_skill", 50)
CHASE_SKILLS: tuple[str, ...] = ("tech_use", "pilot", "command", "scrutiny")

RAM = Question("ram", ("attack", "ram"), gm=True, recurs=True, minor=True)
ARMED = Question("fight", ("fire", "break_away"), gm_options=("damage",), recurs=True)
UNARMED = Question("fight", ("break_away",), gm_options=("damage",), recurs=True)
TYPED_DAMAGE = Question("typed_damage", ("apply",), gm=True, number=(0, 1000))


class Attack(SkillTest):
    __slots__ = ()
    hostile = True

    def outcome(self, say: Phrasebook) -> Text:
        return say.name("strikes" if self.passed else "misses", self.degrees)


def warp_horror(voyage: Voyage, table: Table) -> Step:
    lookout = navigator_awareness(voyage, table)
    if not lookout.passed:
        return _begin_fight(voyage, table, surprise=lookout.degrees)
    if pilot_test(voyage, table, "evading", ("warning", 10 * lookout.degrees)).passed:
        return _escape(voyage, table)
    return "stern_chase"


def stern_chase(voyage: Voyage, table: Table) -> Step:
    table.chapter("chase")
    needed, left = voyage.plan.rulings.chase_degrees, CHASE_SKILLS
    if course_now(voyage, table).condition.blind:
        table.tell("criticals.blind_chase", "bad")
        left = tuple(skill for skill in left if skill != "scrutiny")
    total = momentum = 0
    while left:
        skill = table.choose(Question("chase", left, routine=True)) if len(left) > 1 else left[0]
        left = tuple(each for each in left if each != skill)
        if skill == "pilot":
            attempt = pilot_test(voyage, table, "chase", ("chase", momentum))
        else:
            hand = table.pick(voyage.plan.hands[skill])
            attempt = test_aboard(voyage, table, "chase", hand, (("chase", momentum),))
        total += attempt.signed_degrees
        momentum += 10 if attempt.passed else -10
        table.tell("horror.lead", total=total, needed=needed)
        if total >= needed:
            return _escape(voyage, table)
    return _begin_fight(voyage, table, surprise=0)


def _begin_fight(voyage: Voyage, table: Table, surprise: int) -> Step:
    voyage.fight = Fight(HULL, surprise)
    if surprise:
        table.tell("horror.surprise", "bad", rounds=surprise)
    return "fight_round"


def fight_round(voyage: Voyage, table: Table) -> Step:
    fight = voyage.fight
    assert fight is not None
    fight.round += 1
    table.chapter("fight")
    table.tell("horror.round", round=fight.round, hull=fight.hull)
    _creature_attacks(voyage, table, fight)

    if fight.round > fight.surprise:
        action = table.choose(ARMED if course_now(voyage, table).condition.weapons else UNARMED)
        if action == "fire":
            gunners = voyage.plan.hands["ballistic_skill"]
            fight.gunner, fight.fired = gunners.index(table.pick(gunners)), 0
            return broadside(voyage, table)
        if action == "damage":
            damage = table.ask(TYPED_DAMAGE).number or 0
            table.overrule("horror.typed_damage", damage=damage)
            fight.hull -= damage
        elif pilot_test(voyage, table, "breaking_away").passed:
            return _escape(voyage, table)
    return _end_round(voyage, table, fight)


def _end_round(voyage: Voyage, table: Table, fight: Fight) -> Step:
    if fight.hull > 0 and fight.round < LONGEST_FIGHT:
        return "fight_round"
    table.tell("horror.slain" if fight.hull <= 0 else "horror.gives_up", "good")
    voyage.fight = None
    return voyage.next_round


def _creature_attacks(voyage: Voyage, table: Table, fight: Fight) -> None:
    ramming = fight.hull < HULL and table.choose(RAM) == "ram"
    surprise = ("surprise", SURPRISE_BONUS if fight.surprise and fight.round == 1 else 0)
    attack = table.test(Attack("ram" if ramming else "attack", CREATURE, (surprise,), False))
    if not attack.passed:
        return
    shields = course_now(voyage, table).condition.void_shields
    hits = 1 if ramming else min(STRENGTH, 1 + attack.degrees) - shields
    if hits <= 0:
        table.tell("horror.shields_hold", "good")
        return

    rolls = [table.roll("damage", warp_damage(voyage, 2)) for _ in range(hits)]
    if voyage.plan.rulings.mathhammer:
        damage = sum(past_armour(voyage, roll) for roll in rolls)
    else:
        damage = past_armour(voyage, sum(rolls))
    hit_ship(voyage, table, damage, "horror", critical=attack.degrees >= CRITICAL_DEGREES)


def broadside(voyage: Voyage, table: Table) -> Step:
    """Each weapon that has yet to fire this round."""
    fight, weapons = voyage.fight, voyage.plan.ship.weapons
    assert fight is not None
    gunner = voyage.plan.hands["ballistic_skill"][fight.gunner]
    condition = course_now(voyage, table).condition
    sensors = (("sensors", BLIND_GUNNERY),) if condition.blind else ()
    halved = fights_as_if_crippled(voyage, table) or (
        voyage.plan.rulings.critical_effects and not table.level("hull")
    )
    for weapon in weapons[fight.fired :]:
        fight.fired += 1
        if weapon.name not in condition.weapons:
            continue
        shot = test_aboard(voyage, table, "gunnery", gunner, sensors, False)
        if shot.passed:
            hits = min(-(-weapon.strength // 2) if halved else weapon.strength, 1 + shot.degrees)
            damage = sum(max(0, table.roll("damage", weapon.damage)) for _ in range(hits))
            fight.hull -= damage
            table.tell("horror.hit", "good", weapon=weapon.name, hits=hits, damage=damage)
        if fight.hull <= 0:
            break
        if fight.fired < len(weapons) and table.overlong():
            return "broadside"
    return _end_round(voyage, table, fight)


def _escape(voyage: Voyage, table: Table) -> Step:
    voyage.fight = None
    table.tell("horror.escaped", "good")
    if voyage.plan.escorts:
        scatter(voyage, table)
    else:
        table.tell("horror.fleet", "gm")
    return voyage.next_round
