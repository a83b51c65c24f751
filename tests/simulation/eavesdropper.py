"""Watches all that any tab sends to Foundry, since every player's browser receives it."""

import json

MARKS = {
    '"gm":true': "a prompt for the GM",
    '"gm":{': "the GM's view",
}


def _quoted(text):
    return json.dumps(text["en"], ensure_ascii=False)[1:-1]


def _hidden_events(value):
    if isinstance(value, dict):
        if value.get("secret") and "kind" in value:
            yield value
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from _hidden_events(each)


class Eavesdropper:
    def __init__(self, server, read_log):
        self.server, self.read_log = server, read_log
        self.public, self.questions, self.revealed = [], set(), set()

    def forget(self):
        """After a restored backup, what was rightly told in the forgotten play could look like a leak."""
        self.public.clear()

    def note_view(self, view):
        if view["turn"] and view["turn"]["prompt"]["gm"]:
            self.questions.add(_quoted(view["turn"]["prompt"]["text"]))

    def overhear(self, text):
        self.public.append(text)
        assert self.server.token not in text, "The token reached the players."
        for mark, secret in MARKS.items():
            assert mark not in text, f"The players were sent {secret}."
        if '"secret":true' in text:
            assert not any(_hidden_events(json.loads(text))), "The players were sent a secret event."
        for seed in self.server.seeds:
            if seed not in self.revealed and seed in text:
                self.revealed |= {line.event.seed for line in self.read_log() if line.event.kind == "ending"}
                assert seed in self.revealed, "The seed reached the players before the voyage ended."

    def check_words(self, log):
        """The words of a secret could travel without its mark. Some are also the words of a public line."""
        told = "\n".join(line.event.model_dump_json() for line in log if not line.event.secret)
        secret = {_quoted(line.event.text.model_dump()) for line in log if line.event.secret}
        heard = "\n".join(self.public)
        for words in sorted(secret | self.questions):
            assert words in told or words not in heard, f"The players were sent a secret: {words}"
