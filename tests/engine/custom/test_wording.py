"""The rulebook says all that a definition does, and nothing that it does not."""

import pytest

from engine.custom.reference import rule_text
from engine.custom.sentences import condition_text, effect_text
from support.guilds import HURT, STRIKE, derived, does, effect, gives, guild, pool, row
from support.play import Play, assert_states, rows, titled

KNOWN = {
    "sheet": {"bulk": {}, "mana": pool(5)},
    "settings": {"stake": {}},
    "statuses": {"hex": {}, "burn": {"turns": 2}},
    "actions": {"jab": {"timing": "defence"}, "slam": {"timing": "defence"}, "kick": {}},
}


def book_with(family, part):
    return guild(**{**KNOWN, family: {**KNOWN.get(family, {}), "it": part}}).book


def told(family, part):
    return rule_text(book_with(family, part), (family, "it"))


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("", "anything else"), ("margin > 0", "the roll is higher"), ("margin = 0", "it is a tie"),
        ("margin >= 5", "the margin is at least 5"), ("roll > 0", "the total is above 0"),
        ("margin < Bulk", "the margin is below Bulk"), ("natural between 2 and 4", "the die is 2 to 4"),
        ("target's natural = 1 or Hex", "the target’s die is 1 or Hex"), ("Bulk * 2", "Bulk × 2"),
        ("attacker's matches = 2", "the attacker’s number of matching dice is 2"), (1, "1"),
    ],
)  # fmt: skip
def test_conditions(written, words):
    assert condition_text(guild(**KNOWN).book, written) == words


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (effect("damage", "d6 + 1"), "the target takes d6 + 1 damage"),
        (effect("damage", "2 * Bulk", who="self", pierces=True), "you take damage equal to 2 × Bulk, ignoring armour"),
        (effect("heal", "d4", what="mana"), "the target regains d4 HP"),
        (effect("lose", "1 + Bulk", what="mana", who="enemies"), "every enemy loses Mana equal to 1 + Bulk"),
        (effect("gain", 2, what="stake"), "Stake rises by 2"),
        (effect("set", 2, what="mana"), "the target’s Mana becomes 2"),
        (effect("set", 2, who="self"), "your HP becomes 2"),
        (gives("hex", when="Bulk > 1"), "if Bulk is above 1, the target gains Hex"),
        (gives("burn", who="self", amount=3), "you gain Burn (3) for 2 turns"),
        (gives("burn", turns=1), "the target gains Burn for 1 turn"),
        (effect("clear-status", what="hex"), "the target loses Hex"),
        (effect("clear-status", who="self"), "you lose all harmful statuses"),
        (effect("use", 2, what="jab"), "the target uses Jab (2)"),
        (effect("choose", among=["jab", "slam", "kick"], who="self"), "you choose Jab, Slam or Kick"),
        (effect("offer", among=["jab"]), "the target may use Jab"),
        (effect("defeat"), "the target is out"),
        (effect("defeat", who="self"), "you are out"),
        (effect("note", text="Hark."), "Hark"),
    ],
)
def test_effects(given, words):
    book = book_with("actions", does(given))
    assert effect_text(book, book.actions["it"].outcomes[0].do[0]) == words


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({}, "Aim it at an enemy."),
        ({"timing": "free", "aim": "self"}, "It does not end your turn. Aim it at yourself."),
        ({"timing": "reroll"}, "After a roll of yours, you may roll again."),
        ({"timing": "reroll", "keeps": "lower"}, "After a roll of yours, you may roll again. Keep the lower."),
        ({"timing": "follow-up", "picks-target": True}, "Only when another rule calls for it. Aim it at an enemy."),
        ({"only": "players", "learned": True}, "For players only. It must be learned. Aim it at an enemy."),
        ({"has": "Bulk", "requires": "Hex"}, "Only for those with: Bulk. Only while: Hex. Aim it at an enemy."),
        ({"asks": "Force", "most": 3}, "Pick the amount (Force), from 1 to 3. Aim it at an enemy."),
        ({"cost": {"mana": 2, "hp": 1}}, "It costs 2 Mana and 1 HP. Aim it at an enemy."),
        ({"charges": 2, "cooldown": 1}, "2 uses a fight. Afterwards wait 1 turn. Aim it at an enemy."),
        ({"targets": 3, "splits": True}, "Aim it at an enemy, or up to 3, who share the amount."),
        ({"times": 2}, "Aim it at an enemy. It happens 2 times."),
        ({"times": 2, "one-defence": True}, "Aim it at an enemy. It happens 2 times, against one defence."),
        ({"mutual": True}, "Aim it at an enemy. It uses up the target’s turn too."),
        ({"roll": "d6"}, "Aim it at an enemy. Roll d6."),
        ({"roll": "d6", "against": "if Hex then 0 else if Mana > 0 then d4 else d8 + Bulk"},
         "Aim it at an enemy. Roll d6 against the target’s d8 + Bulk (but 0 if Hex, or else d4 if Mana is above 0)."),
        ({"roll": "d6", "against": 4}, "Aim it at an enemy. Roll d6 against 4."),
        ({"roll": "d6", "defences": ["jab", "slam"]}, "Aim it at an enemy. Roll d6 against the target’s Jab or Slam."),
        ({"roll": "d6", "against": "Bulk", "rolled-by": "target"},
         "Aim it at an enemy. The target rolls d6 against your Bulk."),
        (does(HURT), "Aim it at an enemy.\nThe target takes 1 damage."),
        (does(HURT, effect("defeat"), aim="self"), "Aim it at yourself.\nYou take 1 damage; you are out."),
        ({"outcomes": [row("Hex"), row("Burn")]},
         "Aim it at an enemy.\nIf Hex, nothing happens.\nOr else, if Burn, nothing happens."),
        ({"outcomes": [row("Hex", HURT), row()]},
         "Aim it at an enemy.\nIf Hex, the target takes 1 damage.\nOtherwise nothing happens."),
    ],
)  # fmt: skip
def test_actions(keys, words):
    assert told("actions", keys) == words


