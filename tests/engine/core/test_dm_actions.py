"""The DM's overrides: their forms, what they log, and what the cards then show."""

import pytest

from engine.core.cards import cards
from engine.core.errors import DuelbookError
from support.guilds import guild, pool
from support.play import Play, aim, form

K = {"rank": "knight"}
MILLION = 10**6


def four(**more):
    return Play("anaxes", **{"A": K, "B": K | {"npc": True}, "F": K, "C": K | {"npc": True}, **more})


@pytest.mark.parametrize(
    ("do", "targets", "fields"),
    [
        ("lose", "ABFC 1-4", {"amount": (1, 0, MILLION), "pool": "hp", "reason": None}),
        ("set", "ABFC 1-4", {"value!": (None, 0, MILLION), "pool": "hp", "reason": None}),
        ("effect", "ABFC 1-4", {"name": "DM's effect", "amount": (0, -99, 99), "edge": None, "on": "both",
                                "rolls": (None, 1, 99), "rounds": (None, 1, 99)}),
        ("check", "ABFC 1-4 A", {"name": "Check", "roll": "d20", "modifier": (0, -999, 999),
                                 "difficulty": (None, 1, 9999), "planned": None}),
        ("told", "ABC 1-3 B", {"damage": (2, 0, 9999), "debuff": (0, 0, 99), "rolls": (1, 1, 99)}),
        ("condition", "ABFC 1-4", {"condition": "lose-action"}), ("roll", "", {"roll": "d20", "label": None}),
        ("note", "", {"text!": None}), ("add", "", {"entrants!": None}), ("act-now", "ABC 1-1", {}),
    ],
)  # fmt: skip
def test_an_overrides_form(do, targets, fields):
    option = four().dm("away", "F").option(f"dm-{do}", "")
    assert (aim(option), form(option.params), option.anytime) == (targets, fields, True)


def test_overrides_are_offered_only_where_they_apply():
    def offered(play):
        return {do for do in ("power", "condition", "return", "skip") if f"dm-{do}" in play.menu("")}

    assert [offered(play) for play in (four(), Play("anaxes", begin=False), Play("casual"))] == [
        {"power", "condition", "skip"}, {"condition", "return"}, set(),
    ]  # fmt: skip
    assert list(four().menu(""))[4:6] == ["dm-effect", "dm-condition"]
    back = Play("casual", begin=False).option("dm-return", "")
    assert list(form(back.params))[:2] == ["entrants!", "text!"]
    assert [pick.label for pick in four().option("dm-lose", "").params[1].picks] == ["HP", "Maximum HP", "FP"]


@pytest.mark.parametrize(
    ("do", "keys", "line", "change", "gauges"),
    [
        ("lose", {"amount": 2, "reason": "fell"}, "A loses 2 HP: fell (now 1)", -2, (1, 5, 14, 14)),
        ("lose", {"amount": 9}, "A loses 3 HP (now 0)", -3, (0, 5, 14, 14)),
        ("gain", {"amount": 9}, "A gains 2 HP (now 5)", 2, (5, 5, 14, 14)),
        ("gain", {"amount": 9, "pool": "fp"}, "A loses 0 FP (now 14)", 0, (3, 5, 14, 14)),
        ("set", {"value": 4}, "The DM sets A's HP (now 4)", 1, (4, 5, 14, 14)),
        ("set", {"value": 20, "pool": "fp"}, "The DM sets A's FP (now 20)", 6, (3, 5, 20, 20)),
        ("set", {"value": 2, "pool": "fp"}, "The DM sets A's FP (now 2)", -12, (3, 5, 2, 14)),
        ("lose", {"amount": 3, "pool": "max-hp"}, "A loses 3 maximum HP (now 2)", -3, (2, 2, 14, 14)),
    ],
)
def test_changing_a_gauge(do, keys, line, change, gauges):
    play = four().dm("lose", "A", amount=2).dm(do, "A", **keys)
    logged = play.events[0].change
    assert (logged.amount, logged.fell) == (change, not gauges[0])
    assert play.lines[0] == line or not change
    assert tuple(n for gauge in play.card("A").gauges for n in (gauge.value, gauge.maximum)) == gauges


