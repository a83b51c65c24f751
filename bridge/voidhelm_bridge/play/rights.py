"""Who may do what. The tab says who clicked and what they own."""

from voidhelm_rules.errors import Refusal

from ..protocol.inbound import Request, Sender


def is_among(sender: Sender, owners: list[str]) -> bool:
    return sender.gm or not set(owners).isdisjoint(sender.owns)


def may_see_secrets(request: Request) -> bool:
    """The reply to a GM whose own tab is not paired crosses the module socket, which every browser hears."""
    return request.sender.gm and request.private


def require_gm(sender: Sender) -> None:
    if not sender.gm:
        raise Refusal("gm_only")


def require_paired_gm(request: Request) -> None:
    require_gm(request.sender)
    if not may_see_secrets(request):
        raise Refusal("pair_first")


def require_owner(sender: Sender, owners: list[str], otherwise: str) -> None:
    if not is_among(sender, owners):
        raise Refusal(otherwise)
