"""What a fighter is offered in Combat Proficiencies, why not, what the log says, and what their card shows."""

import pytest

from engine.core.errors import Illegal
from engine.proficiencies.zones import zones_around
from support.play import Play, aim, assert_states, bars, form, system_of
from support.proficiencies import saber

ALWAYS = {"attack", "disarm", "improvised-attack", "close", "withdraw", "end-turn"}
SWORD, PISTOL, PAIR = {"weapon": "sword"}, {"weapon": "blaster-pistol"}, {"weapon": "sword", "off_hand": "knife"}
TWO_SABERS = saber(off_hand="lightshoto", perks=["two-weapon-fighting"], boons=1)


def duel(a, b=None, **settings):
    return Play("proficiencies", A=dict(a), B=dict(b or {}), **settings)


@pytest.mark.parametrize(
    ("keys", "more"),
    [
        ({}, ""), (PISTOL, "unarmed-attack"), (SWORD, "throw unarmed-attack"), ({"gear": ["sword"]}, "draw"),
        (PISTOL | {"off_hand": "knife"}, "double-attack off-hand-attack throw unarmed-attack draw"),
        (SWORD | {"ranks": {"soresu": 1, "juyo": 1}}, "throw unarmed-attack"),
        (saber("lightpike"), "butt-strike throw unarmed-attack lightsaber-defence technique"),
        (saber("saberstaff", ranks={"soresu": 2, "juyo": 1}),
         "double-attack throw unarmed-attack lightsaber-defence change-form switch-blades technique"),
        (TWO_SABERS, "double-attack off-hand-attack throw unarmed-attack draw lightsaber-defence technique jar-kai"),
    ],
)  # fmt: skip
def test_the_menu_follows_the_gear(keys, more):
    assert set(duel(keys).menu()) == ALWAYS | set(more.split())


@pytest.mark.parametrize(("keys", "more"), [(saber(), {"recall", "lightsaber-defence", "technique"}), (SWORD, set())])
def test_after_a_throw(keys, more):
    play = duel(keys, distance=4).do("A", "throw", "B")
    assert set(play.menu()) == ALWAYS | more | {"pick-up"}
    assert (play.lines[-1].endswith("lies by B"), play.card("A").badges[-1].text) == (True, "It lies by B")
    assert (play.badges("A")[-1].endswith(" thrown!"), play.option("pick-up").text) == (
        True,
        "It must lie within 1 square.",
    )
    assert list(bars(play.option("draw").params[1].picks).values()) == ["on the ground"]


@pytest.mark.parametrize(
    ("keys", "do", "clauses"),
    [
        ({}, "attack", ["Unarmed +1 to hit, 1d4 damage. It provokes"]),
        ({"perks": ["martial-arts"], "strength": 2}, "attack", ["+4 to hit, 1d6+2 damage.", "not provokes"]),
        (PISTOL, "attack", ["−5 to hit, 3d6 damage.", "not provokes"]),
        (PAIR, "double-attack", ["Sword −5 to hit, 1d8 damage. Then Knife −5 to hit"]),
        (PAIR, "off-hand-attack", ["Knife"]), (PAIR, "throw", ["Sword −5, disadvantage to hit"]),
        (saber("saberstaff"), "double-attack", ["Twice: Saberstaff −3 to hit"]),
        (saber("lightpike"), "butt-strike", ["1d8 damage"]), (saber("saberstaff"), "switch-blades", ["two attacks"]),
        (saber(crystal="searing", strength=-1), "attack", ["2d8+1d4−1 damage"]),
        (saber(perks=["lightsaber-defence-1"]), "lightsaber-defence", ["+2 Reflex"]),
        (saber(), "change-form", ["DC 15"]), ({}, "change-form", ["first form is free"]),
        (saber(), "technique", ["The DM rules"]), ({}, "close", ["Up to 6 squares.", "not away"]),
    ],
)  # fmt: skip
def test_what_an_option_says(keys, do, clauses):
    assert_states(duel(keys).option(do).text, *clauses)


