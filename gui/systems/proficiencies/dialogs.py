"""A character's own weapons and armour."""

from msgspec.structs import replace

from engine.core.data import raw, read
from engine.core.errors import Invalid
from engine.core.options import Param, Pick
from engine.proficiencies.editing import own_weapon_changes, own_weapon_removal, parse_equipment
from engine.proficiencies.fields import picks_of
from engine.proficiencies.rules import EXOTIC, MOST_BONUS, SIZES, Weapon
from engine.proficiencies.sheet import WornArmour
from engine.proficiencies.wording import equipment_text
from gui.systems.proficiencies.controls import ProficiencySheetTab
from gui.widgets.basics import button
from gui.widgets.dialog import Dialog
from gui.widgets.params import ParamForm

_NOT_SAVED = "it could not be saved"
_SHOTS = {"energy": True, "solid": False}
_TRAITS = {
    "melee": "Melee, although its group has ranges",
    "reach": "Reach",
    "throwable": "Made for throwing too",
    "resistant": "Saber-resistant",
    "explosive": "Explosive: no Strength to damage",
    "improvised": "Improvised",
    "mounted": "Mounted",
}


class WeaponDialog(Dialog):
    def __init__(self, tab: ProficiencySheetTab, name: str = "") -> None:
        rules, stats = tab.system.rules, tab.sheet.own_weapons.get(name, Weapon())
        ranges = tuple(Pick(id_, rules.groups[id_].label if id_ in rules.groups else id_) for id_ in rules.ranges)
        shots = tuple(Pick(id_, id_.capitalize()) for id_ in _SHOTS)
        params = (
            Param("name", "Name", "text"),
            Param("group", "Group", picks=(*picks_of(rules.groups), Pick(EXOTIC, "Exotic")), default=stats.group),
            Param("size", "Size", picks=tuple(Pick(size, size.capitalize()) for size in SIZES), default=stats.size),
            Param("damage", "Damage", "dice", default=stats.damage),
            Param("range", "Ranges", picks=(Pick("", "As its group"), *ranges), default=""),
            Param("shots", "Shots", picks=(Pick("", "As its group"), *shots), default=""),
            *(Param(id_, words, "flag") for id_, words in _TRAITS.items()),
        )
        fires = next((id_ for id_, energy in _SHOTS.items() if energy is stats.energy), "")
        form = ParamForm(params, {**raw(stats), "name": name, "shots": fires})
        super().__init__(tab, "Edit the weapon" if name else "New weapon", form, accept="Save")
        self.tab, self.old_name, self.form = tab, name, form
        if name:
            self.remove = button("Remove", self._remove)
            self.buttons.insertWidget(1, self.remove)
        self.setMinimumWidth(440)
        form.editors["name"].setFocus()

    def commit(self) -> None:
        values = {"damage": "", **self.form.values()}
        name, energy = values.pop("name", ""), _SHOTS.get(values.pop("shots"))
        stats = replace(read(values, Weapon), energy=energy)
        changes = own_weapon_changes(self.tab.system.rules, self.tab.sheet, self.old_name, name, stats)
        if not self.tab.save("weapons", **changes):
            raise Invalid(_NOT_SAVED)

    def _remove(self) -> None:
        if self.tab.save("weapons", **own_weapon_removal(self.tab.sheet, self.old_name)):
            self.reject()


class ArmourDialog(Dialog):
    """It starts from whatever is worn, so a listed suit can be adjusted."""

    def __init__(self, tab: ProficiencySheetTab) -> None:
        rules, sheet = tab.system.rules, tab.sheet
        worn, suit = tab.system.character(sheet).armour, rules.suits.get(sheet.armour.suit)
        classes = picks_of(rules.armour_classes)
        params = (
            Param("name", "Name", "text"),
            Param("class", "Class", picks=classes, default=classes[0].id),
            Param("soak", "Soak", "number", default=0),
            Param("fortitude", "Fortitude bonus", "number", default=0, least=-MOST_BONUS, most=MOST_BONUS),
            Param("equipment", "Equipment bonuses", "text", text="Such as: +2 perception, +1 attack"),
            Param("resistant", "Saber-resistant", "flag"),
            Param("powered", "Powered", "flag"),
        )
        name = suit.label if suit else sheet.armour.name
        form = ParamForm(params, {**raw(worn), "name": name, "equipment": equipment_text(worn)})
        super().__init__(tab, "Their own armour", form, accept="Save")
        self.tab, self.form = tab, form
        self.setMinimumWidth(440)
        form.editors["name"].setFocus()

    def commit(self) -> None:
        values = self.form.values()
        values["equipment"] = parse_equipment(values.get("equipment", ""))
        if not self.tab.save("armour", armour=read(values, WornArmour)):
            raise Invalid(_NOT_SAVED)
