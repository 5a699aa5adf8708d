"""What players, enemies and the DM are offered in Intensity, and what the log and the reference say."""

import pytest

from engine.core.entrants import Entrant
from engine.core.errors import DuelbookError
from engine.core.options import Action
from support.play import Play, aim, form, rows, system_of, titled

MILLION = 10**6


def raid(**settings):
    return Play("intensity", A={}, F={}, G={}, B={"enemy": True, "hp": 300}, C={"trash": True}, **settings)


def dm_turn(play):
    return play.do("", "end-turn")


def test_a_players_menu():
    menu = raid().dm("lose", "G", amount=50).menu()
    assert {do: (option.group, option.cost, aim(option)) for do, option in menu.items()} == {
        "attack": ("Actions", "d25", "BC 1-1 B"), "heal": ("Support", "d12", "AFG 1-1"),
        "shield": ("Support", "d12", "AFG 1-1"), "mass-heal": ("Support", "d6", "AFG 1-3 AFG"),
        "mass-shield": ("Support", "d6", "AFG 1-3 AF"), "regenerate": ("Support", "d4", "AFG 1-1"),
        "guard": ("Stances", "", ""), "cover": ("Stances", "", ""), "vigilance": ("Stances", "d25", "BC 1-1 B"),
        "infuse": ("Buffs", "", "AFG 1-1"), "hasten": ("Buffs", "", "FG 1-1"), "rewind": ("Buffs", "", "AFG 1-2"),
        "dynamis": ("Dynamis", "1 Dynamis", "AFGBC 0-5"), "dynamis-moment": ("Dynamis", "the DM's gift", "AFGBC 0-5"),
        "free": ("Other", "", ""),
    }  # fmt: skip
    assert [do for do, option in menu.items() if "Also called" in option.text] == ["infuse", "hasten", "rewind"]
    assert [do for do, option in menu.items() if option.anytime] == ["dynamis", "dynamis-moment", "free"]
    lonely = raid().dm("away", "FGBC").menu()
    assert [lonely[do].barred for do in ("attack", "hasten")] == [
        "there is no enemy to attack",
        "there is nobody to aim it at",
    ]
    assert raid().dm("away", "F").option("dynamis", "F").barred == "F is away"
    blast = system_of("intensity", actions={"blast": {"label": "Blast", "effect": "damage", "mass": True}})
    assert aim(Play(blast, A={}, B={"trash": True}, C={"trash": True}).option("blast")) == "BC 1-2 BC"


def test_an_enemys_menu_and_the_dms():
    play = dm_turn(raid())
    menu = play.menu("B")
    assert {do: (option.cost, aim(option)) for do, option in list(menu.items())[:6]} == {
        "attack": ("", "AFG 1-3 AFG"), "tankbuster": ("1 Dynamis", "AFG 1-30* A"),
        "partybuster": ("1 Dynamis", "AFG 1-3 AFG"), "partyquake": ("1 Dynamis", "AFG 1-3 AFG"),
        "flat-damage": ("1 Dynamis", "AFG 1-3 AFG"), "summon": ("1 Dynamis", ""),
    }  # fmt: skip
    attack = {"damage": (None, 0, MILLION), "each": False, "intercept": None, "cover": None}
    assert [form(menu[do].params) for do in ("attack", "tankbuster", "flat-damage", "summon")] == [
        attack, attack | {"strikes": (3, 1, 10)}, {"damage!": (None, 0, MILLION)},
        {"name": "Add", "count": (1, 1, 50), "hp": (1, 1, MILLION)},
    ]  # fmt: skip
    assert (aim(play.option("attack", "C")), menu["attack"].anytime) == ("AFG 1-3 A", False)
    assert [each.option("end-turn", "").label for each in (raid(), play)] == ["End the player turn", "End the DM turn"]
    assert form(play.option("intensity", "").params) == {"level": (2, 0, 3), "side": "both", "rolls-at": (1, 1, 3)}
    assert (form(raid(intensity=3).option("intensity", "").params)["level"], play.option("intensity", "").anytime) == (
        (3, 0, 3),
        True,
    )
    assert [play.card(name).subtitle for name in "ABC"] == ["[0dmg, 50HP]", "Enemy", "Trash mob"]
    assert [play.plain, play.do("B", "attack").plain, play.do("C", "attack").plain] == [
        ("attack", "AFG"),
        ("attack", "A"),
        ("end-turn", ""),
    ]


