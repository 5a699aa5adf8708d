"""Every form at every level. The expected numbers are summed by hand from the rules' tables."""

import pytest

from engine.anaxes.rules import LEVELS
from support.bouts import Bout, form, knows

GUN, FIST = {"weapon": "blaster"}, {"weapon": "unarmed"}
FOES = {
    "saber": [{}], "two": [{}, {}], "gun": [GUN], "guns": [GUN, GUN], "fist": [FIST], "fists": [FIST, FIST],
    **{id_: [form(id_, "beginner")] for id_ in ("makashi", "juyo", "niman", "soresu")},
}  # fmt: skip
TROOPERS = ("assault", "marksman", "heavy-infantry", "demolitions", "acq")
# Form, foes, then attack and defence from Beginner to Master; ^ is advantage and v disadvantage.
WEAPON_ROLLS = """
shii-cho saber | 1 2 3 4 | 0 0 1 2
shii-cho two | 2 3 5 6 | 1 1 3 4
shii-cho makashi | -3 -1 1 3 | -4 -3 -1 1
makashi saber | 2 2 4 5^ | 1 2 4 5
makashi two | 1 1 2 3^ | 0 1 2 3
makashi gun | 2 2 4 5^ | -3 -2 0 1
soresu saber | 0v 0v 1v 1 | 2 3 4^ 7^
soresu gun | 0v 0v 1v 1 | 2 3 4^ 7^
soresu fist | 0v 0v 1v 1 | 1 2 3 5
ataru saber | 1 2 3^ 5^ | 0v 0v 1v 1
ataru two | 1 2 3^ 6^ | 0v 0v 1v 1
djem-so saber | 2 3 5 6 | 1 1 3 4
djem-so two | -3 -1 1 3 | -4 -3 -1 1
shien saber | -4 -3 -1 1 | -3 -1 1 3
shien gun | 0 0 1 2 | 1 2^ 3^ 4^
shien two | 0 0 1 2^ | 1 2 3^ 4^
niman saber | 0 1 2 3 | 0 1 2 3
niman juyo | 2 3 4 5 | 2 3 4 5
juyo saber | 1 3 5 7 | -1 1 1 1
juyo niman | -1 1 3 5 | -3 -1 -1 -1
juyo soresu | 1 4 6 8 | -1 2 2 2
bakuuni-hand fist | 0 1 2 3 | 0 1 2 3
bakuuni-hand saber | -4 -2 0 2 | -4 -2 0 2
bakuuni-hand gun | -4 -2 0 2 | -4 -2 0 2
channel saber | 0 0 0 0 | 0 0 0 0
mastery saber | 0 0 0 0 | 0 0 0 0
potency saber | 0 0 0 0 | 0 0 0 0
affinity saber | 0v 0v 0v 1 | 1 2 4^ 5^
affinity gun | 0v 0v 0v 1 | 1 2 4^ 5^
assault gun | 1 2 3^ 4^ | 0 1 1 2
assault two | 2 3 4^ 5^ | -3 -1 0 3
marksman gun | 0 2 3 4 | 0 0 5 5
marksman two | 0 1 2 3 | -4 -3 -1 1
heavy-infantry gun | 1 2 3 4 | 0 0 1 1
heavy-infantry two | 2 3 4 5 | -3 -2 0 2
demolitions gun | 1 2 3^ 4^ | 0v 1v 1v 1
demolitions two | 2 3 4^ 5^ | 1v 2v 2v 2
acq saber | 0 1 2^ 3^ | 0 0 1 2
acq two | 1 3 5 7 | 1 2 4 6
acq guns | 0 1 2 3 | -4 -4 -3 -2
martial-arts fist | 2 3 4 5^ | 2 2 3 4^
martial-arts fists | 1 2 3 4 | 1 1 2 3
martial-arts saber | 2 3 4 5^ | -4 -4 -3 -2^
"""
# A Force attack, a stance against one, and an ability against one, less the ability's own +4.
FORCE_ROLLS = """
makashi | 0 0 0 0 | 0 3 4 5 | 0 0 0 0
soresu | 0 0 0 0 | 1 2 3 5 | 0 0 0 0
niman | 0 2 2 2 | 0 1 2 3 | 0 0 0 0
juyo | 0 0 0 0 | -3 -2 -2 -2 | 0 0 0 0
channel | - 0 0 1 | - -1 0 1 | - -1 0 1
mastery | - 1^ 1^ 2^ | - -2v -1v 0 | - -2v -1v 0
potency | - 1^ 1^ 2^ | - -2 -1 0 | - -2v -1v 0v
affinity | 0v 0v 0v 0 | 1 2 4^ 5^ | 0 0 0^ 0^
"""


def cases(table):
    for line in table.strip().splitlines():
        head, *columns = (part.split() for part in line.split("|"))
        yield from ((*head, level, cells) for level, *cells in zip(LEVELS, *columns, strict=True) if "-" not in cells)


def shown(bout, less=0):
    return f"{bout.bonus('A') - less}{['', '^', 'v'][bout.edges['A'][0]]}"


@pytest.mark.parametrize(("id_", "foes", "level", "expected"), list(cases(WEAPON_ROLLS)))
def test_weapon_rolls(id_, foes, level, expected):
    cast = {"A": form(id_, level, **(GUN if id_ in TROOPERS else {})), **dict(zip("BC", FOES[foes], strict=False))}
    assert [shown(Bout(**cast).do("A", "attack", "B")), shown(Bout(**cast).do("B", "attack", "A"))] == expected


