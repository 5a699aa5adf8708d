"""The list of systems, and the one place that wires mana into the others."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module

from engine.core.data import Raw, read
from engine.core.errors import Invalid, unknown
from engine.core.ledger import SideLedger
from engine.core.system import AnySystem

LEDGER = "mana"


@dataclass(frozen=True)
class Listing:
    """What can be said of a system without importing it, which keeps start-up short."""

    label: str
    location: str
    has_sheet: bool = True
    fights: bool = True
    one_on_one: bool = True
    by_verdict: bool = False
    """Whether "hit" or "miss" can stand in for the totals, which holds where a total is never damage."""
    injures: bool = False
    """Whether its fights leave marks on the sheet; see `System.aftermath`."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The ids and headings of its `roster_facts`."""


SYSTEMS: Mapping[str, Listing] = {
    "anaxes": Listing(
        "Anaxes",
        "engine.anaxes.system:Anaxes",
        by_verdict=True,
        columns={"rank": "Rank", "best-form": "Best form", "hp": "HP", "fp": "FP"},
    ),
    "intensity": Listing("Intensity", "engine.intensity.system:Intensity", has_sheet=False, one_on_one=False),
    "ultimate": Listing("Dueling Ultimate", "engine.duels.ultimate:Ultimate", has_sheet=False),
    "casual": Listing("Dueling Casual", "engine.duels.casual:Casual", has_sheet=False),
    "force-lock": Listing(
        "Force Lock", "engine.force_lock.system:ForceLock", injures=True, columns={"injuries": "Injuries"}
    ),
    "proficiencies": Listing(
        "Proficiencies",
        "engine.proficiencies.system:Proficiencies",
        columns={"path": "Path", "proficiencies": "Proficiencies"},
    ),
    LEDGER: Listing(
        "Mana",
        "engine.mana.system:Mana",
        fights=False,
        one_on_one=False,
        columns={"mana": "Mana", "ratio": "DSP:LSP", "standing": "Standing"},
    ),
}


def build(system_id: str, tables: Mapping[str, Raw]) -> AnySystem:
    """A system on these rule tables, keyed by system id. With mana's among them, fighters may use their ledger."""
    if system_id not in SYSTEMS:
        raise unknown("system", system_id, SYSTEMS)
    ledger: SideLedger | None = None
    if SYSTEMS[system_id].fights and LEDGER in tables:
        ledger = import_module("engine.mana.side_ledger").ManaLedger(build(LEDGER, tables))
    module, name = SYSTEMS[system_id].location.split(":")
    system_type = getattr(import_module(module), name)
    system: AnySystem = system_type(read(tables[system_id], system_type.rules_type, system_id), ledger)
    try:
        system.check_rules()
    except Invalid as error:
        raise Invalid(f"{system_id}: {error}") from None
    return system
