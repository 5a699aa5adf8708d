"""What each effect, status and trigger does, as docs/reference/system-file.md has it."""

import pytest

from resources.loader import load_system
from support.guilds import HURT, STRIKE, does, effect, gives, guild, pool, row, tables
from support.play import Play, bars

FOUR = {"A": {}, "F": {}, "B": {}, "C": {}}


def fight(*effects, cast=None, actions=None, action=None, **parts):
    system = guild(actions={"act": does(*effects, **(action or {})), **(actions or {})}, **parts)
    return Play(system, **(cast or {}))


@pytest.mark.parametrize(
    ("kind", "amount", "left", "logged"),
    [
        ("damage", 3, 3, -3), ("damage", 0, 6, None), ("damage", -2, 6, None), ("damage", 1, 5, -1),
        ("heal", 1, 7, 1), ("heal", 9, 10, 4), ("heal", 0, 6, None), ("gain", 2, 8, 2),
        ("lose", 1, 5, -1), ("lose", 0, 6, None), ("set", 8, 8, 2), ("set", 2, 2, -4), ("set", 6, 6, None),
        ("defeat", "", 0, -6),
    ],
)  # fmt: skip
def test_changes_to_health(kind, amount, left, logged):
    play = fight(effect(kind, amount)).dm("lose", "B", amount=4).do("A", "act")
    assert play.hp == (10, left)
    assert play.changes == ([("B", "hp", logged, left)] if logged else [])
    assert [event.change.fell for event in play.events if event.change] == ([not left] if logged else [])


@pytest.mark.parametrize(
    ("kind", "amount", "left", "line"),
    [("gain", 1, 4, "B gains 1 Mana (now 4)"), ("gain", 9, 5, "B gains 2 Mana (now 5)"),
     ("lose", 2, 1, "B loses 2 Mana (now 1)"), ("set", 1, 1, "B loses 2 Mana (now 1)"), ("set", 3, 3, None)],
)  # fmt: skip
def test_changes_to_a_pool(kind, amount, left, line):
    play = fight(effect(kind, amount, what="mana"), sheet={"rage": pool(9), "mana": pool(5, start=3)}).do("A", "act")
    assert (play["B"].pool("mana"), play["B"].pool("rage"), play["A"].pool("mana")) == (left, 9, 3)
    assert play.lines[1:] == ([line] if line else [])
    assert play.system.report(play.state)["mana"] == {"A": 3, "B": left}


def test_a_pool_without_a_maximum_and_a_setting_grow_to_a_million():
    huge = [effect("gain", "900000 * 2", what=what) for what in ("rage", "stake")]
    play = fight(*huge, sheet={"rage": pool()}, settings={"stake": {}}).do("A", "act")
    assert (play["B"].pool("rage"), play.system.phase(play.state)) == (10**6, "Stake 1000000")


@pytest.mark.parametrize(("kind", "left"), [("gain", 7), ("lose", -1), ("set", 4)])
def test_a_setting_changes_once_whoever_is_named(kind, left):
    play = fight(effect(kind, 4, what="stake", who="everyone"), settings={"stake": {"default": 3}}).do("A", "act")
    assert (play.lines[1:], play.system.phase(play.state)) == ([f"Stake is now {left}"], f"Stake {left}")


def test_a_tally_lasts_for_one_action():
    count = effect("gain", 2, what="hits", who="self")
    play = fight(effect("damage", "Hits"), count, count, effect("damage", "Hits"), sheet={"hits": {"kind": "tally"}})
    assert play.do("A", "act").skip().do("A", "act").hp == (10, 2)


@pytest.mark.parametrize(
    ("who", "hp"),
    [("target", (10, 10, 9, 10)), ("self", (9, 10, 10, 10)), ("allies", (9, 9, 10, 10)),
     ("enemies", (10, 10, 9, 9)), ("everyone", (9, 9, 9, 9))],
)  # fmt: skip
def test_whom_an_effect_reaches(who, hp):
    assert fight(effect("damage", 1, who=who), cast=FOUR).do("A", "act", "B").hp == hp


def test_each_of_those_reached_is_the_target_of_its_amount():
    cast = {"A": {"bulk": 1}, "F": {"bulk": 2}, "B": {"bulk": 3}, "C": {"bulk": 4}}
    play = fight(effect("damage", "target's Bulk", who="everyone"), cast=cast, sheet={"bulk": {}})
    assert play.do("A", "act", "B").hp == (7, 8, 7, 6)


