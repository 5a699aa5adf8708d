"""What a formula's names come to for one fighter at one moment."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from msgspec import structs

from engine.core.dice import parse_roll
from engine.core.errors import Invalid
from engine.core.events import HP
from engine.core.formula import Formula, Number, Operation, no_names
from engine.custom.definition import ListEntry, Role, SheetPart, Written, ordered
from engine.custom.rulebook import Mention, Rulebook
from engine.custom.state import OwnFighter, OwnSheet, OwnState, count_in
from engine.custom.vocabulary import AMOUNT, ROLL_WORDS, Meaning

THEIR = "their "
"""Before a roll's word, for the side that the roll is against."""


@dataclass(slots=True)
class Viewpoint:
    book: Rulebook
    state: OwnState
    me: OwnFighter
    """Whose a name is that has no owner."""
    actor: OwnFighter
    target: OwnFighter
    known: Mapping[str, int] = field(default_factory=dict)
    """The words of the moment: `amount`, and what has been rolled."""
    tallies: Mapping[tuple[str, str], int] = field(default_factory=dict)
    target_rolls: bool = False
    stat: Formula | None = None
    """What a check is on."""

    def with_stat(self, stat: Formula) -> "Viewpoint":
        return replace(self, stat=stat)

    def knowing(self, **words: int) -> "Viewpoint":
        return replace(self, known={**self.known, **words})

    def of_target(self) -> "Viewpoint":
        return replace(self, me=self.target)

    def number(self, written: Written) -> int:
        """Of a formula that has no dice."""
        return written if isinstance(written, int) else self.bound(written).value(no_names)

    def holds(self, written: Written) -> bool:
        """No condition always holds."""
        return written == "" or bool(self.number(written))

    def bound(self, written: Written) -> Formula:
        """With numbers and dice in place of its names. Only what is yet to be rolled stays a name."""
        return self._bind(self.book.formula(written))

    def part(self, key: str) -> Formula:
        """A value of the sheet, or the maximum of health or of a pool, with all that is added to it."""
        label = self.book.label_of(key)
        terms = [(label, self._base(key)), *self._gifts(key)]
        terms = [(name, term) for name, term in terms if not (isinstance(term, Number) and term.number == 0)]
        if len(terms) < 2:
            return _named(terms[0][1], label) if terms else Number(0, text=label)
        total = _named(terms[0][1], terms[0][0])
        for name, term in terms[1:]:
            total = Operation("+", parts=(total, _named(term, name)), text=label)
        return total

    def _bind(self, node: Formula) -> Formula:
        if isinstance(node, Mention):
            return self._meant(node)
        if not node.parts:
            return node
        if isinstance(node, Operation) and node.does == "if":
            test = self._bind(node.parts[0])
            if not any(isinstance(each, Mention) for each in test.walk()) and not test.has_dice:
                picked = self._bind(node.parts[1 if test.value(no_names) else 2])
                return _named(picked, f"if {node.parts[0].text}") if picked.text.isdigit() else picked
        return structs.replace(node, parts=tuple([self._bind(part) for part in node.parts]))

    def _meant(self, mention: Mention) -> Formula:
        word, whose, meaning = mention.word, mention.whose, mention.meaning
        if word in ROLL_WORDS:
            word = roll_word(mention, self.target_rolls)
            return Number(self.known[word], text=mention.text) if word in self.known else Mention(word, "", None)
        if word == "stat" and self.stat:
            return self.stat
        if meaning is None or (word in self.known and not whose):
            return Number(self.known.get(word, 0), text=mention.text)
        who = self.me if not whose else getattr(self, whose)
        view = self if who is self.me else replace(self, me=who, actor=who, target=self.me)
        if meaning.kind == "part" and self.book.sheet[meaning.id].kind in ("number", "flag", "dice", "derived"):
            value = view.part(meaning.id)
            return _named(value, mention.text) if whose else value
        return Number(view._plain(meaning), text=mention.text)

    def _plain(self, meaning: Meaning) -> int:
        me, kind, key = self.me, meaning.kind, meaning.id
        if kind == "health":
            return me.hp
        if kind == "maximum":
            return me.max_hp if key == HP else next((pool.maximum or 0 for pool in me.pools if pool.id == key), 0)
        if kind == "setting":
            return count_in(self.state.numbers, key)
        if kind == "status":
            return int(me.effect(key) is not None)
        if kind == "entry":
            return int(meaning.entry in picked_in(self.book.sheet[key], key, me.sheet))
        if kind == "ability":
            return int(key in me.sheet.abilities)
        if kind == "fight":
            return self._of_fight(key)
        part = self.book.sheet[key]
        if part.kind == "pool":
            return me.pool(key)
        if part.kind == "tally":
            return self.tallies.get((me.name, key), 0)
        picked = picked_in(part, key, me.sheet)
        return (
            list(ordered(part.entries)).index(next(iter(picked))) + 1 if part.kind == "list" and picked else len(picked)
        )

    def _of_fight(self, word: str) -> int:
        me, state = self.me, self.state
        if word == "allies":
            return len(state.allies(me.name))
        if word == "enemies":
            return len(state.enemies(me.name))
        return {"round": state.round, "npc": int(me.npc), "friendly": int(self.actor.side == self.target.side)}[word]

    def _base(self, key: str) -> Formula:
        if key == HP:
            health = self.book.health
            return self.bound(health.enemies if self.me.npc and health.enemies != "" else health.most)
        part = self.book.sheet[key]
        if part.kind in ("derived", "pool"):
            return self.bound(part.formula)
        value = self.me.sheet.values.get(key)
        written = written_value(part.default if value is None or value == "" else value)
        # A sheet keeps its dice when the part becomes a number, which may then be read where nothing is rolled.
        return Number(0) if written.has_dice and part.kind != "dice" else written

    def _gifts(self, key: str) -> Iterator[tuple[str, Formula]]:
        for list_id, part in self.book.lists.items():
            for entry in picked_in(part, list_id, self.me.sheet).values():
                if key in entry.gives:
                    yield entry.label, self.bound(entry.gives[key])
        for effect in self.me.effects:
            status = self.book.statuses.get(effect.id)
            if status and key in status.gives:
                yield status.label, self.knowing(amount=effect.amount).bound(status.gives[key])


def roll_word(mention: Mention, target_rolls: bool) -> str:
    """`target's natural` is `their natural`, unless it is the target who rolls."""
    theirs = mention.whose == ("actor" if target_rolls else "target")
    if not theirs or mention.word in ("margin", "against", AMOUNT):
        return mention.word
    return "against" if mention.word == "roll" else THEIR + mention.word


def picked_in(part: SheetPart, key: str, sheet: OwnSheet) -> dict[str, ListEntry]:
    """Those of the sheet's picks that the list still has."""
    value = sheet.values.get(key) or part.default
    picks = value if isinstance(value, tuple) else (value,)
    return {pick: part.entries[pick] for pick in picks if isinstance(pick, str) and pick in part.entries}


def written_value(value: object) -> Formula:
    """A number or dice from a sheet. Anything else counts as 0, and the sheet warns of it."""
    if isinstance(value, int):
        return Number(int(value))
    try:
        return Number(int(str(value)[:7]))
    except ValueError:
        try:
            return parse_roll(str(value))
        except Invalid:
            return Number(0)


def has_role(fighter: OwnFighter, role: Role) -> bool:
    return role == "everyone" or fighter.npc == (role == "enemies")


def _named(formula: Formula, text: str) -> Formula:
    return structs.replace(formula, text=text)
