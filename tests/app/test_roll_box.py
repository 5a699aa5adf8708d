"""The roll box's grammar, as docs/reference/fights.md has it."""

from collections import deque

import pytest

from app.fights.feed import Entry, entry_text, looks_like_dice, parse_entries, read_entry
from app.fights.typed import crowds_in, name_at, read_dice, read_rest, read_who, split_entry, targets_meant
from engine.core.answers import Thrown, ruled
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.core.requests import Check
from engine.core.setup import new_state
from resources.loader import load_system

NAMES = ["Bren Hale", "Guard 1", "Guard 2", "Attie", "Sun", "Pass"]
ACTIONS = ["attack", "sweep", "sun djem", "pass"]


def rank(words):
    typed = " ".join(words)
    return min((int(action != typed) for action in ACTIONS if typed and action.startswith(typed)), default=None)


@pytest.mark.parametrize(
    ("text", "asked", "who", "rest"),
    [
        ("bren 14", "", "Bren Hale", "14"), ("bren hale attack g2", "", "Bren Hale", "attack g2"),
        ("g2 9", "", "Guard 2", "9"), ("guard 9", "", "", "guard 9"), ("guard 9", "Guard 2", "Guard 2", "9"),
        ("@bren 14", "", "", "@bren 14"), ("att 9", "", "", "att 9"), ("att 9", "Attie", "Attie", "9"),
        ("sun 9", "", "Sun", "9"), ("sun", "", "Sun", ""), ("sun djem 9", "", "", "sun djem 9"),
        ("pass", "Pass", "", "pass"), ("", "", "", ""), ("14 bren", "", "", "14 bren"), ("bn 3", "", "", "bn 3"),
    ],
)  # fmt: skip
def test_whom_an_entry_begins_with(text, asked, who, rest):
    assert read_who(text, NAMES, [asked], rank) == (who, rest.split())


@pytest.mark.parametrize(
    ("text", "words", "aims", "numbers"),
    [
        ("sweep @g1 guard 2 14 9 3", ["sweep"], ["g1", "guard 2"], "14 9 3"),
        ("Sun Djem ALL hit", ["sun", "djem"], ["ALL"], "hit"), ("@sun 4 oops 5 bren", [], ["sun", "bren"], "4 oops 5"),
        ("@nobody @ zap zip", ["zap", "zip"], ["nobody"], ""), ("att bren hale =17", ["att"], ["bren hale"], "=17"),
        ("@bn 4", [], ["bn"], "4"),
    ],
)  # fmt: skip
def test_the_action_targets_and_numbers(text, words, aims, numbers):
    assert read_rest(split_entry(text), NAMES, rank) == (words, aims, numbers)


def test_aims_become_targets():
    assert targets_meant(["g2", "all"], ["Guard 1", "Guard 2", "Allan"]) == ["Guard 2", "Guard 1", "Guard 2", "Allan"]
    assert targets_meant(["all"], ["Guard 1", "All"]) == ["All"]
    for aim, cause in (("guard", "could be Guard 1 or Guard 2"), ("zz", "No possible target")):
        with pytest.raises(Invalid, match=cause):
            targets_meant([aim], NAMES)


@pytest.mark.parametrize(
    ("text", "dice", "label"),
    [
        ("/roll 20 loot", "d20", "loot"),
        ("/roll 2 d6", "2 d6", ""),
        ("/r", "d20", ""),
        ("d6 + 1 to hit # ow", "d6 + 1", "to hit ow"),
    ],
)
def test_dice_for_the_app(text, dice, label):
    assert read_dice(text) == (dice, label)


@pytest.mark.parametrize(
    ("text", "totals", "answer", "again", "left"),
    [
        ("17 3", False, Thrown((17,)), "17", 1), ("17 3", True, Thrown(total=17, source="announced"), "=17", 1),
        ("=17-2", False, Thrown(total=17, source="announced", bonus=-2), "=17-2", 0),
        ("17+2adv 4+1 9", False, Thrown((17, 4), bonus=3, edge=1), "17+3adv 4", 1),
        ("17adv 0dis", False, Thrown((17, 0), edge=-1), "17dis 0", 0),
        ("17adv *", False, Thrown((17,), edge=1), "17adv", 1),
        ("*+2", False, Thrown((20,), source="app", bonus=2), "20+2", 0),
    ],
)  # fmt: skip
def test_entries_become_an_answer_and_back(text, totals, answer, again, left):
    first, *others = parse_entries(text)
    rest = deque(others)
    assert read_entry(Check("A", "attack"), first, rest, totals, lambda sides: sides) == answer
    assert (entry_text(answer), len(rest)) == (again, left)


def test_a_word_in_place_of_a_number():
    assert (parse_entries("miss"), entry_text(ruled(wins=True))) == ((Entry(None, hit=False),), "")
    assert [looks_like_dice(text) for text in ("hit", "=3", "sweep")] == [True, True, False]
    with pytest.raises(Invalid, match="damage needs a number"):
        read_entry(Check("A", "damage"), Entry(None, hit=True), deque(), False, max)


def test_a_side_or_a_numbered_kind_is_a_crowd_of_those_in_play():
    cast = [("Boss 1", "The Empire"), ("Boss 2", "The Empire"), ("Boss 3", "The Empire"), ("Old Ben", "?"), ("7", "?")]
    state = new_state(load_system("anaxes"), [Entrant(name, side, hp=int(name != "Boss 3")) for name, side in cast], {})
    crowds = crowds_in(state)
    assert crowds["theempire"] == crowds["bosses"] == ["Boss 1", "Boss 2"]
    assert not {"olds", "bens", ""} & crowds.keys()


@pytest.mark.parametrize(("text", "fitting"), [("gd2", ["Guard 2"]), ("@brnh", ["Bren Hale"]), ("brnh", [])])
def test_scattered_letters_name_a_fighter_only_with_an_at_or_a_number(text, fitting):
    fit, found = name_at([text, "9"], NAMES)
    assert (found, fit.words) == (fitting, len(fitting))
