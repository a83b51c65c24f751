"""Recognises names however people spell them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from itertools import accumulate

from rapidfuzz.distance import OSA, Indel

__all__ = ["fold", "hint", "identify", "is_slip", "mentions", "resembles", "words"]

# High enough to forgive one slip in a name, and too high for "Starcraft" to pass as "Starchart".
CLOSE_ENOUGH = 0.84
ROMAN = {"i": "1", "ii": "2", "iii": "3"}
FILLER = frozenset({"the", "mk", "mark", "pattern", "class", "type"})


def fold(name: str) -> str:
    """Keep only the letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


@lru_cache(maxsize=1024)
def words(name: str) -> tuple[str, ...]:
    found = map(fold, re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFC", name)))
    return tuple(ROMAN.get(word, word) for word in found if word not in FILLER)


def _same_digits(typed: str, known: str) -> bool:
    return re.findall(r"\d", typed) == re.findall(r"\d", known)


def resembles(typed: str, known: str) -> bool:
    """Compare two folded names. Digits must agree, since a Markov 1 is not a Markov 2."""
    if typed == known:
        return True
    if len(known) < 6 or abs(len(typed) - len(known)) > 2:
        return False
    # Edit distance quickly rules most pairs out, since difflib never scores a pair higher (but for
    # rounding). It cannot decide alone, since it would accept some that difflib does not.
    if Indel.normalized_similarity(typed, known) < CLOSE_ENOUGH - 1e-9:
        return False
    return _same_digits(typed, known) and SequenceMatcher(None, typed, known).ratio() >= CLOSE_ENOUGH


def is_slip(typed: str, known: str) -> bool:
    """Whether two folded names differ by one letter added, dropped, changed or swapped with the next."""
    return _same_digits(typed, known) and OSA.distance(typed, known, score_cutoff=1) == 1


@lru_cache(maxsize=8192)
def mentions(name: str, phrase: str) -> bool:
    """Whether some run of the words in `name` resembles `phrase`."""
    known = words(phrase)
    wanted, runs = "".join(known), _runs(name, len(known) + 2)
    return any(
        resembles(run, wanted)
        for length in range(len(wanted) - 2, len(wanted) + 3)
        for run in runs.get(length, ())
    )


@lru_cache(maxsize=64)
def _runs(name: str, most_words: int) -> dict[int, set[str]]:
    """Each run of words in `name`, joined up, by its length."""
    typed, runs = words(name), dict[int, set[str]]()
    for start in range(len(typed)):
        for run in accumulate(typed[start : start + most_words]):
            runs.setdefault(len(run), set()).add(run)
    return runs


def identify(name: str, spellings: Mapping[str, Iterable[str]], exactly: bool = False) -> str | None:
    """The key that has `name` among its spellings, or failing that the only one that comes close."""
    typed = "".join(words(name))
    known = {"".join(words(each)): key for key, names in spellings.items() for each in (key, *names)}
    if exactly or typed in known:
        return known.get(typed)
    close = {key for spelling, key in known.items() if resembles(typed, spelling)}
    return close.pop() if len(close) == 1 else None


def hint(name: str, known: Iterable[str]) -> str:
    """A "did you mean" for `name`, or the whole list when nothing comes close."""
    by_fold = {fold(each): each for each in known}
    if close := get_close_matches(fold(name[:100]), by_fold, n=1):
        return f"did you mean “{by_fold[close[0]]}”?"
    return f"expected one of: {', '.join(by_fold.values())}" if by_fold else "none is expected here"
