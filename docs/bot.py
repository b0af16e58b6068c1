"""Wins a deal by following the hints.

    pip install httpx websockets
    FREECELL_TOKEN=fct_... python bot.py http://127.0.0.1:8000 617

Make the token at the site's /accounts/tokens/.
"""

import json
import os
import sys
from typing import Any

import httpx
from websockets.sync.client import connect


def play(site: str, token: str, deal: int) -> dict[str, Any]:
    headers = {"Authorization": f"Bearer {token}"}
    game = httpx.post(f"{site}/api/v1/games", json={"deal": deal}, headers=headers).json()
    if "code" in game:
        sys.exit(game["message"])
    address = f"{site.replace('http', 'ws', 1)}/ws/v1/games/{game['id']}/"

    with connect(address, additional_headers=headers) as socket:

        def receive(kind: str) -> dict[str, Any]:
            while (message := json.loads(socket.recv()))["type"] != kind:
                if message["type"] == "error":
                    sys.exit(message["message"])
            return dict(message)

        def send(**command: object) -> dict[str, Any]:
            socket.send(json.dumps({**command, "seq": state["seq"] + 1}))
            return receive("state")

        state = receive("state")
        while state["status"] == "playing":
            state = send(type="hint")
            hint = receive("hint")
            if hint["verdict"] == "winnable":
                state = send(type="move", move=hint["moves"][0], autoplay=True)
            else:
                state = send(type="resign")
    return state


if __name__ == "__main__":
    if len(sys.argv) != 3 or not sys.argv[2].isdecimal() or "FREECELL_TOKEN" not in os.environ:
        sys.exit(__doc__)
    end = play(sys.argv[1].rstrip("/"), os.environ["FREECELL_TOKEN"], int(sys.argv[2]))
    print(f"Deal {end['deal']}: {end['status']} after {end['moves']} moves")
