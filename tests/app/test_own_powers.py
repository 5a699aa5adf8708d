"""One-off powers, given before a fight or in the middle of one."""

import pytest

from app.fights.session import Session
from engine.core.entrants import Entrant
from engine.core.errors import DuelbookError
from engine.core.options import Action
from engine.core.overrides import POWER
from support.fights import attack, begin, hp, typed
from support.missions import in_force

LIGHTNING = {"name": "Force Lightning", "attack": 5, "damage": 2, "targets": 2, "penalty": 3, "cost": 1}


def power_of(session, name, label="Force Lightning"):
    return next((option for option in session.menu(name) if option.label == label), None)


def test_an_anaxes_power_has_its_own_numbers(book, campaign):
    party = [Entrant(name, "Party", hp=5) for name in ("Aria", "Bren")]
    session = begin(book, campaign, "anaxes", [Entrant("Ire", npc=True, powers=(LIGHTNING,)), *party])
    fp = session.state["Ire"].pool("fp")
    # 10 + 5 beats 14, and not 16.
    session.act(Action(power_of(session, "Ire").id, "Ire", ("Aria", "Bren")), typed("10 14 16"))
    assert (hp(session)["Aria"], hp(session)["Bren"], session.state["Ire"].pool("fp")) == (3, 5, fp - 1)
    assert [(effect.amount, effect.uses) for effect in session.state["Aria"].effects] == [(-3, 1)]
    assert power_of(session, "Aria") is None


def test_a_force_lock_power_has_its_own_dice_and_damage(book, campaign):
    storm = {"name": "Ash Storm", "dice": "2d6", "damage": 4, "cooldown": 0}
    session = begin(book, campaign, "force-lock", [Entrant("Ire", npc=True, powers=(storm,)), Entrant("Aria", hp=50)])
    session.act(Action(power_of(session, "Ire", "Ash Storm").id, "Ire", ("Aria",)), typed("6 5 1"))
    assert (hp(session)["Aria"], session.state["Ire"].cooldown) == (50 - 11 - 4, 0)


@pytest.mark.parametrize(
    ("defence", "dice", "left"),
    [("attack", "10 9 11", (35, 50)), ("pooled", "10 9 11", (35, 35)), ("unavoidable", "10", (35, 35))],
)
def test_an_intensity_power_has_its_own_share_of_the_roll(book, campaign, defence, dice, left):
    power = {"name": "Hellfire", "defence": defence, "damage": 150, "cost": 2}
    enemies = [
        Entrant(name, "Enemies", start={"enemy": True}, powers=own) for name, own in (("Ifrit", (power,)), ("Imp", ()))
    ]
    session = begin(book, campaign, "intensity", [Entrant("Aria", "Party"), Entrant("Bren", "Party"), *enemies])
    session.act(Action("end-turn"))
    assert power_of(session, "Imp", "Hellfire") is None
    session.act(session.system.plain_action(session.state), typed(dice))
    assert (hp(session)["Aria"], hp(session)["Bren"]) == left
    assert "Dynamis" in power_of(session, "Ifrit", "Hellfire").barred


def test_a_proficiencies_power_meets_each_reflex_at_any_distance(book, campaign):
    power = {"name": "Force Lightning", "attack": 3, "dice": "2d6+1", "damage": 1, "targets": 2}
    party = [Entrant(name, "Party", hp=30) for name in ("Aria", "Bren")]
    session = begin(book, campaign, "proficiencies", [Entrant("Ire", npc=True, powers=(power,)), *party])
    session.act(Action("set-distance", params={"squares": 40}))
    # A blank sheet has Reflex 10, which 7 + 3 meets and 6 + 3 does not.
    session.act(session.system.plain_action(session.state), typed("7 4 5 6"))
    assert (hp(session)["Aria"], hp(session)["Bren"]) == (30 - 9 - 2, 30)
    assert power_of(session, "Ire").barred == "the standard action is spent"


def test_a_guilds_power_is_one_of_its_attacks_made_stronger(book, campaign):
    storm = {"name": "Ash Storm", "like": "attack", "damage": 2, "cooldown": 1}
    entrants = [Entrant("Ire", npc=True, powers=(storm,)), "Aria"]
    session = begin(book, campaign, in_force(book, campaign, "Hits and counters"), entrants)
    # Winning by less than 10 is a hit, for 1 of Aria's 5.
    session.act(Action(power_of(session, "Ire", "Ash Storm").id, "Ire", ("Aria",)), typed("12 11"))
    assert hp(session)["Aria"] == 5 - 1 - 2
    assert power_of(session, "Aria", "Ash Storm") is None
    attack(session, "Aria", "Ire", "5 6")
    assert power_of(session, "Ire", "Ash Storm").barred
    assert "Ash Storm waits" in [badge.label for badge in session.system.badges(session.state, session.state["Ire"])]


@pytest.mark.parametrize("system", ["anaxes", "force-lock", "intensity", "proficiencies", "Stats and classes"])
def test_a_power_given_mid_fight_is_saved_and_undone(book, campaign, system):
    ire = Entrant("Ire", npc=True, start={"enemy": True} if system == "intensity" else {})
    session = begin(book, campaign, in_force(book, campaign, system), [ire, "Aria"])
    if system == "intensity":
        session.act(Action("end-turn"))
    for damage in (1, 7):
        session.act(Action(POWER, targets=("Ire",), params={"name": "Ash Storm", "damage": damage}))
    assert [option.label for option in Session(book, session.fight.id).menu("Ire")].count("Ash Storm") == 1
    session.undo()
    session.undo()
    assert power_of(session, "Ire", "Ash Storm") is None


@pytest.mark.parametrize("power", [{"name": " "}, {"name": "Zap", "damage": -1}, {"name": "Zap", "range": 3}])
def test_a_bad_power_is_refused_with_its_owners_name(book, campaign, power):
    with pytest.raises(DuelbookError, match="Ire"):
        begin(book, campaign, "anaxes", [Entrant("Ire", npc=True, powers=(power,)), "Aria"])
