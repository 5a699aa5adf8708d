import gzip
import json

import pytest
from msgspec.structs import replace

from app.campaigns import save_campaign
from app.fights.session import Session
from app.history import history_of
from app.roster import create_character, entrant_for, named, portrait_of, save_character, set_portrait, with_sheet
from app.sharing.arrivals import arrival_of
from app.sharing.packing import campaign_share, character_share, fight_share, house_rules_share
from engine.core.errors import Invalid
from engine.core.options import Action
from engine.core.overrides import END
from engine.records import Campaign, Character, Fight
from exchange.share_files import read_share, write_share
from support.fights import attack, begin, hp, log_of, typed
from support.transfer import another_machine, arrive, roster_of, way


@pytest.fixture
def away(tmp_path):
    with another_machine(tmp_path / "away") as machine:
        yield machine


@pytest.fixture
def duel(book, campaign):
    entrants = [entrant_for(create_character(book, campaign, name), []) for name in ("Aria", "Bren")]
    session = begin(book, campaign, "anaxes", entrants)
    attack(session, "Aria", "Bren", "15 3")
    return session


def sent(session):
    return fight_share(session.book, session.fight)


def opened(machine, share):
    return Session(machine[0], arrive(*machine, share).accept.take().fight)


def finish(session, winner):
    session.act(Action(END, params={"winner": winner}))


def record_of(book, campaign, name):
    return [entry.amounts for entry in history_of(book, named(book, campaign, name).id)]


def test_a_players_sheet_is_compared_and_accepted(book, campaign, away):
    ours = create_character(book, campaign, "Aria", {"mana": {"mana": 20, "dsp": 1}, "proficiencies": {"level": 3}})
    theirs = set_portrait(away[0], create_character(*away, "Aria", {"mana": {"mana": 24, "dsp": 1}}), b"picture")
    arrival = arrive(book, campaign, character_share(away[0], [theirs]))
    assert [each.difference for each in arrival.disputes] == [("Base mana", "20", "24")]
    assert ("Portrait", "", "a new picture") in dict(arrival.groups)["Aria"]
    arrival.accept.take()
    aria = book.get(Character, ours.id)
    assert aria.sheets == {"mana": {"mana": 24, "dsp": 1}, "proficiencies": {"level": 3}}
    assert portrait_of(book, aria) == b"picture"
    assert arrive(book, campaign, character_share(away[0], [theirs])).accept is None
    book.undo(campaign)
    assert book.get(Character, ours.id).sheets == ours.sheets


def test_a_renamed_character_is_still_the_same_one(book, campaign, away):
    theirs = create_character(*away, "Aria")
    arrive(book, campaign, character_share(away[0], [theirs])).accept.take()
    theirs = save_character(away[0], replace(theirs, name="Aria Venn"), "")
    arrive(book, campaign, character_share(away[0], [theirs])).accept.take()
    assert list(roster_of(book, campaign)) == ["Aria Venn"]


def test_a_copy_shares_nothing(book, campaign):
    aria = create_character(book, campaign, "Aria", {"mana": {"mana": 20}})
    taken = way(arrive(book, campaign, character_share(book, [aria])), "Keep as a copy").take()
    save_character(book, with_sheet(book.get(Character, taken.character), "mana", {"mana": 1}), "")
    assert {name: each["mana"]["mana"] for name, each in roster_of(book, campaign).items()} == {"Aria": 20, "Aria 2": 1}


def test_a_fight_goes_away_comes_back_and_ends_once(book, campaign, away, duel):
    there = opened(away, sent(duel))
    assert (log_of(there), hp(there)) == (log_of(duel), hp(duel))
    attack(there, "Bren", "Aria", "12 4")
    finish(there, "Bren")
    back = opened((book, campaign), sent(there))
    assert (back.fight.id, log_of(back)) == (duel.fight.id, log_of(there))
    assert arrive(book, campaign, sent(there)).accept is None
    assert (record_of(book, campaign, "Aria"), record_of(book, campaign, "Bren")) == ([{"losses": 1}], [{"wins": 1}])
    back.undo()
    assert (log_of(back), record_of(book, campaign, "Bren")) == (log_of(duel), [])


def test_an_open_step_is_answered_elsewhere(book, campaign, away, duel):
    attack(duel, "Bren", "Aria", "12")
    there = opened(away, sent(duel))
    assert there.due == ("Aria",)
    there.answer(typed("4"))
    assert log_of(opened((book, campaign), sent(there))) == log_of(there)


def test_a_die_rolled_here_meanwhile_is_not_lost_unasked(book, campaign, away, duel):
    there = opened(away, sent(duel))
    attack(there, "Bren", "Aria", "12 4")
    attack(duel, "Bren", "Aria", "2")
    arrival = arrive(book, campaign, sent(there))
    assert arrival.must_ask and arrival.accept is None


