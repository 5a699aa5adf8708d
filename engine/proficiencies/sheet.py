"""What a character's sheet stores. `None` stands for the house default."""

from collections.abc import Mapping

from engine.core.data import Sheet
from engine.proficiencies.rules import Armour, Bonus, Count, Positive, Weapon


class WornArmour(Armour, frozen=True, kw_only=True):
    suit: str = ""
    """A suit from the rules' list, whose numbers then stand in for the rest."""
    name: str = ""


class ProficiencySheet(Sheet, frozen=True, kw_only=True, omit_defaults=True):
    size: str = "medium"
    strength: Bonus = 0
    dexterity: Bonus = 0
    spirit: Bonus = 0
    force_sensitive: bool = False
    bonded: bool = False
    path: str = ""
    path_name: str = ""
    level: Count = 1
    saber_trained: bool = False
    hp: Positive | None = None
    reflex: Count | None = None
    fortitude: Count | None = None
    threshold: Count | None = None
    speed: Count | None = None
    telekinesis: Bonus = 0
    boons: Count = 0
    ranks: Mapping[str, Count] = {}
    """By weapon group or form."""
    exotic_ranks: Mapping[str, Count] = {}
    saber_types: tuple[str, ...] = ()
    stance: str = ""
    armour_ranks: tuple[str, ...] = ()
    perks: tuple[str, ...] = ()
    weapon_focus: tuple[str, ...] = ()
    form_focus: tuple[str, ...] = ()
    weapon: str = ""
    """Like `off_hand` and `gear`: an id or a name from the rules, or a name from `own_weapons`."""
    off_hand: str = ""
    gear: tuple[str, ...] = ()
    own_weapons: Mapping[str, Weapon] = {}
    crystal: str = ""
    armour: WornArmour = WornArmour()

    __hash__ = Sheet.__hash__
