"""Running totals against a character's history."""

import pytest

from engine.core.totals import RunningTotal
from engine.history import MOMENT, added_by, bundle_of, explanations
from engine.records import Character, HistoryEntry

LSP = RunningTotal("lsp", "LSP")


def totals_of(system_id):
    return [LSP] if system_id == "mana" else []


def entry(at=1, kind="award", **more):
    return HistoryEntry(id=str(at), campaign="c", character="a", at=at, kind=kind, text="", **more)


def lacking(lsp, entries, **more):
    aria = Character(id="a", campaign="c", name="Aria", sheets={"mana": {"lsp": lsp}})
    return [(each.text, each.amounts["lsp"], each.at) for each in explanations(aria, entries, totals_of, **more)]


def test_a_number_with_no_history_gets_an_opening_entry():
    assert lacking(30, []) == [("LSP 30", 30, 0)]


def test_each_gap_in_a_first_release_history_was_a_setting():
    award = entry(5, system="mana", before={"lsp": 30}, after={"lsp": 35})
    others = [entry(6, system="mana"), entry(7, system="other", before={"lsp": 1}, after={"lsp": 2})]
    assert lacking(32, [award, *others], first_release=True) == [("LSP 30", 30, 0), ("LSP 35 → 32", -3, 5 + MOMENT)]


def test_what_is_not_a_number_adds_nothing():
    assert added_by(entry(before={"lsp": "many"}, after={"lsp": 3}), LSP) == 0


@pytest.mark.parametrize(
    ("more", "bundle"),
    [
        ({"clock_of": "c"}, "clock"), ({"kind": "recharge", "reason": "2 days passed"}, "clock"),
        ({"kind": "recharge", "reason": "A crystal"}, "single"), ({"reason": "Trials passed"}, "single"),
    ],
)  # fmt: skip
def test_the_clocks_entries_are_known_by_their_mark_or_their_first_release_reason(more, bundle):
    assert bundle_of(entry(system="mana", **more), totals_of)[0] == bundle
