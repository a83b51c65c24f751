"""Foundry's server: it stores what it is sent, in order, and tells every tab that is connected."""

import json
from collections import Counter, deque
from typing import NamedTuple


class Sent(NamedTuple):
    """A `blind` request came from a tab that had been cut off, or that Foundry had kept waiting."""

    seat: object
    number: int
    text: str
    body: dict
    blind: bool

    @property
    def writes_sheet(self):
        return self.body.get("kind") == "Actor"


def merge(target, changes):
    for path, value in changes.items():
        *steps, last = path.split(".")
        holder = target
        for step in steps:
            holder = holder[step]
        if isinstance(value, dict) and isinstance(holder.get(last), dict):
            merge(holder[last], value)
        else:
            holder[last] = value


class Foundry:
    def __init__(self, actors, chance, keeps_receipts=True):
        self.actors, self.messages, self.journal, self.settings = actors, {}, {}, {"time": 1000}
        self.documents = {
            "Actor": self.actors,
            "ChatMessage": self.messages,
            "Folder": {},
            "JournalEntry": self.journal,
            "Settings": {"world": self.settings},
        }
        self.chance, self.keeps_receipts = chance, keeps_receipts
        self.seats, self.inbox = [], deque()
        self.stalled = self.backlogged = False
        self.created, self.created_twice = Counter(), []
        self.deleted = set()
        self.acknowledges = chance.pick((0, 0, 1, None))
        chance.faults["Foundry that never acknowledges a message"] += self.acknowledges is None

    def serve(self, sent):
        body, seat = sent.body, sent.seat
        answer = {"body": "{}", "answers": sent.number}
        if body["do"] in ("update", "delete") and body["id"] not in self.documents[body["kind"]]:
            return seat.pass_on(answer | {"refused": "It does not exist."})
        if sent.writes_sheet and self.chance.strikes("write refused by Foundry", 12):
            return seat.pass_on(answer | {"refused": "Not allowed."})
        if body["do"] == "create":
            self.created[body["id"]] += 1
            if body["id"] in self.documents[body["kind"]] and not sent.blind:
                self.created_twice.append(body["id"])
        self._store(body)
        self._announce({"body": sent.text, "sender": seat.user}, body, but=seat)
        if body["do"] != "emit":
            seat.pass_on(answer | {"body": sent.text})
        elif body["acknowledged"]:
            seat.pass_on(answer)
        if sent.writes_sheet and not self.keeps_receipts:
            self.by_hand("update", "Actor", body["id"], changes={"flags": {"voidhelm": {"receipts": []}}})
        return None

    def by_hand(self, action, kind, document, **details):
        body = {"do": action, "kind": kind, "id": document} | details
        self._store(body)
        self._announce({"body": json.dumps(body)}, body)

    def _store(self, body):
        documents = self.documents.get(body.get("kind"))
        if body["do"] == "create":
            documents[body["id"]] = body["source"]
        elif body["do"] == "update":
            merge(documents[body["id"]], body["changes"])
        elif body["do"] == "delete":
            del documents[body["id"]]
            self.deleted.add(body["id"])

    def _announce(self, event, body, but=None):
        for seat in self.seats:
            if seat is not but and _concerns(seat, body):
                seat.pass_on(event)


def _concerns(seat, body):
    """Foundry tells everyone everything. To save time, a tab is spared what only its windows would use."""
    message = body.get("message")
    if message is None or message["kind"] == "request":
        return seat.paired
    return message.get("reply", message).get("id", "").startswith(f"{seat.user}.")