def test_one_roll_at_several_targets_does_the_rest_once():
    play = fight(HURT, effect("damage", 2, who="self"), cast=FOUR, action={"targets": 2, "roll": "d6"})
    assert (play.do("A", "act", "BC").hp, play.rolls) == ((8, 10, 9, 9), ["A attack: d6"])


def test_a_split_amount_gives_the_remainder_to_the_first():
    effects = effect("damage", 5), effect("damage", 4, who="self")
    assert fight(*effects, cast=FOUR, action={"targets": 2, "splits": True}).do("A", "act", "CB").hp == (6, 10, 8, 7)


@pytest.mark.parametrize(("revives", "hp"), [(True, 3), (False, 0)])
def test_the_fallen_are_healed_only_where_the_rules_revive(revives, hp):
    play = fight(effect("defeat"), effect("defeat"), HURT, effect("heal", 3), cast=FOUR, health={"revives": revives})
    assert (play.do("A", "act", "B")["B"].hp, len(play.changes)) == (hp, 1 + revives)


def test_conditions_notes_and_acting_again():
    effects = (
        effect("damage", 4, when="d6 > 3"),
        effect("note", text="Hark"),
        effect("act-again", when="target's HP < 9"),
    )
    play = fight(*effects)
    assert (play.do("A", "act", A=4).hp, play.due, play.lines[-2:]) == ((10, 6), "A", ["Hark", "A acts again"])
    assert "Chance" not in play.log
    assert (fight(*effects).do("A", "act", A=3).hp, fight(*effects).do("A", "act", A=3).due) == ((10, 10), "B")


@pytest.mark.parametrize(
    ("amount", "faces", "line", "hp"),
    [("d6 + 1", [3], "Damage (d6, +1)", 6), ("Bulk + 2 - 1", [], "Damage 4 (3 Bulk + 2 − 1)", 6),
     ("max(1, Bulk)", [], "Damage 3 (max(1, Bulk) (Bulk 3))", 7), ("d4 + d6", [1, 2], "Damage 3 (d4 + d6)", 7),
     ("Bulk", [], "B takes 3 damage from Act (7/10 HP)", 7)],
)  # fmt: skip
def test_an_amount_is_explained(amount, faces, line, hp):
    play = fight(effect("damage", amount), sheet={"bulk": {"default": 3}}).do("A", "act", A=faces)
    assert (line in play.lines, play["B"].hp, play.totals) == (True, hp, [])


@pytest.mark.parametrize(
    ("blow", "soak", "least", "pierces", "lost", "line"),
    [(5, 2, 0, False, 3, "Damage 3 (5 − 2 armour)"), (5, 2, 0, True, 5, None), (5, 0, 0, False, 5, None),
     (3, "Plate + 1", 2, False, 2, "Damage 2 (3 − 1 Plate + 1)"), (1, "Plate", 2, False, 1, "Damage 1 (1 − 0 Plate)")],
)  # fmt: skip
def test_armour(blow, soak, least, pierces, lost, line):
    health, cast = {"soak": soak, "least-damage": least}, {"A": {}, "B": {"plate": 9}}
    play = fight(effect("damage", blow, pierces=pierces), health=health, sheet={"plate": {}}, cast=cast).do("A", "act")
    assert (10 - play["B"].hp, play.lines[1:-1]) == (lost, [line] if line else [])


@pytest.mark.parametrize(("blow", "left"), [(1, (0, 2, 10)), (2, (0, 1, 10)), (3, (0, 0, 10)), (7, (0, 0, 6))])
def test_absorbing_pools_take_damage_in_turn(blow, left):
    sheet = {"mana": pool(5), "ward": pool(1, absorbs=True), "shell": pool(2, absorbs=True)}
    victim = fight(effect("damage", blow), sheet=sheet).do("A", "act")["B"]
    assert (victim.pool("ward"), victim.pool("shell"), victim.hp, victim.pool("mana")) == (*left, 5)


def test_damage_waits_for_the_rounds_end_where_all_act_together():
    play = fight(HURT, HURT, effect("damage", 0), turns={"order": "together"}).do("A", "act")
    assert (play.hp, play.badges("B"), play.badges("A")) == ((10, 10), ["2 damage due!"], [])
    assert play.lines[1:] == ["B will take 1 damage as the round ends"] * 2
    assert (play.do("B", "pass").hp, play.badges("B")) == ((10, 8), [])


