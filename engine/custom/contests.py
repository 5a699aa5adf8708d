"""The rolls of an action: who throws what against what, with the defence that they pick and any reroll."""

from collections.abc import Sequence
from dataclasses import replace as changed
from functools import lru_cache
from typing import TypeAlias

from msgspec.structs import replace

from engine.core.effects import use_effects
from engine.core.formula import Formula, no_names
from engine.core.requests import DEFEND, Check, Choice, Contest, Gather, Opposition, Roll, Score, Step, offer
from engine.core.rolling import check_of
from engine.core.state import RollKind
from engine.custom.definition import ActionRule, Written
from engine.custom.outcomes import NO_ROW, RowFacts, is_hostile, judge_of, row_facts
from engine.custom.readiness import has_action, is_own_turn, pay, pick_of, ready, ready_with
from engine.custom.rulebook import Rulebook
from engine.custom.stage import Doing, Stage
from engine.custom.viewpoint import Viewpoint

Found: TypeAlias = tuple[int, tuple[tuple[str, int], ...]]
"""A row's number, and what its effects need to know of the roll."""
Rolled: TypeAlias = dict[str, Check | int]
"""Defences that stand for several attacks, by defender."""


def roll_table(stage: Stage, key: str, doing: Doing, targets: Sequence[str], held: Rolled) -> Step[dict[str, Found]]:
    rule = stage.book.actions[key]
    doings = [changed(doing, target=target) for target in targets]
    if rule.roll == "":
        return {each.target: (_first_row(stage, rule, each), ()) for each in doings}
    rolls = [_roller_view(stage, each).bound(rule.roll) for each in doings]
    as_one = len(doings) == 1 or (not doing.target_rolls and len(set(rolls)) == 1)
    contests = []
    for group, formula in [(doings, rolls[0])] if as_one else zip(([each] for each in doings), rolls, strict=True):
        contests.append((yield from _contest(stage, key, group, formula, held)))
    replies = [(yield contests[0])] if as_one else (yield Gather(tuple(contests)))
    return dict(zip(targets, (found for reply in replies for found in reply), strict=True))


@lru_cache(maxsize=512)
def facts_of(book: Rulebook, key: str) -> tuple[RowFacts, ...]:
    return row_facts(book, book.actions[key])


def _first_row(stage: Stage, rule: ActionRule, doing: Doing) -> int:
    view = stage.view(doing)
    return next((number for number, row in enumerate(rule.outcomes) if view.holds(row.when)), NO_ROW)


def _roller_view(stage: Stage, doing: Doing) -> Viewpoint:
    view = stage.view(doing)
    return view.of_target() if doing.target_rolls else view


def _contest(stage: Stage, key: str, group: list[Doing], formula: Formula, held: Rolled) -> Step[Contest]:
    rule, first = stage.book.actions[key], group[0]
    judges = [judge_of(stage.view(each), rule.outcomes, facts_of(stage.book, key)) for each in group]
    defences = []
    for each in group:
        defences.append(0 if each.target in held else (yield from _defence(stage, rule, each)))
    roller, other = (first.target, first.actor) if first.target_rolls else (first.actor, first.target)
    kind = _kind_of(rule)
    purpose = kind if kind != "both" and is_own_turn(rule) else rule.label.lower()
    blank = Check(roller, purpose, tallied=kind != "both", singly=judges[0].singly(theirs=False))
    attack = yield from _check(stage, formula, blank, kind, other)
    oppositions = []
    for each, judge, written in zip(group, judges, defences, strict=True):
        who = each.actor if each.target_rolls else each.target
        against = held.get(who)
        if against is None:
            view = stage.view(each) if each.target_rolls else stage.view(each).of_target()
            theirs: RollKind = "attack" if each.target_rolls else "defence"
            bound, blank = view.bound(written), Check(who, theirs, singly=judge.singly(theirs=True))
            if bound.has_dice:
                against = yield from _check(stage, bound, blank, theirs, roller)
            else:
                against = int(bound.value(no_names))
            if rule.one_defence:
                against = held[who] = (yield from _thrown(against)) if isinstance(against, Check) else against
        alone = written == "" and not rule.defences
        oppositions.append(Opposition(who, against, judge, alone=alone))
    return Contest(attack, tuple(oppositions))


def _kind_of(rule: ActionRule) -> RollKind:
    if rule.rolled_by == "target" or rule.timing in ("when-hit", "ally-hit"):
        return "defence"
    return "attack" if is_hostile(rule) else "both"


def _defence(stage: Stage, rule: ActionRule, doing: Doing) -> Step[Written]:
    """What the roll is against: the defence that the target picks and pays for, or else the action's own."""
    if not rule.defences or doing.target_rolls:
        return rule.against
    defending = Doing(doing.target, doing.actor)
    view = stage.view(defending)
    usable = [key for key in rule.defences if ready(view, key)]
    if not usable:
        return rule.against
    known = [key for key in rule.defences if has_action(view, key)]
    prompt = f"How does {doing.target} defend?"
    key: str = yield Choice(doing.target, DEFEND, prompt, lambda: [pick_of(view, each) for each in known], usable[0])
    pay(stage, key, defending)
    return stage.book.actions[key].roll or 0


def _check(stage: Stage, formula: Formula, blank: Check, kind: RollKind, other: str) -> Step[Check]:
    name = blank.who
    blank = replace(blank, modifiers=use_effects(stage.scene, name, kind))
    check = yield from check_of(formula, blank)
    rolling = Doing(name, other)
    view = stage.view(rolling)
    rerolls = ready_with(view, "reroll") if formula.has_dice else []
    if not rerolls:
        return check
    first = yield from _thrown(check)
    key = yield from offer(name, f"{name} has {_total(first)}. Roll again?", *(pick_of(view, key) for key in rerolls))
    if key is None:
        return first
    pay(stage, key, rolling)
    second = yield from _thrown((yield from check_of(formula, blank)))
    keeps = stage.book.actions[key].keeps
    return second if keeps == "new" else (max if keeps == "higher" else min)(first, second, key=_total)


def _thrown(check: Check) -> Step[Check]:
    """Rolled now, to be judged later. An announced total keeps what it has beyond the dice and their modifiers."""
    if check.given is not None:
        return check
    score: Score = yield Roll(replace(check, tallied=False))
    return check.settled(score)


def _total(check: Check) -> int:
    return check.score(check.given or 0).total
