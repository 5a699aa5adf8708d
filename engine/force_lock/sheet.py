"""A character's powers and injuries, and what fights, treatment and time do to them."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from engine.core.data import Sheet, raw
from engine.core.errors import unknown
from engine.core.views import SheetChange
from engine.force_lock.rules import MOST_HP, ForceLockRules
from engine.force_lock.wording import treatment_text

SYSTEM_ID = "force-lock"
DAY = 86_400


class ForceLockSheet(Sheet, frozen=True):
    powers: tuple[str, ...] = ()
    injury: Annotated[int, Meta(ge=0)] = 0
    """Maximum HP lost. Always written out as a whole number, so that a history entry can be taken back."""
    treatment: str = ""
    full_hp: Annotated[int, Meta(ge=1, le=MOST_HP)] | None = None
    """In place of the rules' own."""


def full_hp(rules: ForceLockRules, sheet: ForceLockSheet) -> int:
    return sheet.full_hp or rules.hp


def maximum_hp(rules: ForceLockRules, sheet: ForceLockSheet) -> int:
    return max(0, full_hp(rules, sheet) - sheet.injury)


def injury_of(rules: ForceLockRules, sheet: ForceLockSheet) -> int:
    return min(sheet.injury, full_hp(rules, sheet))


def days_to_heal(rules: ForceLockRules, sheet: ForceLockSheet) -> int | None:
    """None without a treatment."""
    treatment = rules.treatments.get(sheet.treatment)
    return -(-injury_of(rules, sheet) // treatment.hp_a_day) if treatment else None


def with_injury(rules: ForceLockRules, sheet: ForceLockSheet, injury: int, kind: str, cause: str) -> SheetChange | None:
    """A treatment ends when nothing is left to heal."""
    injury = min(max(injury, 0), full_hp(rules, sheet))
    if injury == injury_of(rules, sheet):
        return None
    after = replace(sheet, injury=injury, treatment=sheet.treatment if injury else "")
    text = f"{cause}: maximum HP {maximum_hp(rules, sheet)} → {maximum_hp(rules, after)}"
    return SheetChange(SYSTEM_ID, raw(after), kind, text if injury else f"{text}, fully healed")


def with_treatment(rules: ForceLockRules, sheet: ForceLockSheet, treatment_id: str) -> SheetChange | None:
    """The id "" stops it."""
    if treatment_id and treatment_id not in rules.treatments:
        raise unknown("treatment", treatment_id, rules.treatments)
    if treatment_id == sheet.treatment:
        return None
    text = f"Begins treatment: {treatment_text(rules.treatments[treatment_id])}" if treatment_id else "Stops treatment"
    return SheetChange(SYSTEM_ID, raw(replace(sheet, treatment=treatment_id)), "treatment", text)


def after_fight(
    rules: ForceLockRules, entered: ForceLockSheet, hp_left: int, now: ForceLockSheet
) -> SheetChange | None:
    """The loss is added to the sheet as it is now, so that healing done while the fight was open is kept."""
    lost = max(0, maximum_hp(rules, entered) - hp_left)
    return with_injury(rules, now, injury_of(rules, now) + lost, "injury", "Injured")


def after_treatment(rules: ForceLockRules, sheet: ForceLockSheet, since: int, until: int) -> SheetChange | None:
    """Points fall due at fixed readings of the clock, so any way of cutting the time up gives the same."""
    if not (treatment := rules.treatments.get(sheet.treatment)):
        return None
    healed = until * treatment.hp_a_day // DAY - since * treatment.hp_a_day // DAY
    return with_injury(rules, sheet, injury_of(rules, sheet) - healed, "treatment", treatment.label)
