"""Both sides of each reading."""

import random
from functools import cache

import pytest

from engine.core.errors import DuelbookError
from engine.core.options import Action
from engine.core.readings import readings_of
from engine.core.runner import run_step
from engine.core.setup import new_state
from engine.registry import catalogue_of
from resources.loader import load_system, standard_tables
from support import boss_fights, mana, proficiencies
from support.bouts import Bout, form, knows
from support.casts.anaxes import entrants
from support.force_lock import Duel
from support.random_play import random_action, random_answerer

either = pytest.mark.parametrize("other", [False, True], ids=["usual", "other"])


def read(key, other):
    return {"readings": {key: other}}


@cache
def anaxes(key, other):
    return load_system("anaxes", {"anaxes": read(key, other)})


def allowed(play):
    try:
        play()
    except DuelbookError:
        return False
    return True


def test_there_are_fifteen_and_each_ships_with_its_usual_answer():
    answers = []
    for system_id in catalogue_of({}):
        for reading in readings_of(load_system(system_id).rules_type):
            *table, key = reading.place
            tables = standard_tables(system_id)
            answers.append((tables[table[0]] if table else tables)[key])
    assert answers == [False] * 15


@either
def test_a_standalone_ability_against_a_weapon(other):
    def defends(ability, do):
        system, a = anaxes("only-wards-stop-weapons", other), knows("telekinesis-i", weapon="blaster")
        return allowed(lambda: Bout(system, A=a, B=knows(ability)).do("A", do, "B", defend=ability))

    assert defends("force-stun-ii", "attack") != other
    assert defends("force-stun-ii", "telekinesis-i")
    assert all(defends(ward, "attack") for ward in ("force-barrier", "force-deflection", "tutaminis-i"))


@either
@pytest.mark.parametrize("stance", ["channel", "makashi"])
def test_an_augment_on_a_force_attack(other, stance):
    a = form(stance, "expert", abilities=["telekinesis-ii", "force-speed"])
    bout = Bout(anaxes("augmented-casts", other), A=a, B={})
    assert allowed(lambda: bout.do("A", "telekinesis-ii", "B", augment="force-speed")) == (
        other and stance == "channel"
    )
    if other and stance == "channel":
        assert (bout.bonus("A"), bout.paid("A")) == (4 + 1, 2 + 1)


@either
def test_a_counters_roll(other):
    bout = Bout(anaxes("bare-counters", other), A={}, B=form("djem-so"))
    bout.do("A", "attack", "B", dice={"B": [20, 10]}, accept=["counter"])
    assert bout.totals["B"][1] == (10 if other else 10 + 4 + 2)


@either
def test_the_cost_of_jedi_pragmatism(other):
    bout = Bout(anaxes("pragmatism-all-in", other), A=form("niman", **knows("telekinesis-ii")), B={})
    assert bout.do("A", "jedi-pragmatism", "B").paid("A") == (3 if other else 5)
    poor = Bout(bout.system, A=form("niman", **knows("telekinesis-ii", fp=3)), B={})
    assert allowed(lambda: poor.do("A", "jedi-pragmatism", "B", ability="telekinesis-ii")) == other


@either
@pytest.mark.parametrize(("stance", "foes", "expert", "master"), [("makashi", "B", 2, 3), ("shii-cho", "BC", 3, 4)])
def test_when_the_second_point_comes(other, stance, foes, expert, master):
    def bonus(level):
        bout = Bout(anaxes("late-bonuses", other), A=form(stance, level), **{name: {} for name in foes})
        return bout.do("A", "attack", "B").bonus("A")

    assert (bonus("expert"), bonus("master")) == (expert + (1 if other else 2), master + 2)


@either
@pytest.mark.parametrize("mastered", [False, True])
@pytest.mark.parametrize("shield", ["thought-shield", "force-shield"])
def test_the_strongest_mind_shield(other, mastered, shield):
    def bout():
        return Bout(anaxes("top-shield-needs-mastery", other), A=knows(shield, mastered), B={})

    limited = other and not mastered
    assert [effect.amount for effect in bout().do("A", "pass", shield=shield).state["A"].effects] == [
        6 if limited else 8
    ]
    assert allowed(lambda: bout().do("A", shield, tier="4")) != limited


@either
@pytest.mark.parametrize("do", ["attack", "falling-avalanche"])
def test_command_on_an_active(other, do):
    bout = Bout(anaxes("no-command-on-actives", other), A=knows("command"), F=form("djem-so"), B={})
    bout.do("A", "attack", "B", augment="command").do("F", do, "B")
    assert bout.bonus("F") == 4 + 2 + (0 if other and do != "attack" else 2)