@pytest.mark.parametrize(
    ("keys", "do", "why"),
    [
        (SWORD, "off-hand-attack", "no weapon in the off hand"),
        (SWORD, "butt-strike", "the weapon has no striking butt"), (PISTOL, "throw", "no melee weapon in hand"),
        ({}, "close", "nobody is further than 1 square"), ({"speed": 0}, "withdraw", "speed is 0"),
        ({}, "withdraw", ""), (saber(), "switch-blades", "no saberstaff in hand"),
        (saber(), "change-form", "no other form"), (saber(), "technique", "not enough Force Boons"),
        (saber(form_focus=["soresu"]), "technique", "it is already on"),
        ({"weapon": "lightfoil"}, "technique", "not in a form"),
        (TWO_SABERS | {"off_hand": "knife"}, "jar-kai", "it takes two lightsabers and Two-Weapon Fighting"),
        (TWO_SABERS | {"boons": 0, "form_focus": ["soresu"]}, "jar-kai", ""),
    ],
)  # fmt: skip
def test_why_it_is_barred(keys, do, why):
    assert duel(keys).option(do).barred == why


def test_costs_and_what_is_left_of_a_turn():
    play = duel(TWO_SABERS)
    costs = {do: (option.cost, option.free) for do, option in play.menu().items()}
    assert [costs[do] for do in ("attack", "draw", "lightsaber-defence", "technique", "end-turn")] == [
        ("standard", True), ("move", True), ("swift", True), ("1 Force Boon", True), ("", False),
    ]  # fmt: skip
    assert (play.system.phase(play.state), play.option("technique").label) == (
        "Standard, move, swift left",
        "Soresu technique",
    )
    play.do("A", "jar-kai").do("A", "withdraw", squares=6).do("A", "lightsaber-defence")
    assert [(play.option(do).cost, play.option(do).barred) for do in ("jar-kai", "technique")] == [
        ("free", "it is already on"), ("free", ""),
    ]  # fmt: skip
    assert (play.system.phase(play.state), play.plain) == ("Standard left", ("end-turn", ""))
    assert play.badges("A") == ["Reflex 11", "Jar'Kai", "Lightsaber Defence +1"]
    assert (play.do("A", "technique").lines[1:], play.effects("A")) == (
        ["A: Technique (until the form changes)"], ["lightsaber-defence", "technique"],
    )  # fmt: skip


def test_targets_and_details():
    play = Play("proficiencies", A=dict(PAIR, gear=["knife"]), B={}, C=dict(PAIR), D={}, distance=3)
    play.do("", "set-distance", "AD", squares=2)
    menu = play.menu() | play.menu("")
    assert {do: aim(menu[do]) for do in ("attack", "double-attack", "improvised-attack", "close", "withdraw")} == {
        "attack": "DBC 1-1 D", "double-attack": "DBC 1-2* D", "improvised-attack": "DBC 1-1 D",
        "close": "DBC 1-3 D", "withdraw": "DBC 1-3 DBC",
    }  # fmt: skip
    detailed = ("throw", "improvised-attack", "close", "draw", "disarm", "set-distance")
    assert {do: form(menu[do].params) for do in detailed} == {
        "throw": {"hand": "main", "damage": None},
        "improvised-attack": {"group": "simple", "damage": "1d6", "thrown": True},
        "close": {"squares": (None, 1, 9999)}, "draw": {"weapon": "knife-2", "off-hand": None},
        "disarm": {"hand": "main"}, "set-distance": {"squares": (1, 0, 9999), "metres": (None, 0, 9999)},
    }  # fmt: skip
    assert (menu["close"].text, next(iter(menu))) == ("Up to 6 squares. D is 2 away; the weapon reaches 1.", "close")
    assert aim(play.do("", "set-distance", "AC").option("disarm")) == "CDB 1-1 C"
    near = duel({"weapon": "knife"}, SWORD)
    assert form(near.option("improvised-attack").params)["thrown"] is False
    assert [near.option(do).params for do in ("throw", "disarm")] == [(), ()]


