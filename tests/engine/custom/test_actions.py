"""Menus, rolls, turns and the names in formulas, as docs/reference/system-file.md has them."""

import pytest

from engine.core.errors import Illegal
from engine.core.setup import carried_by
from engine.core.state import Result
from support.guilds import HURT, STRIKE, derived, does, effect, gives, guild, pool, row
from support.play import Play, aim, bars, form

FOUR = {"A": {}, "F": {}, "B": {}, "C": {}}
MANA = {"mana": pool(5)}


def one(action, cast=None, actions=None, **parts):
    return Play(guild(actions={"act": action, **(actions or {})}, **parts), **(cast or {}))


@pytest.mark.parametrize(
    ("keys", "targets"),
    [
        ({}, "BC 1-1"), ({"aim": "ally"}, "AF 1-1"), ({"aim": "other-ally"}, "F 1-1"), ({"aim": "self"}, ""),
        ({"aim": "anyone", "targets": 3}, "BCAF 1-3"), ({"aim": "all-enemies"}, "BC 1-2 BC"),
        ({"aim": "all-allies"}, "AF 1-2 AF"), ({"targets": 99, "splits": True}, "BC 1-20*"), ({"targets": 0}, "BC 1-1"),
        ({"requires": "target's HP < 10"}, "C 1-1"),
        ({"aim": "all-enemies", "requires": "target's HP < 10"}, "C 1-1 C"),
    ],
)  # fmt: skip
def test_whom_an_action_may_be_aimed_at(keys, targets):
    play = one(does(HURT, **keys), {**FOUR, "G": {}}).dm("lose", "C").dm("lose", "G", amount=10)
    assert (aim(play.option("act")), play.option("act").barred) == (targets, "")


def test_the_fallen_are_targets_where_they_can_be_revived_and_the_away_never():
    play = one(does(aim="other-ally"), {**FOUR, "G": {}}, health={"revives": True}).dm("lose", "G", amount=10)
    assert aim(play.dm("away", "F").option("act")) == "G 1-1"
    assert play.dm("away", "G").option("act").barred == "no target"


@pytest.mark.parametrize(
    ("keys", "cost", "barred", "then"),
    [
        ({"cost": {"mana": 5}}, "5 Mana", "", ("5 Mana", "needs 5 Mana")),
        ({"cost": {"mana": 6}}, "6 Mana", "needs 6 Mana", None),
        ({"cost": {"hp": 6, "mana": 0}}, "6 HP, 0 Mana", "", ("6 HP, 0 Mana", "needs 6 HP")),
        ({"charges": 2}, "2 uses left", "", ("1 use left", "")),
        ({"charges": 1}, "1 use left", "", ("0 uses left", "no uses left")),
        ({"cooldown": 1}, "", "", ("", "ready in 1 turn")),
        ({"requires": "target's HP < 5"}, "", "needs target's HP < 5", None),
    ],
)
def test_prices_before_and_after_a_use(keys, cost, barred, then):
    play = one(does(**keys), sheet=MANA)
    assert (play.option("act").cost, play.option("act").barred) == (cost, barred)
    if then:
        option = play.do("A", "act").skip().option("act")
        assert (option.cost, option.barred) == then


def test_a_wait_is_on_the_card_and_only_a_missions_charges_are_carried():
    play = one(does(cooldown=2, charges=3, charges_last="mission", timing="free"), actions={"once": does(charges=1)})
    play.do("A", "act").do("A", "once")
    assert [(badge.label, badge.text) for badge in play.card("A").badges] == [("Act waits", "2 turns")]
    again = Play(play.system, A={"carried": carried_by(play.system, play["A"])}, B={})
    assert [again.option(do).cost for do in ("act", "once")] == ["2 uses left", "1 use left"]
    assert play.skip(4).badges("A") == []


@pytest.mark.parametrize(
    ("keys", "limits"),
    [({"least": 2, "most": 4}, (2, 2, 4)), ({"least": 3, "most": 1}, (3, 3, 3)),
     ({"most": 9, "cost": {"mana": "2 * amount"}}, (1, 1, 2)), ({"most": 9, "cost": {"mana": "5 * amount"}}, (1, 1, 1)),
     ({"most": 9, "cost": {"mana": "9 * amount"}}, (1, 1, 1)), ({"most": 99, "cost": {"mana": "amount"}}, (1, 1, 99))],
)  # fmt: skip
def test_the_amount_on_offer_is_what_can_be_paid(keys, limits):
    assert form(one(does(asks="Force", **keys), sheet=MANA).option("act").params) == {"amount": limits}