def test_an_old_file_does_not_turn_the_fight_back(book, campaign, duel):
    old = sent(duel)
    attack(duel, "Bren", "Aria", "12 4")
    arrival = arrive(book, campaign, old)
    assert arrival.accept is None and "gone further" in arrival.text


def test_replacing_a_fight_replaces_its_ending_and_a_copy_writes_none(book, campaign, away, duel):
    there = opened(away, sent(duel))
    finish(there, "Bren")
    finish(duel, "Aria")
    copy = Session(book, way(arrive(book, campaign, sent(there)), "Keep as a copy").take().fight)
    assert log_of(copy) == log_of(there) and record_of(book, campaign, "Bren") == [{"losses": 1}]
    assert not {step.id for step in copy.steps()} & {step.id for step in duel.steps()}
    way(arrive(book, campaign, sent(there)), "Replace the fight here").take()
    assert record_of(book, campaign, "Bren") == [{"wins": 1}]


def test_house_rules_are_compared_with_those_in_force(book, campaign, away):
    rules = {"mana": {"recharge": {"round-seconds": 10}}}
    standard = away[0].system(away[1], "mana").rules.recharge.round_seconds
    save_campaign(book, replace(book.get(Campaign, campaign), house_rules=rules), "")
    arrival = arrive(*away, house_rules_share(book, campaign))
    assert arrival.groups == [("Mana", [("Recharge › Round seconds", str(standard), "10")])]
    arrival.accept.take()
    assert away[0].system(away[1], "mana").rules.recharge.round_seconds == 10


def test_a_campaign_merges_once_and_its_copy_stands_apart(book, campaign, away, duel):
    create_character(*away, "Bren")
    finish(duel, "Bren")
    share = campaign_share(book, campaign)
    for _ in range(2):
        arrive(*away, share).accept.take()
    assert (sorted(roster_of(*away)), record_of(*away, "Bren")) == (["Aria", "Bren"], [{"wins": 1}])
    (fight,) = away[0].all(Fight)
    assert Session(away[0], fight.id).state["Bren"].character == named(*away, "Bren").id

    copy = way(arrive(book, campaign, share), "Open as a new campaign").take().campaign
    (fight,) = book.all(Fight, campaign=copy)
    assert Session(book, fight.id).state["Bren"].character == named(book, copy, "Bren").id
    assert book.get(Campaign, copy).name == "Test campaign 2"
    assert record_of(book, copy, "Bren") == record_of(book, campaign, "Bren") == [{"wins": 1}]


def last_step(file):
    return file["fights"][0]["steps"][-1]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.update(version=3, novelty=1), "newer version"),
        (lambda file: file.update(format="other"), "not a Duelbook share file"),
        (lambda file: file.update(blobs={}), "missing"),
        (lambda file: file.update(blobs=dict.fromkeys(file["blobs"], "e30=")), "checksum"),
        (lambda file: file["fights"][0]["steps"].pop(1), "chain"),
        (lambda file: file["fights"][0]["fight"].update(system="chess"), "rules are missing"),
        (lambda file: file["fights"][0]["fight"].update(updated=1e15), "date"),
        (lambda file: last_step(file)["checkpoint"].update(fighters=3), "step 2"),
        (lambda file: last_step(file)["checkpoint"]["fighters"].pop(), "do not agree"),
        (lambda file: file.update(version=1) or last_step(file)["checkpoint"]["fighters"][0].update(hp=1), "altered"),
        (lambda file: last_step(file)["step"].update(round=2**70), "too large"),
        (lambda file: file["characters"][0].update(sheets={"x": {"y": json.loads("[" * 50 + "]" * 50)}}), "nested"),
        (lambda file: file["characters"][0].update(name="bren"), "two characters"),
        (lambda file: file["campaign"].update({"house-rules": {"mana": {"ranks": 3}}}), "house rules"),
    ],
)
def test_a_spoilt_file_is_refused_and_changes_nothing(book, campaign, duel, spoil, cause):
    attack(duel, "Bren", "Aria", "12")
    file = json.loads(write_share(campaign_share(book, campaign)))
    duel.undo()
    spoil(file)
    before = campaign_share(book, campaign)
    with pytest.raises(Invalid, match=cause):
        arrival_of(book, campaign, read_share(json.dumps(file).encode())).accept.take()
    assert campaign_share(book, campaign) == before


def test_cut_packed_and_deep_files(book, campaign, duel):
    data = write_share(sent(duel))
    assert read_share(gzip.compress(data)) == read_share(data.decode().encode("utf-16")) == sent(duel)
    for bad, cause in ((data[:-40], "cut off"), (gzip.compress(data)[:-40], "cut off"), (b"", "empty")):
        with pytest.raises(Invalid, match=cause):
            read_share(bad)
    with pytest.raises(Invalid, match="nested"):
        read_share(b"[" * 100_000)