def test_setting_a_fight_up():
    system = system_of("intensity")
    assert form(system.fight_params()) == {
        "intensity": (1, 0, 3),
        "enemy-intensity": (None, 0, 3),
        "savage": False,
        "ties-hit": False,
    }
    assert form(system.start_params(system.sheet({}))) == {
        "enemy": False,
        "trash": False,
        "turns": (None, 1, 99),
        "level": (None, 1, 3),
    }
    lineup = [
        Entrant("N", "x", npc=True),
        Entrant("T", "x", start={"trash": True}),
        Entrant("A", "x"),
        Entrant("B", "y"),
        Entrant("F", "x"),
    ]
    assert [(each.side, each.start.get("enemy")) for each in system.take_sides(lineup)] == [
        ("Enemies", True), ("Enemies", True), ("Party", None), ("Enemies", True), ("Party", None),
    ]  # fmt: skip
    assert system.one_of_many(Entrant("Imp")).start == {"trash": True}
    tried = [
        Action("heal", "A"),
        Action("attack", "B"),
        Action("summon", "B"),
        Action("attack", "B", params={"damage": 9}),
    ]
    assert [system.is_worth_trying(raid().state, action) for action in tried] == [True, True, False, False]
    assert [each.dealt + each.taken for each in system.essence(raid().do("A", "attack", A=9).state).fighters] == [0] * 5


@pytest.mark.parametrize(
    ("prepare", "do", "targets", "keys", "lines"),
    [
        (("guard", "", {}), "attack", "A", {"B": 11},
         ["11 against 1: hit", "A hit deals 5 (half of 11)", "A's Guard halves 5 to 2",
          "A takes 2 damage (48/50 HP)"]),
        (("shield", "A", {"A": 5}), "attack", "A", {"B": 10},
         ["10 against 1: hit", "A hit deals 5 (half of 10)", "A's shield soaks 5 (0 shield left)"]),
        (("shield", "A", {"A": 2}), "flat-damage", "A", {"damage": 0},
         ["B pays 1 Dynamis for Flat damage (1 Dynamis left)", "A takes 0 damage (50/50 HP)"]),
        (None, "attack", "A", {"B": 9, "A": 9}, ["9 against 9: held: a tie goes to the player"]),
        (None, "attack", "A", {"B": 9, "F": 10, "intercept": {"F": "A"}},
         ["F intercepts for A", "A, 9 against 1: hit", "F, 9 against 10: held", "The intercept spares A"]),
        (None, "attack", "AF", {"B": 9, "A": 25, "pick": "F"},
         ["A, 9 against 25: held with a 25, a perfect defence", "F, 9 against 1: hit", "A chooses F",
          "A's perfect defence cancels the hit on F"]),
        (("cover", "", {}), "attack", "F", {"B": 9, "A": 10, "pick": "F"},
         ["9 against 1: hit", "A chooses F", "A covers F", "A, 10 against 9: held"]),
        (None, "partybuster", "AF", {"B": 2, "A": 3},
         ["B pays 1 Dynamis for Partybuster (1 Dynamis left)",
          "2 × 2 = 4 against the party's 4: hit: the party must be higher", "A hit deals 2 (one roll in full)",
          "A takes 2 damage (48/50 HP)", "F takes 2 damage (48/50 HP)"]),
        (None, "partybuster", "A", {"A": 3},
         ["B pays 1 Dynamis for Partybuster (1 Dynamis left)", "1 × 1 = 1 against the party's 3: held"]),
        (None, "summon", "", {"name": " Imp ", "hp": 4},
         ["B pays 1 Dynamis for Summon (1 Dynamis left)", "Imp joins the fight (4 HP)"]),
        (None, "free", "", {"note": "roars", "difficulty": 5, "B": 5},
         ["B: roars", "5 against difficulty 5: B passes"]),
    ],
)  # fmt: skip
def test_the_log_of_a_dm_turn(prepare, do, targets, keys, lines):
    play = raid().do("A", prepare[0], prepare[1], **prepare[2]) if prepare else raid()
    dm_turn(play).do("B", do, targets, **keys)
    assert [line for line, event in zip(play.lines, play.events, strict=True) if not event.roll][1:] == lines
    assert [event.verdict.won for event in play.events if event.verdict] == [
        ": hit" in line or "passes" in line for line in lines if " against " in line
    ]


