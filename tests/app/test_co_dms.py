"""A campaign that two DMs pass back and forth."""

import gzip
import json

import pytest
from msgspec.structs import replace

from app import bestiary, drafts
from app.book import Book, new_id
from app.campaigns import create_campaign, save_campaign
from app.clock import pass_time
from app.fights import corrections
from app.fights.session import Session
from app.fights.start import start_fight
from app.history import reverse_entry
from app.missions import plan
from app.roster import create_character, roster_rows
from app.sharing.arrivals import arrival_of
from app.sharing.merging import OFFER
from app.sharing.packing import character_share, fight_share, house_rules_share
from app.systems.force_lock.injuries import give_care, set_treatment
from app.systems.mana.deeds import Deed
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.core.options import Action
from engine.records import Document, Fight
from exchange.share_files import read_share, write_share
from resources.loader import standard_tables
from support.co_dms import DM, as_version_1, end
from support.damage import flip_in
from support.fights import hp
from support.transfer import way

RULE = {"mana": {"recharge": {"round-seconds": 10}}}


@pytest.fixture
def dms(tmp_path):
    a, b = DM(tmp_path / "a"), DM(tmp_path / "b")
    a.found()
    b.take(a.file())
    yield a, b
    a.book.close()
    b.book.close()


def set_rules(dm, rules):
    save_campaign(dm.book, replace(dm.record, house_rules=rules), "Rules")


def lsp(dm):
    return dm.number("Aria", "mana", "lsp")


def injury(dm, name="Aria"):
    return dm.number(name, "force-lock", "injury")


def record(dm, name="Aria"):
    return next((row.wins, row.losses) for row in roster_rows(dm.book, dm.campaign) if row.name == name)


def treat(dm, name, treatment):
    give_care(dm.book, dm[name], set_treatment(treatment))


def sheet_file(dm, name="Aria"):
    return write_share(character_share(dm.book, [dm[name]]))


def correct_last(session, do, **params):
    step = [each for each in session.steps() if each.done.draft.action.do == do][-1]
    action = step.done.draft.action
    corrections.correct(
        session, step, replace(step.done.draft, action=replace(action, params={**action.params, **params}))
    )


@pytest.mark.parametrize("as_sent", [bytes, as_version_1])
def test_what_only_one_side_changed_is_kept_and_awards_add_up(dms, as_sent):
    a, b = dms
    a.award("Aria", "LSP", 5)
    a.edit("Aria", notes="Owes Bren")
    end(a.fight("Aria", 20))
    set_rules(a, RULE)
    b.award("Aria", "LSP", 2)
    create_character(b.book, b.campaign, "Cato")
    for _ in range(2):
        assert a.take(as_sent(b.file())).disputes == []
        assert (lsp(a), a["Aria"].notes, injury(a), a.record.house_rules) == (37, "Owes Bren", 20, RULE)
    assert b.take(a.file()).disputes == []
    assert b.shared_state() == a.shared_state() and a["Cato"]


@pytest.mark.parametrize(("keep_mine", "notes", "points"), [(False, "theirs", 52), (True, "ours", 42)])
def test_a_conflict_is_chosen_once_and_the_choice_travels(dms, keep_mine, notes, points):
    a, b = dms
    for dm, text, number in ((a, "ours", 40), (b, "theirs", 50)):
        dm.edit("Aria", notes=text)
        dm.set("Aria", "mana", "lsp", number)
    b.award("Aria", "LSP", 2)
    arrival = a.take(b.file(), keep_mine=keep_mine)
    assert {each.difference for each in arrival.disputes} == {("Notes", "ours", "theirs"), ("LSP", "42", "52")}
    assert b.take(a.file()).disputes == []
    assert [(dm["Aria"].notes, lsp(dm)) for dm in dms] == [(notes, points)] * 2


def test_a_version_1_number_is_a_conflict_each_time_and_awards_go_on_top(dms):
    a, b = dms
    a.award("Aria", "LSP", 5)
    b.set("Aria", "mana", "lsp", 50)
    data = as_version_1(b.file())
    assert (len(a.take(data, keep_mine=True).disputes), lsp(a)) == (1, 35)
    assert (len(a.take(data).disputes), lsp(a)) == (1, 55)
    assert (a.take(data).disputes, lsp(a)) == ([], 55)


def test_equal_settings_count_once(dms):
    a, b = dms
    for dm in dms:
        dm.set("Aria", "mana", "lsp", 40)
        dm.set("Aria", "anaxes", "rank", "master")
    assert (a.take(b.file()).disputes, lsp(a), len(a.history("Aria", "edit", "promotion"))) == ([], 40, 2)


