"""Times `get_all_possible_orders` of PyPI's `diplomacy` on the positions of a case file, as a baseline."""

import json
import sys
import time
from collections import Counter
from collections.abc import Iterator

from diplomacy import Game  # type: ignore[import-untyped]

KINDS = {"M": "moves", "R": "retreats", "A": "winters"}


def positions(path: str) -> Iterator[Game]:
    """The game before each step. Every case must begin at the standard opening."""
    with open(path, encoding="utf-8") as cases:
        for line in cases:
            game = Game()
            for step in json.loads(line)["steps"]:
                if game.get_current_phase() == step["phase"]:
                    yield game
                    for power, orders in (step.get("orders") or {}).items():
                        game.set_orders(power, orders or [])
                    game.process()


def main(path: str) -> None:
    """Only the listing is timed, in CPU time."""
    phases, nanoseconds, orders = Counter[str](), Counter[str](), Counter[str]()
    for game in positions(path):
        start = time.process_time_ns()
        listed = game.get_all_possible_orders()
        nanoseconds[game.phase_type] += time.process_time_ns() - start
        phases[game.phase_type] += 1
        orders[game.phase_type] += sum(map(len, listed.values()))
    for kind, count in phases.items():
        microseconds = nanoseconds[kind] / count / 1000
        print(
            f"{KINDS[kind]}: {count} positions, {orders[kind] // count} orders and {microseconds:.0f} µs each"
        )


if __name__ == "__main__":
    main(sys.argv[1])
