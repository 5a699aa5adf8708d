import pytest

from app.chat.outbox import SCOPES, Outbox, Style
from engine.core.entrants import Entrant
from engine.core.options import Action
from support.fights import attack, begin, typed


def copy(session, scope="new", chat="discord", hide=False):
    return "\n".join(Outbox(session, Style(chat, scope, hide)).copy()).replace("**", "").replace("\\", "")


@pytest.fixture
def raid(book, campaign):
    drake = Entrant("Drake", "boss", start={"enemy": True}, hp=300)
    return begin(book, campaign, "intensity", [Entrant("Aria", "party"), Entrant("Bren", "party"), drake])


def test_since_the_last_copy_tells_each_thing_once_with_hp_and_the_roll_due(raid):
    attack(raid, "Aria", "Drake", "12")
    assert copy(raid).splitlines()[1:4] == ["Aria: Attack → Drake", "Aria 12", "Drake takes 12 damage (288/300 HP)"]
    raid.act(Action("end-turn"))
    raid.act(Action("attack", "Drake", ("Aria", "Bren")), typed("9"))
    text = copy(raid)
    assert "Aria 12" not in text and "Drake 9" in text
    assert text.endswith("Due: Aria, Bren to roll defence (d25)")
    raid.answer(typed("3 15"))
    text = copy(raid)
    assert "Drake 9" not in text and "Aria 3" in text and "Aria: 46/50 HP" in text


def test_what_is_played_again_after_an_undo_is_told_again(raid):
    attack(raid, "Aria", "Drake", "12")
    attack(raid, "Bren", "Drake", "5")
    copy(raid)
    raid.undo()
    attack(raid, "Bren", "Drake", "6")
    text = copy(raid)
    assert "Bren 6" in text and "Aria 12" not in text


def test_the_last_exchange_the_turn_and_the_whole_log(raid):
    attack(raid, "Aria", "Drake", "12")
    attack(raid, "Bren", "Drake", "5")
    assert "Bren 5" in copy(raid, "exchange") and "Aria 12" not in copy(raid, "exchange")
    assert "Bren 5" in copy(raid, "all") and "Aria 12" in copy(raid, "all")
    assert "The party deals 17 damage." in copy(raid, "turn")
    raid.act(Action("end-turn"))
    assert "The party deals 17 damage." in copy(raid, "turn")


def test_a_duels_summary_is_its_round(book, campaign):
    duel = begin(book, campaign, "ultimate", ["Aria", "Bren"])
    attack(duel, "Aria", "Bren", "12 3")
    attack(duel, "Bren", "Aria", "4 9")
    assert all(part in copy(duel, "turn") for part in ("Round 1", "12 against 3", "4 against 9"))
    attack(duel, "Aria", "Bren", "5 8")
    assert "Round 2" in copy(duel, "turn") and "12 against 3" not in copy(duel, "turn")


@pytest.mark.parametrize("scope", SCOPES)
def test_npc_numbers_can_be_hidden(raid, scope):
    attack(raid, "Aria", "Drake", "12")
    raid.act(Action("end-turn"))
    raid.act(Action("attack", "Drake", ("Aria",)), typed("9+77 3"))
    text = copy(raid, scope, hide=True)
    assert not any(secret in text for secret in ("288", "300", "77"))
    assert "Aria" in text
    assert "Drake 86 = 9 + 77 DM" in copy(raid, "all")
