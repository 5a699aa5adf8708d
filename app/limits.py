"""A sheet against the rules, and against the limits that its guild has set for each rank."""

from functools import lru_cache
from typing import Any

from engine.core.data import Sheet
from engine.core.guide import Guide
from engine.core.system import AnySystem
from engine.records import Campaign


@lru_cache(maxsize=32)
def guide_of(system: AnySystem) -> Guide[Any]:
    """Made once, since listing a system's fields costs more than a whole edit."""
    return system.guide()


def sheet_warnings(campaign: Campaign, system: AnySystem, sheet: Sheet) -> list[str]:
    limits = campaign.rank_limits.get(system.id)
    return [*system.sheet_warnings(sheet), *(guide_of(system).limit_warnings(sheet, limits) if limits else ())]
