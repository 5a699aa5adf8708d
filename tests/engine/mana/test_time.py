"""Recharge, and that skipping time gives what a plain loop does."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.mana import pool, recharge
from engine.mana.sheet import Kept, ManaSheet
from resources.loader import load_system
from support.mana import after, do, minutes, rounds, use

DAY = 86_400


@pytest.mark.parametrize(
    ("steps", "mana"),
    [
        ([use(9), rounds(3)], 8),
        ([use(9), minutes(30)], 8),
        ([use(9), minutes(9)], 2),
        ([use(9), minutes(5), minutes(5)], 4),
        ([use(9), rounds(2, with_="emptiness")], 12),
        ([use(9), minutes(1, with_="emptiness")], 20),
        ([use(9), rounds(1, with_="emptiness"), rounds(1)], 9),
        ([use(9), do("trance"), rounds(2), use(1), rounds(1)], 12),
        ([use(1), rounds(50)], 20),
        ([use(10), minutes(30)], 0),
        ([use(10), minutes(40)], 1),
        ([use(10), rounds(3, with_="emptiness")], 0),
        ([use(10), rounds(5, with_="emptiness")], 4),
        ([use(10), rounds(22), use(2), rounds(1)], 16),
        ([use(10), rounds(23), use(2), rounds(1)], 18),
        ([use(10), rounds(5), use(1), rounds(3)], 0),
        ([use(7, keep=True), rounds(1)], 8),
        ([use(7, keep=True), rounds(2)], 10),
        ([use(5, keep=True), use(1, power="sense-force", lower=1), do("set", value=5), rounds(3)], 0),
        ([use(5, keep=True), do("set", value=5), rounds(4)], 1),
    ],
)
def test_recharge(steps, mana):
    assert after(*steps)["mana"] == mana


def test_a_fraction_left_over_is_exhaustion_too():
    assert after(use(2), rounds(3), mana=13, spent="87/10")["mana"] == 0


def test_recharge_is_a_share_of_the_maximum_not_the_base():
    assert after(use(10), rounds(2), alignment="dark")["mana"] == 10


class Naive:
    """The rules again, a round at a time, with no shortcuts."""

    def __init__(self, most, mana, kept, exhausted, wait, trance, empty_ticks):
        self.most, self.mana, self.kept, self.trance = most, mana, list(kept), trance
        self.exhausted, self.wait, self.empty_ticks, self.rounds = exhausted, wait, empty_ticks, 0

    def regain(self):
        percent = (10 if self.trance else 5) if self.exhausted else (25 if self.trance else 10)
        self.mana = min(self.most, self.mana + Fraction(self.most * percent, 100))
        self.exhausted = self.exhausted and self.mana < self.most

    def pay(self):
        for power in list(self.kept):
            if power.dice > int(self.mana):
                self.kept.remove(power)
                continue
            self.mana -= power.dice
            if self.mana < 1:
                self.exhausted, self.wait = True, self.empty_ticks

    def tick(self):
        self.pay()
        if self.wait:
            self.wait -= 1
        else:
            self.regain()

    def quiet_round(self, *, with_upkeep=False):
        self.rounds += 1
        if self.rounds % 100 == 0:
            self.tick()
            return
        if with_upkeep:
            self.pay()
        if self.trance and not self.wait:
            self.regain()

    def check(self, rules, sheet):
        got = pool.exact(rules, sheet), list(sheet.kept), sheet.exhausted, sheet.drained
        assert got == (self.mana, self.kept, self.exhausted, self.wait)


@st.composite
def starts(draw):
    empty_ticks = draw(st.sampled_from([3, 3, 0]))
    system = load_system("mana", {"mana": {"recharge": {"exhausted-ticks": empty_ticks}}})
    most = draw(st.integers(1, 120))
    mana = Fraction(draw(st.integers(0, most * 20)), 20)
    dice = draw(st.lists(st.integers(1, 2 + most // 8), max_size=3))
    kept = tuple(Kept(f"power {number}", each) for number, each in enumerate(dice))
    exhausted = mana < most and draw(st.booleans())
    wait = draw(st.integers(0, empty_ticks)) if exhausted else 0
    trance = draw(st.sampled_from(["", "", "emptiness"]))
    sheet = ManaSheet(mana=most, spent=str(most - mana), kept=kept, exhausted=exhausted, drained=wait, trance=trance)
    return system, sheet, Naive(most, mana, kept, exhausted, wait, trance, empty_ticks)


def passed(system, sheet, since, seconds, in_rounds):
    change = system.pass_time(sheet, since, since + seconds, in_rounds=in_rounds)
    return system.sheet(change.sheet) if change else sheet


@settings(max_examples=300)
@given(starts(), st.lists(st.tuples(st.booleans(), st.integers(0, 12) | st.integers(0, 300)), min_size=1, max_size=5))
def test_any_pieces_of_time_give_what_round_by_round_does(start, pieces):
    system, sheet, naive = start
    clock = 0
    for in_rounds, count in pieces:
        seconds = count * (6 if in_rounds else 60)
        sheet, clock = passed(system, sheet, clock, seconds, in_rounds), clock + seconds
        for _ in range(seconds // 6):
            naive.tick() if in_rounds else naive.quiet_round()
        naive.check(system.rules, sheet)


@pytest.mark.parametrize("each_round", [False, True])
@pytest.mark.parametrize("trance", ["", "emptiness"])
@pytest.mark.parametrize(
    ("most", "mana", "dice"),
    [(20, 20, (4,)), (20, 20, (3, 1)), (20, 9, (6,)), (40, 1, (1,)), (400, 400, (1,)), (900, 500, (2, 1)), (8, 2, ())],
)
def test_odd_stretches_give_what_round_by_round_does_on_either_reading_of_upkeep(most, mana, dice, trance, each_round):
    system = load_system("mana", {"mana": {"readings": {"upkeep-each-round": each_round}}})
    kept = tuple(Kept(f"power {number}", each) for number, each in enumerate(dice))
    sheet = ManaSheet(mana=most, spent=str(most - mana), kept=kept, trance=trance)
    naive = Naive(most, Fraction(mana), kept, False, 0, trance, 3)
    for count in (1, 1, 2, 3, 90, 5, 1, 96, 3, 250, 1, 47, 2):
        sheet = passed(system, sheet, 0, count * 6, False)
        for _ in range(count):
            naive.quiet_round(with_upkeep=each_round)
        naive.check(system.rules, sheet)


@pytest.mark.parametrize(("idle", "seconds", "rounds_passed"), [(60, 12, 2), (594, 18, 3), (594, 1206, 201)])
def test_a_trance_counts_each_round_once_wherever_the_tick_falls(idle, seconds, rounds_passed):
    """Each round costs 2 and gives back 1% of 150."""
    house = {"recharge": {"trance-rate": 1}, "readings": {"upkeep-each-round": True}}
    rules = load_system("mana", {"mana": house}).rules
    sheet = ManaSheet(mana=150, kept=(Kept("a", 2),), trance="emptiness", idle=idle)
    assert pool.exact(rules, recharge.after_seconds(rules, sheet, seconds)) == 150 - Fraction(rounds_passed, 2)


def test_seconds_kept_under_a_longer_tick_bring_only_the_next_one():
    rules = load_system("mana").rules
    sheet = ManaSheet(mana=20, spent="10", idle=5000)
    assert [pool.whole(rules, recharge.after_seconds(rules, sheet, seconds)) for seconds in (0, 1)] == [10, 12]


@given(starts(), st.lists(st.integers(0, 2000), max_size=6))
def test_pieces_give_the_very_sheet_that_their_sum_does(start, pieces):
    system, sheet, _ = start
    whole = passed(system, sheet, 0, sum(pieces), False)
    for seconds in pieces:
        sheet = passed(system, sheet, 0, seconds, False)
    assert sheet == whole


@pytest.mark.parametrize("in_rounds", [True, False])
@pytest.mark.parametrize(
    "keys",
    [
        {"mana": 20, "spent": "20", "exhausted": True, "drained": 3},
        {"mana": 20, "kept": (Kept("a", 2),), "spent": "7"},
        {"mana": 999, "kept": (Kept("a", 100),)},
        {"mana": 1001, "kept": (Kept("a", 100),), "spent": "800"},
        {"mana": 40, "kept": (Kept("a", 3), Kept("b", 30)), "trance": "emptiness"},
    ],
)
def test_a_year_and_a_millennium_take_a_handful_of_ticks(keys, in_rounds, monkeypatch):
    ticks, real = [], recharge._tick
    monkeypatch.setattr(recharge, "_tick", lambda *given: ticks.append(1) or real(*given))
    for days in (1, 365, 365_000):
        ticks.clear()
        passed(load_system("mana"), ManaSheet(**keys), 0, days * DAY, in_rounds)
        assert 0 < len(ticks) < 15


def test_time_leaves_a_rested_sheet_alone():
    assert load_system("mana").pass_time(ManaSheet(mana=20), 0, 330, in_rounds=False) is None
