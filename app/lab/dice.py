"""Seeded dice for simulations."""

from random import Random

from engine.core.dice import Roller


def seeded_dice(seed: int, chunk: int = 0) -> Roller:
    """Each chunk has a stream of its own, so it does not matter which process runs it, or when."""
    # Of all of Random's methods, only random() is promised to give the same numbers in every Python.
    fraction = Random(f"{seed}/{chunk}").random
    return lambda sides: int(fraction() * sides) + 1