@either
def test_two_lost_turns(other):
    stun = knows("force-stasis-i", mastered=True)
    bout = Bout(anaxes("lost-turns-add-up", other), A=stun, F=stun, B={})
    bout.hit("A", "force-stasis-i-hold", "B").hit("F", "force-stasis-i-hold", "B")
    assert bout.do("F", "pass").state.turns.current == ("A" if other else "B")
    assert bout.marks("B") == []


@either
def test_two_lost_turns_from_the_dm(other):
    bout = Bout(anaxes("lost-turns-add-up", other), A={}, B={})
    for _ in range(2):
        bout.do("", "dm-condition", "B", condition="lose-action")
    assert bout.do("A", "pass").marks("B") == (["lose-action"] if other else [])


@either
def test_a_lost_action_and_a_forfeit(other):
    bout = Bout(anaxes("lost-turns-add-up", other), A={}, B={})
    bout.do("", "dm-condition", "B", condition="forfeit").do("", "dm-condition", "B", condition="lose-action")
    assert bout.do("A", "pass").marks("B") == (["forfeit"] if other else [])


@either
@pytest.mark.parametrize(
    ("level", "mastered", "usual", "then"), [("expert", True, 2, 1), ("master", True, 1, 0), ("expert", False, 2, 2)]
)
def test_channels_refund(other, level, mastered, usual, then):
    bout = Bout(anaxes("refund-from-full-cost", other), A=form("channel", level, **knows("malacia", mastered)), B={})
    assert bout.do("A", "malacia", "B").paid("A") == (then if other else usual)


@either
@pytest.mark.parametrize("mastered", [False, True])
def test_an_attack_after_healing(other, mastered):
    bout = Bout(anaxes("attack-after-healing", other), A=knows("force-healing-iii", mastered), B={})
    assert bout.do("A", "force-healing-iii", "A").state.turns.current == ("A" if other and mastered else "B")
    if other and mastered:
        assert not allowed(lambda: bout.do("A", "force-healing-iii", "A"))
        assert (bout.hit("A", "attack", "B").lost("B"), bout.marks("A")) == (2, ["-2 defence r1"])


@either
def test_a_weapon_against_force_choke(other):
    def hp(power, blocks):
        return Duel(rules=read("unblockable-choke", other)).cast("Aria", power, a=[5], b=[19] if blocks else []).hp[1]

    assert (hp("force-choke", not other), hp("force-lightning", True)) == (95 if other else 100, 100)


@either
@pytest.mark.parametrize("sensitive", [False, True])
def test_spirit_without_a_bonded_crystal(other, sensitive):
    keys = proficiencies.saber(spirit=3, force_sensitive=sensitive)
    assert proficiencies.bonus(keys, rules=read("unbonded-spirit", other)) == (5 if other and sensitive else 2)


@either
def test_powered_armours_strength(other):
    keys = {"weapon": "sword", "armour": {"class": "heavy", "powered": True}, "armour_ranks": ["light", "heavy"]}
    assert proficiencies.bonus(keys, rules=read("powered-score", other)) == (1 if other else 2)


@either
@pytest.mark.parametrize(("minutes", "usual", "then"), [(1, 998, 988), (10, 1000, 998), (20, 1000, 998)])
def test_upkeep_outside_battle(other, minutes, usual, then):
    steps = mana.use(1, keep=True), mana.minutes(minutes)
    assert mana.after(*steps, mana=1000, rules=read("upkeep-each-round", other))["mana"] == (then if other else usual)


@either
def test_upkeep_by_the_round_drops_a_power_within_a_minute(other):
    outcome = mana.ledger(mana.use(4, keep=True), mana.minutes(1), rules=read("upkeep-each-round", other))
    assert bool(outcome.state["Aria"].ledger.kept) != other


@either
@pytest.mark.parametrize("option", [None, False, True])
def test_a_tied_defence_and_the_fights_own_option(other, option):
    options = {} if option is None else {"ties_hit": option}
    steps = boss_fights.END, boss_fights.boss("attack", "Aria", Drake=12, Aria=12)
    hits = other if option is None else option
    assert boss_fights.hp(*steps, rules={"ties-hit": other}, **options)["Aria"] == (44 if hits else 50)


@pytest.mark.parametrize("seed", range(10))
def test_anaxes_plays_on_under_every_other_reading_at_once(seed):
    rng = random.Random(seed)
    system = load_system("anaxes", {"anaxes": {"readings": dict.fromkeys(standard_tables("anaxes")["readings"], True)}})
    state, action, played = new_state(system, entrants(rng, system, 4), {}), Action("initiative"), 0
    for _ in range(80):
        try:
            state = run_step(system, state, action, random_answerer(rng)).state
            played += 1
        except DuelbookError:
            state = run_step(system, state, system.plain_action(state), random_answerer(rng)).state
        if system.result(state):
            break
        action = random_action(rng, system, state)
    assert played > 2
