"""Awards, reversals and the clock, without the window."""

import pytest
from msgspec.structs import replace

from app.awards import Award, other_points
from app.clock import clock_text, pass_time, preview_time
from app.history import apply_change, history_of, reverse_entry
from app.roster import create_character, entrant_for, roster_rows, save_character
from app.systems.mana.deeds import Deed, edit_numbers, mana_of
from engine.core.entrants import Entrant
from engine.core.errors import Illegal, Invalid
from engine.core.options import Action
from engine.core.views import SheetChange
from engine.mana import pool
from engine.records import Campaign, Character
from support.fights import begin
from support.mana import KNIGHT


@pytest.fixture
def knight(book, campaign):
    return lambda name="Aria", **keys: create_character(book, campaign, name, {"mana": KNIGHT | keys})


def since_opening(book, character_id):
    return [entry for entry in history_of(book, character_id) if entry.kind != "opening"]


def fresh(book, character):
    return book.get(Character, character.id)


def sheet(book, character):
    return mana_of(book, fresh(book, character))[1]


def mana(book, character):
    system, now = mana_of(book, fresh(book, character))
    return pool.pool_text(system.rules, now)


def award(book, character, **amounts):
    given = Award(book, [fresh(book, character)], amounts)
    for grant in given.waiting:
        grant.deed.choose("decline")
    given.save("a reason")
    return since_opening(book, character.id)[-1]


def promote(book, character, dice):
    deed = Deed(book, fresh(book, character), Action("promote"))
    deed.throw(dice)
    deed.save("Promote")
    return since_opening(book, character.id)[-1]


def test_an_award_to_many_is_one_undo_and_follows_each_sheet(book, campaign, knight):
    people = [knight(lsp=50), knight("Bren", lsp=50, tap="living-force"), create_character(book, campaign, "Cato")]
    Award(book, people, {"dsp": 1, "Favour": 3}).save("The raid")
    assert [sheet(book, each).dsp for each in people] == [1, 2, 1]
    assert [(e.reason, e.amounts) for e in since_opening(book, people[1].id)] == [
        ("The raid", {"dsp": 2}),
        ("The raid", {"points:Favour": 3}),
    ]
    book.undo(campaign)
    assert [(sheet(book, each).dsp, since_opening(book, each.id)) for each in people] == [(0, [])] * 3


def test_nobody_is_awarded_while_a_fall_is_unanswered(book, knight):
    people = [knight(lsp=50), knight("Bren")]
    with pytest.raises(Invalid, match="Bren"):
        Award(book, people, {"dsp": 1}).save("")
    assert sheet(book, people[0]).dsp == 0


def test_other_points_add_up_by_name_and_never_touch_the_record(book, campaign, knight):
    aria = knight()
    for name, amount in (("Wins", 3), (" wins ", -1), ("lsp", 4)):
        Award(book, [fresh(book, aria)], {name: amount}).save("")
    assert other_points(since_opening(book, aria.id)) == {"Wins": 2}
    assert (sheet(book, aria).lsp, roster_rows(book, campaign)[0].wins) == (4, 0)


def test_a_reversal_leaves_later_awards(book, knight):
    aria = knight(lsp=50)
    mistake = award(book, aria, dsp=3)
    award(book, aria, dsp=1)
    reverse_entry(book, mistake.id)
    assert sheet(book, aria).dsp == 1
    assert since_opening(book, aria.id)[-1].amounts == {"dsp": -3}
    with pytest.raises(Illegal, match="already reversed"):
        reverse_entry(book, mistake.id)


def test_reversing_the_award_reverses_its_fall(book, knight):
    aria = knight(dsp=9, lsp=10)
    mistake = award(book, aria, dsp=1)
    award(book, aria, lsp=2)
    assert mana(book, aria) == "25/25"
    reverse_entry(book, mistake.id)
    assert (sheet(book, aria).alignment, sheet(book, aria).lsp, mana(book, aria)) == ("light", 12, "20/20")


def test_promotions_are_reversed_from_the_top(book, knight):
    aria = knight(rank="student")
    first, second = promote(book, aria, "4 4 4"), promote(book, aria, "9")
    with pytest.raises(Illegal, match="Reverse that one first"):
        reverse_entry(book, first.id)
    reverse_entry(book, second.id)
    assert (sheet(book, aria).rank, mana(book, aria)) == ("apprentice", "26/26")


@pytest.mark.parametrize(("text", "base"), [("3 4 4", 26), ("3+4+4", 26), ("3,4,4", 26), ("13", 26), ("=40", 40)])
def test_typed_dice_are_faces_or_a_total_with_pips(book, knight, text, base):
    aria = knight(knowledge="3D+2")
    promote(book, aria, text)
    assert sheet(book, aria).mana == base