@pytest.mark.parametrize(
    ("keys", "badge", "ends"),
    [
        ({}, "Luck", "until cleared"), ({"amount": -1, "rolls": 2}, "Luck −1!", "next 2 rolls"),
        ({"amount": 1, "on": "attack", "rolls": 1, "rounds": 1}, "Luck +1", "next attack, until A's next turn"),
        ({"edge": "disadvantage", "on": "defence", "rounds": 2}, "Luck disadvantage!", "defences, for 2 of A's turns"),
    ],
)  # fmt: skip
def test_an_effect_says_what_ends_it(keys, badge, ends):
    play = four().dm("effect", "B", name="Luck", **keys)
    assert (play.badges("B"), play.lines) == ([badge], [f"B: {badge.rstrip('!')} ({ends})"])


def test_effects_that_last_through_a_turn_or_for_the_longer():
    play = four(B=K | {"mastered": ["force-jump"]}, A=K | {"mastered": ["ambush"]})
    play.do("A", "attack", "B", augment="ambush", pick="force-jump")
    assert [play.card(name).badges[0].text for name in "AB"] == [
        "next attack or until A's next turn, whichever is longer", "through B's turn",
    ]  # fmt: skip


def test_one_effect_is_cleared_and_the_rest_stay():
    play = four().dm("effect", "A", name="Luck").dm("condition", "A", condition="disarmed")
    assert play.dm("clear-effect", "A", effect="dm:Luck").lines == ["A: Luck ends"]
    assert (play.effects("A"), play.events[0].effect.ended) == (["disarmed"], True)


@pytest.mark.parametrize(
    ("do", "targets", "keys", "lines"),
    [
        ("note", "", {"text": "Rain"}, ["Rain"]), ("away", "B", {}, ["B is away"]),
        ("act-now", "F", {}, ["F acts now"]), ("skip", "", {"reason": "asleep"}, ["A's turn passes: asleep"]),
        ("skip", "", {}, ["A's turn passes"]), ("remove", "F", {}, ["F leaves the fight"]),
        ("order", "C", {}, ["The order is now C, A, B, F"]),
        ("add", "", {"entrants": [{"name": "E"}]}, ["E joins the fight"]),
        ("end", "", {}, ["The DM ends the fight", "The fight is a draw"]),
        ("end", "", {"winner": "us"}, ["The DM ends the fight", "Victory for us"]),
        ("power", "B", {"name": "Nova"}, ["B gathers power (Nova)"]),
        ("told", "B", {"damage": 0}, ["A hits B, as told"]),
        ("roll", "", {"roll": "d6+1", "label": "loot"}, ["The DM rolls d6, +1 (loot)", "DM 2 = 1 + 1 bonus"]),
        ("roll", "", {"roll": "d6+d4"}, ["The DM rolls d6+d4", "DM 1", "DM 1", "DM 2 = 1 + 1 d4"]),
        ("check", "A", {"modifier": -2}, ["Check: d20, −2", "A -1 = 1 − 2 modifier"]),
        ("check", "AB", {"difficulty": 5, "A": 5, "B": 4},
         ["Check: d20, difficulty 5", "A 5", "A, 5 against 5: passes", "B 4", "B, 4 against 5: fails",
          "Check: passed by A"]),
    ],
)  # fmt: skip
def test_what_an_override_logs(do, targets, keys, lines):
    play = four().dm(do, targets, **keys)
    assert (play.lines, play.totals) == (lines, [])


def test_a_hit_as_told_uses_up_both_sides_effects():
    play = four().dm("effect", "AB", amount=1, rolls=1).dm("told", "B", debuff=2, rolls=3)
    assert (play.badges("A"), play.badges("B"), play["B"].effects[0].uses, play.due) == ([], ["Debuff −2!"], 3, "B")


def test_what_waited_for_someones_turn_leaves_with_them():
    play = four().dm("effect", "AB", name="Luck", rounds=1).dm("effect", "B", name="Fate").dm("remove", "A")
    assert (play.lines[1:], play.badges("B"), play.state.turns.order) == (["B: Luck ends"], ["Fate"], ("B", "F", "C"))


def test_a_party_returns_as_it_was_left():
    back = {"name": "A", "side": "us", "carried": {"hp": 2, "pools": {"fp": 4}}}
    play = Play("anaxes", begin=False).dm("away", "A").dm("return", entrants=[back], text="Won")
    assert (play.lines, play.hp, play["A"].away) == (["Won", "A rejoins the party (2 HP, 4 FP)"], (2, 3), True)


