import pytest

from app.fights.session import Session
from app.systems.intensity.board import Board
from app.systems.intensity.orders import carry_out, read_order
from engine.core.entrants import Entrant
from engine.core.errors import DuelbookError
from engine.core.options import Action
from support.fights import begin, hp

NAMES = ["Aria Vale", "Bren", "Cade", "Y'shtola"]


@pytest.fixture
def board(book, campaign):
    party = [Entrant(name, "Party") for name in NAMES]
    enemies = [Entrant(name, "Enemies", start={"enemy": True}, hp=hp) for name, hp in (("Drake", 300), ("Imp 2", 1))]
    return Board(begin(book, campaign, "intensity", [*party, *enemies]))


def enter(board, *texts):
    for text in texts:
        if text == "end":
            board.end_turn()
        else:
            lines = board.lines()
            carry_out(board, read_order(board, lines, next((x for x in lines if x.waiting), lines[0]), text))
    assert not [step.done.flag for step in board.session.steps() if step.done.flag]
    return hp(board.session)


def waiting(board):
    return [line.name for line in board.lines() if line.waiting]


def line_of(board, name):
    return next(line for line in board.lines() if line.name == name)


def test_a_bare_die_is_an_attack_and_rows_come_in_any_order(board):
    assert enter(board, "ysh 7", "12")["Drake"] == 281
    assert waiting(board) == ["Bren", "Cade"]


@pytest.mark.parametrize("text", ["bren imp 2 5", "BREN, attack, imp, 5", "br 5 a imp 2"])
def test_ways_to_write_an_entry(board, text):
    assert (enter(board, text)["Imp 2"], hp(board.session)["Drake"]) == (0, 300)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("bren 26", "d25 has no 26"),
        ("bren 3 4", "Too many"),
        ("bren heal 3", "needs a target"),
        ("zed 3", "'zed' is not a name"),
        ("drake 3", "player turn"),
        ("bren " * 999, "at most"),
    ],
)
def test_a_refused_entry_changes_nothing(board, text, why):
    before = board.session.fight
    with pytest.raises(DuelbookError, match=why):
        enter(board, text)
    assert board.session.fight == before


def test_a_die_is_corrected_in_place_with_one_undo(board):
    enter(board, "aria 10", "bren infuse aria", "cade 5")
    assert enter(board, "aria 20")["Drake"] == 300 - 35 - 5
    board.session.undo()
    assert hp(board.session)["Drake"] == 300 - 20 - 5


def test_a_die_can_come_before_its_action(board):
    assert enter(board, "bren 9", "cade 5", "bren shield cade")["Drake"] == 295
    assert board.session.state["Cade"].pool("shield") == 9


def test_a_die_that_does_not_fit_the_new_action_is_asked_again(board):
    assert enter(board, "bren 20", "cade 5", "bren shield cade")["Drake"] == 295
    assert [str(check.dice) for check in line_of(board, "Bren").wanted] == ["d12"]


def test_a_declared_action_waits_through_other_rows_and_a_restart(board, book):
    enter(board, "bren ms", "cade 5")
    board = Board(Session(book, board.session.fight.id))
    enter(board, "bren 4")
    assert (board.session.state["Cade"].pool("shield"), board.session.fight.parked) == (4, ())


def test_a_late_rewind_takes_its_dice_from_its_targets_rows(board):
    enter(board, "aria 4", "cade 9", "bren rewind aria cade", "ysh 1")
    assert waiting(board) == ["Aria Vale", "Cade"]
    assert enter(board, "cade 2", "aria 20")["Drake"] == 300 - 20 - 9 - 1
    assert enter(board, "aria 5 6")["Drake"] == 300 - 6 - 9 - 1


def test_a_row_changed_to_rewind_keeps_the_later_rows(board):
    assert enter(board, "bren 3", "aria 4", "bren rewind aria", "aria 20")["Drake"] == 280


def test_hasten_adds_a_row(board):
    assert enter(board, "aria 4", "bren hasten aria", "aria 6")["Drake"] == 290
    assert [line.dice_text for line in board.lines() if line.name == "Aria Vale"] == ["4", "6"]


def test_a_row_is_taken_back_alone(board):
    enter(board, "aria 4", "bren 6")
    board.clear(line_of(board, "Aria Vale"))
    assert (hp(board.session)["Drake"], waiting(board)[0]) == (294, "Aria Vale")


def test_defences_come_in_any_order_and_are_corrected_afterwards(board):
    enter(board, "end", "drake 20", "ysh 21", "bren 3")
    assert waiting(board) == ["Imp 2", "Aria Vale", "Cade"]
    assert enter(board, "cade 1", "aria 20")["Bren"] == 40
    result = enter(board, "bren 23")
    assert (result["Bren"], result["Cade"]) == (50, 40)
    assert enter(board, "drake 10")["Cade"] == 45


