"""A guild's rules as sentences, for the editor, the menus, the sheet and the rulebook."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.core.events import HP
from engine.core.formula import Formula, Number, Operation
from engine.custom.definition import ActionRule, Consequence, OutcomeRow, StatusRule, TriggerRule, Written
from engine.custom.rulebook import Mention, Rulebook

OCCASIONS = {
    "fight-start": "As the fight begins",
    "round-start": "As each round begins",
    "round-end": "As each round ends",
    "turn-start": "As their turn begins",
    "turn-end": "As their turn ends",
    "hurt": "After being hurt",
    "falls": "On falling",
}
AIMS = {
    "enemy": "an enemy",
    "ally": "yourself or an ally",
    "other-ally": "an ally",
    "anyone": "anyone",
    "self": "yourself",
    "all-enemies": "every enemy",
    "all-allies": "your whole side",
}
WHOM = {
    "target": "the target",
    "self": "you",
    "allies": "your whole side",
    "enemies": "every enemy",
    "everyone": "everyone",
}
_TIMINGS = {
    "free": "It does not end your turn.",
    "follow-up": "Only when another rule calls for it.",
    "defence": "A defence, picked before the roll.",
    "reroll": "After a roll of yours, you may roll again.",
    "when-hit": "When you are about to take damage, this may happen instead.",
    "ally-hit": "When an ally is about to take damage, this may happen instead.",
}
_COMPARISONS = {"=": "is", "!=": "is not", "<": "is below", "<=": "is at most", ">": "is above", ">=": "is at least"}
_LEADS = {
    ">": "the roll is higher", ">=": "the roll is equal or higher", "=": "it is a tie", "!=": "it is no tie",
    "<": "the roll is lower", "<=": "the roll is equal or lower",
}  # fmt: skip
_ROLL_NAMES = {
    "roll": "the total", "natural": "the die", "against": "the opposing total", "margin": "the margin",
    "highest": "the highest die", "lowest": "the lowest die", "matches": "the number of matching dice",
}  # fmt: skip
_VERBS = {
    "damage": "take", "heal": "regain", "lose": "lose", "gain": "gain", "add-status": "become",
    "use": "use", "choose": "choose",
}  # fmt: skip


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *others, last = [*words] or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def sentence(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:] + ("" if not text or text[-1] in ".!?" else ".")


def shown(written: Written) -> str:
    """A formula with a printer's signs."""
    return str(written).replace("*", "×").replace(" - ", " − ").replace(">=", "≥").replace("<=", "≤")


def condition_text(book: Rulebook, written: Written) -> str:
    return "anything else" if written == "" else _condition(book.formula(written))


def _condition(node: Formula) -> str:
    if not isinstance(node, Operation):
        return _value(node)
    if node.does in ("and", "or"):
        return f" {node.does} ".join(map(_condition, node.parts))
    if node.does == "between":
        return "{} is {} to {}".format(*map(_value, node.parts))
    if node.does not in _COMPARISONS:
        return _value(node)
    left, right = node.parts
    if isinstance(left, Mention) and left.word == "margin" and isinstance(right, Number) and not right.number:
        return _LEADS[node.does]
    return f"{_value(left)} {_COMPARISONS[node.does]} {_value(right)}"


def _value(node: Formula) -> str:
    if isinstance(node, Mention) and node.word in _ROLL_NAMES:
        name = _ROLL_NAMES[node.word]
        owner = {"target": "the target’s", "actor": "the attacker’s"}.get(node.whose)
        return name.replace("the", owner, 1) if owner else name
    return shown(node.text or str(getattr(node, "number", "")))


def effects_text(book: Rulebook, effects: Sequence[Consequence]) -> str:
    return "; ".join(effect_text(book, effect) for effect in effects) or "nothing happens"


def effect_text(book: Rulebook, effect: Consequence) -> str:
    text = _effect(book, effect)
    return text if effect.when == "" else f"if {condition_text(book, effect.when)}, {text}"