def test_a_guard_takes_the_blow_while_they_stand():
    guard = does(gives("kept"), aim="other-ally")
    play = fight(HURT, cast={"A": {}, "F": {}, "B": {}}, actions={"guard": guard}, statuses={"kept": {"guarded": True}})
    play.do("A", "guard", "F").skip().do("B", "act", "F")
    assert (play.hp, "A takes the blow for F" in play.lines) == ((9, 10, 10), True)
    assert play.dm("lose", "A", amount=9).skip().do("B", "act", "F").hp == (0, 9, 10)


def test_reactions_replace_the_damage_and_cannot_be_answered():
    actions = {
        "thorns": does(effect("damage", "amount + 1"), timing="when-hit", roll="d6"),
        "step": does(effect("damage", "amount", who="self"), effect("heal", 1), timing="ally-hit"),
    }
    play = fight(effect("damage", 3), cast=FOUR, actions=actions).do("A", "act", "B", pick="thorns")
    assert (play.hp, play.rolls, "B: Thorns" in play.lines) == ((6, 10, 10, 10), ["B thorns: d6"], True)
    play.dm("lose", "B", amount=2).do("F", "act", "B", pick="step")
    assert (play.hp, [slot.who for slot in play.asked], "C: Step" in play.lines) == ((6, 10, 9, 7), ["B", "C"], False)
    assert play.do("B", "act", "F").hp == (6, 7, 9, 7)


FOLLOW_UPS = {
    "jab": does(effect("damage", "amount"), timing="follow-up"),
    "slam": does(effect("damage", 5), timing="follow-up"),
    "dear": does(HURT, timing="follow-up", cost={"hp": 99}),
    "secret": does(HURT, timing="follow-up", learned=True),
}


@pytest.mark.parametrize(
    ("handed", "pick", "hp", "asked"),
    [
        (effect("use", 2, what="jab", who="self"), "", (10, 8), None),
        (effect("use", what="jab"), "", (7, 10), None),
        (effect("use", what="dear"), "", (10, 10), None),
        (effect("choose", among=["dear", "slam"]), "", (5, 10), None),
        (effect("choose", among=["dear"]), "", (10, 10), None),
        (effect("choose", among=["dear", "secret", "jab", "slam"]), "", (7, 10), "B chooses: dear jab slam"),
        (effect("choose", among=["jab", "slam"], text="Which?"), "slam", (5, 10), "Which?: jab slam"),
        (effect("offer", among=["dear", "slam"]), "", (10, 10), "B may: decline slam"),
        (effect("offer", among=["slam"], text="Well?"), "slam", (5, 10), "Well?: decline slam"),
        (effect("offer", among=["dear"]), "", (10, 10), None),
    ],
)
def test_follow_ups(handed, pick, hp, asked):
    play = fight(handed, actions=FOLLOW_UPS, action={"asks": "Force", "most": 5}).do("A", "act", amount=3, pick=pick)
    questions = [f"{slot.ask.prompt}: {' '.join(bars(slot.picks))}" for slot in play.asked]
    assert (play.hp, questions) == (hp, [asked] if asked else [])


@pytest.mark.parametrize(
    ("keys", "pick", "hp"),
    [({"picks-target": True}, "C", (10, 10, 10, 9)), ({"picks-target": True}, "", (10, 10, 9, 10)),
     ({"picks-target": True, "aim": "other-ally"}, "", (10, 9, 10, 10)), ({"aim": "all-enemies"}, "", (10, 10, 9, 9)),
     ({"aim": "self"}, "", (9, 10, 10, 10)), ({}, "B", (10, 10, 10, 9))],
)  # fmt: skip
def test_a_follow_ups_target(keys, pick, hp):
    play = fight(
        effect("use", what="jab", who="self"), cast=FOUR, actions={"jab": does(HURT, timing="follow-up", **keys)}
    )
    assert play.do("A", "act", "C", pick=pick).hp == hp
    assert bool(play.asked) == (keys == {"picks-target": True})


def test_repeats_stop_at_twenty_and_when_either_has_fallen():
    assert fight(HURT, action={"times": 50}, health={"most": 30}).do("A", "act").hp == (30, 10)
    rolled = {"times": 5, "roll": "d6"}
    assert len(fight(effect("damage", 5), action=rolled).do("A", "act").rolls) == 2
    assert fight(HURT, effect("damage", 5, who="self"), action=rolled).do("A", "act").hp == (0, 8)


