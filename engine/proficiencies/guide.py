"""Building a Proficiencies character, and rolling from their sheet."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.core.data import Raw, read
from engine.core.guide import BuildStep, Guide, SheetRoll, Starter
from engine.core.modifiers import Modifier
from engine.core.options import Param
from engine.core.requests import Check
from engine.proficiencies.build import Build
from engine.proficiencies.problems import unknown_ids
from engine.proficiencies.rules import ProficiencyRules
from engine.proficiencies.sheet import ProficiencySheet
from engine.proficiencies.wielder import Wielder, telling

_CLEARED: dict[str, Any] = {
    **dict.fromkeys(("strength", "dexterity", "spirit"), 0),
    **dict.fromkeys(("saber-types", "armour-ranks", "perks", "weapon-focus", "form-focus", "gear"), ()),
    **dict.fromkeys(("stance", "off-hand"), ""),
    "armour": {},
}
_SOLDIER = {"dexterity": 2, "strength": 1, "ranks": {"rifles": 2, "pistols": 1}, "weapon": "blaster-rifle"}
_SCOUNDREL = {"dexterity": 3, "ranks": {"pistols": 2, "simple": 1}, "weapon": "blaster-pistol", "gear": ["knife"]}
_DUELLIST = {"dexterity": 1, "spirit": 2, "ranks": {"shii-cho": 2}, "weapon": "single-bladed"}
_STARTERS = (
    Starter(
        "Soldier",
        "A rifle and light armour.",
        _CLEARED | _SOLDIER | {"armour-ranks": ["light"], "armour": {"suit": "blast-vest"}},
    ),
    Starter("Scoundrel", "Quick with a pistol, and keeps a knife.", _CLEARED | _SCOUNDREL),
    Starter(
        "Saber duellist",
        "Force-sensitive, and trained in the first form.",
        _CLEARED | _DUELLIST | {"saber-types": ["single-bladed"], "force-sensitive": True, "saber-trained": True},
    ),
)


class ProficiencyGuide(Guide[ProficiencySheet]):
    def __init__(self, fields: Sequence[Param], rules: ProficiencyRules) -> None:
        super().__init__(fields)
        self._rules = rules

    def starters(self, sheet: ProficiencySheet) -> list[Starter]:
        """House rules may have taken away what one of them needs."""
        builds = (Build(self._rules, read(starter.keys, ProficiencySheet)) for starter in _STARTERS)
        return [starter for starter, build in zip(_STARTERS, builds, strict=True) if not any(unknown_ids(build))]

    def steps(self, sheet: ProficiencySheet) -> list[BuildStep]:
        build = Build(self._rules, sheet)
        bought = "Ranks in weapon groups, forms, saber types and armour. An untrained weapon seldom hits."
        return [
            BuildStep("ranks", "Proficiencies", bought, build.bought, 1),
            BuildStep("weapon", "Weapons", "What they hold, and what else they carry.", len(build.arms), 1),
            BuildStep("perks", "Perks", "Special training, if they have any.", len(sheet.perks)),
        ]

    def cut_down(self, keys: Raw, step_id: str) -> Raw:
        if step_id != "ranks" or not keys["ranks"]:
            return super().cut_down(keys, "gear" if step_id == "weapon" else step_id)
        *others, (last, rank) = keys["ranks"].items()
        return {**keys, "ranks": dict(others if rank == 1 else [*others, (last, rank - 1)])}

    def rolls(self, sheet: ProficiencySheet) -> list[SheetRoll]:
        build = Build(self._rules, sheet)
        checks = {
            "Strength": [Modifier("Strength", build.strength)],
            "Dexterity": [Modifier("Dexterity", sheet.dexterity)],
            "Spirit": [Modifier("Spirit", sheet.spirit)],
            "Initiative": [Modifier("Dexterity", sheet.dexterity), build.equipment("initiative")],
        }
        if sheet.force_sensitive:
            checks["Telekinesis"] = [Modifier("Telekinesis", sheet.telekinesis)]
        plain = (
            SheetRoll("Checks", name, Check("", "check", modifiers=telling(each))) for name, each in checks.items()
        )
        return [*_weapon_rolls(build), *plain]


def _weapon_rolls(build: Build) -> Iterator[SheetRoll]:
    in_hand = tuple(build.arms[place] for place in build.first_held)
    for arm in {arm.id: arm for arm in (*build.arms, build.fists)}.values():
        wielder = Wielder(build, in_hand if arm in in_hand else (arm,), build.first_form)
        if wielder.unusable(arm):
            continue
        yield SheetRoll(arm.label, "Attack", Check("", "attack", modifiers=wielder.check(arm)))
        for place, (dice, modifiers) in enumerate(wielder.damage(arm)):
            yield SheetRoll(arm.label, "Extra damage" if place else "Damage", Check("", "damage", dice, modifiers))
