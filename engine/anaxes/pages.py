"""The roster's cells and the rules reference."""

from engine.anaxes.describe import ROLE_WORDS, ability_text, mastery_text, trait_text, weapon_text
from engine.anaxes.kit import Held, held_traits
from engine.anaxes.moves import ability_cost
from engine.anaxes.rules import LEVELS, AnaxesRules, Form, Trait, level_number
from engine.anaxes.sheet import (
    AnaxesSheet,
    form_title,
    highest_form,
    points_on,
    rank_of,
)
from engine.core.data import MARK_SIGNS
from engine.core.modifiers import signed
from engine.core.views import Fact, Section

FAMILY_WORDS = {
    "saber": "Saber forms",
    "hand": "Saber forms",
    "force": "Force forms",
    "trooper": "Trooper forms",
    "trooper-hand": "Trooper forms",
}


def roster_cells(rules: AnaxesRules, sheet: AnaxesSheet) -> dict[str, Fact]:
    rank, best = rank_of(rules, sheet), highest_form(rules, sheet)
    return {
        "rank": Fact(rank.label, rank.step) if sheet.rank in rules.ranks else Fact(sheet.rank),
        "best-form": Fact(form_title(rules, sheet, best), sheet.level(best)) if best else Fact(""),
        "hp": Fact(str(rank.hp), rank.hp),
        "fp": Fact(str(rank.fp), rank.fp),
    }


def traits_now(rules: AnaxesRules, sheet: AnaxesSheet, form_id: str, *, brief: bool = False) -> list[str]:
    """What a known form brings at the sheet's level."""
    pool = "TP" if rules.forms[form_id].is_military else "FP"
    held = held_traits(rules, form_id, sheet.level(form_id), points_on(rules, sheet, form_id))
    return [text for each in held if (text := trait_text(rules, each, pool, brief=brief))]


def style_text(rules: AnaxesRules, style_id: str) -> str:
    style = rules.styles[style_id]
    return trait_text(rules, Held(style, style.amount_at(len(LEVELS)), style.label))


def reference_pages(rules: AnaxesRules) -> list[Section]:
    ranks = tuple(
        (
            r.label,
            str(r.step),
            str(r.hp),
            f"{r.fp} {rules.tracks[r.track].pool}",
            str(r.tier),
            f"{r.points} ({r.points_per_form})",
        )
        for r in rules.ranks.values()
    )
    styles = tuple((style.label, style_text(rules, id_)) for id_, style in rules.styles.items())
    variants = tuple((v.label, ", ".join(rules.forms[id_].label for id_ in v.forms)) for v in rules.variants.values())
    weapons = tuple(
        (w.label, weapon_text(w), rules.forms[w.form].label if w.form else "") for w in rules.weapons.values()
    )
    lists = (
        Section(row.label, ", ".join(names), group="Abilities", mark=row.mark)
        for row in rules.lists.values()
        for names in [
            [
                rules.abilities[id_].label + (" (if mastered)" if id_ in row.if_mastered else "")
                for id_ in (*row.abilities, *row.if_mastered)
            ]
        ]
    )
    return [
        Section(
            "Ranks",
            f"A Combat Point costs {rules.progression_per_point} Progression Points and goes on a mastered form. It is "
            "+1 to attack and defence on a saber form or Bakuuni Hand, and unlocks extras on a Force form. Trooper "
            "forms take none†. A Private may use Enlisted abilities†. FP and HP† carry through a mission.",
            columns=("Rank", "Step", "HP", "Pool", "Ability tier", "Combat Points (a form)"),
            rows=ranks,
            group="Basics",
        ),
        *(Section(title, text, group="Basics") for title, text in _basics(rules).items()),
        *(_form_page(rules, form) for form in rules.forms.values()),
        Section(
            "Fighting styles",
            "For basic attacks and defences.",
            (),
            ("Style", "Effect"),
            styles,
            group="Gear and styles",
        ),
        Section("Saber variants", "They change no roll.", (), ("Variant", "Forms"), variants, group="Gear and styles"),
        Section(
            "Weapons", "", (), ("Weapon", "Details", "Unlocked by"), weapons, group="Gear and styles", mark="house"
        ),
        *(_ability_page(rules, id_) for id_ in rules.abilities),
        *lists,
    ]


