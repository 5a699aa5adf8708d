"""Trying a draft out: a fight between two sheets, and what applying it would change."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from app.lab.chunks import seeded_dice
from app.lab.forecaster import simulated
from engine.core.answers import Answer, Picked, throw
from engine.core.data import Raw
from engine.core.entrants import Entrant
from engine.core.errors import DuelbookError, TooMany
from engine.core.odds.exact import plain_forecast
from engine.core.odds.forecast import Forecast
from engine.core.odds.simulate import Simulator
from engine.core.odds.work import Work
from engine.core.options import Action
from engine.core.requests import Check
from engine.core.runner import Slot, run_step
from engine.core.setup import new_state
from engine.core.steps import INITIATIVE
from engine.core.system import AnySystem
from engine.core.views import Section
from engine.custom.definition import NamedPiece, ordered
from engine.custom.menus import PASS
from engine.custom.places import pieces
from engine.custom.starters import with_first_entries
from engine.custom.state import OwnSheet
from engine.custom.system import OwnSystem
from engine.records import Character

LONGEST_TRIAL = 400
"""In steps."""
_EXACT_RUNS = 1500
_CHUNKS = (10,) * 30
_SIMULATED_EFFORT = 4000
_SHOWN_OFF = 2
"""How many times each uses the action that is being edited, before plain play takes over."""


def duellists(system: OwnSystem, characters: Sequence[Character | None]) -> list[Entrant]:
    """None is someone with a new sheet."""
    entrants: list[Entrant] = []
    for name, character in zip(("Red", "Blue"), characters, strict=True):
        if character and character.name not in ("Red", "Blue", *(each.name for each in entrants)):
            name = character.name
        sheet = character.sheets[system.id] if character else _new_sheet(system)
        entrants.append(Entrant(name, name, {system.id: sheet}))
    return entrants


def _new_sheet(system: OwnSystem, **picks: str) -> Raw:
    """With the first of each list, since someone with no weapon or class may be unable to fight at all."""
    return {"values": {**with_first_entries(system.book, OwnSheet()).values, **picks}}


def duel_odds(system: AnySystem, entrants: Sequence[Entrant]) -> Work[Forecast]:
    """On a small budget, since it is worked out again at every change."""
    state = new_state(system, entrants, {})
    try:
        return (yield from plain_forecast(system, state, _EXACT_RUNS))
    except TooMany:
        return (yield from simulated(Simulator(system), state, _CHUNKS, 0, _SIMULATED_EFFORT))


def trial_fight(system: OwnSystem, entrants: Sequence[Entrant], seed: int, featured: str = "") -> Iterator[list[str]]:
    """The log of one fight with the app's dice, a step at a time. A `featured` action is learned, and used first."""
    roller = seeded_dice(seed, 0)
    if featured in system.book.learned:
        entrants = [_knowing(system, each, featured) for each in entrants]

    def answer(slot: Slot) -> Answer:
        if isinstance(slot.ask, Check):
            return throw(slot.ask, roller)
        return Picked(featured if any(p.id == featured and not p.barred for p in slot.picks) else slot.ask.default)

    state: Any = new_state(system, entrants, {})
    action, shown = Action(INITIATIVE), 0
    for _ in range(LONGEST_TRIAL):
        played = run_step(system, state, action, answer)
        state = played.state
        yield [
            f"{event.text} ({event.detail})" if event.detail else event.text
            for event in played.events
            if event.kind != "round"
        ]
        if system.result(state):
            return
        action, actor = system.plain_action(state), state.turns.current
        option = system.option(state, actor, featured) if featured != PASS else None
        if option and not option.barred and shown < 2 * _SHOWN_OFF:
            aim, shown = option.targets, shown + 1
            action = Action(featured, actor, (aim.default or aim.candidates[:1]) if aim else ())
    raise DuelbookError(f"a trial fight had not ended after {LONGEST_TRIAL} turns, so perhaps it cannot end")


