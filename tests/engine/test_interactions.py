"""Where two rules meet, in the systems other than Anaxes."""

import random
from importlib import import_module

import pytest

from engine.core.errors import DuelbookError, Illegal
from engine.core.options import Action
from engine.core.runner import run_step
from engine.core.setup import new_state
from engine.core.steps import INITIATIVE
from engine.mana.describe import badges
from engine.registry import catalogue_of
from resources.loader import load_system
from support import boss_fights, mana
from support.boss_fights import END, act, boss, set_hp
from support.force_lock import Duel
from support.proficiencies import aria, blade, bren, duel, saber
from support.random_play import random_action, random_answerer
from support.scripts import fighter, last, log, play, step

FIGHTING = [system_id for system_id, listing in catalogue_of({}).items() if listing.fights]


@pytest.mark.parametrize("system_id", FIGHTING)
@pytest.mark.parametrize("seed", range(4))
def test_every_line_of_a_result_carries_its_outcome_and_every_timed_effect_ends(system_id, seed):
    rng, system = random.Random(seed), load_system(system_id)
    cast = import_module(f"support.casts.{system_id.replace('-', '_')}").entrants(rng, system, 4)
    state, action = new_state(system, cast, {}), Action(INITIATIVE)
    outcomes = {"damage": "change", "heal": "change", "pool": "change", "effect": "effect", "verdict": "verdict"}
    for _ in range(40):
        try:
            played = run_step(system, state, action, random_answerer(rng))
        except DuelbookError:
            pass
        else:
            state = played.state
            assert all(getattr(event, outcomes[event.kind]) for event in played.events if event.kind in outcomes)
        if system.result(state):
            return
        action = random_action(rng, system, state)
    for _ in range(3 * len(cast) if system.takes_turns else 0):
        state = run_step(system, state, Action("dm-skip"), random_answerer(rng)).state
    timed = [effect for each in state.fighters for effect in each.effects if effect.until or effect.through]
    assert system.result(state) or all(effect.source == "force-body-ii" for effect in timed)


@pytest.mark.parametrize(("power", "held"), [("force-suppression", False), ("force-choke", True)])
def test_striking_back_lets_go_only_of_a_power_held_without_limit(power, held):
    fight = Duel().cast("Aria", power, a=[15], b=[2]).do("Bren", "attack", defend="avoid-strike", a=[18, 18], b=[2, 2])
    assert bool(fight.state["Aria"].held) == held


def test_casting_back_lets_go_of_a_suppression():
    fight = Duel().cast("Aria", "force-suppression", a=[15], b=[2])
    fight.do("Bren", "attack", defend="avoid-cast", return_power="telekinesis", a=[18, 18], b=[2, 2])
    assert (fight.state["Aria"].held, fight.state["Aria"].cooldown, fight.hp) == (None, 3, (100, 91))


def test_a_shorter_cooldown_never_replaces_a_longer():
    fight = Duel().cast("Aria", "force-maelstrom", a=[2], b=[9]).cast("Aria", "telekinesis", a=[2], b=[9], forced=True)
    assert fight.state["Aria"].cooldown == 10


def test_a_hold_that_the_dm_allows_lifts_no_longer_cooldown():
    fight = Duel().cast("Aria", "force-maelstrom", a=[2], b=[9]).cast("Aria", "force-choke", a=[9], b=[2], forced=True)
    assert (fight.state["Aria"].held.power, fight.state["Aria"].cooldown) == ("force-choke", 10)


def test_an_enemys_hit_deals_at_least_1():
    assert boss_fights.hp(END, boss("attack", "Aria", Drake=1, Aria=1), ties_hit=True)["Aria"] == 49


def test_a_cover_takes_the_heaviest_hit():
    buster = boss("tankbuster", "Aria", cover={"Bren": "Aria"}, Drake=[10, 24, 16], Aria=[1, 1, 1], Bren=2)
    hp = boss_fights.hp(step("Bren", "cover"), END, buster)
    assert (hp["Aria"], hp["Bren"]) == (50 - 5 - 8, 50 - 12)


def test_someone_who_is_away_does_not_regenerate():
    steps = set_hp("Aria", 10), act("Bren", "regenerate", "Aria", 4), END, END, step(None, "dm-away", "Aria"), END
    assert boss_fights.hp(*steps)["Aria"] == 14


def test_an_attack_on_several_enemies_needs_the_dms_leave():
    with pytest.raises(Illegal, match="needs the DM's leave"):
        boss_fights.fight(act("Aria", "attack", ["Drake", "Imp"], 9), extra=[fighter("Imp", side="boss", trash=True)])


