"""A rule that is handed a reading in place of a number must give, for every value, what it gives for the number."""

from itertools import product

import pytest

from engine.core.odds.gauges import Axes, Gauge, OffAxis, Pinned, Probe, gauges_of, joined, regions
from engine.core.odds.ways import ANY_HP, Trail
from support.play import Play

BOX = ((0, 6), (2, 4))


def cells(box):
    return list(product(*(range(low, high + 1) for low, high in box)))


@pytest.mark.parametrize(
    ("rule", "parts"),
    [
        (lambda a, b: a >= 3, 2), (lambda a, b: a + 1 > 3, 2), (lambda a, b: a - 2 < 0, 2),
        (lambda a, b: 5 - a <= 2, 2), (lambda a, b: -(a + 2) >= -4, 2), (lambda a, b: a == 4, 3),
        (lambda a, b: bool(a), 2), (lambda a, b: a == "x", 1), (lambda a, b: abs(a - 3) > 1, 4),
        (lambda a, b: a >= 0, 1), (lambda a, b: a >= 6, 2), (lambda a, b: a > 6, 1),
        (lambda a, b: (a + 3) - (a - 1), 1), (lambda a, b: a + a > 5, 7), (lambda a, b: b * 2, 3),
        (lambda a, b: a >= b, 6), (lambda a, b: a + b > 5, 6), (lambda a, b: a > 1 and b > 2, 3),
        (lambda a, b: a + 1 >= a + 1, 1), (lambda a, b: a >= a + 1, 1),
    ],
)  # fmt: skip
def test_the_regions_cover_the_box_once_and_agree_with_plain_numbers(rule, parts):
    found = list(regions(lambda probe: rule(probe.value(0), probe.value(1)), BOX))
    assert sorted((cell, result) for box, result in found for cell in cells(box)) == [
        (cell, rule(*cell)) for cell in cells(BOX)
    ]
    assert len(found) == parts


def test_boxes_are_joined_where_they_touch():
    assert joined([((a, a), (b, b)) for a, b in cells(BOX)]) == [BOX]
    assert joined([((3, 4), (0, 1)), ((0, 2), (0, 1))]) == [((0, 4), (0, 1))]
    apart = [((0, 1), (0, 1)), ((3, 4), (0, 1)), ((5, 6), (0, 2))]
    assert sorted(joined(apart)) == apart


def test_a_look_aside_leaves_the_run_as_it_was():
    probe = Probe(BOX)
    assert sorted(probe.aside(lambda: probe.value(1) > 2)) == [(((0, 6), (2, 2)), False), (((0, 6), (3, 4)), True)]
    assert (probe.box, probe.others) == (BOX, [])


def test_what_a_run_did_to_each_gauge():
    state = Play("intensity", A={"hp": 9}, B={"enemy": True, "hp": 0}).state
    assert gauges_of(state)[:4] == ((0, "hp", 9, 9), (0, "shield", 0, 0), (0, "dynamis", 1, 0), (1, "hp", 0, 0))
    axes = Axes([Gauge(0, "hp", 6, 9), Gauge(0, "dynamis", 4, 4)])
    probe = Probe(BOX)
    assert axes.changes(axes.filled(state, [probe.value(0) - 2, 3]), BOX) == ((1, -2), (0, 3))
    assert axes.changes(axes.filled(state, [7, 1]), ((5, 5), (2, 2))) == ((1, 2), (1, -1))
    for hp in (5 - probe.value(0), probe.value(1)):
        with pytest.raises(Pinned):
            axes.changes(axes.filled(state, [hp, 0]), BOX)
    axes.check_room([(1, 0), (0, 4)], BOX)
    for changes in ([(1, 1), (1, 0)], [(1, 0), (1, -3)], [(0, -1), (1, 0)]):
        with pytest.raises(OffAxis):
            axes.check_room(changes, BOX)
    assert [axes.making_room(axis).whole for axis in (0, 1)] == [((0, 9), (0, 4)), ((0, 6),)]
    assert (axes.values(axes.shape(state)), axes.values(state)) == ([0, 0], [9, 1])


def test_a_simulated_fight_notes_each_new_test_of_its_hp_once():
    paths = {}
    trail = Trail([5], paths, None, known_tests=1)
    assert [trail.at_least(0, bound) for bound in (2, 2, 8, 7, 8)] == [True, True, False, False, False]
    assert (trail.box, paths[None].bound, paths[None].next[False].bound) == (((2, 6),), 8, 7)
    trail = Trail([5, 5], {}, None, known_tests=0)
    trail.pin(1)
    assert (trail.at_least(0, 5), trail.box) == (True, ((5, ANY_HP), (5, 5)))