def test_an_ended_fight_is_announced_once():
    assert four().dm("end").dm("note", text="Rain").lines == ["Rain"]


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: four().dm("add", entrants=[{"name": "A"}]), "already in the fight"),
        (lambda: Play("casual").dm("add", entrants=[{"name": "C"}]), "at most 2 fighters"),
        (lambda: Play("casual").dm("remove", "A").dm("remove", "B"), "the last fighter"),
        (lambda: four(A={"cover": "half"}).dm("lose", "B", pool="cover"), "B has no cover"),
        (lambda: four().dm("away", "ABFC").do("A", "pass"), "A is away"),
        (lambda: four().dm("lose", "F", amount=5).do("F", "pass"), "F is down"),
        (lambda: four().do("B", "pass", forced=True), "it is A's turn, not B's"),
        (lambda: four().do("", "attack", "B"), "'attack' needs an actor"),
        (lambda: four().do("", "atack"), "unknown action 'atack'"),
        (lambda: four().do("A", "atack"), "unknown action for A: 'atack'; did you mean 'attack'"),
        (lambda: four().dm("end").do("A", "pass"), "the fight is over"),
        (lambda: Play("anaxes", begin=False).do("A", "pass"), "has not begun"),
        (lambda: four().do("A", "pass", "B"), "takes no target"),
        (lambda: four().do("A", "attack", "BC"), "takes 1 target, not 2"),
        (lambda: four().dm("lose"), "takes 1 to 4 targets, not 0"),
        (lambda: four().dm("lose", "AA"), "a target twice"),
        (lambda: four().do("A", "reload"), "A cannot use Reload: nothing"),
        (lambda: four().dm("note", text=""), "is needed"),
        (lambda: four().dm("effect", "A", amount=100), "from -99 to 99, not 100"),
        (lambda: four().dm("effect", "A", amount=True), "must be a whole number"),
        (lambda: Play("anaxes", A={"hp": -1}, B={}), "hp must be from 0"),
        (lambda: Play("anaxes", A={"hp": MILLION + 1}, B={}), "hp must be from 0"),
        (lambda: Play("casual", A={}, B={}, C={}), "at most 2 fighters, not 3"),
    ],
)
def test_what_is_refused(attempt, cause):
    with pytest.raises(DuelbookError, match=cause):
        attempt()


def test_the_edges_of_a_range_are_allowed():
    play = (
        Play("anaxes", A={"hp": MILLION}, B={}, C={"hp": 0}).dm("effect", "A", amount=99).dm("effect", "B", amount=-99)
    )
    assert play.hp == (MILLION, 3, 0)


def test_cards_show_where_the_round_stands():
    def statuses(play):
        return [card.status for card in cards(play.system, play.state)]

    play = four(D=K).dm("order", "BAFCD").skip().dm("away", "F").dm("lose", "C", amount=5)
    assert statuses(play) == ["acted", "due", "away", "down", ""]
    assert statuses(play.dm("end", winner="us")) == ["", "won", "away", "down", ""]
    assert statuses(Play("casual", begin=False)) == ["", ""]
    for sheet, labels in (({}, ["Life"]), ({"grit": pool(3)}, ["Grit"])):
        assert [gauge.label for gauge in Play(guild(health={"most": ""}, sheet=sheet)).card("A").gauges] == labels


def test_a_fight_begins_and_rounds_go_by():
    cast = {"A": K, "B": K, "C": {"rank": "master"}}
    assert aim(Play("anaxes", begin=False, **cast).option("initiative", "")) == "ABC 0-3"
    play = Play("anaxes", begin=False, **cast).do("", "initiative", A=[9, 2], B=[9, 7], C=9)
    assert [event.text for event in play.events if event.kind != "roll"] == [
        "Initiative", "C ties with A and B at 9, and goes first by the higher rank", "A and B tie, and roll again",
        "Order: C, B, A",
    ]  # fmt: skip
    assert (play.totals, play.skip(2).do("A", "pass").lines) == ([], ["A: Pass", "A new round begins"])
    assert Play("casual").lines == ["The fight begins"]
    assert four().do("A", "attack", "B", A=5, B=3).lines == [
        "A: Attack → B", "A 5", "B 3", "5 against 3: hit", "B takes 2 damage (3/5 HP)",
    ]  # fmt: skip