def _knowing(system: AnySystem, entrant: Entrant, ability: str) -> Entrant:
    sheet = entrant.sheets.get(system.id, {})
    sheet = {**sheet, "abilities": [*sheet.get("abilities", ()), ability]}
    return Entrant(entrant.name, entrant.side, {system.id: sheet}, npc=entrant.npc)


def rule_changes(before: AnySystem, after: AnySystem) -> list[tuple[str, str, str]]:
    """Each article of the rulebook that differs: its title, and the sentences that do."""
    old, new = _articles(before.reference()), _articles(after.reference())
    changes = [("Name", before.label, after.label)] if before.label != after.label else []
    renamed = _renamed(before, after)
    changes += [(now, f"Called {was}", f"Called {now}") for was, now in renamed.items()]
    old = {renamed.get(title, title): text for title, text in old.items()}
    for title in {**old, **new}:
        was, now = (re.split(r"(?<=\.) ", articles.get(title, "")) for articles in (old, new))
        if was != now:
            changes.append((title, _besides(was, now) or " ".join(was), _besides(now, was) or " ".join(now)))
    return changes


def _renamed(before: AnySystem, after: AnySystem) -> dict[str, str]:
    """The new name of each part, by its old one."""
    old, new = (
        {place: piece.label for place, piece in pieces(each.rules) if isinstance(piece, NamedPiece) and len(place) == 2}
        for each in (before, after)
    )
    return {label: new[place] for place, label in old.items() if new.get(place, label) != label}


def _besides(sentences: list[str], others: list[str]) -> str:
    return " ".join(each for each in sentences if each not in others)


def _articles(sections: Sequence[Section]) -> dict[str, str]:
    articles: dict[str, str] = {}
    for section in sections:
        if section.rows and not section.text:
            articles |= {name: " ".join(cells) for name, *cells in section.rows}
        else:
            rows = (f"{first}: {' – '.join(filter(None, rest))}" for first, *rest in section.rows)
            articles[section.title] = " ".join([section.text, *rows])
    return articles


def sheet_changes(before: AnySystem, after: AnySystem, characters: Sequence[Character]) -> list[tuple[str, str]]:
    """Each character whose sheet would read otherwise, and how."""
    found = []
    for character in characters:
        (old, old_warnings), (new, warnings) = (_read(each, character.sheets[after.id]) for each in (before, after))
        changes = [
            f"{key} {old[key] or 'nothing'} → {new[key] or 'nothing'}"
            for key in new
            if old.get(key, new[key]) != new[key]
        ]
        changes += [f"⚠ {warning}" for warning in warnings if warning not in old_warnings]
        if changes:
            found.append((character.name, "; ".join(changes)))
    return found


def _read(system: AnySystem, raw_sheet: Any) -> tuple[dict[str, str], list[str]]:
    try:
        sheet = system.sheet(raw_sheet)
        sections = system.sheet_sections(sheet)
    except DuelbookError as error:
        return {}, [str(error)]
    facts = {label: text for section in sections for label, text in section.facts}
    return facts | {entry.name: entry.tag for section in sections for entry in section.entries}, system.sheet_warnings(
        sheet
    )


def line_ups(system: OwnSystem, characters: Sequence[Character]) -> list[list[Entrant]]:
    """Duels that show the balance: two new sheets, the picks of the first list, and some of the roster."""
    pairs = [duellists(system, [None, None])]
    key, part = next(((key, part) for key, part in system.book.lists.items() if part.kind == "list"), ("", None))
    picks = [
        Entrant(entry.label, entry.label, {system.id: _new_sheet(system, **{key: entry_id})})
        for entry_id, entry in list(ordered(part.entries if part else {}).items())[:4]
    ]
    pairs += [list(pair) for pair in zip(picks, picks[1:] + picks[:1] if len(picks) > 2 else picks[1:], strict=False)]
    return pairs + [duellists(system, characters[n : n + 2]) for n in range(0, min(len(characters) - 1, 4), 2)]
