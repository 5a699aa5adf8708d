"""What the next level of each form would do to a character's plain chances against those of their rank."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.book import Book
from app.lab.forecaster import quick_forecast
from app.systems.anaxes.heat import ANAXES
from app.systems.anaxes.partners import partners
from engine.anaxes.rules import LEVELS
from engine.anaxes.sheet import known_forms, track_of
from engine.core.data import Raw, raw
from engine.core.entrants import Entrant
from engine.core.odds.work import finish
from engine.core.setup import new_state
from engine.records import Campaign, Character
from resources.loader import load_system

_MOST_RIVALS = 40


class Lesson(NamedTuple):
    form: str
    level: str
    label: str
    learnt: bool
    """Whether they have this level already."""
    is_next: bool = False
    """If neither, it is the form's highest level, more than one step away."""


class Outlook(NamedTuple):
    label: str
    in_that_form: float
    """The mean chance against the rivals, fighting in the form."""
    gain: float
    """To the mean chance, taking whichever known form does best against each rival."""
    final_gain: float | None
    """The same at the form's highest level; None until that is worked out."""


@dataclass(frozen=True)
class Training:
    """A chunk is a lesson."""

    house_rules: Raw
    sheet: Raw
    rivals: tuple[Raw, ...]
    lessons: tuple[Lesson, ...]
    ready_made: bool
    """The campaign has nobody else of their rank, so the rivals are the sparring partners."""

    def work(self, chunks: Sequence[int]) -> Iterator[list[float]]:
        """The chance against each rival, with rolled initiative."""
        system = load_system(ANAXES, self.house_rules)
        for form, level, *_ in (self.lessons[chunk] for chunk in chunks):
            forms = {**self.sheet.get("forms", {}), form: level} if form else self.sheet.get("forms", {})
            me = Entrant("Me", sheets={ANAXES: {**self.sheet, "forms": forms}}, start={"stance": form or "none"})
            states = (new_state(system, [me, Entrant("Rival", sheets={ANAXES: each})], {}) for each in self.rivals)
            yield [finish(quick_forecast(system, state)).score("Me") for state in states]

    def outlooks(self, results: dict[int, list[float]]) -> tuple[float, list[Outlook]] | None:
        """The mean chance as things stand, and the lessons finished so far, the best first."""
        known = [results.get(chunk) for chunk, lesson in enumerate(self.lessons) if lesson.learnt]
        if not all(known):
            return None
        now = [max(chances) for chances in zip(*filter(None, known), strict=True)]
        done = {self.lessons[chunk]: chances for chunk, chances in sorted(results.items())}
        gains = {lesson: round(_mean(list(map(max, now, done[lesson]))) - _mean(now), 9) for lesson in done}
        finals = {lesson.form: gain for lesson, gain in gains.items() if lesson.level == LEVELS[-1]}
        found = [
            Outlook(lesson.label, _mean(chances), gains[lesson], finals.get(lesson.form))
            for lesson, chances in done.items()
            if lesson.is_next
        ]
        return _mean(now), sorted(found, key=lambda each: (-each.gain, -(each.final_gain or 0), -each.in_that_form))


def training_for(book: Book, character: Character) -> Training:
    system = book.system(character.campaign, ANAXES)
    rules, sheet = system.rules, system.sheet(character.sheets.get(ANAXES, {}))
    others = (each for each in book.all(Character, campaign=character.campaign) if each.id != character.id)
    sheets = (each.sheets[ANAXES] for each in others if ANAXES in each.sheets and not each.archived)
    rivals = [each for each in sheets if each.get("rank", system.sheet({}).rank) == sheet.rank]
    lessons = [
        Lesson("", "", "", True),
        *(Lesson(id_, sheet.forms[id_], "", True) for id_ in known_forms(rules, sheet)),
    ]
    military = track_of(rules, sheet).source == "tech"
    for id_, form in rules.forms.items():
        if sheet.level(id_) < len(LEVELS) and (form.is_military == military or sheet.level(id_)):
            level = LEVELS[sheet.level(id_)]
            lessons.append(Lesson(id_, level, f"{form.label or id_} {level.capitalize()}", False, is_next=True))
    lessons += [
        Lesson(each.form, LEVELS[-1], "", False) for each in lessons if each.is_next and each.level != LEVELS[-1]
    ]
    spread = rivals[:: -(-len(rivals) // _MOST_RIVALS) or 1]
    if not rivals:
        spread = [partner for _, _, partner in partners(rules, sheet)]
    house_rules = book.get(Campaign, character.campaign).house_rules
    return Training(house_rules, raw(sheet), tuple(spread), tuple(lessons), ready_made=not rivals)


def _mean(chances: Sequence[float]) -> float:
    return sum(chances) / len(chances)
