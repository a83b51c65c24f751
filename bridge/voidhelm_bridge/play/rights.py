"""Who may do what. The tab says who clicked and what they own."""

from voidhelm_rules.errors import Refusal

from ..protocol.inbound import Sender


def is_among(sender: Sender, owners: list[str]) -> bool:
    return sender.gm or not set(owners).isdisjoint(sender.owns)


def require_gm(sender: Sender) -> None:
    if not sender.gm:
        raise Refusal("gm_only")


def require_owner(sender: Sender, owners: list[str], otherwise: str) -> None:
    if not is_among(sender, owners):
        raise Refusal(otherwise)