@pytest.mark.parametrize(("id_", "level", "expected"), list(cases(FORCE_ROLLS)))
def test_force_rolls(id_, level, expected):
    stun = "force-stun-i"
    cast = {"A": form(id_, level, **knows(stun)), "B": knows(stun)}
    assert [
        shown(Bout(**cast).do("A", stun, "B"), 4),
        shown(Bout(**cast).do("B", stun, "A")),
        shown(Bout(**cast).do("B", stun, "A", defend=stun), 4),
    ] == expected


def tie_hits(attacker, defender, do="attack"):
    probe = Bout(A=attacker, B=defender).do("A", do, "B")
    bout = Bout(A=attacker, B=defender).do("A", do, "B", dice={"A": [10 + probe.bonus("B") - probe.bonus("A")]})
    assert bout.totals["A"] == bout.totals["B"]
    return bout.lost("B") > 0


@pytest.mark.parametrize("level", LEVELS)
def test_tie_traits(level):
    low, high, push = {"rank": "knight"}, {"rank": "council"}, "telekinesis-ii"
    assert not tie_hits(form("soresu", level), low)
    assert not tie_hits(form("affinity", level), low)
    assert not tie_hits(form("affinity", level, **knows(push)), low, push)
    assert tie_hits(low, form("ataru", level))
    assert tie_hits(low, form("demolitions", level))
    assert tie_hits(high, form("soresu", level)) == (level != "master")
    assert tie_hits(knows(push), form("mastery", level), push) == (level == "master")
    assert not tie_hits(knows(push), form("mastery", level, combat_points={"mastery": 1}), push)
    assert not tie_hits(knows(push), form("ataru", level), push)
    assert tie_hits(form("soresu", level), form("ataru", level, **low))
    assert not tie_hits(form("soresu", level), form("ataru", level))


@pytest.mark.parametrize(("level", "gain"), list(zip(LEVELS, (0, 2, 2, 2), strict=True)))
def test_soresu_streak_lasts_until_a_defence_is_lost(level, gain):
    bout = Bout(B={}, A=form("soresu", level))
    first = bout.do("B", "attack", "A").bonus("A")
    assert bout.do("B", "attack", "A").bonus("A") == first + gain
    assert bout.hit("B", "attack", "A").do("B", "attack", "A").bonus("A") == first


@pytest.mark.parametrize(("id_", "totals"), [("makashi", (1, 2, 5, 6)), ("djem-so", (1, 3, 5, 6))])
def test_grip_against_disarming(id_, totals):
    bouts = [Bout(B=form("shii-cho"), A=form(id_, level)).do("B", "sun-djem", "A") for level in LEVELS]
    assert tuple(bout.bonus("A") for bout in bouts) == totals


@pytest.mark.parametrize(("level", "bonus", "damage"), list(zip(LEVELS, (0, 2, 3, 5), (1, 2, 2, 2), strict=True)))
def test_ataru_unarmed(level, bonus, damage):
    bout = Bout(A=form("ataru", level, **FIST), B={}).do("A", "attack", "B", dice={"B": [1]})
    assert (bout.bonus("A"), bout.lost("B")) == (bonus, damage)


def test_a_limited_trait_holds_against_three_enemies_a_round():
    bout = Bout(A=form("shien"), B={}, C={}, D={}, E={})
    assert [bout.do(name, "attack", "A").edges["A"][0] for name in "BCDE"] == [1, 1, 1, 0]
    assert bout.do("E", "attack", "A").edges["A"] == [1]


def test_the_dm_says_whom_a_fighter_faces():
    bout = Bout(A=form("djem-so"), B={}, C={}).do("", "facing", "A", facing="single")
    assert bout.do("A", "attack", "B").bonus("A") == 6
    assert bout.do("", "facing", "A", facing="count").do("A", "attack", "B").bonus("A") == 3


def test_one_on_one_needs_no_ally():
    assert Bout(A=form("marksman", **GUN), B={}, F={}).do("A", "attack", "B").bonus("A") == 3


@pytest.mark.parametrize(
    ("id_", "points", "attack", "defence"),
    [("channel", 1, 1, 1), ("channel", 2, 2, 2), ("mastery", 2, 3, 1), ("potency", 2, 3, 1), ("affinity", 2, 1, 6)],
)
def test_combat_points_on_force_forms(id_, points, attack, defence):
    push = "telekinesis-ii"
    cast = {"A": form(id_, combat_points={id_: points}, **knows(push)), "B": knows(push)}
    assert Bout(**cast).do("A", push, "B").bonus("A") == 4 + attack
    assert Bout(**cast).do("B", push, "A").bonus("A") == defence


@pytest.mark.parametrize(("id_", "bonus"), [("affinity", 2), ("bakuuni-hand", 5), ("martial-arts", 5)])
def test_combat_points_on_weapon_rolls(id_, bonus):
    assert Bout(A=form(id_, combat_points={id_: 2}), B=FIST).do("A", "attack", "B").bonus("A") == bonus


@pytest.mark.parametrize(
    ("style", "foes", "expected"),
    [("brawler", "fist", "2^ 2"), ("wall", "fist", "2 2^"), ("wall", "gun", "0 0"), ("skirmisher", "gun", "0 0^"),
     ("duelist", "fist", "4 4"), ("duelist", "fists", "2 2"), ("whirlwind", "fists", "4 4")],
)  # fmt: skip
def test_styles(style, foes, expected):
    bout = Bout(A=form("bakuuni-hand", "expert", style=style), **dict(zip("BC", FOES[foes], strict=False)))
    assert f"{shown(bout.do('A', 'attack', 'B'))} {shown(bout.do('B', 'attack', 'A'))}" == expected
    assert shown(bout.do("A", "flurry", "B")) in ("2", "0")
