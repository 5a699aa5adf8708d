import pytest
from msgspec.structs import replace

from app.chat.dealing import held_text
from app.chat.inbox import MOST_ROLLS, Inbox
from app.chat.names import ANY_NPC, NOBODY, Names
from app.chat.overlap import likely_repeats
from app.fights.declaring import declare_side
from app.fights.feed import Entry
from app.fights.session import Session
from app.roster import create_character, entrant_for, save_character
from app.systems.custom.library import import_system
from app.systems.intensity.board import Board
from engine.core.entrants import Entrant
from engine.core.errors import Invalid
from engine.core.options import Action
from engine.core.requests import Choice
from exchange.system_files import read_system
from support.fights import attack, begin, hp, log_of, typed
from support.own_systems import FILES

MAREN, OSRIC = "Maren Tollwick", "Osric Vantel"
DRAKE = Entrant("Drake", "boss", start={"enemy": True}, hp=300)


def line(who, face, sides=20, stamp=""):
    return f"{stamp}Random! {who} roll{'s' * (who != 'You')} a {face} (out of {sides}).\n"


def paste(session, text):
    inbox = Inbox(session)
    read = inbox.read(text)
    assert not read.strangers and not read.doubtful
    return inbox.take(read, read.counted)


def held(session):
    return [(roll.fighter, *roll.dice) for roll in Inbox(session).held]


def check(session, dice, *names):
    session.act(Action("dm-check", targets=names, params={"roll": dice}))


@pytest.fixture
def duel(book, campaign):
    return begin(book, campaign, "ultimate", [MAREN, OSRIC])


@pytest.fixture
def raid(book, campaign):
    return begin(book, campaign, "intensity", [Entrant(MAREN, "party"), Entrant(OSRIC, "party"), DRAKE])


def test_due_rolls_are_filled_in_any_order_and_one_undo_takes_the_paste_back(duel):
    attack(duel, MAREN, OSRIC)
    before = hp(duel)
    notes = paste(
        duel, line("Osric VantelBalmung", 3) + "Maren Tollwick: Ha!\n" + line("Maren T.", 12) + line(MAREN, 9)
    )
    assert [note.text for note in notes] == [
        f"{MAREN}'s attack: 12 (d20)",
        f"{OSRIC}'s defence: 3 (d20)",
        f"{MAREN}: 9 (d20) was spare",
    ]
    assert f"{MAREN} 12 [from chat]" in log_of(duel)
    assert hp(duel)[OSRIC] < before[OSRIC]
    assert held(duel) == []
    assert duel.undo() == "Paste chat"
    assert (hp(duel), held(duel), duel.due) == (before, [], (MAREN, OSRIC))
    assert len(paste(duel, line(MAREN, 12))) == 1


def test_early_rolls_wait_through_a_restart_and_the_app_does_not_roll_over_them(book, campaign):
    duel = begin(book, campaign, "ultimate", [MAREN, OSRIC], dice="app")
    paste(duel, line(MAREN, 4) + line(OSRIC, 15))
    duel = Session(book, duel.fight.id)
    assert not Inbox(duel).can_use_held()
    attack(duel, MAREN, OSRIC)
    assert Inbox(duel).can_use_held()
    Inbox(duel).use_held()
    assert {f"{MAREN} 4 [from chat]", f"{OSRIC} 15 [from chat]"} <= set(log_of(duel))
    assert held(duel) == []


def test_wrong_dice_are_flagged_and_the_right_one_is_used(duel):
    attack(duel, MAREN, OSRIC)
    notes = paste(duel, line(MAREN, 7, 100) + f"Random! {OSRIC} rolls a 12.\n" + line(MAREN, 11))
    assert sorted(note.text for note in notes if note.kind == "flagged") == [
        f"{MAREN}: 7 (d100) is not used: their attack takes one d20",
        f"{OSRIC}: 12 (0–999) is not used: its range does not start at 1",
    ]
    assert (duel.due, held(duel)) == ((OSRIC,), [])


def test_a_roll_of_two_dice_waits_for_its_second_line(duel):
    check(duel, "2d6", MAREN)
    paste(duel, line(MAREN, 2, 6))
    assert held(duel) == [(MAREN, 2)]
    paste(duel, line(MAREN, 5, 6))
    assert f"{MAREN} 7 (2, 5) [from chat]" in log_of(duel)


def test_timestamps_tell_what_was_counted(duel):
    first = line(MAREN, 5, stamp="[21:07]")
    paste(duel, first)
    notes = paste(duel, first + first + line(MAREN, 5, stamp="[21:08]"))
    assert [note.kind for note in notes] == ["skipped"]
    assert held(duel) == [(MAREN, 5)] * 3
    assert [note.kind for note in paste(duel, first * 2)] == ["skipped"] * 2


