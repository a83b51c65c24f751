"""Lists of actors to choose from."""

from collections.abc import Callable, Iterable

from voidhelm_rules.form import Choice
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..protocol.inbound import Listing, Request

LONGEST_LIST = 1000


def shortlist(
    request: Request, actors: Iterable[Listing], label: Callable[[Listing], Text]
) -> tuple[list[Choice], list[Text]]:
    """The choices in order of name, and a remark for each limit that has left some out."""
    listed, remarks = sorted(actors, key=lambda each: each.name.casefold()), []
    if len(listed) > LONGEST_LIST:
        remarks.append(SAY("cut.actors", most=LONGEST_LIST, last=listed[LONGEST_LIST - 1].name))
    if request.surroundings.unlisted:
        remarks.append(SAY("cut.directory", n=request.surroundings.unlisted))
    return [Choice(key=each.uuid, label=label(each)) for each in listed[:LONGEST_LIST]], remarks
