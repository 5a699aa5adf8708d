"""A definition made ready to play: its parts in order, and its formulas parsed with every name looked up."""

from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import replace

from engine.core.dice import FACE
from engine.core.errors import Invalid, unknown
from engine.core.events import HP
from engine.core.formula import Formula, Name, Number, Operation, Throw
from engine.core.formula_parser import parse_formula
from engine.custom.definition import Definition, Occasion, TriggerRule, Written, ordered
from engine.custom.vocabulary import (
    AMOUNT,
    OWNERS,
    PASSING_WORDS,
    ROLL_WORDS,
    Meaning,
    Vocabulary,
    spots,
    word_key,
)


class Mention(Formula, frozen=True):
    """A name that has been looked up. With no meaning it is a word of the moment, such as `margin`."""

    word: str
    whose: str
    """`actor`, `target`, or empty for whoever the formula belongs to."""
    meaning: Meaning | None

    @property
    def value_id(self) -> str:
        """The part of the sheet, or the health, that it reads; else empty."""
        return self.meaning.id if self.meaning and self.meaning.kind in ("part", "health", "maximum") else ""


class BadValue(Invalid):
    """What is wrong with one value of the sheet, or with health."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


class Rulebook:
    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.health, self.turns = definition.health, definition.turns
        self.sheet = ordered(definition.sheet)
        self.actions = ordered(definition.actions)
        self.statuses = ordered(definition.statuses)
        self.settings = ordered(definition.settings)
        self.pools = {key: part for key, part in self.sheet.items() if part.kind == "pool"}
        self.lists = {key: part for key, part in self.sheet.items() if part.kind in ("list", "traits")}
        self.learned = {key: action for key, action in self.actions.items() if action.learned}
        self.has_health = self.health.most != ""
        self.has_armour = self.health.soak != "" or any(each.soak != "" for each in self.statuses.values())
        self.has_reactions = any(rule.timing in ("when-hit", "ally-hit") for rule in self.actions.values())
        self.vocabulary = Vocabulary(definition)
        self._formulas: dict[Written, Formula] = {}
        self._triggers: dict[str, dict[str, TriggerRule]] = {}
        for key, trigger in ordered(definition.triggers).items():
            self._triggers.setdefault(trigger.on, {})[key] = trigger

    def triggers(self, occasion: Occasion) -> dict[str, TriggerRule]:
        return self._triggers.get(occasion, {})

    def formula(self, written: Written) -> Formula:
        """Raises `Invalid` if it cannot be read. Nothing written is 0."""
        if written not in self._formulas:
            parsed = Number(int(written or 0)) if isinstance(written, int) or not written else parse_formula(written)
            self._formulas[written] = self._looked_up(parsed, scoring=False)
        return self._formulas[written]

    def mentions(self, written: Written) -> list[Mention]:
        return [node for node in self.formula(written).walk() if isinstance(node, Mention)]

    @cached_property
    def counts_rounds(self) -> bool:
        """Only then is the round part of the state, since counting it makes every round a new case for the odds."""
        meanings = (each.meaning for spot in spots(self.definition) for each in self.mentions(spot.written))
        return any(meaning and meaning[:2] == ("fight", "round") for meaning in meanings)

    @cached_property
    def sources(self) -> dict[str, list[Written]]:
        """All that goes into each value of the sheet and into health, with what picks and statuses give."""
        sources: dict[str, list[Written]] = {HP: [self.health.most, self.health.enemies]}
        for key, part in self.sheet.items():
            sources[key] = [part.formula, part.start] if part.kind in ("derived", "pool") else []
        entries = [entry for part in self.lists.values() for entry in part.entries.values()]
        for gifts in [*(entry.gives for entry in entries), *(status.gives for status in self.statuses.values())]:
            for key, gift in gifts.items():
                sources.setdefault(key, []).append(gift)
        return sources

    @cached_property
    def reads(self) -> dict[str, list[str]]:
        return {
            key: [each.value_id for written in formulas for each in self.mentions(written) if each.value_id]
            for key, formulas in self.sources.items()
        }

    @cached_property
    def values_in_order(self) -> list[str]:
        """Each after those that it reads. Raises `BadValue` if there is no such order."""
        try:
            return list(TopologicalSorter(self.reads).static_order())
        except CycleError as error:
            circle = " needs ".join(map(self.label_of, reversed(error.args[1])))
            raise BadValue(error.args[1][-1], f"{circle}, which goes in a circle") from None

    @cached_property
    def gauges_in_order(self) -> list[str]:
        return [key for key in self.values_in_order if key in self.pools or (key == HP and self.has_health)]

    def label_of(self, gauge: str) -> str:
        """Of a part of the sheet or a setting; anything else is health."""
        part = self.sheet.get(gauge) or self.settings.get(gauge)
        return part.label if part else self.health.label

    def _looked_up(self, node: Formula, scoring: bool) -> Formula:
        if isinstance(node, Name):
            return node if scoring and word_key(node.words) == FACE else self._mention(node)
        if picked := self._pick_test(node):
            return picked
        scored = 3 if isinstance(node, Throw) else len(node.parts)
        parts = (self._looked_up(part, scoring or place >= scored) for place, part in enumerate(node.parts))
        return replace(node, parts=tuple(parts))

    def _mention(self, name: Name) -> Mention:
        word = word_key(name.words)
        if name.owner and name.owner not in OWNERS:
            raise Invalid(f"“{name.owner}” is nobody; write target's {name.words} or attacker's {name.words}")
        meanings = [] if word in ROLL_WORDS or word == AMOUNT else self.vocabulary.meanings(word)
        if len(meanings) > 1:
            lists = [self.sheet[each.id].label for each in meanings if each.kind == "entry"]
            hint = f"; write {lists[0]} is {name.words}" if lists else "; rename one"
            raise Invalid(f"two things are called “{name.words}”{hint}")
        if not meanings and word not in ROLL_WORDS and word not in PASSING_WORDS:
            raise unknown("name", name.words, [*(each.label for each in self.vocabulary.offered), *ROLL_WORDS, AMOUNT])
        meaning = meanings[0] if meanings else None
        return Mention(word, OWNERS.get(name.owner, ""), meaning, text=name.text.strip("[]"))

    def _pick_test(self, node: Formula) -> Formula | None:
        """`Class is Caster` asks whether Caster is picked in that list."""
        if not (isinstance(node, Operation) and node.does in ("=", "!=")):
            return None
        left, right = node.parts
        if not (isinstance(left, Name) and isinstance(right, Name)) or right.owner:
            return None
        part = self._mention(left)
        entry = part.meaning and part.meaning.kind == "part" and self.vocabulary.entry_of(part.meaning.id, right.words)
        if not entry:
            return None
        picked = Mention(word_key(right.words), part.whose, entry, text=node.text)
        return picked if node.does == "=" else Operation("not", parts=(picked,), text=node.text)