def _effect(book: Rulebook, effect: Consequence) -> str:
    kind, who, amount = effect.kind, WHOM[effect.who], _ROLL_NAMES.get(str(effect.amount), shown(effect.amount))
    you = effect.who == "self"
    does = f"{who} {_VERBS.get(kind, '')}{'' if you else 's'}"
    gauge = book.label_of(effect.what if kind != "heal" else HP)
    if kind in ("lose", "gain", "set") and effect.what in book.settings:
        return f"{gauge} { {'lose': 'falls by', 'gain': 'rises by', 'set': 'becomes'}[kind] } {amount}"
    if kind == "damage":
        blow = f"damage equal to {amount}" if amount[-1:].isalpha() else f"{amount} damage"
        return f"{does} {blow}{', ignoring armour' if effect.pierces else ''}"
    if kind in ("heal", "lose", "gain"):
        return f"{does} {gauge} equal to {amount}" if amount[-1:].isalpha() else f"{does} {amount} {gauge}"
    if kind == "set":
        return f"{'your' if you else f'{who}’s'} {gauge} becomes {amount}"
    if kind in ("add-status", "clear-status"):
        return _status_change(book, effect)
    if kind in ("use", "choose", "offer"):
        keys = [effect.what] if kind == "use" else effect.among
        names = listed((book.actions[key].label for key in keys), "or")
        return f"{f'{who} may use' if kind == 'offer' else does} {names}{f' ({amount})' if amount else ''}"
    fixed = {"roll-again": "roll again", "act-again": "you act again", "note": effect.text.rstrip(".")}
    return fixed.get(kind, f"{who} {'are' if you else 'is'} out")


def _status_change(book: Rulebook, effect: Consequence) -> str:
    who, ending = WHOM[effect.who], "" if effect.who == "self" else "s"
    if effect.kind == "clear-status":
        return f"{who} lose{ending} {book.statuses[effect.what].label if effect.what else 'all harmful statuses'}"
    status = book.statuses[effect.what]
    strength = "" if effect.amount == "" else f" ({shown(effect.amount)})"
    turns = status.turns if effect.turns == "" else effect.turns
    return f"{who} gain{ending} {status.label}{strength}{'' if turns == '' else f' for {_count(turns)}'}"


def _count(written: Written, noun: str = "turn") -> str:
    return f"{shown(written)} {noun}{'' if str(written) == '1' else 's'}"


def row_sentence(book: Rulebook, row: OutcomeRow, *, first: bool) -> str:
    if row.when == "":
        return sentence(f"{'' if first else 'otherwise '}{effects_text(book, row.do)}")
    return sentence(
        f"{'if' if first else 'or else, if'} {condition_text(book, row.when)}, {effects_text(book, row.do)}"
    )


def rows_as_told(rule: ActionRule) -> tuple[OutcomeRow, ...]:
    """The target of what is aimed at oneself is “you”."""
    if rule.aim != "self":
        return rule.outcomes

    def told(effect: Consequence) -> Consequence:
        return replace(effect, who="self") if effect.who == "target" else effect

    return tuple(replace(row, do=tuple(map(told, row.do))) for row in rule.outcomes)


def roll_sentence(book: Rulebook, rule: ActionRule) -> str:
    if rule.roll == "":
        return ""
    roller, other = ("The target rolls", "your") if rule.rolled_by == "target" else ("Roll", "the target’s")
    against = ""
    if rule.defences:
        against = f" against {other} {listed((book.actions[key].label for key in rule.defences), 'or')}"
    elif rule.against != "":
        fixed = isinstance(book.formula(rule.against), Number)
        against = f" against {'' if fixed else f'{other} '}{_by_cases(book, rule.against)}"
    return f"{roller} {_by_cases(book, rule.roll)}{against}."


def _by_cases(book: Rulebook, written: Written) -> str:
    """The usual roll first, then its exceptions: `d20 (but 0 if Weak)`."""
    usual, exceptions = book.formula(written), []
    while isinstance(usual, Operation) and usual.does == "if":
        test, then, usual = usual.parts
        exceptions.append(f"{_value(then)} if {_condition(test)}")
    return f"{_value(usual)} (but {', or else '.join(exceptions)})" if exceptions else shown(written)


def action_sentence(book: Rulebook, rule: ActionRule) -> str:
    """What it does, for a menu: the guild's own words if it has any."""
    return rule.text or _remembered(book, rule.label)


@lru_cache(maxsize=1024)
def _remembered(book: Rulebook, label: str) -> str:
    return does_text(book, next(rule for rule in book.actions.values() if rule.label == label))