@pytest.mark.parametrize(
    ("keys", "do", "params", "line"),
    [
        ({}, "withdraw", {"squares": 2}, "A is 3 squares from B"), (PAIR, "draw", {}, "A holds no weapon"),
        (PAIR, "draw", {"weapon": "knife", "off_hand": "sword"}, "A holds the Knife and the Sword"),
        (saber("saberstaff"), "switch-blades", {}, "A has one blade lit"),
        (saber(ranks={"soresu": 2, "juyo": 1}), "change-form", {"A": 15}, "A takes up Juyo"),
        (saber(ranks={"soresu": 2, "juyo": 1}), "change-form", {}, "A makes a DC 15 Dexterity save for Juyo"),
        ({"perks": ["martial-arts"]}, "disarm", {"A": 9}, "B drops the Sword"),
        (SWORD, "disarm", {}, "1 against 1: held: a tie goes to the holder"),
        (SWORD, "disarm", {"B": 2}, "1 against 2: held"),
        (SWORD, "attack", {"A": 10}, "10 against B's 10: hit: meeting Reflex is enough"),
        (SWORD, "attack", {"A": 11, "B": 11, "pick": "block"},
         "B, 11 against 11: blocked: meeting the attack is enough"),
        (SWORD, "attack", {"A": 11, "B": 12, "pick": "block"}, "B, 12 against 11: blocked"),
        (SWORD, "attack", {"A": [11, 8]}, "B takes 6 damage from the Sword (after Soak 2) (24/30 HP)"),
        (saber("lightshoto", crystal="searing"), "attack", {"A": 11},
         "B takes 2 damage from the Lightshoto (fire, ignoring Soak) (28/30 HP)"),
        (saber(), "attack", {"A": 9, "B": 20, "pick": "block"}, "The lightsaber destroys B's Sword"),
        ({}, "attack", {"A": [11, 4]}, "B takes 2 damage from an unarmed blow (after Soak 2) (28/30 HP)"),
    ],
)  # fmt: skip
def test_the_log(keys, do, params, line):
    assert line in duel(keys, SWORD | {"armour": "blast-vest", "armour_ranks": ["light"]}).do("A", do, **params).lines


@pytest.mark.parametrize(
    ("keys", "do", "params", "rolls", "held"),
    [
        (PAIR, "off-hand-attack", {"A": 15}, ["A attack: d20", "A damage: d4"], (0, 1)),
        (PAIR, "throw", {"hand": "off"}, ["A attack: d20, −5"], (0,)),
        (PAIR, "throw", {}, ["A attack: 2d20, keep the lower, −5"], (1,)),
        ({"telekinesis": 3}, "improvised-attack", {"thrown": True}, ["A attack: 2d20, keep the lower, −5"], ()),
    ],
)
def test_which_hand_strikes(keys, do, params, rolls, held):
    play = duel(keys).do("A", do, **params)
    assert (play.rolls, play["A"].held) == (rolls, held)


@pytest.mark.parametrize(("hand", "left"), [("main", (1,)), ("off", (0,))])
def test_either_weapon_can_be_struck_from_a_hand_and_picked_up(hand, left):
    play = duel(SWORD, PAIR).do("A", "disarm", hand=hand, A=9)
    assert (play["B"].held, play.card("B").badges[-1].text) == (left, "It lies at their feet")
    assert (play.skip().do("B", "pick-up")["B"].held, play["B"].dropped) == ((0, 1), ())
    assert duel(SWORD, SWORD).do("A", "disarm", "B", forced=True, A=9).skip().plain == ("pick-up", "")


def test_the_reactions_on_offer_and_the_reflex_behind_a_hit():
    offered = duel(saber(), SWORD | {"strength": 2}).do("A", "attack", A=15).picks("defend")
    assert (offered["block"].text, offered["deflect"].barred) == (
        "Sword +2. The lightsaber will destroy it.",
        "only against a ranged hit",
    )
    assert bars(duel(PISTOL, SWORD).do("A", "attack", A=15).picks("defend")) == {
        "none": "", "block": "only against a melee hit", "deflect": "no usable lightsaber in hand",
    }  # fmt: skip
    play = duel(saber(), SWORD).do("A", "lightsaber-defence").skip()
    assert "A's Reflex: +1 Lightsaber Defence" in play.do("B", "attack").lines
    play.dm("condition", "A").do("B", "attack", forced=True)
    assert "A's Reflex: no Lightsaber Defence: flat-footed" in play.lines


def test_the_dm_sets_distances_in_squares_or_metres():
    play = Play("proficiencies", A={}, B={}, C={})
    assert (play.option("set-distance", "").anytime, aim(play.option("set-distance", ""))) == (True, "ABC 0-3")
    assert play.do("", "set-distance", metres=4).lines[-1] == "Everyone is 3 squares apart"
    assert play.do("", "set-distance", "B", squares=5).lines[-1] == "B is 5 squares from everyone"
    assert (play.state.gaps, play.system.report(play.state)["distance"]) == (
        (("A", "B", 5), ("B", "C", 5)), {"A": 3, "B": 5, "C": 3},
    )  # fmt: skip
    assert play.dm("remove", "C").state.gaps == (("A", "B", 5),)
    with pytest.raises(Illegal, match="cannot be wielded together"):
        duel(saber("lightwhip", gear=["knife"])).do("A", "draw", weapon="lightwhip", off_hand="knife")


