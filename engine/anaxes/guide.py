"""Building an Anaxes character, and rolling from their sheet."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.anaxes.checks import D100, CheckJudge
from engine.anaxes.creation import has_style
from engine.anaxes.rules import LEVELS, AnaxesRules, level_number
from engine.anaxes.sheet import (
    AnaxesSheet,
    form_title,
    highest_tier,
    known_forms,
    points_spent,
    rank_of,
    track_of,
    usual_weapon,
)
from engine.core.data import Raw, raw
from engine.core.entrants import Entrant
from engine.core.guide import BuildStep, Guide, SheetRoll, Starter
from engine.core.options import Action
from engine.core.ready import ready_check
from engine.core.requests import Check
from engine.core.system import AnySystem


class _Calling(NamedTuple):
    label: str
    text: str
    source: str
    forms: str
    abilities: str
    """Of every tier. A rank takes those that it reaches."""


_CALLINGS = (
    _Calling(
        "Duellist",
        "Wins one against one with the blade.",
        "force",
        "makashi shii-cho soresu",
        "force-speed telekinesis-i danger-sense force-weapon battle-precognition battle-mind",
    ),
    _Calling(
        "Guardian",
        "Hard to hit, and shields the others.",
        "force",
        "soresu shien djem-so",
        "force-jump thought-shield force-barrier force-deflection force-shield force-protection",
    ),
    _Calling(
        "Consular",
        "Fights with the Force more than the blade.",
        "force",
        "niman soresu shii-cho",
        "telekinesis-i force-empathy telekinesis-ii force-stun-i force-blinding force-healing-iii",
    ),
    _Calling(
        "Rifleman",
        "Holds the front line with a rifle.",
        "tech",
        "assault heavy-infantry martial-arts",
        "ambush retreat hunker-down command heroics",
    ),
    _Calling(
        "Sharpshooter",
        "Picks off one enemy at a time.",
        "tech",
        "marksman acq martial-arts",
        "ambush retreat artillery-strike orbital-strike",
    ),
)
_STARTING_LEVELS = ((1,), (2, 1), (3, 2), (4, 2, 1), (4, 4, 2))
"""Of a starter's forms, by the step of the rank."""
_SITUATIONS = {"in a duel": 1, "against several": 2}


