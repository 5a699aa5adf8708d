"""The list of systems, and the one place that wires mana into the others."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import cast

from engine.core.data import Raw, read
from engine.core.errors import Invalid, unknown
from engine.core.ledger import SideLedger
from engine.core.system import AnySystem
from engine.custom import listing as own

LEDGER = "mana"
OWN_SYSTEM = "engine.custom.system:own_system"
SHOWN_AT_FIRST = ("anaxes", "intensity", "ultimate", "casual")
CREDITS = (
    "The rule systems are the work of their communities: Anaxes and 5th Omega, the Anyroad Free Company, "
    "the Jedi Praxeum, and the forums behind Force Lock and Combat Proficiencies."
)


@dataclass(frozen=True)
class Listing:
    """What can be said of a system without importing it, which keeps start-up short."""

    label: str
    location: str
    about: str = ""
    """What it is, in a line, for whoever chooses a campaign's systems."""
    has_sheet: bool = True
    fights: bool = True
    one_on_one: bool = True
    columns: Mapping[str, str] = field(default_factory=dict)
    """The ids and headings of its `roster_facts`."""
    filters: Mapping[str, str] = field(default_factory=dict)
    """The ids and labels of the roster filters that those facts name."""
    own: bool = False
    """Whether a guild wrote it, so that its entry in the house rules is the whole of it."""
    fixed_sides: bool = False
    """Whether every fight is a party against enemies."""
    is_ledger: bool = False
    """Whether its sheet comes along into the fights of every other system."""


_BUILT_IN: Mapping[str, Listing] = {
    "anaxes": Listing(
        "Anaxes",
        "engine.anaxes.system:Anaxes",
        "Jedi and troopers: opposed d20 rolls, saber forms, abilities and ranks.",
        columns={"rank": "Rank", "best-form": "Best form", "hp": "HP", "fp": "FP"},
    ),
    "intensity": Listing(
        "Intensity",
        "engine.intensity.system:Intensity",
        "A whole party against the DM's bosses, with no sheets.",
        has_sheet=False,
        one_on_one=False,
        fixed_sides=True,
    ),
    "ultimate": Listing(
        "Dueling Ultimate",
        "engine.duels.ultimate:Ultimate",
        "One against one with no sheets, with clashes and retaliation.",
        has_sheet=False,
    ),
    "casual": Listing(
        "Dueling Casual",
        "engine.duels.casual:Casual",
        "The quickest duel, with no sheets: the higher roll hits.",
        has_sheet=False,
    ),
    "force-lock": Listing(
        "Force Lock",
        "engine.force_lock.system:ForceLock",
        "For forums: the roll is the damage, range matters and injuries last.",
        columns={"injuries": "Injuries"},
        filters={"injured": "Injured"},
    ),
    "proficiencies": Listing(
        "Proficiencies",
        "engine.proficiencies.system:Proficiencies",
        "A detailed d20 game of weapon ranks, armour and lightsabers.",
        columns={"path": "Path", "proficiencies": "Proficiencies"},
    ),
    LEDGER: Listing(
        "Mana",
        "engine.mana.system:Mana",
        "Beside any other: a pool that pays for Force powers, and the fall to the Dark Side.",
        fights=False,
        is_ledger=True,
        one_on_one=False,
        columns={"mana": "Mana", "ratio": "DSP:LSP", "standing": "Standing"},
        filters={"tainted": "Tainted", "fallen": "Fallen"},
    ),
}


class Catalogue(dict[str, Listing]):
    """The systems that one campaign has, by id."""

    def __missing__(self, system_id: str) -> Listing:
        raise unknown("system", system_id, self)

    def label(self, system_id: str) -> str:
        """A system from a later release goes by its id."""
        return self[system_id].label if system_id in self else system_id


def catalogue_of(house_rules: Mapping[str, Raw]) -> Catalogue:
    """The systems of a campaign with these house rules, or of a fight with these tables."""
    catalogue = Catalogue(_BUILT_IN)
    for system_id, tables in house_rules.items():
        if system_id not in catalogue and own.is_definition(tables):
            party = bool(own.table_at(tables, "turns").get("party"))
            catalogue[system_id] = Listing(
                str(tables.get("name", system_id)),
                OWN_SYSTEM,
                str(tables.get("about") or "Your guild's own system."),
                has_sheet=own.has_sheet(tables),
                one_on_one=not party,
                columns=own.roster_columns(system_id, tables),
                fixed_sides=party,
                own=True,
            )
    return catalogue


def build(system_id: str, tables: Mapping[str, Raw]) -> AnySystem:
    """A system on these rule tables, keyed by system id. With mana's among them, fighters may use their ledger."""
    listing = catalogue_of(tables)[system_id]
    ledger: SideLedger | None = None
    if listing.fights and LEDGER in tables:
        ledger = import_module("engine.mana.side_ledger").ManaLedger(build(LEDGER, tables))
    module, name = listing.location.split(":")
    system_type = getattr(import_module(module), name)
    if listing.own:
        return cast(AnySystem, system_type({**tables[system_id], "id": system_id}, ledger))
    system: AnySystem = system_type(read(tables[system_id], system_type.rules_type, system_id), ledger)
    try:
        system.check_rules()
    except Invalid as error:
        raise Invalid(f"{system_id}: {error}") from None
    return system