@pytest.mark.parametrize("order", [1, -1], ids=["before", "after"])
def test_an_intercept_may_be_told_before_or_after_the_targets_die(board, order):
    result = enter(board, "end", "drake aria 20", *["bren intercept aria", "aria 3"][::order], "bren 19")
    assert (result["Aria Vale"], result["Bren"]) == (40, 40)
    board.clear(line_of(board, "Bren"))
    assert hp(board.session)["Bren"] == 50


def test_cover_is_asked_in_the_coverers_row_and_can_be_changed(board):
    enter(board, "bren cover", "end", "drake aria cade 20", "aria 3", "cade 3")
    assert line_of(board, "Bren").choice
    assert list(enter(board, "bren aria 22").values())[:3] == [50, 50, 40]
    assert list(enter(board, "bren cade").values())[:3] == [40, 50, 50]


def test_a_cover_told_too_early_is_not_taken_for_an_intercept(board):
    with pytest.raises(DuelbookError, match="waiting for Aria Vale"):
        enter(board, "bren cover", "end", "drake aria 20", "bren cover aria")


def test_several_attacks_wait_at_once_and_are_answered_in_any_order(board):
    enter(board, "end", "drake aria cade 20", "imp bren cade 10", "ysh intercept bren")
    assert waiting(board) == NAMES
    result = enter(board, "bren 1", "cade 21 2", "ysh 10", "aria 1")
    assert [result[name] for name in NAMES] == [40, 50, 45, 50]
    assert (board.session.open, board.session.fight.parked) == (None, ())
    assert enter(board, "aria 20")["Aria Vale"] == 50


def test_ending_the_dm_turn_sets_unfinished_attacks_aside(board):
    enter(board, "end", "drake aria 20", "imp bren 10", "end")
    assert [draft.action.late for draft in board.session.fight.parked] == [True, True]


def test_a_lone_name_answers_the_rows_choice(board):
    enter(board, "end", "imp aria 1", "aria 2", "drake aria bren 20", "aria 25", "bren 1", "bren")
    assert (hp(board.session)["Bren"], board.session.open) == (50, None)


def test_a_trash_mob_attacks_one_player_unless_told_otherwise(board):
    enter(board, "end", "imp 9")
    assert waiting(board) == ["Drake", "Aria Vale"]


def test_a_corrected_defence_that_now_counters_asks_for_that_die(board):
    enter(board, "aria vig 2", "end", "drake aria 20", "aria 3", "aria 23")
    assert enter(board, "aria 10") == {**dict.fromkeys(NAMES, 50), "Drake": 294, "Imp 2": 1}


def test_correcting_the_killing_blow_reopens_the_fight(board):
    board.session.act(Action("dm-set", targets=("Drake",), params={"value": 10}))
    enter(board, "aria imp 1", "bren 12")
    assert board.session.fight.result
    assert (enter(board, "bren 2")["Drake"], board.session.fight.result) == (8, None)


def test_the_app_rolls_the_rest(board):
    board.session.roller = lambda sides: 2
    enter(board, "aria 10", "bren shield aria")
    board.roll_the_rest()
    assert (hp(board.session)["Drake"], board.session.state["Aria Vale"].pool("shield")) == (286, 2)


def test_the_summary_outlasts_the_turn(board):
    enter(board, "aria 10", "end")
    assert "Aria Vale [10dmg, 50HP]" in board.summary()


def test_an_edit_that_would_break_a_later_row_goes_last_instead(board):
    board.session.act(Action("dm-set", targets=("Imp 2",), params={"value": 10}))
    assert enter(board, "aria imp 4", "bren imp 3", "aria 20")["Imp 2"] == 0
    assert [step.done.draft.action.actor for step in board.session.steps(limit=2)] == ["Bren", "Aria Vale"]


def test_an_edit_that_fits_nowhere_is_refused_and_leaves_every_row(board):
    before = enter(board, "aria 4", "bren imp 3")
    with pytest.raises(DuelbookError, match="Imp 2"):
        enter(board, "aria imp")
    assert enter(board) == before


def test_with_the_dms_leave_an_attack_takes_several_targets(board):
    lines = board.lines()
    order = read_order(board, lines, lines[0], "bren @drake @imp 6")
    with pytest.raises(DuelbookError):
        carry_out(board, order)
    carry_out(board, order, forced=True)
    assert hp(board.session)["Imp 2"] == 0 and hp(board.session)["Drake"] < 300