@pytest.mark.parametrize(
    ("keys", "subtitle", "badges"),
    [
        ({"ranks": {"soresu": 1}, "armour": "blast-vest", "dexterity": 2}, "Unarmed", ["Reflex 12", "Soak 2"]),
        (PAIR | {"hands": 1}, "Sword + Knife", ["Reflex 10", "One hand only!"]),
        (saber(form_focus=["soresu"]), "Soresu 2 · Single-Bladed", ["Reflex 10", "Soresu technique"]),
        (saber("saberstaff"), "Soresu 2 · Saberstaff", ["Reflex 10", "Both blades"]),
        (saber("saberstaff", blades=1), "Soresu 2 · Saberstaff", ["Reflex 10", "One blade"]),
    ],
)
def test_cards(keys, subtitle, badges):
    assert (duel(keys).card("A").subtitle, duel(keys).badges("A")) == (subtitle, badges)


def test_what_is_chosen_as_a_fight_starts():
    system = system_of("proficiencies")
    assert form(system.fight_params()) == {
        "distance": (1, 0, 9999),
        "metres": (None, 0, 9999),
        "point-blank": "penalty",
    }
    sheets = [{"weapon": "lightfoil"}, {"weapon": "saberstaff", "gear": ["knife"], "ranks": {"juyo": 1}}]
    assert [list(form(system.start_params(system.sheet(each))).items()) for each in sheets] == [
        [("hands", (2, 1, 2))], [("stance", "juyo"), ("hands", (2, 1, 2)), ("blades", (2, 1, 2))],
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("keys", "distance", "zones"),
    [
        (SWORD, 2, "In reach 0–1 | (One move away 2–7 B) | (Too far 8+)"),
        (SWORD | {"speed": 0}, 2, "In reach 0–1 | (Too far 2+ B)"),
        (PISTOL, 80,
         "Point-blank −5 0–1 | Very close 2–20 | Short −2 21–40 | Medium −5 41–60 | Long −10 61–80 B | (Too far 81+)"),
    ],
)  # fmt: skip
def test_the_zones_around_a_fighter(keys, distance, zones):
    play = duel(keys, distance=distance)
    found = zones_around(play.system.referee, play.state, "A")
    texts = [" ".join([zone.label, zone.squares, *(name for name, _ in zone.enemies)]) for zone in found]
    assert " | ".join(text if zone.in_range else f"({text})" for text, zone in zip(texts, found, strict=True)) == zones


@pytest.mark.parametrize(
    ("when", "foe", "several", "bonus"),
    [("several-opponents", {}, True, 5), ("several-opponents", {}, False, 2), ("against-sabers", saber(), False, 5),
     ("against-sabers", SWORD, False, 2), ("against-ranged", PISTOL, False, 5), ("against-ranged", SWORD, False, 2)],
)  # fmt: skip
def test_the_situations_of_a_forms_bonuses(when, foe, several, bonus):
    system = system_of("proficiencies", forms={"soresu": {"bonuses": {"when": when, "attack": 3, "damage": 3}}})
    play = Play(system, A=saber(), B=dict(foe), **({"C": {}} if several else {})).do("A", "attack", A=15)
    assert play.rolls == [f"A attack: d20, +{bonus}", "A damage: 2d8, +3" if bonus > 2 else "A damage: 2d8"]


@pytest.mark.parametrize(
    ("do", "keys", "won"),
    [
        ("attack", {"A": 9}, [False]), ("attack", {"A": 10}, [True]),
        ("attack", {"A": 10, "B": 9, "pick": "block"}, [True, False]),
        ("attack", {"A": 10, "B": 10, "pick": "block"}, [True, True]),
        ("attack", {"A": 10, "B": 15, "pick": "block"}, [True, True]),
        ("disarm", {"A": 2}, [True]), ("disarm", {}, [False]),
    ],
)  # fmt: skip
def test_a_verdict_records_whether_the_roller_prevailed(do, keys, won):
    assert [event.verdict.won for event in duel(SWORD, SWORD).do("A", do, **keys).events if event.verdict] == won


@pytest.mark.parametrize(("focus", "detail"), [([], "8"), (["Sword"], "3, lowered by Weapon Focus")])
def test_the_warning_gives_the_threshold_that_was_met(focus, detail):
    play = duel(SWORD | {"weapon_focus": focus}, {"threshold": 8}).do("A", "attack", A=[10, 8])
    assert play.lines[-1] == f"That meets B's Damage Threshold: the DM rules what follows ({detail})"