def test_an_amount_past_the_pool_needs_the_dms_leave():
    play = one(does(effect("damage", "amount"), asks="Force", most=99, cost={"mana": "amount"}), sheet=MANA)
    with pytest.raises(Illegal, match="with that amount: needs 6 Mana"):
        play.do("A", "act", amount=6)
    assert (play.do("A", "act", amount=6, forced=True).hp, play["A"].pool("mana")) == ((10, 4), 0)


def test_who_has_which_action():
    actions = {
        "spell": does(learned=True), "roar": does(only="enemies"), "pray": does(only="players", timing="free"),
        "lift": does(has="Bulk > 1"), "parry": does(timing="defence"),
    }  # fmt: skip
    cast = {"A": {"abilities": ["spell"]}, "B": {"npc": True, "bulk": 2}}
    play = one(does(), cast, actions, sheet={"bulk": {}})
    offered = [(each.id, each.group, each.free) for each in play.menu().values()]
    assert offered[1:3] == [("spell", "Abilities", False), ("pray", "Actions", True)]
    assert [list(play.menu(name)) for name in "AB"] == [
        ["act", "spell", "pray", "pass"],
        ["act", "roar", "lift", "pass"],
    ]
    assert [play.system.option(play.state, "A", do) for do in ("roar", "parry")] == [None, None]


def test_passing_is_always_open_to_someone_who_can_do_nothing_else():
    actions = {"shout": does(timing="free"), "blast": does(HURT, aim="all-enemies", charges=1)}
    play = one(does(cost={"hp": 99}), FOUR, actions, turns={"may-pass": False})
    assert ("pass" in play.menu(), play.plain) == (False, ("blast", "BC"))
    assert ("pass" in play.do("A", "blast").skip(3).menu(), play.plain) == (True, ("pass", ""))
    assert [one(does(**keys), FOUR).plain for keys in ({}, {"aim": "self"})] == [("act", "B"), ("act", "")]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("Bulk", 5), ("target's Bulk", 1), ("attacker's Bulk", 5), ("Twice", 10), ("target's Twice", 2), ("HP - 9", 90),
        ("target's HP", 96), ("target's max HP - 9", 90), ("Mana", 3), ("max Mana", 7), ("max Rage + 1", 1),
        ("Stake", 4), ("Brave + 1", 2), ("Class", 2), ("target's Class + 1", 1), ("Knacks", 2), ("Mage + 1", 2),
        ("Thief + 1", 1), ("(Class is Mage) + 1", 2), ("(Class is not Mage) + 1", 1),
        ("(target's Class is Mage) + 1", 1), ("Spell + 1", 2), ("target's Spell + 1", 1), ("Hex + 1", 1),
        ("target's Hex + 1", 2), ("round", 2), ("allies", 1), ("enemies", 2), ("npc + 1", 1), ("target's npc + 1", 2),
        ("friendly + 1", 1), ("if Bulk = Twice then 1 else 7", 7), ("if Brave then 6 else 1", 6),
        ("if d2 > 1 then 6 else 8", 8), ("count(2d6, face < Bulk)", 2), ("amount + 1", 1),
    ],
)  # fmt: skip
def test_what_a_name_means(formula, value):
    sheet = {
        "bulk": {"default": 1}, "twice": derived("2 * Bulk"), "rage": pool(), "mana": pool(7, start=3),
        "brave": {"kind": "flag"},
        "class": {"kind": "list", "entries": {"thief": {"gives": {"bulk": 9}}, "mage": {"gives": {"bulk": 2}}}},
        "knacks": {"kind": "traits", "entries": {"quick": {"gives": {"bulk": 1}}, "keen": {}}},
    }  # fmt: skip
    mine = {"bulk": 2, "brave": True, "class": "mage", "knacks": ["quick", "keen"], "abilities": ["spell"]}
    parts = {"health": {"most": 99}, "settings": {"stake": {"default": 4}}, "statuses": {"hex": {}}, "sheet": sheet}
    cast = {"A": mine, "F": {}, "B": {"npc": True}, "C": {}}
    play = one(does(effect("damage", formula)), cast, {"spell": does(learned=True)}, **parts)
    play.dm("lose", "B", amount=3).dm("condition", "B").skip(4)
    assert 96 - play.do("A", "act", "B")["B"].hp == value
    assert play.card("A").subtitle == "Mage"


