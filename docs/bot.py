"""Wins a deal as a guest by following the hints: `python bot.py http://127.0.0.1:8000 617`.

It needs `pip install httpx websockets`.
"""

import json
import sys
from typing import Any

import httpx
from websockets.sync.client import connect


def play(site: str, deal: int) -> dict[str, Any]:
    http = httpx.Client(base_url=f"{site}/api/v1/")
    token = http.get("me").cookies["csrftoken"]
    game = http.post("games", json={"deal": deal}, headers={"X-CSRFToken": token, "Origin": site})
    address = f"{site.replace('http', 'ws', 1)}/ws/v1/games/{game.raise_for_status().json()['id']}/"
    headers = {"Origin": site, "Cookie": f"sessionid={http.cookies['sessionid']}"}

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
    end = play(sys.argv[1], int(sys.argv[2]))
    print(f"Deal {end['deal']}: {end['status']} after {end['moves']} moves")