@pytest.mark.parametrize(("resistant", "block", "kept"), [(False, 12, False), (True, 12, True), (False, 1, True)])
def test_a_saber_destroys_the_weapon_that_it_blocks(resistant, block, kept):
    dice = (12,) if block == 12 else (12, 3)
    strike = aria("attack", *dice, bren=[block], defend={"Bren": "block"})
    outcome = duel({"weapon": blade(resistant=resistant)}, saber(reflex=10), strike)
    assert bool(outcome.state["Aria"].held) == kept
    assert "12 against Bren's 10: hit" in log(outcome)


def test_a_second_lash_does_not_lift_the_first():
    lash = aria("attack", 20, 1, 1, bren=[1])
    riposte = bren("attack", 15, 1, aria=[20, 20, 1, 1], defend={"Aria": "block"}, accept=["riposte"])
    whip, staff = saber("lightwhip"), {"weapon": blade(resistant=True)}
    outcome = duel(whip, staff, lash, aria("end-turn"), riposte, step("Bren", "withdraw"))
    assert last(outcome)["distance"]["Bren"] == 1 + 3


def test_a_rising_maximum_brings_no_mana_in_exhaustions_empty_ticks():
    assert mana.after(mana.use(10), mana.do("tap", 6, 6, 6, 6))["mana"] == 0


@pytest.mark.parametrize(
    ("side", "intent", "rolls"), [("light", "dark", True), ("light", "light", False), ("grey", "dark", False)]
)
def test_a_light_characters_dark_use_offers_a_willpower_check(side, intent, rolls):
    use = mana.use(2, *([3, 3, 3, 3] if rolls else []), intent=intent, accept=["willpower-check"])
    assert mana.after(use, alignment=side)["totals"] == ([12] if rolls else None)


def test_a_roll_to_resist_a_dark_character_gains_5():
    cast = [fighter("Aria", **mana.KNIGHT, alignment="dark"), fighter("Bren", willpower="2D")]
    use = step(
        "Aria", "use", d=2, power="telekinesis", keep=True, accept=["resist"], dice={"Aria": [4, 4], "Bren": [2, 2]}
    )
    outcome = play("mana", cast, use)
    assert (last(outcome)["totals"], outcome.state["Aria"].ledger.kept) == ({"Aria": [8], "Bren": [9]}, ())


def test_a_round_names_both_its_upkeep_and_its_recharge():
    cast = [fighter("Aria", ledger={"mana": 50}), fighter("Bren")]
    steps = step("Aria", "mana-use", power="telekinesis", d=4, keep=True), step("Aria", "pass"), step("Bren", "pass")
    said = log(play("ultimate", cast, *steps))
    assert "Aria pays 4 mana in upkeep for Telekinesis and recharges 5 (Mana 42/50 → 43/50)" in said


def test_a_power_that_drops_says_why():
    cast = [fighter("Aria", ledger={"mana": 10}), fighter("Bren")]
    steps = step("Aria", "mana-use", power="telekinesis", d=4, keep=True), step("Aria", "pass"), step("Bren", "pass")
    assert "Aria cannot pay the upkeep of Telekinesis; recharges 1" in str(log(play("ultimate", cast, *steps)))


def test_a_willpower_check_that_is_declined_is_logged():
    cast = [fighter("Aria", **mana.KNIGHT)]
    use = step("Aria", "use", d=2, power="telekinesis", intent="dark")
    assert "Aria does not roll Willpower now" in log(play("mana", cast, use))


@pytest.mark.parametrize(
    ("do", "rolled", "keys", "line"),
    [
        ("attack", 13, {}, "A hit deals 6 (half of 13)"),
        ("attack", 1, {}, "A hit deals 1 (half of 1, but at least 1)"),
        ("attack", 13, {"damage": 20}, "A hit deals 20 (as the DM set it)"),
        ("partybuster", 13, {}, "A hit deals 13 (one roll in full)"),
    ],
)
def test_an_enemys_damage_says_where_it_comes_from(do, rolled, keys, line):
    cast = [fighter("Aria", side="party"), fighter("Drake", side="boss", enemy=True, hp=99)]
    attack = step("Drake", do, "Aria", dice={"Drake": [rolled], "Aria": [1]}, **keys)
    assert line in log(play("intensity", cast, END, attack, options={"ties-hit": True}))


def test_a_dark_sider_wears_no_sign_of_harm():
    system = load_system("mana")
    (badge,) = badges(system.rules, system.sheet({"alignment": "dark"}))
    assert (badge.label, badge.harmful) == ("Dark side", False)
