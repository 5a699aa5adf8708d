"""Making sense of steps that an earlier release stored."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.events import Event
from engine.core.runner import Played
from engine.records import Fight, FightStep

_WITH_OUTCOME = ("verdict", "damage", "heal", "pool", "effect")


def lines_of(played: Played) -> tuple[str, ...]:
    return tuple(event.line() for event in played.events)


def facts_of(events: Sequence[Event]) -> tuple[str, ...]:
    return tuple(filter(None, (event.facts() for event in events)))


def plays_as_saved(played: Played, fight: Fight) -> bool:
    """New wording is no reason to begin a step again. Format 1 kept only words, so there their numbers must agree."""
    if fight.open_facts is not None:
        return facts_of(played.events) == fight.open_facts
    return re.findall(r"\d+", " ".join(lines_of(played))) == re.findall(r"\d+", " ".join(fight.open_lines))


def lacks_outcomes(step: FightStep) -> bool:
    """Format 1 stored none."""
    events = step.done.events
    if step.done.flag or not step.parent or any(event.verdict or event.change or event.effect for event in events):
        return False
    return any(event.kind in _WITH_OUTCOME for event in events)


def with_outcomes(stored: tuple[Event, ...], replayed: list[Event]) -> tuple[Event, ...]:
    """Each stored event takes the outcome of the replayed one that has the same place among its kind."""
    fresh: dict[tuple[str, str], list[Event]] = {}
    for event in reversed(replayed):
        fresh.setdefault((event.kind, event.who), []).append(event)
    events = []
    for event in stored:
        twins = fresh.get((event.kind, event.who))
        twin = twins.pop() if twins else event
        events.append(replace(event, verdict=twin.verdict, change=twin.change, effect=twin.effect))
    return tuple(events)