def test_a_menu_gives_the_guilds_words_or_else_the_rule():
    actions = {"hit": STRIKE, "hex": does(HURT, text="A curse."), "jab": does(HURT)}
    assert [option.text for option in Play(guild(actions=actions)).menu().values()][:3] == [
        "Roll d20 against the target’s d20. If the roll is higher, the target takes 1 damage.",
        "A curse.",
        "The target takes 1 damage.",
    ]


@pytest.mark.parametrize(
    ("status", "words"),
    [
        ({}, "It lasts until it is cleared."),
        ({"soak": 1, "turns": "d3"}, "Each blow that you take is reduced by 1. It lasts for d3 turns."),
        ({"skips-turn": True, "turns": 1}, "You lose your turns. It lasts for 1 turn."),
        ({"on": "attack", "stacks": True}, "Add its amount to your attacks. It lasts until it is cleared, and stacks."),
        ({"on": "defence", "edge": "advantage", "rolls": 2}, "Your defences have advantage. It lasts for 2 rolls."),
        ({"on": "both", "amount": 2, "edge": "advantage", "rolls": 1},
         "Add 2 to your rolls. Your rolls have advantage. It lasts for 1 roll."),
        ({"gives": {"bulk": 2, "hp": -1}, "turns": 2, "rolls": 3},
         "You have +2 Bulk and -1 HP. It lasts for 2 turns or for 3 rolls."),
        ({"guarded": True, "turns": 2, "counted": "turn-start"},
         "Whoever gave it takes your damage for you. It lasts until 2 turns of yours have begun."),
        ({"each-turn": [HURT]},
         "As each of your turns begins, the target takes 1 damage. It lasts until it is cleared."),
        ({"turns": 1, "at-end": [HURT]}, "It lasts for 1 turn. When its turns run out, the target takes 1 damage."),
    ],
)  # fmt: skip
def test_statuses(status, words):
    assert told("statuses", status) == words


@pytest.mark.parametrize(
    ("family", "part", "words"),
    [
        ("triggers", {"do": [HURT]}, "As your turn begins: the target takes 1 damage."),
        ("triggers", {"on": "falls", "only": "enemies", "when": "Hex"},
         "On falling, for enemies, if Hex: nothing happens."),
        ("settings", {"kind": "flag"}, "Usually off."),
        ("settings", {"kind": "flag", "default": 1, "text": "Grim."}, "Grim. Usually on."),
        ("settings", {"least": 1, "most": 9, "default": 4}, "From 1 to 9, and usually 4."),
        ("sheet", {"rolled": "d6 + 6"}, "A number from 0 to 99. A new character rolls d6 + 6 for it."),
        ("sheet", {"most": 5}, "A number from 0 to 5."),
        ("sheet", {"awarded": True, "only": "players"},
         "A number from 0 to 99, which the DM awards. For players only."),
        ("sheet", derived("Bulk * 2"), "It is Bulk × 2."),
        ("sheet", derived(""), "It is whatever picks and statuses give."),
        ("sheet", {"kind": "budget"}, "Share 0 points among nothing yet."),
        ("sheet", {"kind": "budget", "formula": 6, "among": ["bulk"], "price": "value * 2"},
         "Share 6 points among Bulk, where a value costs value × 2."),
        ("sheet", pool(), "A pool, which starts at 0."),
        ("sheet", pool(5, regain=1), "A pool of 5, which starts full. 1 comes back as each of your turns begins."),
        ("sheet", pool(5, start=2, absorbs=True), "A pool of 5, which starts at 2. Damage comes off it before HP."),
        ("sheet", pool(5, carries=True),
         "A pool of 5, which starts full. It is not refilled between the fights of a mission."),
        ("sheet", {"kind": "traits"}, "Pick any."), ("sheet", {"kind": "traits", "formula": 2}, "Pick up to 2."),
        ("sheet", {"kind": "list", "entries": {"big": {"text": "Huge.", "gives": {"hp": 2}}, "dull": {}}},
         "Pick one.\nBig: Huge. +2 HP."),
    ],
)  # fmt: skip
def test_the_other_parts(family, part, words):
    assert told(family, part) == words


