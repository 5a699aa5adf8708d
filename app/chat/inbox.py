"""Pasting chat into a fight. What has been seen and what is held are saved, and undone, with the fight."""

from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from app.chat.dealing import can_deal, deal, declared_actions, lapse_notes, still_held
from app.chat.held import Held, Note, dice_text
from app.chat.hooks import Claim, hooks_for
from app.chat.names import ANY_NPC, ANYONE, NOBODY, Names, roller_text
from app.chat.overlap import likely_repeats, repeats
from app.fights.seats import Seats
from app.fights.session import Session
from engine.core.data import Data, raw, read
from engine.core.errors import DuelbookError, Invalid
from engine.core.options import Action
from engine.core.requests import Check
from engine.records import Document
from exchange.chat.dice import ChatRoll, read_chat

KIND = "chat"
MOST_ROLLS = 500
"""In one paste; as many are remembered."""
_MOST_STEPS_BACK = 50
_LONGEST_QUOTE = 120


class Seen(Data, frozen=True, array_like=True):
    roller: str
    sides: int | None
    dice: tuple[int, ...]
    stamp: str


class Memory(Data, frozen=True):
    fight: str
    held: tuple[Held, ...] = ()
    seen: tuple[Seen, ...] = ()
    last_paste: int = 0
    """How many rolls it had."""
    step: int = 0
    """The number of the fight's last step after it."""
    held_at: int | None = None
    """The number of the last step when `held` was saved; format 1 has only `step`."""
    declared: tuple[Action, ...] = ()
    """The actions that were waiting then."""


@dataclass(frozen=True)
class Paste:
    """A block of chat as it was read. Nothing has changed yet."""

    rolls: list[ChatRoll]
    claims: list[Claim]
    places: dict[str, str | None]
    """The fighter of each roller."""
    counted: set[int]
    """The rolls whose timestamps show that they were pasted before."""
    doubtful: set[int]
    """Those that look like ones pasted or typed before, which only the DM can tell."""
    unread: tuple[str, ...] = ()
    """Lines that look like a roll, but gave no dice."""

    @property
    def strangers(self) -> list[str]:
        dice = (roll for place, roll in enumerate(self.rolls) if place not in self.counted)
        return list(dict.fromkeys(roll.roller for roll in dice if self.places[roll.roller] is None))


def roll_text(roll: ChatRoll) -> str:
    return f"{roller_text(roll.roller)}: {dice_text(roll.dice, roll.span)}"