def _basics(rules: AnaxesRules) -> dict[str, str]:
    meets = "any attack"
    if rules.readings.only_wards_stop_weapons:
        meets = "another ability (or, if it cannot attack, a weapon too)"
    counter = "a bare d20" if rules.readings.bare_counters else "a basic attack with no augment†"
    joined = "an augment only in a Force form" if rules.readings.augmented_casts else "no augment"
    covers = "; ".join(
        f"{c.label.lower()} has {c.hp} HP{' and allows no attacks' if c.blocks_attacks else ''}"
        for c in rules.covers.values()
    )
    return {
        "A turn": "Initiative is a d20; ties go to the higher step, and then are rolled again†. A fighter holds one "
        "stance†. Before their one action they may change stance, variant, weapon† or borrowed traits, leave cover† "
        "and raise a mind shield.\nWhat lasts for the round ends as its user's next turn starts†. A lost turn still "
        "starts†. A forfeited defence is a hit that nobody rolls for†. Using an ability again renews its effect, and "
        "never weakens it†. An augment declared on a defence lasts through its user's next turn†. A turn lost as the "
        "price of one's own action cannot be purged†. Press and Mastery Surge end with the stance.",
        "Attacks and ties": "Both sides roll a d20 and the higher total wins. The defender takes a tie unless the "
        "attacker's step is higher; a trait about ties overrules that, and two that disagree cancel†.\n"
        "A weapon roll adds the stance's bonus, its Combat Points and traits, and one augment; an attack needs the "
        "form's own kind of weapon†. Against an ability, only traits that name the Force count. A standalone ability "
        f"uses its own number in place of the form, and its attack takes {joined}. An active takes no augment.\n"
        f"An augmented punch deals {rules.augmented_unarmed_damage}. A won defence totalling {rules.counter_total} or "
        f"more† lets some forms counter with {counter}, and a counter cannot be countered†.",
        "Several enemies": "Single and multiple count the standing enemies†, unless the DM says whom a fighter faces. "
        f"A limited trait holds against the first {rules.enemy_limit} enemies rolled against in a round†. An area "
        "attack is one roll, against which each of those caught defends†; several strikes are separate rolls.",
        "Cover and reloading": f"Cover takes ranged damage first, but not the Force's†: "
        f"{covers}. It is free at the start, and an "
        "action later. An empty gun takes an action to reload, and stays empty if it is put away†. A disarmed fighter "
        "loses weapon attacks and a weapon's form until an action recovers it†.",
        "Using abilities": f"Tiers 1 to 4 cost {', '.join(map(str, rules.tier_costs))}, paid before the roll†. From "
        f"tier {rules.discount_from_tier}, mastery takes off {rules.mastery_discount}. An ability with a defence "
        f"number may meet {meets} within its limits, "
        "and if it wins, its effect lands on the attacker†. Sent back, "
        "an ability affects only someone at whom it could have been aimed. An augment "
        "that still lasts costs nothing more†.\nOutside combat an ability is checked with a d100, against "
        f"{rules.check_difficulty}‡ unless the DM says otherwise. Mastery ensures a minimal success.",
        "Mind shields": "A shield adds its number to a defence against a mind ability†. When an enemy defends with "
        "one, the shield rolls against it, and cancels it on a win or a tie†. It triggers by itself against its own "
        "tier or higher, and by choice against a lower one.",
        "Mana-powered Anaxes‡": f"This house rule is {'on' if rules.mana_powered else 'off'}. With it, a fighter who "
        "has a mana sheet pays for a Force ability as a power of as many dice as its FP cost. Actives and counters "
        "still cost FP.",
    }


def form_ladder(rules: AnaxesRules, form: Form) -> tuple[tuple[str, ...], ...]:
    """For each level: its name, both bonuses, and the traits that it brings."""
    return tuple(
        (
            level.capitalize(),
            signed(form.attack[place]),
            signed(form.defence[place]),
            " ".join(_ladder_text(rules, form, trait) for trait in form.traits.values() if trait.level == level),
        )
        for place, level in enumerate(LEVELS)
        if place + 1 >= level_number(form.first_level)
    )


def _ladder_text(rules: AnaxesRules, form: Form, trait: Trait) -> str:
    first = level_number(trait.level)
    steps = "/".join(map(str if trait.grants else signed, trait.by_level[first - 1 :])) if trait.by_level else ""
    text = trait_text(rules, Held(trait, trait.amount_at(first), form.label), "TP" if form.is_military else "FP", steps)
    unlock = f"With {trait.points} CP: " if trait.points else ""
    end = f", until {trait.until_points} CP" if trait.until_points else ""
    if trait.until:
        end = f", until {trait.until.capitalize()}"
    return f"{unlock}{text.rstrip('.')}{end}{MARK_SIGNS[trait.mark]}."


def _form_page(rules: AnaxesRules, form: Form) -> Section:
    notes = [
        form.text,
        "Its bonuses count only with or against the Force." if form.force_only else "",
        "Traits carry upward; the level of each is a ruling†.",
        f"It also unlocks: {', '.join(form.gear)}." if form.gear else "",
    ]
    return Section(
        form.label,
        " ".join(filter(None, notes)),
        columns=("Level", "Attack", "Defence", "Brings"),
        rows=form_ladder(rules, form),
        group=FAMILY_WORDS[form.family],
        mark=form.mark,
    )


def _ability_page(rules: AnaxesRules, id_: str) -> Section:
    ability = rules.abilities[id_]
    kind = ROLE_WORDS[ability.role]
    if ability.source == "tech":
        kind += ", not of the Force"
    if ability.mind:
        kind += ", affects the mind†"
    facts = [("Kind", kind), ("Tier", str(ability.tier)), ("Cost", str(ability_cost(rules, ability, mastered=False)))]
    if mastery := mastery_text(rules, id_):
        facts.append(("Mastered", mastery))
    text = ability_text(rules, id_, mastered=False)
    return Section(ability.label, text, tuple(facts), group="Abilities", mark=ability.mark)