@pytest.mark.parametrize(
    ("family", "keys", "clauses"),
    [
        ("health", {}, ["has 10 HP", "not enemy", "not reduced", "not healed"]),
        ("health", {"most": "2 * 5"}, ["has HP equal to 2 × 5"]),
        ("health", {"most": ""}, ["no hit points"]),
        ("health", {"enemies": 4, "soak": 2, "revives": True}, ["An enemy has 4", "reduced by 2.", "healed back"]),
        ("health", {"soak": 2, "least-damage": 1}, ["reduced by 2, but not below 1"]),
        ("turns", {}, ["rolls d20", "last side standing", "not party", "not actions", "not is out", "not as soon"]),
        (
            "turns",
            {"party": True, "actions": 2, "out-when": "HP < 3"},
            ["A party", "2 actions", "out when HP is below 3"],
        ),
        ("turns", {"wins-when": "round > 3"}, ["fighters, round is above 3", "last side standing"]),
        ("checks", {}, ["roll d20 + stat", "passes if the total is at least difficulty"]),
        ("checks", {"passes": ""}, ["not passes"]),
    ],
)
def test_the_fight_as_a_whole(family, keys, clauses):
    assert_states(rule_text(guild(**{family: keys}).book, (family,)), *clauses)


def test_the_rulebook_has_an_article_for_each_part_and_no_other():
    assert list(titled(guild().reference())) == ["A fight"]
    sheet = {"bulk": {}, "class": {"kind": "list", "entries": {"big": {"gives": {"bulk": 1}}}}}
    actions = {"hit": STRIKE, "jab": does(HURT), "nap": {}, "try": {"outcomes": [row("Hex", HURT, label="ouch")]}}
    system = guild(**KNOWN | {"sheet": sheet, "actions": actions}, about="Ours.", triggers={"ache": {"do": [HURT]}})
    pages = titled(system.reference())
    assert list(pages) == [
        "About", "A fight", "Agreed before a fight", "Numbers", "Class", "Checks",
        "Hit", "Jab", "Nap", "Try", "Hex", "Burn", "Ache",
    ]  # fmt: skip
    assert (list(rows(pages["Numbers"])), rows(pages["Class"])) == (["Bulk"], {"Big": ("+1 Bulk.",)})
    assert list(rows(pages["Hit"])) == ["The roll is higher", "Anything else"]
    assert rows(pages["Try"]) == {"Hex": ("ouch", "The target takes 1 damage.")}
    assert [(len(pages[name].columns), "first row" in pages[name].text) for name in ("Hit", "Jab", "Nap")] == [
        (3, True), (0, False), (0, False),
    ]  # fmt: skip
    assert pages["Jab"].text.endswith("The target takes 1 damage.")
    assert "Checks" not in titled(guild(sheet={"mana": pool(1)}).reference())


def test_a_sheet_has_the_follow_ups_that_its_player_chooses_among():
    follow_ups = {key: does(HURT, timing="follow-up") for key in ("jab", "slam", "bleed")}
    hit = does(effect("choose", among=["jab", "slam"], who="self"), effect("use", what="bleed"))
    system = guild(actions={"hit": hit, **follow_ups})
    actions = titled(system.sheet_sections(system.sheet({})))["Actions"]
    assert [entry.name for entry in actions.entries] == ["Hit", "Jab", "Slam"]


@pytest.mark.parametrize(
    ("kind", "words"),
    [("damage", "the target takes damage equal to 1 + X"), ("heal", "the target regains HP equal to 1 + X")],
)
def test_an_amount_may_end_in_a_name_of_one_letter(kind, words):
    book = guild(sheet={"x": {}}, actions={"it": does(effect(kind, "1 + X"))}).book
    assert effect_text(book, book.actions["it"].outcomes[0].do[0]) == words


@pytest.mark.parametrize(("turns", "said"), [({"wins-when": "round > 3"}, False), ({"out-when": "round > 3"}, True)])
def test_without_health_the_last_side_standing_wins_unless_something_else_does(turns, said):
    assert ("last side standing" in rule_text(guild(health={"most": ""}, turns=turns).book, ("turns",))) == said


def test_a_value_without_a_formula_names_what_gives_it():
    sheet = {
        "bulk": {},
        "plate": derived(""),
        "armour": {"kind": "list", "entries": {"none": {}, "mail": {"gives": {"plate": 2}}}},
        "size": {"kind": "list", "entries": {"big": {"gives": {"bulk": 1}}}},
    }
    book = guild(sheet=sheet, statuses={"ward": {"gives": {"plate": 1}}, "hex": {}}).book
    assert rule_text(book, ("sheet", "plate")) == "It comes from Armour and Ward."
