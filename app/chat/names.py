"""Which fighter a name in the chat stands for."""

from app.fights.session import Session
from engine.core.names import closeness, in_chat
from engine.records import Character
from exchange.chat.dice import YOU

# No fighter's name can start with a space.
ANYONE = " anyone"
ANY_NPC = " npc"
NOBODY = " nobody"
STAND_INS = {ANY_NPC: "Whichever NPC is due", ANYONE: "Whoever is due", NOBODY: "Nobody: skip their rolls"}


def roller_text(roller: str) -> str:
    return "“You”" if roller == YOU else roller or "A roll with no name"


class Names:
    """Answers are kept for the campaign on this machine, where "You" is always the same person."""

    def __init__(self, session: Session) -> None:
        self._book = session.book
        self._key = f"chat-names:{session.fight.campaign}"
        self.remembered: dict[str, str] = self._book.setting(self._key, {})
        fighters = session.shown_state.fighters
        self._names = session.shown_state.names
        characters = {fighter.name: self._book.find(Character, fighter.character) for fighter in fighters}
        self._players = {name: each.player for name, each in characters.items() if each and each.player}

    def place(self, roller: str) -> str | None:
        """A fighter or a stand-in; None if it has to be asked. A guess is made only where one fighter alone fits."""
        told = self.remembered.get(roller)
        if told in self._names or (told in STAND_INS and all(closeness(roller, name) > 1 for name in self._names)):
            return told
        if roller == YOU or not roller:
            return None
        account = roller.removeprefix("@")
        played_by = [name for name, player in self._players.items() if closeness(account, player.removeprefix("@")) < 2]
        fitting = in_chat(account, self._names) or played_by
        return fitting[0] if len(fitting) == 1 else None

    def remember(self, answers: dict[str, str]) -> None:
        self.remembered |= answers
        self._book.set_setting(self._key, self.remembered)
