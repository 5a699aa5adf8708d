"""From the answers to four questions to a system that can be played."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from engine.core.dice import dice_of, is_face
from engine.core.errors import Invalid
from engine.core.formula import Name, Throw
from engine.core.formula_parser import parse_formula, range_as_dice
from engine.custom.listing import FORMAT, FORMAT_KEY
from engine.custom.reading import from_file, key_for
from engine.custom.vocabulary import FIGHT_WORDS, PASSING_WORDS, ROLL_WORDS, word_key

_USUAL_STAT = 1
_USUAL_LIMIT = 10
"""For a stat that a roll must reach or stay under, where 1 would make every roll go one way."""
_TAKEN_WORDS = {*ROLL_WORDS, *PASSING_WORDS, *FIGHT_WORDS, "hp", "max hp", "points"}


@dataclass
class Answers:
    roll: str = "d20"
    against: Literal["roll", "reach", "under", "nothing"] = "roll"
    opposing: str = "d20"
    """The defender's roll, or the number."""
    ties: Literal["defender", "attacker", "again"] = "defender"
    success: Literal["damage", "difference", "point"] = "damage"
    damage: str = "1"
    criticals: bool = False
    backfires: bool = False
    goal: str = "5"
    """Hit points, or the points that win."""
    order: Literal["initiative", "listed", "party"] = "initiative"


def system_from(answers: Answers, name: str) -> dict[str, Any]:
    """Any name in the answers' formulas becomes a number on the sheet."""
    roll, opposing, damage = map(range_as_dice, (answers.roll, answers.opposing, answers.damage))
    answers = replace(answers, roll=roll, opposing=opposing, damage=damage)
    points = answers.success == "point"
    sheet = _stats(answers)
    turns: dict[str, Any] = {"order": answers.order}
    if answers.order == "party":
        turns = {"order": "sides", "party": True}
    attack = {"label": "Attack", "roll": answers.roll, "outcomes": _outcomes(answers)}
    if answers.against in ("roll", "reach"):
        attack["against"] = answers.opposing
    if answers.order == "party":
        attack["only"] = "players"
    tables = {FORMAT_KEY: FORMAT, "name": name, "turns": turns, "sheet": sheet, "actions": {"attack": attack}}
    if points:
        sheet["points"] = {"label": "Points", "kind": "pool", "formula": answers.goal, "start": 0}
        turns["wins-when"] = "Points >= max Points"
    else:
        tables["health"] = {"most": answers.goal}
    return from_file(tables)


def _stats(answers: Answers) -> dict[str, dict[str, Any]]:
    asked = [("What you roll", answers.roll, _USUAL_STAT), ("When it is over", answers.goal, _USUAL_STAT)]
    if answers.against != "nothing":
        asked.insert(1, ("Against what", answers.opposing, _USUAL_STAT if answers.against == "roll" else _USUAL_LIMIT))
    if answers.success == "damage":
        asked.append(("The damage", answers.damage, _USUAL_STAT))
    stats: dict[str, dict[str, Any]] = {}
    for question, text, usual in asked:
        try:
            formula = parse_formula(text)
        except Invalid as error:
            raise Invalid(f"{question}: {error}") from None
        for each in formula.names:
            known = _TAKEN_WORDS | {word_key(stat["label"]) for stat in stats.values()}
            if word_key(each.words) not in known and not is_face(each):
                alone = text == answers.goal and isinstance(formula, Name)
                stat = {"label": each.words[0].upper() + each.words[1:], "default": _USUAL_LIMIT if alone else usual}
                stats[key_for(each.words, {*stats, "hp", "points"})] = stat
    return stats


def _outcomes(answers: Answers) -> list[dict[str, Any]]:
    under = answers.against == "under"
    hits = {"roll": "margin >= 0" if answers.ties == "attacker" else "margin > 0", "reach": "margin >= 0"}
    hits |= {"under": f"roll <= {answers.opposing}", "nothing": ""}
    amount = answers.damage
    if answers.success == "difference":
        amount = {"under": f"({answers.opposing}) - roll", "nothing": "roll"}.get(answers.against, "margin")
    rows = []
    if answers.against == "roll" and answers.ties == "again":
        rows.append({"label": "a tie", "when": "margin = 0", "do": [{"kind": "roll-again"}]})
    throw = next((node for node in parse_formula(answers.roll).walk() if isinstance(node, Throw)), None)
    if answers.criticals and throw:
        dice = dice_of(throw, lambda _: _USUAL_STAT)
        doubled = str(2 * int(amount)) if amount.isdecimal() else f"2 * ({amount})"
        best = f"natural = {dice.lowest if under else dice.highest}"
        rows.append({"label": "a critical", "when": best, "do": [_success(answers, "target", doubled, 2)]})
    rows.append({"label": "a hit", "when": hits[answers.against], "do": [_success(answers, "target", amount, 1)]})
    if answers.against == "nothing":
        return rows
    if answers.backfires or answers.order == "party":
        harm = answers.damage
        if answers.success == "difference":
            harm = f"roll - ({answers.opposing})" if under else "-margin"
        lost = "margin < 0" if answers.against == "roll" else ""
        rows.append({"label": "struck back", "when": lost, "do": [_success(answers, "self", harm, 1)]})
        if not lost or answers.ties != "defender":
            return rows
    return [*rows, {"label": "a miss"}]


def _success(answers: Answers, loser: str, damage: str, points: int) -> dict[str, Any]:
    if answers.success == "point":
        return {"kind": "gain", "who": "self" if loser == "target" else "target", "what": "points", "amount": points}
    return {"kind": "damage", "who": loser, "amount": damage}
