"""Outcomes and remarks as sentences, with those that are alike told as one."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from engine.core.checks import CHECK
from engine.core.events import VerdictRecord, before_number
from engine.core.options import Action
from exchange.chat.audience import Audience

DOWN = "down"


@dataclass
class Outcome:
    """What one roll, or one cause, did to `who`."""

    who: str
    by: str = ""
    verdict: VerdictRecord | None = None
    damage: int | None = None
    results: list[str] = field(default_factory=list)


class Remark(NamedTuple):
    """Neighbours that differ only in `who` are told as one."""

    who: str
    words: str
    verb: str = ""
    """For several, as in `Aria, Bren take 2`. Without one the words follow a colon."""


class Phrases:
    def __init__(self, audience: Audience, *, brief: bool) -> None:
        self._audience, self._brief = audience, brief

    def sentences(self, parts: list[Outcome | Remark], action: Action, label: str) -> Iterator[str]:
        """The actor's first blow is named by the `label`."""
        for (kind, by), run in groupby(parts, _run_key):
            group = list(run)
            outcomes = [part for part in group if isinstance(part, Outcome)]
            if kind == "remark":
                yield from self._remarks([part for part in group if isinstance(part, Remark)])
            elif kind == "trial":
                yield from self._trials(action, outcomes)
            elif by == action.actor:
                yield self._blows(by, label, outcomes)
                label = ""
            else:
                yield self._blows(by, "", outcomes)

    def _remarks(self, remarks: list[Remark]) -> Iterator[str]:
        groups: dict[tuple[str, str], list[str]] = {}
        for remark in remarks:
            groups.setdefault((remark.verb, remark.words), []).append(remark.who)
        for (verb, words), who in sorted(groups.items(), key=lambda group: group[0] == ("", DOWN)):
            names = self._audience.names(list(filter(None, who)))
            if verb:
                yield f"{names} {verb if ', ' in names and len(who) > 1 else f'{verb}s'} {words}"
            else:
                yield f"{names}: {words}" if names else words

    def _blows(self, by: str, label: str, outcomes: list[Outcome]) -> str:
        outcomes = sorted(outcomes, key=lambda each: each.damage is None)
        if outcomes[0].damage is not None:
            opening = f"{by}'s {label} hits" if label else f"{by} hits"
        else:
            opening = f"{by}'s {label} on" if label else f"{by} attacks"
        clauses = _grouped(outcomes, self._after_name)
        return f"{opening} " + "; ".join(f"{self._audience.names(names)}{words}" for words, names in clauses)

    def _after_name(self, outcome: Outcome) -> str:
        verdict, asides, results = outcome.verdict, [], outcome.results
        if verdict and not verdict.told and not self._brief:
            asides.append(str(verdict.attack) if verdict.alone else f"{verdict.attack} v {verdict.defence}")
        if verdict and outcome.damage is None:
            results = [verdict.words.replace(": ", ", "), *results]
        elif verdict and not self._brief:
            asides.append(re.sub(r"^(?:a )?hit\b\W*", "", verdict.words))
        words = f" ({', '.join(filter(None, asides))})" if any(asides) else ""
        if outcome.damage is not None:
            words += f" for {outcome.damage}"
        return f"{words}: {', '.join(results)}" if results else words

    def _trials(self, action: Action, outcomes: list[Outcome]) -> Iterator[str]:
        """Rolls against a number. A check has told its number already: `Passes: Aria 15, Bren 12`."""
        if action.do != CHECK:
            yield from (f"{each.who}{self._after_name(each)}" for each in outcomes)
            return
        verdicts = [each.verdict for each in outcomes if each.verdict]
        for words in dict.fromkeys(verdict.words for verdict in verdicts):
            rolls = (f"{before_number(each.by)} {each.attack}" for each in verdicts if each.words == words)
            yield f"{words[:1].upper()}{words[1:]}: {', '.join(rolls)}"


def _run_key(part: Outcome | Remark) -> tuple[str, str]:
    if isinstance(part, Remark):
        return "remark", ""
    return ("trial", "") if part.by == part.who else ("blow", part.by)


def _grouped(outcomes: Iterable[Outcome], words_of: Callable[[Outcome], str]) -> list[tuple[str, list[str]]]:
    groups: dict[str, list[str]] = {}
    for outcome in outcomes:
        groups.setdefault(words_of(outcome), []).append(outcome.who)
    return list(groups.items())
