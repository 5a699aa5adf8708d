"""Which fighter a name in the chat stands for."""

import unicodedata

from app.fights.session import Session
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
        self._words = {fighter.name: _words(fighter.name) for fighter in fighters}
        characters = {fighter.name: self._book.find(Character, fighter.character) for fighter in fighters}
        self._players = {name: _words(each.player) for name, each in characters.items() if each and each.player}

    def place(self, roller: str) -> str | None:
        """A fighter or a stand-in; None if it has to be asked. A guess is made only where one fighter alone fits."""
        words = _words(roller)
        same = [name for name, own in self._words.items() if own == words]
        told = self.remembered.get(roller)
        if told in self._words or (told in STAND_INS and not same):
            return told
        if roller == YOU or not words:
            return None
        without_realm = _words(roller.partition("-")[0])
        fitting = (
            same
            or [name for name, own in self._words.items() if _alike(words, own) or _alike(without_realm, own)]
            or [name for name, player in self._players.items() if player == words]
        )
        return fitting[0] if len(fitting) == 1 else None

    def remember(self, answers: dict[str, str]) -> None:
        self.remembered |= answers
        self._book.set_setting(self._key, self.remembered)


def _words(name: str) -> list[str]:
    bare = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    return bare.casefold().replace("’", "'").split()


def _alike(said: list[str], own: list[str]) -> bool:
    """`Maren T.` or `Maren` for Maren Tollwick, and the other way round."""
    pairs = list(zip(said, own, strict=False))
    if len(said) != len(own):
        return bool(pairs) and all(word == other for word, other in pairs)
    return all(word == other or word == f"{other[0]}." for word, other in pairs)
