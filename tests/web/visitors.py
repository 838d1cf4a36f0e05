"""The GM and the players, as their pages speak to the server."""

import json
import re
from html import unescape
from itertools import count

PORT, SECRET = 7420, "the-secret"
ORIGIN = f"http://127.0.0.1:{PORT}"
BEARER = {"authorization": f"Bearer {SECRET}"}

_requests = count()


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


class GM:
    def __init__(self, client, app_state):
        self.client, self.app_state = client, app_state

    def get(self, path, **view):
        answer = self.client.get(path, params=view, headers=BEARER)
        assert answer.status_code == 200, answer.text
        return answer.text

    def sees(self, path, **view):
        return text_of(self.get(path, **view))

    def send(self, path, body, revision=None, request=None):
        stamp = {
            "scathe-revision": str(self.app_state.revision if revision is None else revision),
            "idempotency-key": request or f"request {next(_requests)}",
        }
        return self.client.post(path, json=body, headers=BEARER | stamp)

    def change(self, path, **body):
        answer = self.send(path, body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def types(self, *lines):
        for line in lines:
            self.change("/commands/fight", line=line)

    def upload(self, name, data):
        return self.client.post("/imports", params={"name": name}, content=data, headers=BEARER).json()["batch"]


class Player:
    def __init__(self, client, app_state, token):
        self.client, self.link = client, f"/join/{app_state.auth.join_code}"
        self.cookie = {"cookie": f"scathe-player-{PORT}={token}"}

    def page(self):
        return self.client.get(self.link, headers=self.cookie).text

    def send(self, route, **body):
        return self.client.post(f"{self.link}/{route}", json=body, headers=self.cookie)

    def ticket(self):
        return re.search(r'id="ask-(\w+)"', self.page())[1]

    def moves(self):
        """By name, the body that each move's form or button sends."""
        page = self.page()
        forms = re.findall(r"""popover aria-label="([^"]*)" data-post="[^"]*" data-body='([^']*)'""", page)
        endings = re.findall(r"""data-body='([^']*)'[^<>]*>(End turn|Delay)""", page)
        return {unescape(name): json.loads(body) for name, body in [*forms, *(found[::-1] for found in endings)]}

    def makes(self, move, *targets, **more):
        return self.send("move", **self.moves()[move], targets=targets, **more)

    def rerolls(self):
        """By the name of the roll, the ticket of each reroll that a Hero Point can buy."""
        return {name: ticket for ticket, name in re.findall(r'id="reroll-(\w+)".*reroll (?:the )?([^<]*)', self.page())}

    def offers(self):
        """By name, the ticket of each reaction on offer."""
        return {name: ticket for ticket, name in re.findall(r'id="offer-(\w+)"[^<>]*>Use ([^<]*)', self.page())}