def test_without_timestamps_an_overlap_is_asked_about(duel):
    paste(duel, line(MAREN, 5) + line(OSRIC, 6))
    inbox = Inbox(duel)
    again = inbox.read(line(OSRIC, 6) + line(MAREN, 7))
    assert (again.counted, again.doubtful) == (set(), {0})
    inbox.take(again, again.doubtful)
    assert held(duel) == [(MAREN, 5), (OSRIC, 6), (MAREN, 7)]
    assert inbox.read(line(MAREN, 5) + line(OSRIC, 6) + line(MAREN, 7) + line(OSRIC, 8)).doubtful == {0, 1, 2}


def test_a_roll_that_was_typed_is_asked_about(duel):
    attack(duel, MAREN, OSRIC, "12 3")
    assert Inbox(duel).read(line(MAREN, 12) + line(OSRIC, 3) + line(OSRIC, 12)).doubtful == {0, 1}


@pytest.mark.parametrize(
    ("seen", "pasted", "places"),
    [
        ("abc", "bcd", {0, 1}),
        ("a", "aba", {0}),
        ("ac", "abc", {0, 2}),
        ("b", "abc", {1}),
        ("abcdef", "abc", {0, 1, 2}),
        ("abcdef", "a", set()),
        ("abcdef", "xbyz", set()),
    ],
)
def test_likely_repeats(seen, pasted, places):
    assert likely_repeats(seen, pasted, last_paste=1) == places


def test_you_and_strangers_are_asked_once_for_the_campaign(book, campaign, raid):
    text = line("You", 9) + line("Ysolde Brannoch", 4)
    assert Inbox(raid).read(text).strangers == ["You", "Ysolde Brannoch"]
    Names(raid).remember({"You": ANY_NPC, "Ysolde Brannoch": NOBODY})
    later = begin(book, campaign, "intensity", [Entrant(MAREN, "party"), DRAKE])
    check(later, "d20", MAREN, "Drake")
    assert [note.text for note in paste(later, text)] == [
        "Drake's check: 9 (d20)",
        "Ysolde Brannoch: 4 (d20), not in this fight",
    ]


def test_names_are_placed_only_where_one_fighter_fits(book, campaign):
    veshka = save_character(book, replace(create_character(book, campaign, "Véshka Dorn"), player="moth"), "")
    others = [Entrant(name) for name in (MAREN, "Maren Thorne", "Brannwyn")]
    names = Names(begin(book, campaign, "ultimate", [entrant_for(veshka, ()), others[2]]))
    assert [names.place(each) for each in ("veshka", "V. D.", "Moth", "Brannwyn-Realm")] == [veshka.name] * 3 + [
        "Brannwyn"
    ]
    names = Names(begin(book, campaign, "ultimate", others[:2]))
    assert [names.place(each) for each in ("Maren T.", "M. Thorne", "Maren Other")] == [None, "Maren Thorne", None]


def test_tags_are_checked_against_the_grid(raid):
    attack(raid, MAREN, "Drake", "12")
    tags = (
        Inbox(raid).read(f"{MAREN} swings. [12dmg, 50HP]\n(Osric V.) Hah [0dmg, 50HP+5]\nBystander: [1dmg, 2HP]").claims
    )
    assert [tuple(note) for note in Inbox(raid).hooks.check_claims(tags)] == [
        ("skipped", "[1dmg, 2HP] is from no player in this fight"),
        ("agrees", f"{MAREN} [12dmg, 50HP]"),
        ("flagged", f"{OSRIC} wrote [0dmg, 50HP+5]; the grid has [0dmg, 50HP]"),
    ]


def test_too_many_rolls_are_refused(duel):
    with pytest.raises(Invalid, match="at most"):
        Inbox(duel).read(line(MAREN, 1) * (MOST_ROLLS + 1))


def row_of(board, name):
    return next(each for each in board.lines() if each.name == name)


def test_in_a_party_turn_the_combat_die_attacks_and_another_waits_for_its_action(raid):
    notes = paste(raid, line(OSRIC, 3, 20) + line(OSRIC, 7, 12) + line(MAREN, 21, 25))
    assert [note.kind for note in notes] == ["used", "flagged"]
    assert "3 (d20) is not used: this turn's dice are d25, d12" in notes[1].text
    assert (hp(raid)["Drake"], held(raid)) == (279, [(OSRIC, 7)])
    board = Board(raid)
    board.act(row_of(board, OSRIC), Action("heal", OSRIC, (MAREN,)))
    assert Inbox(raid).can_use_held()
    Inbox(raid).use_held()
    assert {f"{MAREN} 21 [from chat]", f"{OSRIC} 7 [from chat]"} <= set(log_of(raid))
    assert (held(raid), raid.fight.parked, raid.due) == ([], (), ())


