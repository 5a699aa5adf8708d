"""The small rules about names, numbers and stored data that everything else leans on."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from engine.core.data import MovedOn, carry_change, read
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.core.guide import Guide
from engine.core.names import Fit, ambiguous, clean_name, has_words, leading, meant
from engine.core.options import Param
from engine.core.progress import tracked, watched_by
from engine.core.setup import new_state
from engine.core.splices import common_ends
from engine.core.totals import RunningTotal
from engine.core.words import left_to_right
from engine.profile import colour_of, profile_facts, with_profile
from engine.records import Character
from support.play import system_of


@pytest.mark.parametrize(
    ("typed", "names", "fitting"),
    [
        ("rene", ["René", "Rene"], ["Rene"]), ("d'arro", ["Darro", "D’Arro"], ["D’Arro"]),
        ("darro", ["Jo Darro", "D'Arro"], ["D'Arro"]), ("ro", ["Al Rook", "Rose Hale"], ["Rose Hale"]),
        ("sgtr", ["Top Sgt Rook", "Sgt Rook"], ["Sgt Rook"]), ("ook", ["Oaf Oak", "Rook"], ["Rook"]),
        ("g1", ["Guard 10", "Guard 1"], ["Guard 1"]), ("g1", ["Guard 10"], ["Guard 10"]), ("xq", ["Rook"], []),
    ],
)  # fmt: skip
def test_the_closer_way_to_fit_wins(typed, names, fitting):
    assert meant(typed, names, loosely=True) == fitting


@pytest.mark.parametrize(
    ("typed", "fit"),
    [
        ("sgt rook hale 3", (3, 4)),
        ("sgt rook", (2, 3)),
        ("rook hale", (2, 2)),
        ("sg", (1, 1)),
        ("ha", (1, 0)),
        ("x", (0, 0)),
    ],
)
def test_how_well_words_begin_with_a_name(typed, fit):
    assert leading(typed.split(), {"key": ["Sgt. Rook Hale"]}) == (Fit(*fit), ["key"] if fit[0] else [])


def test_names_at_their_limits():
    assert (clean_name("x" * 120, "fighter"), has_words([], "Rook")) == ("x" * 120, True)
    assert [ambiguous("g", list(names)) for names in ("ABCD", "ABCDE")] == [
        "“g” could be A or B or C or D.", "“g” could be A or B or C or D or others.",
    ]  # fmt: skip
    assert [left_to_right(text) for text in ("René 3", "אב 3")] == ["René 3", "\u200eאב\u200e 3"]


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ([], "needs fighters"),
        (["A", "A"], "two fighters are named A"),
        ([" "], "needs a name"),
        (["x" * 121], "at most 120"),
    ],
)
def test_line_ups_that_are_refused(names, cause):
    with pytest.raises(Invalid, match=cause):
        new_state(system_of("casual"), [Entrant(name) for name in names], {})


@pytest.mark.parametrize(
    ("carried", "hp", "fp"),
    [({"hp": 1, "max-hp": 2, "pools": {"fp": 99}}, 2, 10), ({"hp": 2, "max-hp": 9}, 2, 10), ({"hp": 9}, 3, 10)],
)
def test_what_is_carried_into_a_fight(carried, hp, fp):
    (fighter,) = new_state(system_of("anaxes"), [Entrant("x" * 120, carried=carried)], {}).fighters
    assert (fighter.hp, fighter.pool("fp"), fighter.pool("nothing")) == (hp, fp, 0)


@pytest.mark.parametrize(
    ("value", "exact", "read_as"),
    [(None, False, 2), (1, False, 1), (9, False, 9), (0, False, None), (10, False, None), (True, False, None),
     ("3", False, None), ("13/10", True, Fraction(13, 10)), (3, True, 3), ("1e0", True, None), ("1/0", True, None)],
)  # fmt: skip
def test_reading_a_running_total(value, exact, read_as):
    assert RunningTotal("a.b", "Fame", 2, 1, 9, exact=exact).on({"a": {"b": value}}) == read_as


def test_a_change_is_carried_key_by_key():
    assert carry_change({"a": 1, "b": 5, "c": 1}, {"a": 1, "b": 2, "c": 1}, {"a": 3, "b": 2}) == {"a": 3, "b": 5}
    with pytest.raises(MovedOn):
        carry_change({"a": 2}, {"a": 1}, {"a": 3})
    system = system_of("proficiencies")
    back = system.take_back({"strength": 1, "boons": 1}, {"strength": 1, "boons": 2}, {"strength": 4, "boons": 5})
    assert (back["strength"], back.get("boons", 0)) == (-2, 0)
    for place, start in (("file", "file: Expected"), ("", "Expected")):
        with pytest.raises(Invalid, match=f"^{start}"):
            read("x", int, place)


@pytest.mark.parametrize(
    ("one", "other", "ends"),
    [("abcd", "abxd", (2, 1)), ("aa", "aaa", (2, 0)), ("abc", "xbc", (0, 2)), ("", "a", (0, 0)), ("bc", "abc", (0, 2))],
)
def test_the_ends_that_two_texts_share(one, other, ends):
    assert common_ends(one, other) == ends


def test_a_long_loop_reports_every_twenty_items_while_it_is_watched():
    told = []
    with watched_by(lambda *progress: told.append(progress)):
        assert (len(list(tracked(range(45), "rows"))), len(list(tracked(iter(range(20)), "more", 7)))) == (45, 20)
    list(tracked(range(45), "unwatched"))
    assert told == [("rows", 20, 45), ("rows", 40, 45), ("more", 20, 7)]


def test_a_guide_from_fields_alone():
    guide = Guide([Param("powers", "Powers", "many"), Param("rank", "Rank", "text")])
    sheet = system_of("force-lock").sheet({"powers": ["a", "b"]})
    assert ([(step.id, step.count) for step in guide.steps(sheet)], guide.ranks()) == (
        [("powers", 2)],
        {"": "Everyone"},
    )
    assert guide.limit_warnings(sheet, {"": {"powers": 0}}) == ["Powers: the guild allows none, not 2"]


def test_a_profile():
    blank = Character(id="id", campaign="campaign", name="Aria")
    aria = with_profile(
        replace(blank, profile={"Ship": "Hawk", "age": "30"}), {"ship": "Kite", "age": " ", "colour": "teal"}
    )
    assert (profile_facts(aria), colour_of(aria)) == ([("Ship", "Kite")], "#12897e")
    assert [colour_of(with_profile(blank, {"colour": text})) for text in ("#ABCDEF", "dusk")] == ["#abcdef", ""]