def test_a_promotion_that_both_rolled_for_brings_its_mana_once(dms):
    a, b = dms
    for dm, total in ((a, "=8"), (b, "=12")):
        dm.set("Aria", "mana", "knowledge", "3D")
        deed = Deed(dm.book, dm["Aria"], Action("promote", forced=True))
        deed.throw(total)
        deed.save("Promote")
    theirs = b.number("Aria", "mana", "mana")
    (dispute,) = a.take(b.file()).disputes
    assert (dispute.difference.label, a.number("Aria", "mana", "mana")) == ("Base mana", theirs)


def test_both_may_add_to_a_list_and_clearing_a_field_travels(dms):
    a, b = dms
    a.edit("Aria", tags=("Jedi", "pilot"), notes="Old news")
    b.take(a.file())
    a.edit("Aria", tags=("Jedi", "pilot", "healer"))
    b.edit("Aria", tags=("Jedi", "spy"), notes="")
    assert a.take(b.file()).disputes == []
    assert (set(a["Aria"].tags), a["Aria"].notes) == ({"Jedi", "healer", "spy"}, "")


def test_an_old_file_turns_nothing_back(dms):
    a, b = dms
    b.edit("Aria", player="first")
    old = b.file()
    b.edit("Aria", player="second")
    a.take(b.file())
    assert (a.take(old).disputes, a["Aria"].player) == ([], "second")


def test_a_corrected_fight_replaces_its_ending_on_the_other_machine(dms):
    a, b = dms
    fight = end(a.fight("Aria", 20))
    b.take(a.file())
    correct_last(b.session(fight), "dm-lose", amount=15)
    a.take(b.file())
    assert (record(a), injury(a)) == ((1, 0), 15)
    correct_last(b.session(fight), "dm-end", winner="Enemies")
    a.take(b.file())
    assert (record(a), injury(a), a.session(fight).fight.result.winner) == ((0, 1), 15, "Enemies")


@pytest.mark.parametrize("as_sent", [bytes, as_version_1])
def test_a_reversal_arrives_and_counts_once_if_both_made_it(dms, as_sent):
    a, b = dms
    end(a.fight("Aria", 20))
    b.take(a.file())
    for dm, kinds in ((a, ["injury"]), (b, ["fight", "injury"])):
        for entry in dm.history("Aria", *kinds):
            reverse_entry(dm.book, entry.id)
    a.take(as_sent(b.file()))
    assert (record(a), injury(a), len(a.history("Aria", "reversal"))) == ((0, 0), 0, 2)


def test_a_fight_that_went_two_ways_stays_unless_the_file_is_chosen(dms):
    a, b = dms
    fight = a.fight("Aria", 20)
    b.take(a.file())
    end(fight)
    end(b.session(fight), "Enemies")
    a.take(b.file())
    b.take(a.file())
    assert (record(a), record(b), injury(a)) == ((1, 0), (0, 1), 20)
    arrival = arrival_of(a.book, a.campaign, read_share(b.file()))
    arrival.choices = {dispute.key: True for dispute in arrival.disputes}
    arrival.accept.take()
    assert (record(a), injury(a)) == ((0, 1), 20)


def test_undoing_a_shared_award_travels_and_so_does_redoing_it(dms):
    a, b = dms
    a.award("Aria", "LSP", 5)
    b.take(a.file())
    a.book.undo(a.campaign)
    stale = b.file()
    b.take(a.file())
    assert (lsp(b), b.history("Aria", "award")) == (30, [])
    a.book.undo(a.campaign, redo=True)
    b.take(a.file())
    b.take(stale)
    assert lsp(b) == 35


def test_an_undone_merge_can_be_made_again(dms):
    a, b = dms
    b.award("Aria", "LSP", 2)
    b.edit("Aria", notes="New")
    before = a.shared_state()
    a.take(b.file())
    a.book.undo(a.campaign)
    assert a.shared_state() == before
    a.take(b.file())
    assert (lsp(a), a["Aria"].notes) == (32, "New")


def test_the_later_clock_wins_and_heals_once(dms):
    a, b = dms
    pass_time(a.book, a.campaign, 1, "days")
    pass_time(b.book, b.campaign, 2, "days")
    from_a, from_b = a.file(), b.file()
    assert a.take(from_b).disputes == b.take(from_a).disputes == []
    assert [(dm.record.clock, injury(dm, "Bren")) for dm in dms] == [(2 * 86_400, 10)] * 2


def test_a_character_from_a_later_clock_is_not_healed_for_the_same_day_again(dms):
    a, b = dms
    pass_time(a.book, a.campaign, 1, "days")
    b.take(sheet_file(a, "Bren"))
    pass_time(b.book, b.campaign, 2, "days")
    assert injury(b, "Bren") == 10