def test_the_log_of_a_player_turn():
    play = raid().do("A", "attack", A=10)
    assert play.lines[1:] == ["A 10", "B takes 10 damage (290/300 HP)"]
    assert play.do("F", "infuse", "A").lines[1:] == [
        "Infuse raises A's Attack from 10 to 20",
        "B takes 10 damage from A's Attack (280/300 HP)",
    ]
    assert play.do("G", "infuse", "A").lines[1:] == ["A already has Infuse this turn, and it does not stack"]
    assert dm_turn(play).lines[1:] == ["The DM turn begins"]
    play.do("B", "partyquake").do("A", "dynamis", grant="shield", amount=3)
    assert (play.lines[-1], play.changes[-1]) == ("A gains 3 shield from A's Dynamis (3 in all)", ("A", "shield", 3, 3))
    assert play.do("B", "flat-damage", "A", damage=2).changes[-1] == ("A", "shield", -2, 1)
    play.dm("gain", "B", pool="dynamis").do("", "intensity", side="enemies")
    assert play.lines[1:] == [
        "Now at intensity 1 (party) against 2 (enemies)",
        "The enemies' Dynamis returns (2 actions)",
    ]
    assert (play.changes, play.asked) == ([("", "dynamis", 1, 2)], [])
    assert play.do("", "intensity", level=3).lines[1:] == ["Now at intensity 3"]
    assert raid().do("", "intensity").asked == []


def test_a_hastened_player_may_cover_twice():
    play = raid().do("F", "hasten", "A").do("A", "cover").do("A", "cover")
    dm_turn(play).do("B", "attack", "FG", B=8, A=[9, 9], pick="F G")
    assert (play.hp[:3], play.effects("A"), play.picks("cover")["F"].text) == ((50, 50, 50), [], "4 damage, with 50 HP")


def test_an_announced_bonus_and_a_late_double_add_up():
    play = raid().dm("effect", "A", amount=4).do("A", "vigilance", A=10).do("A", "dynamis", grant="double")
    assert (play["B"].hp, play["A"].dealt) == (300 - 14, 14)


def test_the_summary_names_who_was_helped_hurt_and_felled():
    play = raid().do("A", "mass-heal", "AF", A=3).do("F", "attack", "C").dm("away", "G")
    assert play.system.summary(play.state).splitlines()[1:3] == [
        "Support: Mass heal 3 from A for everyone.",
        "Defeated: C.",
    ]
    dm_turn(play).do("B", "flat-damage", "A", damage=60)
    assert play.system.summary(play.state).splitlines()[1:] == [
        "Hurt: A 50.",
        "Down: A.",
        "A [0dmg, 0HP], F [0dmg, 50HP]",
    ]
    assert [each.taken for each in dm_turn(play).state.fighters] == [0] * 5


@pytest.mark.parametrize(
    ("targets", "keys", "cause"),
    [("", {"grant": "damage", "amount": 1}, "needs a target"), ("", {"grant": "heal"}, "needs an `amount` or a `roll`"),
     ("AB", {"grant": "double"}, "only players")],
)  # fmt: skip
def test_grants_that_make_no_sense(targets, keys, cause):
    with pytest.raises(DuelbookError, match=cause):
        raid().do("A", "dynamis", targets, **keys)


def test_the_reference():
    pages = titled(system_of("intensity").reference())
    assert [rows(pages["Player actions"])[name][0] for name in ("Heal", "Guard")] == ["d12 / d25 / d50", ""]
    assert [row[1:3] for row in pages["Enemy actions"].rows] == [
        ("", "50% of the roll"), ("1", "50% of the roll, 3 attacks"), ("1", "100% of the roll"),
        ("1", "100% of the roll"), ("1", ""), ("1", ""),
    ]  # fmt: skip