def does_text(book: Rulebook, rule: ActionRule) -> str:
    told = [row for row in rows_as_told(rule) if row.do or row.when != ""]
    rows = [row_sentence(book, row, first=not number) for number, row in enumerate(told)]
    return " ".join(filter(None, [roll_sentence(book, rule), *rows]))


def terms_text(book: Rulebook, rule: ActionRule) -> str:
    """Who may use it, when, on whom and at what price."""
    parts = [_TIMINGS.get(rule.timing, "")]
    if rule.timing == "reroll" and rule.keeps != "new":
        parts.append(f"keep the {rule.keeps}")
    if rule.only != "everyone":
        parts.append(f"for {rule.only} only")
    if rule.learned:
        parts.append("it must be learned")
    for lead, written in (("only for those with", rule.has), ("only while", rule.requires)):
        if written != "":
            parts.append(f"{lead}: {condition_text(book, written)}")
    if rule.asks:
        parts.append(f"pick the amount ({rule.asks}), from {shown(rule.least)} to {shown(rule.most)}")
    if rule.cost:
        parts.append(f"it costs {gifts_text(book, rule.cost, signed=False)}")
    if rule.charges != "":
        parts.append(f"{_count(rule.charges, 'use')} a {rule.charges_last}")
    if rule.cooldown != "":
        parts.append(f"afterwards wait {_count(rule.cooldown)}")
    if rule.timing in ("turn", "free") or rule.picks_target:
        several = "" if str(rule.targets) == "1" else f", or up to {shown(rule.targets)}"
        parts.append(f"aim it at {AIMS[rule.aim]}{several}{', who share the amount' if rule.splits else ''}")
    if str(rule.times) != "1":
        parts.append(f"it happens {shown(rule.times)} times{', against one defence' if rule.one_defence else ''}")
    if rule.mutual:
        parts.append("it uses up the target’s turn too")
    return " ".join(sentence(part) for part in parts if part)


def gifts_text(book: Rulebook, gifts: Mapping[str, Written], *, signed: bool = True) -> str:
    """`+2 Strength and +d8 Damage`"""
    texts = [f"{shown(gift)} {book.label_of(key)}" for key, gift in gifts.items()]
    return listed(f"+{text}" if signed and not text.startswith("-") else text for text in texts)


def status_sentence(book: Rulebook, status: StatusRule) -> str:
    rolls = {"none": "rolls", "both": "rolls", "attack": "attacks", "defence": "defences"}[status.on]
    parts = []
    if status.skips_turn:
        parts.append("you lose your turns")
    if status.on != "none" and (status.amount != "" or status.edge == "none"):
        parts.append(f"add {shown(status.amount) or 'its amount'} to your {rolls}")
    if status.edge != "none":
        parts.append(f"your {rolls} have {status.edge}")
    if status.gives:
        parts.append(f"you have {gifts_text(book, status.gives)}")
    if status.soak != "":
        parts.append(f"each blow that you take is reduced by {shown(status.soak)}")
    if status.guarded:
        parts.append("whoever gave it takes your damage for you")
    if status.each_turn:
        parts.append(f"as each of your turns begins, {effects_text(book, status.each_turn)}")
    starts = {"turn-start": "until {} of yours have begun", "giver-start": "until {} of its giver’s have begun"}
    limits = [starts.get(status.counted, "for {}").format(_count(status.turns))] if status.turns != "" else []
    limits += [f"for {_count(status.rolls, 'roll')}"] if status.rolls != "" else []
    parts.append(f"it lasts {listed(limits, 'or') or 'until it is cleared'}{', and stacks' if status.stacks else ''}")
    if status.at_end:
        parts.append(f"when its turns run out, {effects_text(book, status.at_end)}")
    return " ".join(map(sentence, parts))


def trigger_sentence(book: Rulebook, trigger: TriggerRule) -> str:
    whom = "" if trigger.only == "everyone" else f", for {trigger.only}"
    condition = "" if trigger.when == "" else f", if {condition_text(book, trigger.when)}"
    return sentence(
        f"{OCCASIONS[trigger.on].replace('their', 'your')}{whom}{condition}: {effects_text(book, trigger.do)}"
    )