class AnaxesGuide(Guide[AnaxesSheet]):
    def __init__(self, system: AnySystem) -> None:
        super().__init__(system.sheet_fields())
        self._system = system
        self._rules: AnaxesRules = system.rules

    def starters(self, sheet: AnaxesSheet) -> list[Starter]:
        source = track_of(self._rules, sheet).source
        starters = (self._starter(calling, sheet) for calling in _CALLINGS if calling.source == source)
        return [starter for starter in starters if starter.keys["forms"]]

    def steps(self, sheet: AnaxesSheet) -> list[BuildStep]:
        rules, rank = self._rules, rank_of(self._rules, sheet)
        levels = [sheet.level(id_) for id_ in known_forms(rules, sheet)]
        pool, tier = track_of(rules, sheet).pool, max(rank.tier, rank.tech_tier)
        paid = f"Each use spends some of your {rank.fp} {pool}. This rank learns those up to tier {tier}."
        steps = [
            BuildStep(
                "forms", "Forms", "Ways to fight, used one at a time. Click a dot to set a level.", len(levels), 1
            ),
            BuildStep("form-levels", "Form levels", "All the dots together.", sum(levels), only_if_limited=True),
            BuildStep(
                "mastered-forms", "Mastered forms", "Those with four dots.", levels.count(4), only_if_limited=True
            ),
            BuildStep("abilities", "Abilities", paid, len(sheet.known), 1),
            BuildStep(
                "mastered", "Mastered abilities", "Stronger or cheaper.", len(sheet.mastered), only_if_limited=True
            ),
        ]
        if rank.points:
            text = f"Each improves a mastered form, and costs {rules.progression_per_point} Progression Points."
            steps.append(BuildStep("combat-points", "Combat Points", text, points_spent(sheet), 0, rank.points, False))
        if has_style(rules, sheet):
            text = "An Expert in a hand form picks one."
            steps.append(BuildStep("style", "Fighting style", text, int(bool(sheet.style)), 1, 1, False))
        return steps

    def cut_down(self, keys: Raw, step_id: str) -> Raw:
        levels = {id_: level_number(level) for id_, level in keys["forms"].items()}
        if step_id not in ("forms", "form-levels", "mastered-forms") or not levels:
            return super().cut_down(keys, step_id)
        last = list(levels)[-1]
        if step_id == "mastered-forms":
            last = max(reversed(levels), key=levels.__getitem__)
        levels[last] = 0 if step_id == "forms" else levels[last] - 1
        return {**keys, "forms": self._forms(levels)}

    def rolls(self, sheet: AnaxesSheet) -> list[SheetRoll]:
        best_first = sorted(known_forms(self._rules, sheet), key=sheet.level, reverse=True)
        rolls = [roll for form_id in best_first for roll in self._form_rolls(sheet, form_id)]
        known = [id_ for id_ in sheet.known if id_ in self._rules.abilities]
        rolls += self._ability_attacks(sheet, known)
        for id_ in known:
            judge, label = CheckJudge(id_ in sheet.mastered), self._rules.abilities[id_].label
            rolls.append(
                SheetRoll("Ability checks", label, Check("", "check", D100), judge, self._rules.check_difficulty)
            )
        return [*rolls, SheetRoll("Other", "Initiative", Check("", "initiative"))]

    def _starter(self, calling: _Calling, sheet: AnaxesSheet) -> Starter:
        rules, rank = self._rules, rank_of(self._rules, sheet)
        levels = _STARTING_LEVELS[min(rank.step, len(_STARTING_LEVELS)) - 1]
        offered = {id_: rules.abilities[id_] for id_ in calling.abilities.split() if id_ in rules.abilities}
        keys = {
            "forms": self._forms(dict(zip(calling.forms.split(), levels, strict=False))),
            "abilities": [id_ for id_, ability in offered.items() if ability.tier <= highest_tier(rank, ability)],
        }
        cleared: dict[str, object] = {"mastered": [], "combat-points": {}, "variants": {}, "weapons": []}
        return Starter(calling.label, calling.text, keys | cleared | dict.fromkeys(("style", "stance", "weapon"), ""))

    def _forms(self, levels: dict[str, int]) -> dict[str, str]:
        """House rules may have taken a form away, or have it start later."""
        forms = self._rules.forms
        return {
            id_: LEVELS[level - 1]
            for id_, level in levels.items()
            if id_ in forms and level >= level_number(forms[id_].first_level)
        }

    def _ability_attacks(self, sheet: AnaxesSheet, ability_ids: list[str]) -> Iterator[SheetRoll]:
        """In the stance that they start a duel in."""
        own, enemy = Entrant("Own", "own", {self._system.id: raw(sheet)}), Entrant("Enemy", "enemies")
        for id_ in (id_ for id_ in ability_ids if self._rules.abilities[id_].role == "standalone"):
            action = Action(id_, own.name, (enemy.name,))
            if check := ready_check(self._system, [own, enemy], own.name, own.name, action):
                yield SheetRoll("Attacks with abilities", self._rules.abilities[id_].label, check)

    def _form_rolls(self, sheet: AnaxesSheet, form_id: str) -> Iterator[SheetRoll]:
        system, group = self._system, form_title(self._rules, sheet, form_id)
        start = {"stance": form_id, "weapon": usual_weapon(self._rules, sheet, form_id)}
        own = Entrant("Own", "own", {system.id: raw(sheet)}, start)
        for kind, actor in (("Attack", own.name), ("Defence", "Enemy 0")):
            checks = {}
            for situation, count in _SITUATIONS.items():
                enemies = (Entrant(f"Enemy {number}", "enemies") for number in range(count))
                checks[f"{kind} {situation}"] = ready_check(system, [own, *enemies], actor, own.name)
            if len({check and check.modifiers for check in checks.values()}) == 1:
                checks = {kind: checks.popitem()[1]}
            yield from (SheetRoll(group, label, check) for label, check in checks.items() if check)
