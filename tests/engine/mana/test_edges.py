"""House rules, odd sheets, and changes that meet on one sheet. The character is a light Knight with 20 mana."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from engine.core.answers import Picked
from engine.core.errors import Invalid
from engine.core.options import Action
from engine.core.runner import run_step
from engine.core.scene import Scene
from engine.mana import pool, ratio, recharge
from engine.mana.changes import carry_over
from engine.mana.costs import quote_power
from engine.mana.sheet import Kept
from support.mana import KNIGHT
from support.play import Play, hyphens, rows, system_of

KEPT = {"kept": [{"power": "telekinesis", "dice": 4}]}
DEAR_UPKEEP = {"costs": {"upkeep_per_die": 2}}


@pytest.fixture
def rules():
    return system_of("mana").rules


def sheet(**keys):
    return system_of("mana").sheet(hyphens(KNIGHT | keys))


def alone(**keys):
    return Play("mana", A=KNIGHT | keys)


def duel(**keys):
    return Play("ultimate", A={"ledger": KNIGHT | keys}, B={})


def test_a_house_rate_of_upkeep_is_quoted_printed_and_paid():
    system = system_of("mana", **DEAR_UPKEEP)
    assert quote_power(system.rules, sheet(), {"d": 4}).upkeep == pool.upkeep(system.rules, sheet(**KEPT)) == 8
    assert rows(system.sheet_sections(sheet())[1])["Upkeep"][:3] == ("2", "4", "6")
    assert pool.whole(system.rules, recharge.after_rounds(system.rules, sheet(**KEPT), 1)) == 20 - 8 + 2


@pytest.mark.parametrize(
    ("params", "noted"),
    [({"power": "telekinesis"}, True), ({"power": "healing", "damage": True}, True), ({"power": "healing"}, False)],
)
def test_dark_damage_is_noted_for_an_offensive_power_or_a_damage_roll(rules, params, noted):
    notes = quote_power(rules, sheet(alignment="dark"), {"d": 4, **params}).notes
    assert ("Damage is 6D for a dark character" in notes) == noted


def test_a_cost_of_exactly_the_least_needs_no_making_up(rules):
    quote = quote_power(rules, sheet(dsp=5, lsp=10), {"d": 1, "intent": "dark"})
    assert quote.sum_text() == "2 for 1D raised, −1 for a dark use at 1:2"


@pytest.mark.parametrize(
    ("name", "label"),
    [("force  LIGHTNING", "Force Lightning"), ("battle-meditation", "Battle Meditation"), ("Art of War", "Art of War")],
)
def test_a_power_is_labelled_by_its_row_its_id_or_as_it_was_typed(rules, name, label):
    assert rules.power(name).label == label


def test_a_difficulty_has_at_most_nine_digits(rules):
    assert rules.difficulty("9" * 9) == 999_999_999
    with pytest.raises(Invalid, match="unknown difficulty"):
        rules.difficulty("9" * 10)


def test_an_unknown_rank_counts_as_the_lowest(rules):
    assert (rules.rank("elder").label, rules.next_rank("elder")) == ("Student", "apprentice")


@pytest.mark.parametrize(("willpower", "higher"), [("2D+3", "Knowledge 3D"), ("2D+4", "Willpower 2D+4")])
def test_a_die_is_worth_three_and_a_half_pips(willpower, higher):
    assert higher in alone(mana=0, knowledge="3D", willpower=willpower).do("A", "initial-roll").lines


def test_a_new_knight_rolls_the_initial_mana_and_half_of_knowledge_for_each_of_three_promotions():
    play = alone(mana=0, rank="knight", willpower="4D", knowledge="2D")
    sheet = play.do("A", "roll-to-rank", A=[3, 3, 3, 4, 1, 2, 4, 4, 5, 6])["A"].ledger
    assert (sheet.mana, sheet.rank) == (13 + 1 + 4 + 5, "knight")


def test_an_initial_roll_that_the_dm_allows_again_replaces_the_base():
    assert alone().do("A", "initial-roll", forced=True, A=[3] * 4)["A"].ledger.mana == 12


def test_a_roll_below_zero_gives_no_mana():
    assert alone(mana=0, knowledge="1D-3", willpower="").do("A", "initial-roll")["A"].ledger.mana == 0
    whole_roll = system_of("mana", growth={"knowledge_divisor": 1})
    assert Play(whole_roll, A=KNIGHT | {"knowledge": "1D-3"}).do("A", "promote")["A"].ledger.mana == 20


def test_a_promotion_without_knowledge_adds_nothing():
    promoted = alone(knowledge="").do("A", "promote", forced=True)["A"].ledger
    assert (promoted.rank, promoted.mana) == ("master", 20)


def test_without_willpower_the_dms_leave_stands_for_the_roll():
    play = alone(willpower="").do("A", "tap", forced=True)
    assert (play.rolls, play["A"].ledger.tap) == ([], "living-force")


def test_spending_nothing_or_from_no_pool_does_not_exhaust(rules):
    assert not pool.spend(rules, sheet(spent="39/2"), 0).exhausted
    assert not pool.spend(rules, sheet(mana=0), 2).exhausted


@pytest.mark.parametrize(("difficulty", "resist", "kept"), [(8, [2, 6], True), (9, [2, 6], False), (8, [3, 6], False)])
def test_a_power_must_meet_both_its_difficulty_and_the_roll_to_resist(difficulty, resist, kept):
    play = duel().do("A", "mana-use", d=2, keep=True, difficulty=difficulty, resist="2D", A=[4, 4], B=resist)
    assert bool(play["A"].ledger.kept) == kept


@pytest.mark.parametrize(
    ("keys", "source"),
    [({"alignment": "dark"}, "against the dark side"), ({"tap": "living-force"}, "against Tap Living Force")],
)
def test_a_lone_foe_resists_unasked_and_the_roll_names_its_gain(keys, source):
    play = duel(**keys).do("A", "mana-use", d=1, pick="resist")
    (roll,) = [event.roll for event in play.events if event.roll and event.who == "B"]
    assert ([(each.source, each.amount) for each in roll.modifiers], play.picks("resister")) == ([(source, 5)], {})


def test_resisting_is_offered_only_where_there_is_a_foe_and_a_gain():
    assert duel().do("A", "mana-use", d=1).picks("resist") == {}
    assert alone(alignment="dark").do("A", "use", d=1).picks("resist") == {}


def test_holding_back_at_the_price_uses_nothing():
    play = duel()
    action = Action("mana-use", "A", params={"d": 2, "keep": True})
    assert run_step(play.system, play.state, action, lambda slot: Picked("hold")).state == play.state


@pytest.mark.parametrize(("keys", "do"), [(KEPT, "drop"), ({"trance": "emptiness"}, "wake")])
def test_dropping_and_waking_are_logged_as_endings(keys, do):
    assert [event.effect.ended for event in alone(**keys).do("A", do).events if event.effect] == [True]


@pytest.mark.parametrize(("keys", "cause"), [(KEPT, "upkeep and recharge"), ({"spent": "5"}, "recharge")])
def test_a_rounds_change_of_mana_names_its_cause(keys, cause):
    assert [event.change.cause for event in duel(**keys).skip(2).events if event.change] == [cause]


def test_an_ability_of_no_dice_is_free():
    play = duel(dsp=5, lsp=10)
    assert play.system.ledger.price(play["A"], 0) == (0, "")


def test_paying_for_an_ability_ends_a_trance():
    play = duel(trance="emptiness")
    scene = Scene(play.state)
    play.system.ledger.pay(scene, "A", 2, "Force Push")
    assert (scene["A"].ledger.trance, scene["A"].ledger.spent) == ("", "4")


def test_a_fight_leaves_no_entry_if_the_sheet_already_has_its_change():
    play = duel().do("A", "mana-trance")
    assert play.system.ledger.aftermath(KNIGHT, play["A"], KNIGHT | {"trance": "emptiness"}) is None


def test_kept_powers_merge_with_those_raised_and_dropped_meanwhile(rules):
    stays, dropped, raised, meanwhile = (Kept(name, 1) for name in ("stays", "dropped", "raised", "meanwhile"))
    before, after = replace(sheet(), kept=(stays, dropped)), replace(sheet(), kept=(stays, raised))
    now = replace(before, kept=(stays, dropped, meanwhile))
    assert carry_over(rules, now, before, after).kept == (stays, meanwhile, raised)


TIRED, EMPTY = {"spent": "10", "exhausted": True}, {"spent": "20", "exhausted": True, "drained": 3}


@pytest.mark.parametrize(
    ("now", "before", "after", "expected"),
    [
        pytest.param({"lsp": 1}, {}, {"spent": "4"}, (False, 0), id="never exhausted"),
        pytest.param({"lsp": 1}, {}, EMPTY, (True, 3), id="emptied by the change"),
        pytest.param(EMPTY, {}, {"spent": "4"}, (True, 3), id="emptied meanwhile"),
        pytest.param({}, TIRED, EMPTY, (True, 3), id="rested meanwhile, and emptied again by the change"),
    ],
)
def test_exhaustion_survives_a_merge_from_either_side(rules, now, before, after, expected):
    merged = carry_over(rules, sheet(**now), sheet(**before), sheet(**after))
    assert (merged.exhausted, merged.drained) == expected


@pytest.mark.parametrize(("dsp", "share"), [(0, 0), (1, 1), (7, 1)])
def test_any_dsp_with_no_lsp_is_one_to_one(dsp, share):
    assert ratio.share(dsp, 0) == Fraction(share)


def test_someone_about_to_fall_pays_as_in_the_row_below_even_if_a_house_row_lies_above():
    rules = system_of("mana", ratio={"2-to-1": {"dsp": 2, "lsp": 1, "surcharge": 30}}).rules
    assert ratio.costing_row(rules, sheet(dsp=5, lsp=5)).label == "9:10"


def test_there_is_nothing_to_reach_from_the_last_row_and_nothing_to_leave_before_the_first(rules):
    assert ratio.outlook(rules, sheet(dsp=5, lsp=5)).dsp_to_next == 0
    assert ratio.outlook(rules, sheet(dsp=1, lsp=99)).lsp_to_leave == 0


def test_the_roster_sorts_someone_with_no_row_before_the_first_row():
    clean, touched = (system_of("mana").roster_facts(sheet(dsp=dsp, lsp=25))["standing"] for dsp in (0, 1))
    assert clean.order < touched.order