class Inbox:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._id = f"chat-{session.fight.id}"
        self.hooks = hooks_for(session)

    @property
    def held(self) -> tuple[Held, ...]:
        """Lapsing is worked out, never saved, so an undo brings the dice back."""
        memory = self._memory()
        number = memory.step if memory.held_at is None else memory.held_at
        return still_held(self._session, memory.held, number, memory.declared)

    @property
    def is_empty(self) -> bool:
        """Not even a lapsed die is there, which an undo would bring back."""
        return not self._memory().held

    def lapsed(self) -> list[Note]:
        return lapse_notes(self._memory().held, self.held)

    def read(self, text: str, *, all_new: bool = False) -> Paste:
        """A log that is followed gives each line once, so its rolls are `all_new`."""
        try:
            found, claims = read_chat(text), self.hooks.find_claims(text)
        except Invalid as error:
            raise Invalid(f"The pasted text {error}.") from None
        rolls, unread = found.rolls, tuple(line.text for line in found.unread)
        if len(rolls) > MOST_ROLLS:
            raise Invalid(f"That is {len(rolls)} rolls; one paste takes at most {MOST_ROLLS}. Copy only the end.")
        places, memory = self.placed(rolls).places, self._memory()
        if all_new:
            return Paste(rolls, claims, places, set(), set(), unread)
        pasted = [_seen(roll) for roll in rolls]
        counted = {place for place in repeats(memory.seen, pasted) if rolls[place].stamp}
        bare = [[replace(each, stamp="") for each in block] for block in (memory.seen, pasted)]
        all_stamped = all(each.stamp for each in (*memory.seen[-len(pasted) :], *pasted))
        alike = set() if all_stamped else likely_repeats(bare[0], bare[1], memory.last_paste)
        fresh = [place for place in range(len(rolls)) if place not in counted | alike]
        as_held = [(places[rolls[place].roller], rolls[place].sides, rolls[place].dice) for place in fresh]
        alike |= {fresh[index] for index in repeats(self._typed_since(memory.step), as_held)}
        doubtful = {place for place in alike - counted if rolls[place].sides and places[rolls[place].roller] != NOBODY}
        return Paste(rolls, claims, places, counted, doubtful, unread)

    def placed(self, rolls: list[ChatRoll]) -> Paste:
        """Rolls that are all to be counted."""
        names = Names(self._session)
        return Paste(rolls, [], {roller: names.place(roller) for roller in {r.roller for r in rolls}}, set(), set())

    def take(self, paste: Paste, old: set[int]) -> list[Note]:
        """Fill what is due and hold the rest, as one step of undo. `old` are the rolls not to count."""
        session, memory = self._session, self._memory()
        notes = [Note("flagged", f"Not read as a roll: {text[:_LONGEST_QUOTE]}") for text in paste.unread]
        arrived = []
        for place, roll in enumerate(paste.rolls):
            fighter = paste.places[roll.roller]
            if place in old:
                notes.append(Note("skipped", f"{roll_text(roll)}, already counted"))
            elif fighter is None:
                notes.append(Note("skipped", f"{roll_text(roll)}, whose name is not known"))
            elif fighter == NOBODY:
                notes.append(Note("skipped", f"{roll_text(roll)}, not in this fight"))
            elif roll.sides is None and roll.span not in self._spans_in_use():
                notes.append(Note("flagged", f"{roll_text(roll)} is not used: its range does not start at 1"))
            elif why := self.hooks.misfit(fighter, roll.span[-1]):
                notes.append(Note("flagged", f"{roll_text(roll)} is not used: {why}"))
            else:
                arrived.append(Held(fighter, roll.span[-1], roll.dice, roll.span.start))
        if not arrived:
            return notes
        pasted = [_seen(roll) for roll in paste.rolls]
        # The block moves to the end of what was seen, so that the next one is compared with it first.
        again = repeats([pasted[place] for place in old], memory.seen[::-1])
        earlier = [each for back, each in enumerate(memory.seen[::-1]) if back not in again][::-1]
        with self._session.as_one("Paste chat"):
            notes += self._stop_app_rolling(arrived)
            held, dealt = deal(self._session, (*self.held, *arrived))
            seen = (*earlier, *pasted)[-MOST_ROLLS:]
            self._save(Memory(memory.fight, held, seen, len(pasted), session.tip.number))
        return dealt + notes

    def can_use_held(self) -> bool:
        """Whether a roll that is due would use or refuse any."""
        return can_deal(self._session, self.held)

    def use_held(self) -> list[Note]:
        memory = self._memory()
        with self._session.as_one("Use held rolls"):
            held, notes = deal(self._session, self.held)
            self._save(replace(memory, held=held))
        return notes

    def drop(self, place: int | None = None) -> None:
        """One held roll, or all."""
        memory = self._memory()
        kept = tuple(roll for each, roll in enumerate(self.held) if place not in (None, each))
        with self._session.as_one("Drop held rolls"):
            self._save(replace(memory, held=kept))

    def expect_players_dice(self) -> list[Note]:
        """Dice are to come in by themselves, so the app stops rolling for players: here, in the mission and later."""
        session = self._session
        players = [fighter.name for fighter in session.state.fighters if not fighter.npc]
        if session.book.setting("dice-mode", "app") == "app":
            session.book.set_setting("dice-mode", "faces")
        if session.fight.mission:
            _wait_for_dice(Seats(session.book, session.fight.mission), players)
        return _wait_for_dice(session.seats, players)

    def _stop_app_rolling(self, arrived: list[Held]) -> list[Note]:
        """Otherwise the app would roll for them before their held dice were reached."""
        owners = {roll.fighter for roll in arrived}
        named = [f.name for f in self._session.state.fighters if owners & {f.name, ANY_NPC if f.npc else ANYONE}]
        return _wait_for_dice(self._session.seats, named)

    def _spans_in_use(self) -> set[range]:
        """A guild's own system may roll FFXIV's bare 0–999."""
        session = self._session
        events = (event for step in session.steps(limit=_MOST_STEPS_BACK) for event in step.done.events)
        slots = (*session.waiting, *(slot for exchange in session.declared for slot in exchange.ahead.waiting))
        if session.due and not session.waiting:
            with suppress(DuelbookError):
                slots += tuple(session.preview(session.system.plain_action(session.state)).waiting)
        rolled = {event.roll.dice.faces for event in events if event.roll}
        due = {slot.ask.dice.faces for slot in slots if isinstance(slot.ask, Check)}
        return rolled | due | session.system.dice_ranges()

    def _typed_since(self, number: int) -> list[tuple[str, int, tuple[int, ...]]]:
        session = self._session
        steps = session.steps(limit=min(max(session.tip.number - number, 0), _MOST_STEPS_BACK))
        events = [
            *(event for step in steps for event in step.done.events),
            *(session.open.events if session.open else ()),
        ]
        typed = [(event.who, event.roll) for event in events if event.roll and event.roll.source == "typed"]
        whole = [(who, roll.dice.sides, roll.faces) for who, roll in typed]
        return whole + [(who, sides, (face,)) for who, sides, faces in whole if len(faces) > 1 for face in faces]

    def _memory(self) -> Memory:
        document = self._session.book.find(Document, self._id)
        return read(document.body, Memory) if document else Memory(self._session.fight.id)

    def _save(self, memory: Memory) -> None:
        book, fight = self._session.book, self._session.fight
        memory = replace(memory, held_at=self._session.tip.number, declared=declared_actions(self._session))
        document = book.find(Document, self._id) or Document(id=self._id, campaign=fight.campaign, kind=KIND)
        with book.change("Paste chat", fight.id) as command:
            command.put(replace(document, body=raw(memory)))


def _wait_for_dice(seats: Seats, named: list[str]) -> list[Note]:
    if not (names := [name for name in named if seats[name].dice == "app" and not seats[name].bot]):
        return []
    seats.change(*names, dice="faces")
    return [Note("info", f"The app no longer rolls for {', '.join(names)}")]


def _seen(roll: ChatRoll) -> Seen:
    return Seen(roll.roller, roll.sides, roll.dice, roll.stamp)
