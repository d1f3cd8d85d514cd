"""Joins a game, and plays random legal orders: bot.py GAME_URL KEY [INVITATION]"""

import json
import random
import sys
from typing import Any
from urllib.request import Request, urlopen

url, key, *invitation = sys.argv[1:]
headers = {"Authorization": f"Bearer {key}"}


def call(route: str, body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    return json.load(urlopen(Request(url + route, data, headers)))


if call("")["stage"] == "forming":
    call(f"/join?invitation={''.join(invitation)}", {})
events = Request(f"{url}/events", None, headers | {"Accept": "text/event-stream"})
for _ in (line for line in urlopen(events) if line.startswith(b"data: {")):
    if (game := call(""))["stage"] == "ended":
        break
    for power in [part["power"] for part in call("/seat")["parts"] if part["owes"]]:
        legal = call(f"/legal-orders?power={power}")
        orders = map(random.choice, legal["orders"][power].values())
        turn = {"power": power, "phase": legal["phase"]}
        call("/orders", turn | {"orders": "\n".join(orders)})
        call("/ready", turn | {"ready": True})
print(game["ending"])
