"""Where tables read the source two ways."""

from typing import Annotated

from engine.core.data import Data
from engine.core.readings import reading


class Readings(Data, frozen=True):
    only_wards_stop_weapons: Annotated[
        bool,
        reading(
            "Can a standalone ability, such as Force Stun II, defend against a weapon?",
            "Yes, any with a defence number",
            "Only Force Barrier, Force Deflection and Tutaminis",
        ),
    ] = False
    augmented_casts: Annotated[bool, reading("Can an augment join a Force attack?", "No", "Yes, in a Force form")] = (
        False
    )
    bare_counters: Annotated[
        bool, reading("What does a counter roll?", "A basic attack, with its modifiers", "A bare d20")
    ] = False
    pragmatism_all_in: Annotated[
        bool, reading("What does Jedi Pragmatism cost?", "3 FP, and the ability’s cost", "3 FP in all")
    ] = False
    late_bonuses: Annotated[
        bool, reading("When do Makashi’s +2 and Shii-Cho’s +2 come?", "At Expert", "At Master", shifts_balance=True)
    ] = False
    top_shield_needs_mastery: Annotated[
        bool,
        reading("What limits a mind shield’s strength?", "The rank", "The rank, and +8 needs the ability mastered"),
    ] = False
    no_command_on_actives: Annotated[bool, reading("Does Command add to an ally’s active?", "Yes", "No")] = False
    lost_turns_add_up: Annotated[bool, reading("Do two lost turns add up?", "No: one turn pays both", "Yes")] = False
    refund_from_full_cost: Annotated[
        bool,
        reading(
            "What does Channel refund on a mastered ability?",
            "What was paid above 2 FP (1 for a Master)",
            "The unmastered cost less 2 FP (1 for a Master)",
        ),
    ] = False
    attack_after_healing: Annotated[
        bool, reading("After mastered Force Healing III, may the healer attack that turn?", "No", "Yes")
    ] = False
