"""Random legal voyage files, for property tests."""

from hypothesis import strategies as st

from voidhelm_rules.rogue_trader import RogueTrader
from voidhelm_rules.rogue_trader_core import RogueTraderCore
from voidhelm_rules.voidship.plan import PATRONS, SKILLS

TABLES = RogueTrader.tables
switch = st.booleans()
few = st.integers(0, 3)


def table(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def one_of(*choices):
    return st.sampled_from(choices)


ability = table(
    {"name": st.text("XY{", min_size=1, max_size=2)},
    bonus=st.integers(-5, 20),
    reroll=switch,
    once_a=one_of("round", "voyage"),
    helps=one_of("self", "others", "anyone"),
)


def officers(skills, posts=(), **points):
    points["abilities"] = st.lists(ability, max_size=2)

    def officer(role):
        return table(
            {"name": st.text("ABC{}[]<", min_size=1, max_size=4), "role": role, "skills": skills}, **points
        )

    others = st.lists(officer(one_of(None, "captain", "pilot", "healer", "missionary", *posts)), max_size=3)
    return st.builds(lambda first, rest: [*rest, first], officer(st.just("navigator")), others)


def voidship(**more):
    tracks = {track: st.integers(1, 100) for track in ("hull", "crew", "morale")}
    return table({"name": st.just("Ship"), "crew_rating": st.integers(0, 70), **tracks, **more})


voidship_officers = officers(
    st.dictionaries(one_of(*SKILLS), st.integers(0, 110)),
    ["astropath"],
    infamy_points=few,
    corruption=one_of(0, 21),
    patron=one_of(*PATRONS),
    fate=few,
    player=switch,
)
dice_code = st.builds("{}D+{}".format, st.integers(1, 8), st.integers(0, 2))

rogue_trader = table(
    {
        "ruleset": st.just("rogue-trader"),
        "ship": voidship(
            armour=st.integers(0, 26),
            manoeuvrability=st.integers(-20, 30),
            void_shields=few,
            damaged=st.lists(one_of("Guns", "Warp Sextant", "Thrusters", "Augur Array"), max_size=2),
            components=st.lists(one_of(*(row["name"] for row in TABLES["components"].values())), max_size=5),
            weapons=st.lists(st.just({"name": "Guns", "strength": 3, "damage": "1d10+2"}), max_size=2),
        ),
        "officers": voidship_officers,
        "route": table(
            {"destination": one_of(*TABLES["regions"]), "distance": one_of("within", "adjacent")},
            charts=one_of(*TABLES["charts"]),
        ),
    },
    rulings=table(
        holds_for_scenes=switch,
        duties=switch,
        astropath=switch,
        critical_effects=switch,
        crew_effects=switch,
        soul_trials=switch,
        mathhammer=switch,
        hull_loss_costs_crew=switch,
        degrees_add_successes=switch,
        sickness_spreads_after_exit=switch,
        current_fury=one_of("same-direction", "signed"),
    ),
    orders=table(bad_omens=one_of("wait", "press-on"), chart_route=switch, house_rituals=switch),
)

black_crusade = table(
    {
        "ruleset": st.just("black-crusade"),
        "ship": voidship(),
        "officers": voidship_officers,
        "route": table({"base_days": st.integers(1, 100)}, charts=one_of("none", "common", "good", "best")),
    },
    rulings=table(
        duties=switch,
        charting_eases_encounters=switch,
        contempt_of_the_warp=switch,
        infamy=switch,
        consequences=switch,
        holds_for_scenes=switch,
        duration_test=one_of("steering", "estimate"),
    ),
    orders=table(ritual=one_of("willpower", "psyniscience"), clan_ritual=switch),
)

CORE = RogueTraderCore.tables
rogue_trader_core = table(
    {
        "ruleset": st.just("rogue-trader-core"),
        "ship": voidship(
            damaged=st.lists(one_of("Guns", "Geller Field", "Warp Engine"), max_size=2),
            components=st.lists(one_of(*(row["name"] for row in CORE["components"].values())), max_size=4),
        ),
        "officers": voidship_officers,
        "route": table(
            {"base_days": st.integers(1, 30)},
            charts=one_of(*CORE["charts"]),
            passage=one_of(*CORE["passages"]),
        ),
    },
    escorts=st.lists(voidship(), max_size=2),
    rulings=table(
        duties=switch,
        consequences=switch,
        holds_for_scenes=switch,
        lost_beacon=one_of("all", "steering", "charting"),
        chart_test=one_of("navigation", "perception"),
        exit_test=one_of("navigation", "perception"),
        round=one_of("up", "nearest", "down"),
    ),
)

star_wars = table(
    {
        "ruleset": st.just("star-wars-d6"),
        "ship": table(
            {"name": st.just("Ship"), "hyperdrive": one_of(0.5, 1, 2, 4)},
            backup_hyperdrive=one_of(10, 15),
            nav_computer=switch,
            damaged=st.lists(one_of("Nav computer", "Weapons"), max_size=1),
            damage=one_of("none", "light", "heavy", "severe"),
        ),
        "officers": officers(
            st.dictionaries(one_of("astrogation", "repair", "survival", "stamina"), dice_code),
            character_points=few,
            force_points=few,
        ),
        "route": table(
            {"base_hours": st.integers(1, 200), "difficulty": st.integers(5, 25)},
            hasty=switch,
            hours_saved=st.integers(-10, 10),
        ),
        "rulings": table(holds_for_scenes=switch, damaged_systems=switch, duties=switch),
    }
)

voyages = st.one_of(rogue_trader, black_crusade, star_wars, rogue_trader_core)
