"""The rules in our own words, with every number taken from the tables."""

from engine.core.data import MARK_SIGNS
from engine.core.modifiers import signed
from engine.core.views import Section
from engine.proficiencies.rules import Path, ProficiencyRules
from engine.proficiencies.weapons import bands, listed_arms
from engine.proficiencies.wording import (
    armour_text,
    bonus_text,
    bonuses_text,
    crystal_text,
    equipment_text,
    listed,
    perk_text,
    saber_text,
    technique_text,
    traits_text,
)


def articles(rules: ProficiencyRules) -> list[Section]:
    return [*_fighting(rules), *_weapons(rules), *_sabers(rules), *_character(rules)]


def _fighting(rules: ProficiencyRules) -> list[Section]:
    house, group = rules.house, "Fighting"
    return [
        Section(
            "A turn",
            "Initiative is d20 + Dexterity. A turn holds one standard, one move and one swift action, and each round "
            "gives one reaction. Every pair of fighters has a distance in squares; a move changes it for those whom "
            f"the mover names†. Melee needs 1 square, or {house.reach} with Reach. Picking a weapon up is a move, and "
            "so is changing weapons†.",
            group=group,
            mark="house",
        ),
        Section(
            "An attack",
            "Roll d20 + rank + attribute: Strength in melee, Dexterity at range. It hits if it meets the target's "
            "Reflex‡. Damage is the weapon's dice, plus Strength in melee and for a throw‡, less Soak, and never under "
            f"{rules.least_damage}. Damage that meets the Damage Threshold is flagged for the DM to rule on‡.",
            group=group,
        ),
        Section(
            "Block, deflect, riposte and redirect",
            "A fighter who is hit may spend their reaction on an attack check with block bonuses: a block, with a "
            "melee weapon against melee, or a deflect, with a saber against a ranged hit. Meeting the attack's total "
            f"cancels it. Winning by {house.riposte_margin} or more earns a riposte, an attack with riposte bonuses; "
            "after a deflect it sends an energy shot back, for the shot's own dice†. The flat-footed cannot react†.",
            group=group,
            mark="house",
        ),
        Section(
            "Disarm",
            "A standard action in melee. Both make attack checks, the disarmer with the disarm modifiers, and a tie "
            "goes to the holder. The weapon falls at their feet.",
            group=group,
            mark="house",
        ),
        Section(
            "Two weapons",
            f"Two weapons, or two lit blades, may make two attacks as one standard action, each at "
            f"{signed(house.two_weapon_penalty)}. A single attack takes no penalty†.",
            group=group,
            mark="house",
        ),
        Section(
            "Unarmed and improvised attacks",
            f"Bare hands have rank {rules.unarmed.rank} and deal {rules.unarmed.damage} + Strength. Without Martial "
            "Arts they provoke: the target may spend their reaction to attack first‡. An improvised weapon, or one "
            "thrown that was not made for it, uses the nearest group's rank at disadvantage; the DM sets its damage.",
            group=group,
        ),
    ]


def _weapons(rules: ProficiencyRules) -> list[Section]:
    group, focus = "Weapons and armour", rules.weapon_focus
    ranges = {id_: bands(rules, id_, rules.point_blank) for id_ in rules.ranges}
    labels = {id_: row.label for id_, row in rules.groups.items()}
    return [
        Section(
            "Weapon groups",
            f"Each has a rank from 0 to {rules.most_rank}. An exotic weapon is ranked by its own name. Weapon Focus "
            f"is for one weapon: {signed(focus.attack)} to hit, {signed(focus.damage)} damage, and the target's Damage "
            f"Threshold counts {focus.threshold} lower.",
            tuple((row.marked, row.text) for row in rules.groups.values()),
            group=group,
        ),
        Section(
            "Weapon sizes",
            facts=(
                ("Smaller than the wielder", "Light: it works in a grapple, and with Weapon Finesse"),
                ("The same size", "One-handed"),
                ("One step larger", "Two-handed: disadvantage in one hand"),
                ("Two steps larger", "Unusable, unless it is mounted"),
            ),
            group=group,
        ),
        Section(
            "Ranges",
            f"In squares of {rules.square_metres:g} m; metres round up†. The source gives point-blank both a penalty "
            "and none, so a fight can be set to a penalty, disadvantage or nothing†.",
            columns=("Weapons", *(f"{b.name.capitalize()} ({bonus_text([b.modifier])})" for b in ranges["thrown"])),
            rows=tuple((labels.get(id_, id_), *(band.squares for band in row)) for id_, row in ranges.items()),
            group=group,
        ),
        Section(
            "Starter weapons",
            "A weapon of the Thrown group stands for a supply, and never runs out†.",
            columns=("Weapon", "Group", "Size", "Damage", "Notes"),
            rows=tuple(
                (
                    arm.marked,
                    labels.get(arm.stats.group, "Exotic"),
                    arm.stats.size.capitalize(),
                    arm.stats.damage,
                    listed("ranged" if arm.range else "melee", traits_text(rules, arm), between="; "),
                )
                for arm in listed_arms(rules)
                if not arm.saber
            ),
            group=group,
            mark="house",
        ),
        Section(
            "Armour",
            "The first rank buys Light, and the others come in any order. Soak and the Fortitude bonus always count; "
            f"equipment bonuses need training. Its skills: {', '.join(rules.armour_skills)}. The Powered rank covers "
            "the classes already trained; without it, powered armour puts Dexterity skills at disadvantage. Its "
            "Strength is added to the modifier†.",
            columns=("Class", "Attack: untrained / trained", "Skills: untrained / trained", "Powered: Strength"),
            rows=tuple(
                (
                    row.marked,
                    f"{signed(row.attack_untrained)} / {signed(row.attack_trained)}",
                    f"{signed(row.skills_untrained)} / {signed(row.skills_trained)}",
                    signed(rules.powered_strength(row)),
                )
                for row in rules.armour_classes.values()
            ),
            group=group,
        ),
        Section(
            "Starter armour",
            facts=tuple(
                (suit.label + MARK_SIGNS[suit.mark], listed(armour_text(rules, suit), equipment_text(suit), suit.text))
                for suit in rules.suits.values()
            ),
            group=group,
            mark="house",
        ),
    ]


