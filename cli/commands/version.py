from argparse import Namespace
from importlib.metadata import version


def run(args: Namespace) -> None:
    print(f"Duelbook {version('duelbook')}")
