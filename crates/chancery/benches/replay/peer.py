"""Does the work of `chancery replay FILE` with PyPI's `diplomacy`, as a baseline."""

import json
import sys
from typing import Any

from diplomacy import Game  # type: ignore[import-untyped]


def play(game: Game, step: dict[str, Any]) -> dict[str, Any]:
    """Plays one step, unless the engine has passed over its phase."""
    if game.get_current_phase() == step["phase"]:
        for power, orders in (step.get("orders") or {}).items():
            game.set_orders(power, orders or [])
        game.process()
    powers = game.powers.items()
    return {
        "phase": step["phase"],
        "units": {name: sorted(power.units) for name, power in powers},
        "retreats": {name: dict(power.retreats) for name, power in powers},
        "centers": {name: sorted(power.centers) for name, power in powers},
    }


def main(path: str) -> None:
    """Every case must begin at the standard opening."""
    with open(path, encoding="utf-8") as cases:
        for line in cases:
            case, game = json.loads(line), Game()
            steps = [play(game, step) for step in case["steps"]]
            print(json.dumps({"id": case["id"], "steps": steps}))


if __name__ == "__main__":
    main(sys.argv[1])