@pytest.mark.parametrize("rolled_by", ["self", "target"])
@pytest.mark.parametrize(
    ("word", "value"),
    [
        ("roll", 13), ("natural", 12), ("against", 7), ("margin", 6), ("highest", 5), ("lowest", 2), ("matches", 2),
        ("other's natural", 5), ("other's roll", 7), ("other's highest", 4), ("other's margin", 6),
        ("other's matches", 1),
    ],
)  # fmt: skip
def test_the_words_of_a_roll(word, value, rolled_by):
    word = word.replace("other", "target" if rolled_by == "self" else "attacker")
    rows = [row(f"{word} = {value}", effect("damage", word))]
    play = one({"roll": "3d6 + 1", "against": "2d6 + 2", "rolled-by": rolled_by, "outcomes": rows}, health={"most": 20})
    roller, other = "AB" if rolled_by == "self" else "BA"
    assert play.do("A", "act", **{roller: [5, 2, 5], other: [1, 4]}).hp == (20, 20 - value)


@pytest.mark.parametrize(
    ("keys", "rolls", "verdict", "tallied"),
    [
        ({}, ["A attack: d20"], "9: outcome 1", 1),
        ({"against": "d8 + Bulk"}, ["A attack: d20", "B defence: d8, +3"], "9 against 4: outcome 1", 2),
        ({"against": "Bulk"}, ["A attack: d20"], "9 against B's 3: outcome 1", 1),
        ({"aim": "self"}, ["A act: d20"], "9: outcome 1", 0),
        ({"against": "d10", "rolled-by": "target"}, ["B defence: d20", "A attack: d10"], "1 against 9: outcome 1", 2),
    ],
)
def test_who_rolls_what(keys, rolls, verdict, tallied):
    play = one(does(roll="d20", **keys), {"A": {}, "B": {"bulk": 3}}, sheet={"bulk": {}}).do("A", "act", A=9)
    assert play.rolls == rolls
    assert (play.lines[-1], len(play.totals)) == (verdict, tallied)


@pytest.mark.parametrize(
    ("effects", "keys", "won"),
    [
        ([HURT], {}, True), ([], {}, False), ([effect("note", text="x")], {}, False), ([effect("heal", 1)], {}, False),
        ([effect("damage", 1, who="self")], {}, False), ([effect("heal", 1, who="self")], {}, True),
        ([effect("heal", 1)], {"aim": "ally"}, True), ([effect("damage", 1, who="enemies")], {"aim": "self"}, True),
        ([gives("hex")], {}, True), ([gives("luck")], {}, False), ([effect("act-again")], {}, True),
        ([effect("note", text="x"), HURT], {}, True), ([HURT], {"rolled-by": "target"}, False),
    ],
)  # fmt: skip
def test_whether_a_row_goes_the_rollers_way(effects, keys, won):
    play = one(does(*effects, roll="d6", **keys), statuses={"hex": {"harmful": True}, "luck": {}}).do("A", "act")
    assert [event.verdict.won for event in play.events if event.verdict] == [won]


def test_a_roll_that_no_row_covers_does_nothing_and_rows_need_no_roll():
    play = one({"roll": "d6", "outcomes": [row("roll > 3", HURT)]}).do("A", "act", A=3)
    assert (play.hp, play.lines[-1], play.events[-1].verdict.won) == ((10, 10), "3: nothing happens", False)
    rows = [row("target's HP < 10", effect("damage", 4)), row("target's HP = 10", HURT)]
    assert one({"outcomes": rows}).do("A", "act").skip().do("A", "act").hp == (10, 5)


@pytest.mark.parametrize(("keys", "rollers"), [({"roll": "d6 + target's Bulk"}, "AA"), ({"rolled-by": "target"}, "BC")])
def test_targets_get_a_roll_each_where_one_will_not_do(keys, rollers):
    action = does(HURT, effect("damage", 1, who="self"), **{"roll": "d6", "targets": 2, **keys})
    play = one(action, {"A": {}, "B": {"bulk": 1}, "C": {}}, sheet={"bulk": {}}).do("A", "act", "BC")
    assert ("".join(roll[0] for roll in play.rolls), play.hp) == (rollers, (9 if rollers == "AA" else 8, 9, 9))