def _sabers(rules: ProficiencyRules) -> list[Section]:
    group, sabers = "Lightsabers", rules.sabers
    return [
        Section(
            "Saber types",
            "A saber attacks at the rank of the form in use, or at 0 without both its type and a form†. A "
            f"Force-sensitive wielder{'' if rules.readings.unbonded_spirit else ' with a bonded crystal†'} "
            "uses Spirit to hit if it is higher. A saber ignores Soak "
            "and destroys a weapon that blocks it or that it blocks†, "
            "unless the armour or the weapon is resistant. A type's attack "
            "modifier does not touch its blocks†.",
            columns=("Type", "Size", "Damage", "Effect"),
            rows=tuple(
                (saber.marked, saber.size.capitalize(), saber.damage, saber_text(rules, saber))
                for saber in rules.saber_types.values()
            ),
            group=group,
        ),
        Section(
            "Forms and techniques",
            f"The first form is free. A change takes a swift action and a DC {sabers.form_change_dc} Dexterity save "
            f"(d20 + Dexterity‡), once a round. A technique costs {sabers.technique_boons} Force Boon and lasts until "
            "the form changes; Form Focus keeps it on. With two sabers and Two-Weapon Fighting, Jar'Kai's may stand in "
            "for it. The source gives no numbers for forms or techniques: add yours as house rules.",
            columns=("Form", "Style", "Bonuses", "Technique"),
            rows=(
                *(
                    (
                        form.marked + (f" ({rules.forms[form.variant_of].label}'s rank)" if form.variant_of else ""),
                        form.text,
                        bonuses_text(form.bonuses),
                        listed(form.technique.label, technique_text(form.technique), between=": "),
                    )
                    for form in rules.forms.values()
                ),
                (rules.jar_kai.label, "Two sabers at once.", "", technique_text(rules.jar_kai)),
            ),
            group=group,
        ),
        Section(
            "Lightsaber Defence",
            f"A swift action for anyone with saber training and a saber in hand: {signed(sabers.defence)} Reflex until "
            "their next turn. It does not count while they are flat-footed.",
            group=group,
        ),
        Section(
            "Throwing a saber",
            f"A standard action, at thrown ranges and the form's rank†. From up to {sabers.recall_squares} "
            f"squares, a swift DC {sabers.recall_dc} Telekinesis check brings it back. Otherwise it lies by them.",
            group=group,
        ),
        Section(
            "Power crystals",
            "A crystal adds to or changes a blade's damage. Fitting one is a matter of Craft (Lightsaber), for the DM.",
            tuple((crystal.marked, crystal_text(crystal)) for crystal in rules.crystals.values()),
            group=group,
        ),
    ]


def _character(rules: ProficiencyRules) -> list[Section]:
    group, house = "The sheet", rules.house
    return [
        Section(
            "Default numbers",
            "Strength, Dexterity and Spirit are written as modifiers†. Each number below can be typed over.",
            (
                ("HP", str(house.hp)),
                ("Reflex", f"{house.reflex} + Dexterity"),
                ("Fortitude", str(house.fortitude)),
                ("Damage Threshold", str(house.threshold)),
                ("Speed", f"{house.speed} squares"),
            ),
            group=group,
            mark="house",
        ),
        Section("Perks", facts=tuple((perk.marked, perk_text(perk)) for perk in rules.perks.values()), group=group),
        Section(
            "Who may learn lightsabers",
            facts=tuple((path.marked, _access(rules, path)) for path in rules.paths.values()),
            group=group,
        ),
    ]


def _access(rules: ProficiencyRules, path: Path) -> str:
    when = {"never": "Never", "once-trained": "Once formally trained", "by-level": f"From level {path.level}"}
    only = [
        *(rules.saber_types[id_].label for id_ in path.only_types),
        *(rules.forms[i].label for i in path.only_forms),
    ]
    return listed(when[path.sabers], only and f"{' and '.join(only)} only", between="; ")