def test_one_paste_answers_every_attack_of_the_dm_turn(book, campaign):
    imp = replace(DRAKE, name="Imp")
    raid = begin(book, campaign, "intensity", [Entrant(MAREN, "party"), Entrant(OSRIC, "party"), DRAKE, imp])
    board = Board(raid)
    board.end_turn()
    board.act(row_of(board, "Drake"), Action("attack", "Drake", (MAREN,)), [Entry(20)])
    board.act(row_of(board, "Imp"), Action("attack", "Imp", (OSRIC,)), [Entry(12)])
    paste(raid, line(OSRIC, 2, 25) + line(MAREN, 3, 25))
    assert (hp(raid)[MAREN], hp(raid)[OSRIC], held(raid)) == (40, 44, [])


def test_advantage_takes_two_lines(book, campaign):
    duellist = Entrant(MAREN, sheets={"anaxes": {"rank": "knight", "forms": {"makashi": "master"}}})
    duel = begin(book, campaign, "anaxes", [duellist, OSRIC])
    attack(duel, MAREN, OSRIC)
    paste(duel, line(MAREN, 4) + line(OSRIC, 9) + line(MAREN, 12))
    assert any(each.startswith(f"{MAREN} 17 = 12 (4, 12: advantage)") for each in log_of(duel))


def test_a_second_roll_in_the_player_turn_is_not_that_players_defence(raid):
    paste(raid, line(MAREN, 21, 25) + line(MAREN, 24, 25))
    assert held(raid) == [(MAREN, 24)]
    Board(raid).end_turn()
    assert held(raid) == [] and [note.kind for note in Inbox(raid).lapsed()] == ["lapsed"]
    raid.act(Action("attack", "Drake", (MAREN,)), typed("20"))
    assert not Inbox(raid).can_use_held()
    paste(raid, line(MAREN, 3, 25))
    assert (hp(raid)[MAREN], held(raid)) == (40, [])


@pytest.mark.parametrize("action", [Action("attack", MAREN, (OSRIC,)), Action("pass", MAREN)])
def test_without_phases_held_dice_lapse_when_the_next_action_ends_and_undo_restores_them(duel, action):
    paste(duel, line(OSRIC, 15))
    duel.act(Action("dm-lose", targets=(MAREN,)))
    assert held(duel) == [(OSRIC, 15)]
    duel.act(action, typed("12 3" if action.targets else ""))
    assert held(duel) == []
    duel.undo()
    assert held(duel) == [(OSRIC, 15)]


def test_where_a_whole_side_is_due_each_ones_die_waits_for_their_action(book, campaign):
    tables = read_system(FILES["template-6-players-only-event"].read_text(encoding="utf-8"))
    import_system(book, campaign, tables)
    cast = [Entrant(MAREN, "Party"), Entrant(OSRIC, "Party"), Entrant("Drake", "Enemies", npc=True, hp=99)]
    event = begin(book, campaign, tables["id"], cast)
    event.act(event.system.plain_action(event.state))
    sides = event.waiting[0].ask.dice.sides
    paste(event, line(MAREN, 2, sides) + line(MAREN, 3, sides) + line(OSRIC, 4, sides))
    assert held(event) == [(OSRIC, 4)]


@pytest.fixture
def ambush(book, campaign):
    """Maren has a choice of defences, and the app rolls 10 for the guards."""
    sheet = {"rank": "knight", "forms": {"makashi": "master"}, "abilities": ["force-speed"]}
    maren = Entrant(MAREN, "Party", sheets={"anaxes": sheet})
    guards = [Entrant(f"Guard {number}", "Enemies", npc=True) for number in (1, 2)]
    session = begin(book, campaign, "anaxes", [*guards, maren])
    session.seats.change("Guard 1", "Guard 2", dice="app")
    session.roller = lambda _: 10
    return session


def test_a_die_for_a_declared_attack_takes_the_plain_defence(ambush):
    declare_side(ambush, "Guard 1", [MAREN])
    assert all(isinstance(each.played.waiting[0].ask, Choice) for each in ambush.declared)
    paste(ambush, line(MAREN, 18))
    assert ([each.draft.action.actor for each in ambush.declared], held(ambush)) == (["Guard 2"], [])
    paste(ambush, line(MAREN, 2))
    assert (ambush.declared, hp(ambush)[MAREN]) == ([], 3)


def test_a_die_that_waits_for_a_choice_says_so(ambush):
    attack(ambush, "Guard 1", MAREN)
    paste(ambush, line(MAREN, 18))
    (roll,) = Inbox(ambush).held
    assert held_text(ambush, roll) == f"{MAREN}: 18 (d20), until you pick their choice"