def test_the_defender_picks_and_pays_for_a_defence_while_they_have_one():
    defences = {
        "ward": {"timing": "defence", "roll": "d8", "learned": True},
        "dear": {"timing": "defence", "roll": "d10", "cost": {"mana": 9}},
        "parry": {"timing": "defence", "roll": "d12", "cost": {"mana": 5}},
        "stand": {"timing": "defence", "charges": 1},
    }
    play = one({**STRIKE, "defences": list(defences)}, actions=defences, sheet=MANA).do("A", "act")
    assert bars(play.picks("defend")) == {"dear": "needs 9 Mana", "parry": "", "stand": ""}
    assert (play.rolls[1], play["B"].pool("mana")) == ("B defence: d12", 0)
    assert "1 against B's 0: outcome 1" in play.skip().do("A", "act").lines
    assert (play.skip().do("A", "act").rolls[1], play.picks("defend")) == ("B defence: d20", {})


@pytest.mark.parametrize(("against", "faces", "asked"), [("d20", [5], 1), ("5", [], 0)])
def test_one_defence_stands_for_every_attack(against, faces, asked):
    play = one({**STRIKE, "against": against, "times": 3, "one-defence": True}).do("A", "act", A=[6, 5, 9], B=faces)
    assert (play.hp, len(play.rolls)) == ((10, 8), 3 + asked)


@pytest.mark.parametrize(
    ("keeps", "faces", "total"),
    [("new", [5, 2], 2), ("higher", [5, 2], 5), ("higher", [2, 5], 5), ("lower", [2, 5], 2), ("lower", [5], 5)],
)
def test_a_reroll(keeps, faces, total):
    luck = {"luck": {"timing": "reroll", "keeps": keeps, "cost": {"mana": 2}}}
    play = one(does(effect("damage", "roll"), roll="d6"), actions=luck, sheet=MANA)
    play.do("A", "act", A=faces, pick="luck" if faces[1:] else "")
    assert (play["B"].hp, play["A"].pool("mana"), play.totals) == (10 - total, 3 if faces[1:] else 5, [total])
    assert play.asked[1].ask.prompt == f"A has {faces[0]}. Roll again?"


def test_several_actions_a_turn():
    play = one(does(HURT), actions={"shout": does(timing="free")}, turns={"actions": 3})
    assert [play.do("A", do).due for do in ("act", "shout", "act", "act")] == ["A", "A", "A", "B"]
    assert [play.do("B", "act").due, play.do("B", "pass").due, play.do("A", "act").do("A", "act").due] == list("BAA")


def test_a_mutual_action_uses_the_targets_turn():
    play = one(does(mutual=True), FOUR).do("A", "act", "B")
    assert (play.state.turns.acted, play.skip().due) == ({"A", "B"}, "C")


@pytest.mark.parametrize(
    ("turns", "order", "due"),
    [({"order": "listed"}, "BAFC", "B"), ({"order": "sides"}, "AFBC", "AF"), ({"order": "together"}, "AFBC", "AFBC"),
     ({"initiative": "Speed"}, "FCBA", "F"), ({"initiative": "d6 + Speed"}, "FBCA", "F")],
)  # fmt: skip
def test_the_order_of_turns(turns, order, due):
    cast = {"B": {"npc": True, "speed": 1}, "A": {}, "F": {"speed": 9}, "C": {"npc": True, "speed": 2}}
    play = Play(guild(actions={"act": does(HURT)}, turns=turns, sheet={"speed": {}}), begin=False, **cast)
    assert play.due == ""
    play.do("", "initiative", **({"B": 4} if "d6" in turns.get("initiative", "") else {}))
    assert ("".join(play.state.turns.order), play.due, play.totals) == (order, due, [])


def test_a_side_acts_in_any_order_but_each_finishes_their_turn():
    play = one(does(HURT), {**FOUR, "G": {}}, turns={"order": "sides", "actions": 2})
    play.dm("order", "AFG").dm("away", "G")
    assert [play.due, play.do("F", "act", "B").due, play.do("F", "act", "B").due] == ["AF", "F", "A"]


def test_initiative_may_be_rolled_each_round():
    play = one(does(), turns={"order": "each-round"}).do("A", "pass").do("B", "pass", A=3, B=9)
    assert (play.state.turns.order, play.due) == (("B", "A"), "B")


def test_an_enemy_with_nothing_to_do_has_no_turn_and_a_status_can_take_one():
    play = one(does(gives("stun"), only="players"), {"A": {}, "B": {"npc": True}, "C": {}}, statuses={"stun": {}})
    assert (play.do("A", "pass").due, "loses" in play.log) == ("C", False)
    play = one(does(gives("stun")), statuses={"stun": {"skips-turn": True, "turns": 1}}).do("A", "act")
    assert (play.due, "B loses this turn" in play.lines) == ("A", True)
    assert one(does(gives("stun", who="everyone")), statuses={"stun": {"skips-turn": True}}).do("A", "act").due