def test_follow_ups_go_eight_deep_and_say_so_once():
    again = effect("use", what="act", who="self")
    play = fight(HURT, again, health={"most": 99}).do("A", "act")
    assert (99 - play["B"].hp, play.log.count("the chain stops here")) == (9, 1)
    assert fight(again, again).do("A", "act").log.count("the chain stops here") == 1


@pytest.mark.parametrize(
    ("counted", "who", "turns_seen"),
    [("turn-end", "target", 3), ("turn-end", "self", 4), ("turn-start", "target", 2), ("giver-start", "target", 3)],
)
def test_how_long_a_status_of_two_turns_lasts(counted, who, turns_seen):
    play = fight(gives("hex", who=who), statuses={"hex": {"turns": 2, "counted": counted}}).do("A", "act")
    bearer = "A" if who == "self" else "B"
    assert play.skip(turns_seen - 1).effects(bearer) == ["hex"]
    assert play.skip().effects(bearer) == []


@pytest.mark.parametrize(
    ("status", "given", "badge", "ends"),
    [
        ({}, {}, "Hex", "until cleared"),
        ({"turns": 2}, {"turns": 1}, "Hex", "1 turn"),
        ({"turns": 5000}, {}, "Hex", "999 turns"),
        ({"turns": 2}, {"turns": 0}, None, None),
        ({"amount": 2, "on": "attack", "stacks": True}, {}, "Hex +4", "attacks, until cleared"),
        ({"amount": 2, "on": "both", "rolls": 2}, {"amount": -3}, "Hex −3", "next 2 rolls"),
        ({"edge": "advantage"}, {}, "Hex advantage", "until cleared"),
        ({"edge": "disadvantage", "on": "defence", "rolls": 1}, {}, "Hex disadvantage", "next defence"),
    ],
)
def test_a_status_given_twice(status, given, badge, ends):
    play = fight(gives("hex", **given), gives("hex", **given), statuses={"hex": status}).do("A", "act")
    assert [(each.label, each.text) for each in play.card("B").badges] == ([(badge, ends)] if badge else [])


def test_statuses_touch_rolls_and_numbers():
    statuses = {"luck": {"edge": "advantage"}, "might": {"amount": 3, "gives": {"bulk": "amount + 1"}}}
    actions = {"hit": {**STRIKE, "roll": "d20 + Bulk"}}
    buffs = gives("luck", who="self"), gives("might", who="self")
    play = fight(*buffs, action={"timing": "free"}, actions=actions, statuses=statuses, sheet={"bulk": {"default": 1}})
    assert play.do("A", "act").do("A", "hit").rolls == ["A attack: 2d20, keep the higher, +5", "B defence: d20"]


def test_a_status_works_each_turn_and_at_its_end():
    each_turn, at_end = [effect("damage", "amount", who="self")], [effect("damage", 3, who="self")]
    play = fight(gives("burn"), statuses={"burn": {"turns": 2, "amount": 2, "each-turn": each_turn, "at-end": at_end}})
    assert [play.do("A", "act").hp, play.skip().hp, play.skip().hp, play.skip().hp] == [(10, n) for n in (8, 8, 6, 3)]


@pytest.mark.parametrize(("what", "left"), [("", ["luck"]), ("luck", ["hex", "rot"]), ("hex", ["luck", "rot"])])
def test_clearing_statuses(what, left):
    statuses = {"hex": {"harmful": True}, "luck": {}, "rot": {"harmful": True}}
    play = fight(*map(gives, statuses), effect("clear-status", what=what), statuses=statuses)
    assert play.do("A", "act").effects("B") == left


def test_the_fallen_gain_no_status_and_the_dm_can_give_any():
    statuses = {"hex": {"amount": -2, "on": "both", "turns": 3, "rolls": 2}, "odd": {"amount": "d6", "on": "both"}}
    play = fight(effect("defeat"), gives("hex"), cast=FOUR, statuses=statuses).do("A", "act", "B")
    assert play.effects("B") == []
    play.dm("condition", "C", condition="hex").dm("condition", "C", condition="odd")
    assert [(each.amount, each.turns, each.uses) for each in play["C"].effects] == [(-2, 3, 2), (0, 1, 0)]


