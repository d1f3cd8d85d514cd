"""PyPI's diplomacy, as the other end of a saved game: `maps`, `play MAP` or `check FILE`."""

import contextlib
import json
import random
import sys
from pathlib import Path

import diplomacy
from diplomacy.utils.export import is_valid_saved_game, to_saved_game_format


def play(name):
    game, dice = diplomacy.Game(map_name=name), random.Random(1)
    for _ in range(14):
        possible = game.get_all_possible_orders()
        for power in game.powers:
            choices = [
                sorted(possible[it]) for it in game.get_orderable_locations(power)
            ]
            game.set_orders(power, [dice.choice(it) for it in choices if it])
        game.process()
    return to_saved_game_format(game)


match sys.argv[1:]:
    case ["maps"]:
        print(Path(diplomacy.__file__).parent / "maps")
    case ["play", name]:
        # The package prints its progress when it first meets a map.
        with contextlib.redirect_stdout(sys.stderr):
            saved = play(name)
        print(json.dumps(saved))
    case ["check", path]:
        sys.exit(not is_valid_saved_game(json.loads(Path(path).read_text())))
    case _:
        sys.exit(__doc__)