@pytest.mark.parametrize(
    ("turns", "who", "result"),
    [({"wins-when": "Mana < 5"}, "target", Result("them")), ({"wins-when": "Mana < 5"}, "everyone", Result(None)),
     ({"wins-when": "Mana < 4"}, "target", None), ({"out-when": "Mana < 5"}, "target", Result("us")),
     ({"out-when": "Mana < 4"}, "target", None)],
)  # fmt: skip
def test_a_systems_own_ending(turns, who, result):
    assert one(does(effect("lose", 1, what="mana", who=who)), turns=turns, sheet=MANA).do("A", "act").result == result


@pytest.mark.parametrize(("npcs", "enemies"), [("", "BC"), ("ABFC", "BC"), ("AF", "AF"), ("FBC", "BC"), ("AC", "BC")])
def test_who_the_party_is(npcs, enemies):
    parts = {"turns": {"party": True}, "health": {"enemies": 4}, "sheet": {"mana": pool(5, only="players")}}
    play = one(does(), {name: {"npc": name in npcs} for name in "ABFC"}, **parts)
    assert {each.name for each in play.state.fighters if each.npc} == set(enemies)
    assert [(each.hp, len(each.pools)) for each in play.state.fighters] == [
        (4, 0) if name in enemies else (10, 1) for name in "ABFC"
    ]


def test_settings_shape_the_fighters_but_not_what_the_dm_or_a_mission_gave():
    settings = {"size": {"default": 3, "least": 1, "most": 9}, "grim": {"kind": "flag"}, "fair": {"kind": "flag"}}
    system = guild(settings=settings, health={"most": "Size + max Mana"}, sheet={"mana": pool("Size", carries=True)})
    play = Play(system, A={}, B={"hp": 2, "carried": {"pools": {"mana": 1}}}, size=5, grim=True)
    assert (play.hp, play["A"].pool("mana"), play["B"].pool("mana")) == ((10, 2), 5, 1)
    assert system.phase(play.state) == "Size 5, Grim on"
    assert form(system.fight_params()) == {"size": (3, 1, 9), "grim": False, "fair": False}


def test_a_power_made_for_one_npc():
    like = {**STRIKE, "cost": {"hp": 3}, "outcomes": [row("margin > 0", HURT, effect("damage", 1, who="self")), row()]}
    others = {
        "mend": does(aim="ally"),
        "pray": does(only="players"),
        "lock": does(mutual=True),
        "cry": does(timing="free"),
    }
    play = one(like, {"B": {"npc": True}, "A": {}, "F": {}}, others)
    params = play.system.power_params()
    assert [pick.id for pick in params[1].picks] == ["act"]
    assert form(params[1:]) == {"like": "act", "damage": (1, 0, 999), "targets": (1, 1, 20), "cooldown": (0, 0, 99)}
    play.dm("power", "B", name="Nova", damage=9).dm("power", "B", name="Nova", damage=3, targets=2, cooldown=2)
    (power,) = (option for option in play.menu("B").values() if option.label == "Nova")
    assert (aim(power), power.cost, play.plain[0], power.id in play.menu()) == ("AF 1-2", "", power.id, False)
    assert (play.do("B", power.id, "AF", B=9).hp, play.badges("B")) == ((9, 6, 6), ["Nova waits"])
    assert guild().power_params() == ()


@pytest.mark.parametrize(
    ("checks", "difficulty", "passed"),
    [({}, 12, "A"), ({}, 13, "nobody"), ({}, None, None), ({"passes": ""}, 5, None),
     ({"passes": "roll > 10"}, None, "A"), ({"passes": "margin < 0"}, 12, "B")],
)  # fmt: skip
def test_a_check_on_a_stat(checks, difficulty, passed):
    sheet = {"wits": {}, "fame": {"awarded": True}, "dread": {"only": "enemies"}, "mana": pool(1)}
    play = one(does(), {"A": {"wits": 2}, "B": {}}, sheet=sheet, checks=checks)
    assert [pick.id for pick in play.system.check_stats()] == ["wits"]
    play.dm("check", "AB", stat="wits", difficulty=difficulty, A=10, B=10)
    assert play.rolls == ["A check: d20, +2", "B check: d20"]
    assert [line for line in play.lines if "passed" in line] == ([f"Check: passed by {passed}"] if passed else [])
