"""Standard knowledge, kept as data: distributions and sample statistics."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

from verify.audit.knowledge.checking import check_law, check_statistic
from verify.audit.knowledge.entries import fields, listed
from verify.audit.knowledge.laws import Law, Support, plain_name
from verify.audit.knowledge.statistics import Meaning, Statistic, group_means
from verify.audit.notation.model import Symbol
from verify.claims.source import Item, read_tree
from verify.diagnostics import Diagnostic, InputError

__all__ = ["Knowledge", "Law", "Meaning", "Support", "load"]

_FOLDER = Path(__file__).parent
_DISTRIBUTION_FILES = ("continuous.yaml", "discrete.yaml", "multivariate.yaml")
_SECTIONS = ("distributions", "statistics")

Entry = TypeVar("Entry", Law, Statistic)


@cache
def load(extra: tuple[Path, ...] = ()) -> Knowledge:
    """The built-in knowledge, after that in the author's own files."""
    return Knowledge(extra)


class Knowledge:
    """An entry of the author's that is malformed, or fails its check, is in `errors` and is not used."""

    def __init__(self, extra: Iterable[Path] = ()) -> None:
        self.errors: list[Diagnostic] = []
        self._own_laws: list[Law] = []
        self._own_statistics: list[Statistic] = []
        for path in extra:
            try:
                self._own_laws += self._checked(_section(path, "distributions"), Law, check_law)
                self._own_statistics += self._checked(_section(path, "statistics"), Statistic, check_statistic)
            except InputError as error:
                self.errors.append(error.diagnostic)

    def _checked(
        self, items: Iterable[Item], read: Callable[[Item], Entry], check: Callable[[Entry], list[Diagnostic]]
    ) -> Iterator[Entry]:
        for item in items:
            try:
                entry = read(item)
                failures = check(entry)
            except InputError as error:
                failures = [error.diagnostic]
            self.errors += failures
            if not failures:
                yield entry

    @cached_property
    def all_statistics(self) -> list[Statistic]:
        return [*self._own_statistics, *map(Statistic, _section(_FOLDER / "statistics.yaml", "statistics"))]

    def standard_meanings(self, symbol: Symbol, symbols: Iterable[Symbol]) -> list[Meaning]:
        """What the symbol may stand for, given the page's other symbols, likeliest first."""
        if not symbol.accents and not symbol.subscript:
            return []
        others = list(symbols)
        meanings = [meaning for each in self.all_statistics if (meaning := each.meaning_of(symbol, others))]
        return meanings or list(group_means(symbol, others))

    @cached_property
    def all_laws(self) -> list[Law]:
        return [*self._own_laws, *_built_in_laws()]

    def laws(self, name: str, arity: int | None = None) -> list[Law]:
        r"""What `\mathcal{N}`, `Gam` or `\chi^2` may mean, likeliest first. `Law.fits` tells which shapes allow."""
        name = plain_name(name)
        return [law for law in self.all_laws if name in law.names and arity in (None, law.arity)]

    def phrases_in(self, prose: str) -> Iterator[tuple[int, int, list[Law]]]:
        """Where words such as "gamma" or "normally distributed" stand, and the readings of the law they may name."""
        for match in self._phrases.finditer(prose):
            yield *match.span(), self._by_phrase[_phrase(match[0])]

    @cached_property
    def _by_phrase(self) -> dict[str, list[Law]]:
        found: dict[str, list[Law]] = {}
        for law in self.all_laws:
            for phrase in dict.fromkeys(map(_phrase, law.called)):
                found.setdefault(phrase, []).append(law)
        return found

    @cached_property
    def _phrases(self) -> re.Pattern[str]:
        phrases = sorted(self._by_phrase, key=len, reverse=True)
        spellings = "|".join(r"[\s-]+".join(map(re.escape, phrase.split())) for phrase in phrases)
        # After a hyphen it is the end of a name that we do not know, such as "half-normal".
        return re.compile(rf"(?<![\w-])(?:{spellings})(?!\w)", re.IGNORECASE | re.ASCII)


def _phrase(words: str) -> str:
    return " ".join(words.lower().replace("-", " ").split())


@cache
def _built_in_laws() -> list[Law]:
    return [Law(entry) for name in _DISTRIBUTION_FILES for entry in _section(_FOLDER / name, "distributions")]


def _section(path: Path, name: str) -> tuple[Item, ...]:
    return listed(fields(read_tree(path), _SECTIONS).get(name))