@pytest.mark.parametrize("days_passed", [0, 1])
def test_a_treatment_that_only_the_earlier_clock_knew_of_gets_the_days_that_it_missed(dms, days_passed):
    a, b = dms
    pass_time(a.book, a.campaign, 2, "days")
    end(b.fight("Aria", 50))
    treat(b, "Aria", "meditation")
    create_character(b.book, b.campaign, "Cato", {"force-lock": {"injury": 25, "treatment": "meditation"}})
    if days_passed:
        pass_time(b.book, b.campaign, days_passed, "days")
    from_a, from_b = a.file(), b.file()
    for _ in range(2):
        assert a.take(from_b).disputes == b.take(from_a).disputes == []
        # Meditation heals 10 a day.
        assert [[injury(dm, name) for name in ("Aria", "Bren", "Cato")] for dm in dms] == [[30, 10, 5]] * 2
        assert a.shared_state() == b.shared_state()
    assert a.take(b.file()).disputes == b.take(a.file()).disputes == []
    assert (injury(a), injury(b)) == (30, 30)


def test_the_missed_days_are_shown_first_and_undone_with_the_merge(dms):
    a, b = dms
    end(a.fight("Aria", 50))
    b.take(a.file())
    pass_time(a.book, a.campaign, 2, "days")
    treat(b, "Aria", "meditation")
    before = a.shared_state()
    assert dict(a.take(b.file()).groups)["Aria"][-1].after.endswith("maximum HP 50 → 70")
    a.book.undo(a.campaign)
    assert a.shared_state() == before


def test_days_that_passed_before_an_injury_do_not_heal_it(dms):
    a, b = dms
    pass_time(a.book, a.campaign, 2, "days")
    end(a.fight("Aria", 50))
    treat(b, "Aria", "meditation")
    a.take(b.file())
    assert injury(a) == 50


def test_a_corrected_ending_waits_for_its_fight_when_only_the_character_is_sent(dms):
    a, b = dms
    fight = end(a.fight("Aria", 20))
    b.take(a.file())
    correct_last(b.session(fight), "dm-lose", amount=15)
    correct_last(b.session(fight), "dm-end", winner="Enemies")
    b.award("Aria", "LSP", 2)
    (remark,) = a.take(sheet_file(b)).remarks
    assert fight.fight.title in remark and (record(a), injury(a), lsp(a)) == ((1, 0), 20, 32)
    b.take(a.file())
    a.take(b.file())
    assert [(record(dm), injury(dm)) for dm in dms] == [((0, 1), 15)] * 2


@pytest.mark.parametrize("had_it", [True, False])
def test_a_damaged_award_never_counts_twice_for_the_co_dm(dms, had_it):
    a, b = dms
    a.award("Aria", "LSP", 5, "The raid")
    sound = a.file()
    if had_it:
        b.take(sound)
    a.book.close()
    flip_in(a.book.home, b'"reason":"The raid')
    a.book = Book(a.book.home)
    b.take(a.file())
    assert a.book.unreadable and lsp(b) == (35 if had_it else 30)
    b.take(sound)
    assert lsp(b) == 35


def test_namesakes_become_one_character_and_stay_so_after_a_new_name(dms):
    a, b = dms
    for dm in dms:
        create_character(dm.book, dm.campaign, "Cato", {"mana": {"lsp": 10}})
    fight = end(b.fight("Cato", 5))
    a.take(b.file())
    b.edit("Cato", name="Cato Marr")
    correct_last(fight, "dm-lose", amount=7)
    assert a.take(b.file()).disputes == b.take(a.file()).disputes == []
    assert (injury(a, "Cato Marr"), a.number("Cato Marr", "mana", "lsp")) == (7, 10)
    assert a.shared_state() == b.shared_state()


def test_a_copy_on_the_same_machine_merges_back_without_counting_twice(dms):
    a, _ = dms
    a.award("Aria", "LSP", 5)
    end(a.fight("Aria", 20))
    original = a.campaign
    a.campaign = way(arrival_of(a.book, original, read_share(a.file())), "Open as a new campaign").take().campaign
    a.award("Aria", "LSP", 2)
    data, a.campaign = a.file(), original
    assert a.take(data).disputes == []
    assert (lsp(a), injury(a), record(a), len(a.book.all(Fight, campaign=original))) == (37, 20, (1, 0), 1)