@pytest.mark.parametrize(
    ("text", "why"),
    [("3 4", "takes 3"), ("3 4 4 4", "Too many"), ("3 4 7", "no 7"), ("40", "3 to 18"), ("x", "not a roll")],
)
def test_bad_dice_are_refused_and_still_asked_for(book, knight, text, why):
    deed = Deed(book, knight(), Action("promote"))
    with pytest.raises(Invalid, match=why):
        deed.throw(text)
    deed.throw()
    assert 21 <= deed.after.mana <= 29


def test_a_typed_base_is_in_the_history_and_only_caps_the_pool(book, knight):
    aria = edit_numbers(book, knight(spent="8"), "base mana", mana=15)
    assert since_opening(book, aria.id)[0].text == "Base mana 20 → 15; mana 12/20 → 12/15"


def test_a_fight_spends_mana_and_keeps_an_award_made_meanwhile(book, campaign, knight):
    aria = knight(lsp=50)
    session = begin(book, campaign, "ultimate", [entrant_for(aria, ["mana"]), Entrant("Bren")])
    session.act(Action("dm-lose", targets=("Aria",), params={"pool": "mana", "amount": 8}))
    award(book, aria, dsp=2)
    session.act(Action("dm-end", params={"winner": "Aria"}))
    assert (mana(book, aria), sheet(book, aria).dsp) == ("12/20", 2)
    (won,) = (entry for entry in since_opening(book, aria.id) if entry.kind == "fight")
    reverse_entry(book, won.id)
    assert roster_rows(book, campaign)[0].wins == 0


def test_the_preview_is_what_happens_and_undo_takes_it_back(book, campaign, knight):
    aria, rested = knight(spent="12"), knight("Bren")
    archived = save_character(book, replace(knight("Cato", spent="12"), archived=True), "Archive")
    ((who, (change,)),) = preview_time(book, campaign, 30, "minutes").changes
    assert (who.name, change.text, mana(book, aria)) == ("Aria", "Mana 8/20 → 14/20 (10% a tick)", "8/20")
    pass_time(book, campaign, 30, "minutes")
    (entry,) = since_opening(book, aria.id)
    assert (entry.text, entry.reason, entry.clock) == (change.text, "30 minutes passed", 1800)
    assert (mana(book, aria), mana(book, archived), since_opening(book, rested.id)) == ("14/20", "8/20", [])
    book.undo(campaign)
    assert (mana(book, aria), book.get(Campaign, campaign).clock, since_opening(book, aria.id)) == ("8/20", 0, [])


def test_rounds_are_ticks_of_six_seconds(book, campaign, knight):
    aria = knight(spent="12")
    assert clock_text(pass_time(book, campaign, 2, "rounds").until) == "Day 1, 00:00:12"
    assert mana(book, aria) == "12/20"
    assert clock_text(pass_time(book, campaign, 365, "days").until) == "Day 366, 00:00:12"


def test_an_unreadable_sheet_is_named_and_stops_nobody_else(book, campaign, knight):
    aria, _ = knight(spent="12"), knight("Bren", spent="a lot")
    (why,) = pass_time(book, campaign, 1, "days").skipped
    assert "Bren" in why
    assert mana(book, aria) == "20/20"


@pytest.mark.parametrize(("count", "unit"), [(0, "days"), (100_000, "days"), (1, "weeks")])
def test_nonsense_time_is_refused(book, campaign, count, unit):
    with pytest.raises(Invalid):
        pass_time(book, campaign, count, unit)


def test_another_systems_numbers_are_reversed_by_difference_and_words_only_in_order(book, campaign):
    aria = create_character(book, campaign, "Aria", {"proficiencies": {"strength": 1}})
    for keys in ({"strength": 3}, {"strength": 4, "size": "large"}, {"strength": 4, "size": "small"}):
        with book.change("Train", campaign) as command:
            aria = apply_change(book, command, aria, SheetChange("proficiencies", keys, "purchase", "Trained"))
    first, second, _ = since_opening(book, aria.id)
    reverse_entry(book, first.id)
    assert fresh(book, aria).sheets["proficiencies"]["strength"] == 2
    with pytest.raises(Illegal, match="Reverse that one first"):
        reverse_entry(book, second.id)


def test_a_fall_is_judged_after_the_same_awards_losses(book, campaign):
    aria = create_character(book, campaign, "Aria", {"mana": KNIGHT | {"dsp": 4, "lsp": 10}})
    award(book, aria, dsp=1, lsp=-5)
    assert sheet(book, aria).alignment == "dark"
