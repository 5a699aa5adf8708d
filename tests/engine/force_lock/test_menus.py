"""What a Force Lock fighter is offered, and what the log, the card, the sheet and the reference say."""

import pytest

from engine.core.errors import DuelbookError
from engine.force_lock.sheet import with_treatment
from support.play import Play, aim, assert_states, bars, entries, form, rows, system_of, titled

TOUCH = {"grip": {"label": "Grip", "touch": True, "dice": "d8+1", "bonus-damage": 2, "cooldown": 0}}


def duel(*powers, theirs=(), **keys):
    system = system_of("force-lock", powers=TOUCH)
    return Play(system, A={"powers": list(powers)}, B={"powers": list(theirs)}, **keys)


def test_the_menu_follows_the_powers_and_the_range():
    plain = ["attack", "entry-strike", "evasive-strike", "move", "pass"]
    assert list(duel("force-barrier").menu()) == [*plain, "cast"]
    menu = duel("force-push", "force-heal", "grip", F={}, C={}).do("", "set-range", "AC").menu()
    assert {do: (option.cost, aim(option)) for do, option in menu.items()} == {
        "attack": ("", "B 1-1"), "entry-strike": ("halved", "C 1-1"), "evasive-strike": ("halved", "B 1-1"),
        "move": ("takes the turn", "CBF 1-3 C"), "pass": ("", ""), "cast-force-push": ("cooldown 3", "BC 1-1"),
        "cast-force-heal": ("cooldown 3", "AF 1-1 A"), "cast-grip": ("", "B 1-1"), "combine": ("halved", "B 1-1"),
        "entry-cast": ("halved", "C 1-1"), "evasive-cast": ("halved", "B 1-1"), "cast": ("", "BCAF 1-1 B"),
    }  # fmt: skip
    assert (form(menu["combine"].params), duel().option("combine").barred) == (
        {"power!": "force-push"},
        "no power to cast",
    )
    assert [each["move"].label for each in (menu, duel().menu(), duel(apart=True).menu())] == [
        "Move", "Move out of range", "Move into range",
    ]  # fmt: skip
    assert [form(each.option("set-range", "").params) for each in (duel(), duel(apart=True))] == [
        {"range": "out"},
        {"range": "in"},
    ]
    assert [duel().dm("away", "B").option(do).barred for do in ("attack", "move")] == [
        "no target",
        "nobody else is here",
    ]
    assert [each.plain for each in (duel(C={}), duel(C={}, apart=True))] == [("attack", "B"), ("move", "B")]


def test_the_defences_on_offer():
    offered = (
        duel("force-push", theirs=["force-barrier", "grip"], apart=True).do("A", "cast-force-push").picks("defend")
    )
    assert [(id_, pick.cost, pick.barred) for id_, pick in offered.items()] == [
        ("block", "⚠ will fail", ""), ("avoid", "", ""), ("static-avoid", "halved", ""),
        ("force-barrier", "cooldown", ""), ("avoid-strike", "halved", "out of melee range"),
        ("avoid-cast", "halved", "out of melee range"), ("block-cast", "⚠ will fail", "out of melee range"),
    ]  # fmt: skip
    assert ["still made" in offered[id_].text for id_ in ("block", "block-cast")] == [False, True]
    play = duel("force-push", theirs=["grip", "force-pull"], apart=True).do("A", "cast-force-push", pick="avoid-cast")
    assert bars(play.picks("return-power")) == {"grip": "out of melee range", "force-pull": ""}
    holding = duel("force-suppression").do("A", "cast-force-suppression", A=9).do("B", "attack").picks("defend")
    assert [id_ for id_, pick in holding.items() if "lets the held power go" in pick.text] == [
        "avoid-strike",
        "avoid-cast",
        "block-cast",
    ]


def test_a_held_power_on_the_menu_and_the_cards():
    play = duel("force-choke").do("A", "cast-force-choke", A=9)
    assert (play.lines[-1], play.card("A").subtitle, play.card("B").subtitle) == (
        "A holds Force Choke on B",
        "Choke",
        "No powers",
    )
    assert (play.skip().option("hold").cost, play.option("cast-force-choke").barred) == (
        "2 turns left",
        "holding Force Choke",
    )
    assert (play.badges("A"), play.card("A").badges[0].text[:17]) == (["Choke held on B"], "for up to 2 turns")
    assert (play.do("A", "release").lines[1:], play.badges("A"), play.due) == (
        ["A's Force Choke ends"],
        ["Cooldown!"],
        "A",
    )
    assert play.events[-1].effect.ended
    assert play.skip(4).do("A", "pass").lines[1:] == ["A's cooldown is over"]
    smothered = Play("force-lock", A={"powers": ["force-suppression"]}, B={"injury": 5}).do("A", "cast", "B", A=9)
    assert (smothered.badges("B"), smothered.changes) == (["Suppressed by A!", "Injured −5!"], [])