@pytest.mark.parametrize(("theirs", "disputed", "result"), [(30, False, 35), (35, False, 35), (36, True, 36)])
def test_a_version_1_sheet_states_a_total_that_may_hold_our_awards(dms, theirs, disputed, result):
    a, b = dms
    a.award("Aria", "LSP", 5)
    b.set("Aria", "mana", "lsp", theirs)
    assert (bool(a.take(as_version_1(sheet_file(b))).disputes), lsp(a)) == (disputed, result)


def test_a_mission_travels_with_its_plan_and_both_dms_run_a_fight_of_it(dms):
    a, b = dms
    mission = start_fight(a.book, a.campaign, "force-lock", [a.entrant("Aria"), a.entrant("Bren")], is_mission=True)
    key = plan.save_encounter(a.book, mission, plan.Encounter(name="Gate"))
    b.take(write_share(fight_share(a.book, mission)))
    for dm, name, change in ((a, "Aria", {"notes": "Two guards"}), (b, "Bren", {"name": "North gate"})):
        end(dm.fight(name, 10, mission=mission.id))
        plan.save_encounter(dm.book, mission, replace(plan.plan_of(dm.book, mission).encounters[key], **change), key)
    assert a.take(write_share(fight_share(b.book, b.book.get(Fight, mission.id)))).disputes == []
    encounter = plan.plan_of(a.book, mission).encounters[key]
    assert (encounter.name, encounter.notes) == ("North gate", "Two guards")
    assert hp(Session(a.book, mission.id)) == {"Aria": 90, "Bren": 60}


def test_removing_from_the_bestiary_travels_unless_the_other_has_changed_it(dms):
    a, b = dms
    ids = [bestiary.add_npc(a.book, a.campaign, bestiary.Npc("anaxes", Entrant(name))) for name in ("Guard", "Droid")]
    b.take(a.file())
    for id_ in ids:
        bestiary.remove_npc(b.book, id_)
    bestiary.save_npc(a.book, a.campaign, replace(bestiary.find_npc(a.book, ids[1]), notes="Rusty"), ids[1])
    (dispute,) = a.take(b.file(), keep_mine=True).disputes
    assert (dispute.subject, *dispute.difference[1:]) == ("Droid", "changed", "removed")
    assert list(bestiary.npcs_of(a.book, a.campaign)) == ids[1:]


def test_drafts_stay_on_their_machine(dms):
    a, _ = dms
    with a.book.change("Draft", None) as command:
        command.put(Document(id=new_id(), campaign=a.campaign, kind=drafts.KIND, body={"text": "Half a thought"}))
    assert b"Half a thought" not in a.file()


@pytest.mark.parametrize("wanted", [True, False])
def test_a_character_brings_their_history_and_offers_the_forms_that_they_use(dms, wanted):
    a, b = dms
    form = standard_tables("anaxes")["forms"]["shii-cho"]
    forms = {"vaapad": {**form, "label": "Vaapad", "aliases": []}, "unused": {**form, "label": "Unused", "aliases": []}}
    set_rules(a, {**RULE, "anaxes": {"forms": forms}})
    a.set("Aria", "anaxes", "forms", {"vaapad": "expert"})
    a.award("Aria", "LSP", 5, "The raid")
    b.campaign = create_campaign(b.book, "Another guild").id
    arrival = arrival_of(b.book, b.campaign, read_share(sheet_file(a)))
    arrival.choices[OFFER] = wanted
    arrival.accept.take()
    assert (arrival.offered, lsp(b), b.history("Aria", "award")[0].reason) == (["Vaapad"], 35, "The raid")
    assert b.record.house_rules == ({"anaxes": {"forms": {"vaapad": forms["vaapad"]}}} if wanted else {})


def test_a_file_of_house_rules_leaves_those_that_it_lacks(dms):
    a, b = dms
    set_rules(a, RULE)
    set_rules(b, {"ultimate": {"hp": 7}})
    b.take(write_share(house_rules_share(a.book, a.campaign)))
    assert b.record.house_rules == {"ultimate": {"hp": 7}, **RULE}


@pytest.mark.parametrize("item", [b"{}", b"[]", b"0", b'""', b'{"a":0}'])
def test_millions_of_tiny_values_are_refused_before_they_are_decoded(item):
    text = b'{"format":"duelbook","version":1,"kind":"campaign","history":[' + (item + b",") * 5_000_000 + b"0]}"
    with pytest.raises(Invalid, match="limit of values"):
        read_share(gzip.compress(text, 1))


def test_notes_full_of_braces_and_quotes_still_travel(dms):
    a, b = dms
    a.edit("Aria", notes='\\"' + "{[," * 1_500_000)
    data = a.file()
    assert json.loads(data)["version"] == 2
    b.take(data)
    assert b["Aria"].notes == a["Aria"].notes