@pytest.mark.parametrize(
    ("on", "counts"),
    [("fight-start", [1, 1, 1, 1]), ("round-start", [1, 1, 2, 2]), ("round-end", [0, 0, 1, 1]),
     ("turn-start", [0, 1, 1, 2]), ("turn-end", [0, 0, 1, 1]), ("hurt", [0, 1, 1, 2]), ("falls", [0, 0, 0, 0])],
)  # fmt: skip
def test_when_a_trigger_fires(on, counts):
    triggers = {"mark": {"on": on, "only": "enemies", "do": [effect("gain", 1, what="marks", who="self")]}}
    play = fight(HURT, cast={"A": {}, "B": {"npc": True}}, sheet={"marks": pool()}, triggers=triggers)
    seen = [play["B"].pool("marks")] + [play.do(name, "act")["B"].pool("marks") for name in "ABA"]
    assert (seen, play["A"].pool("marks")) == (counts, 0)


def test_a_hurt_trigger_knows_the_amount_and_the_attacker():
    triggers = {"thorns": {"on": "hurt", "when": "amount > 2", "do": [effect("damage", "amount - 2")]}}
    play = fight(effect("damage", 4), cast=FOUR, triggers=triggers).do("A", "pass").do("F", "act", "C")
    assert (play.hp, play.events[-1].change.cause, play.events[-1].change.by) == ((10, 8, 10, 6), "Thorns", "C")


@pytest.mark.parametrize("blow", [effect("damage", 10), effect("defeat")])
def test_someone_who_falls_may_answer_it(blow):
    do = [effect("use", what="slam", who="self"), gives("hex", who="self"), effect("heal", 2, who="self")]
    triggers = {"last": {"on": "falls", "do": do}}
    play = fight(blow, actions=FOLLOW_UPS, triggers=triggers, statuses={"hex": {}}).do("A", "act")
    assert (play.hp, play.effects("B"), play.due) == ((5, 2), ["hex"], "B")


def test_a_pool_regains_as_its_owners_turn_begins():
    play = fight(sheet={"mana": pool(9, start=0, regain="1 + 1")})
    assert ([each.pool("mana") for each in play.state.fighters], "Regained" in play.log) == ([2, 0], False)
    assert [each.pool("mana") for each in play.skip(2).state.fighters] == [4, 2]


def test_rolling_again_ends_the_row():
    rows = [row("natural = 1", effect("roll-again"), effect("damage", 5)), row("", HURT)]
    play = Play(guild(actions={"act": {"roll": "d6", "outcomes": rows}})).do("A", "act", A=[1, 1, 4])
    assert (play.hp, len(play.rolls)) == ((10, 9), 3)


@pytest.mark.parametrize(
    ("blow", "ward", "hp", "lines"),
    [(5, 1, 7, ["Damage 3 (5 − 1 Plate − 1 Ward)"]), (6, "amount / 2", 8, ["Damage 2 (6 − 1 Plate − 3 Ward)"]),
     (2, 4, 10, ["Damage 0 (2 − 1 Plate − 1 Ward)", "B takes no damage"])],
)  # fmt: skip
def test_a_status_stops_damage_after_the_armour(blow, ward, hp, lines):
    system = guild(
        health={"soak": "Plate"},
        sheet={"plate": {"default": 1}},
        statuses={"ward": {"soak": ward}},
        actions={"act": does(gives("ward"), effect("damage", blow))},
    )
    play = Play(system).do("A", "act", "B")
    assert play["B"].hp == hp and set(lines) <= set(play.lines)


@pytest.mark.parametrize(
    ("parts", "has_ledger"),
    [({"sheet": {"mana": pool(5)}}, False), ({"actions": {"mana-use": does(HURT)}}, False), ({}, True)],
)
def test_a_guilds_own_mana_takes_the_place_of_the_ledger(parts, has_ledger):
    own = tables(**parts)
    play = Play(load_system(own["id"], {own["id"]: own}, with_ledger=True), A={"ledger": {"mana": 9}}, B={})
    assert (play["A"].ledger is not None) == has_ledger
    if "sheet" in parts:
        assert play.dm("lose", "A", pool="mana", amount=2)["A"].pool("mana") == 3
    if "actions" in parts:
        assert play.do("A", "mana-use", "B").hp == (10, 9)