@pytest.mark.parametrize(
    ("do", "keys", "lines", "won"),
    [
        ("attack", {"B": 2}, ["1 against 2: blocked"], [False]),
        ("attack", {"B": 2, "pick": "avoid"}, ["B chooses Avoid", "1 against 2: avoided", "B and A are out of range"],
         [False]),
        ("attack", {"pick": "avoid"},
         ["B chooses Avoid", "1 against 1: hit: a tie goes to the attacker", "B takes 1 damage (99/100 HP)"], [True]),
        ("attack", {"B": [1, 2]},
         ["1 against 1: a Force Lock", "1 against 2: the defender wins the lock",
          "A takes 2 damage from the lock (98/100 HP)"],
         [False, False]),
        ("attack", {"A": [1, 2]},
         ["1 against 1: a Force Lock", "2 against 1: the attacker wins the lock",
          "B takes 2 damage from the lock (98/100 HP)"],
         [False, True]),
        ("attack", {},
         ["1 against 1: a Force Lock", *["1 against 1: equal again"] * 2,
          "The lock breaks: A and B are knocked down, unhurt"],
         [False] * 3),
        ("cast-force-push", {"A": 5},
         ["B's defence fails with no roll: a weapon cannot block Force Push",
          "B takes 5 damage from Force Push (95/100 HP)", "B and A are out of range"],
         []),
        ("combine", {"A": [1, 4], "B": [9, 9], "power": "grip"},
         ["0 against 9: blocked", "A casts Grip", "2 against 9: blocked"], [False, False]),
        ("evasive-cast", {"B": 9, "power": "grip"},
         ["A casts Grip", "1 against 9: blocked", "A and B are out of range"], [False]),
        ("attack", {"B": [9, 1], "pick": "avoid-strike"},
         ["B chooses Avoid and strike", "1 against 4: avoided", "B and A are out of range", "B strikes back",
          "0 against 1: blocked"],
         [False, False]),
    ],
)  # fmt: skip
def test_the_log(do, keys, lines, won):
    play = duel("force-push", "grip").do("A", do, **keys)
    assert [line for line, event in zip(play.lines, play.events, strict=True) if not event.roll][1:] == lines
    assert [event.verdict.won for event in play.events if event.verdict] == won


@pytest.mark.parametrize(
    ("do", "keys", "cause"),
    [
        ("hold", {}, "is holding no power"),
        ("cast", {"power": "force-barrier"}, "cast as a defence"),
        ("cast", {"power": 3}, "unknown power"),
    ],
)
def test_steps_that_make_no_sense(do, keys, cause):
    with pytest.raises(DuelbookError, match=cause):
        duel("force-barrier").do("A", do, **keys)


def test_the_reference_states_each_roll_and_effect():
    pages = titled(duel().system.reference())
    assert [row[1:] for row in pages["The powers"].rows] == [
        ("d20", "3", "Deals the roll; opens the range; a weapon cannot block it"),
        ("d20", "3", "Deals the roll; closes the range; a weapon cannot block it"),
        ("d20", "3", "Deals the roll; nobody can avoid it"), *[("d20", "3", "Deals the roll; held up to 3 turns")] * 2,
        ("d20", "10", "Deals the roll"), ("d20", "3", "Deals no damage; held without limit; the target cannot cast"),
        ("d20", "3", "Blocks an attack"), ("d20", "3", "Restores the roll, to the caster or an ally"),
        ("d8+1", "0", "Deals the roll + 2; needs melee range"),
    ]  # fmt: skip
    assert [rows(pages["Defences"])[name][0] for name in ("Block", "Static avoid", "Avoid and cast")] == [
        "d20", "d20 halved", "Two d20, each halved",
    ]  # fmt: skip


def test_the_sheet():
    system = duel().system
    hurt = system.sheet({"injury": 25, "treatment": "meditation", "powers": ["grip", "flight"]})
    pages = titled(system.sheet_sections(hurt))
    assert [text for _, text in pages[""].facts] == [
        "75 of 100",
        "25 HP",
        "Healing meditation, 10 HP a day",
        "Healed in 3 days",
    ]
    assert list(entries(pages["Powers"])) == ["Grip"]
    others = [system.sheet(keys) for keys in ({}, {"injury": 5})]
    assert [system.sheet_sections(each)[0].facts[-1] for each in others] == [
        ("Injuries", "None"),
        ("Recovery", "Needs treatment"),
    ]
    assert [system.roster_facts(each)["injuries"].text for each in (*others, hurt)] == ["", "−5 HP", "−25 HP, healing"]
    assert [system.sheet_warnings(each) for each in (others[1], hurt)] == [[], ["These rules have no power 'flight'."]]
    assert [each.check.instruction() for each in system.guide().rolls(hurt)] == ["d20", "d8, +1"]
    assert [(each.count, each.least) for each in system.guide().steps(hurt)] == [(2, 1)]
    assert_states(with_treatment(system.rules, hurt, "bacta").text, "Begins", "25 HP a day")
    assert (with_treatment(system.rules, hurt, "").text, with_treatment(system.rules, hurt, "meditation")) == (
        "Stops treatment",
        None,
    )
    assert system.pass_time(hurt, 0, 3 * 86_400, in_rounds=False).text.endswith("75 → 100, fully healed")
    assert [form(system.sheet_fields())[key] for key in ("injury", "full-hp")] == [(0, 0, 9999), (None, 1, 9999)]
    assert form(system.power_params()[1:]) == {
        "dice": "d20", "damage": (0, 0, 999), "turns": (1, 1, 99), "cooldown": (3, 0, 99), "touch": False,
    }  # fmt: skip
