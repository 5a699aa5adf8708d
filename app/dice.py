"""The app's own dice."""

import random


def app_die(sides: int) -> int:
    return random.SystemRandom().randint(1, sides)
