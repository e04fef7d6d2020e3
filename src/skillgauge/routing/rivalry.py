"""Whether two descriptions that overlap really compete, or something in them tells the skills apart."""

import math
from collections import Counter, defaultdict
from unicodedata import normalize

from skillgauge.routing.entry import Entry
from skillgauge.routing.overlap import NEAR_COPY, Overlaps
from skillgauge.routing.terms import vocabulary
from skillgauge.text.patterns import regex

_BAR = 0.32
# Past 100 skills ever more pairs overlap by chance, so each tenfold raises the bar.
_BAR_A_DECADE = 0.08
# What each sign of a difference adds to the bar.
_OWN_SUBJECT, _CLEAR_SUBJECTS, _ONE_DEFERS = 0.15, 0.22, 0.2
_BEYOND_THE_NAME = 0.21
_SERIES, _LONG_SERIES = 3, 8
# Two skills with subjects of their own overlap this much only if they were filled into one template.
_TEMPLATE = 0.75
# Enough for that, where each subject is a proper name.
_ONE_FORM = 0.55
_SMALL_WORDS = ("the", "of", "on", "and", "for", "in")
_WORD = regex(r"[a-z0-9]+")
_PROPER_NAME = regex(
    r"(?<=[a-z] )([A-Z]\w{0,30}(?:(?:/|-|:?(?: (?:the|of|on|and|for|in|&)){0,2} )\d?[A-Z]\w{0,30}){0,12})"
)
# A stub that says where a skill has gone claims no request.
_RETIRED = regex(
    r"\W{0,3}(?:MOVED|DEPRECATED|RENAMED|RETIRED|(?i:moved|deprecated|renamed|retired)(?: to\b| ?[-—–:.\])])|已(?:弃用|废弃|迁移))"
)


class Rivalry:
    """`highest_bar` is an overlap that is always enough, unless the skills are plainly about different things."""

    def __init__(self, overlaps: Overlaps, highest_bar: float | None = None) -> None:
        self.overlaps, self.entries = overlaps, overlaps.entries
        self.highest_bar = 1.0 if highest_bar is None else highest_bar
        self.bar = _BAR + _BAR_A_DECADE * math.log10(max(len(self.entries) / 100, 1))
        by_first_word = defaultdict(list)
        for index, entry in enumerate(self.entries):
            by_first_word[_first_word(entry)].append(index)
        # A first word that several names share is a product or a series: `flutter-…`.
        self.series = {word: found for word, found in by_first_word.items() if len(found) >= _SERIES}
        self._refrains: dict[str, set[str]] = {}

    def compete(self, a: int, b: int, overlap: float) -> bool:
        if not overlap or overlap < min(self.bar, self.highest_bar):
            return False
        first, second = self.entries[a], self.entries[b]
        deferring = defers(first, second) + defers(second, first)
        if deferring == 2 or _RETIRED.match(first.listing) or _RETIRED.match(second.listing):
            return False
        if first.claims == second.claims:
            return True
        if overlap >= _ONE_FORM and _is_about_its_name(first) and _is_about_its_name(second):
            return False
        if _narrows(first, second) or _narrows(second, first):
            return False
        subjects = self._own_subject(first, second), self._own_subject(second, first)
        propers = set(first.proper.split()), set(second.proper.split())
        named = [not subject.isdisjoint(proper) for subject, proper in zip(subjects, propers, strict=True)]
        if all(named) or self._serve_two_products(first, second, overlap):
            return False
        if overlap >= NEAR_COPY and (not all(subjects) or self._only_the_label_differs(a, b)):
            return True
        if all(subjects) and (overlap >= _TEMPLATE or any(named) or self._are_of_two_series(first, second)):
            return False
        if any(subjects) and all(propers) and propers[0].isdisjoint(propers[1]):
            return False
        if self._are_siblings(a, b, all(subjects)):
            return False
        bar = self.bar + _ONE_DEFERS * deferring
        if any(subjects):
            bar += _CLEAR_SUBJECTS if any(named) or all(subjects) else _OWN_SUBJECT
        return overlap >= min(bar, self.highest_bar)

    def _are_of_two_series(self, first: Entry, second: Entry) -> bool:
        words = {_first_word(first), _first_word(second)}
        return len(words) == 2 and words <= self.series.keys()

    def _serve_two_products(self, first: Entry, second: Entry, overlap: float) -> bool:
        """Whether they do one job for two products, as `aws-deploy` and `azure-deploy` do."""
        sides = (first, second), (second, first)
        if self._are_of_two_series(first, second) and (
            first.name.partition("-")[2] == second.name.partition("-")[2] != ""
            or all(_first_word(one) in one.proper.split() for one, _ in sides)
        ):
            return True
        return overlap >= _TEMPLATE and all(
            set(one.proper.split()).intersection(one.leads.split()).difference(other.claims.split())
            for one, other in sides
        )

    def _only_the_label_differs(self, a: int, b: int) -> bool:
        """Whether they are copies, and neither dwells on the word of its name that the other lacks."""
        first, second = self.entries[a], self.entries[b]
        return self.overlaps.are_copies(a, b) and not any(
            one.listing.lower().count(word) > 1
            for one, other in ((first, second), (second, first))
            for word in set(one.name.lower().split("-")).difference(other.name.lower().split("-"))
            if word[:3].isalpha() and len(word) > 2
        )

    def _are_siblings(self, a: int, b: int, each_has_a_subject: bool) -> bool:
        """Whether they are different jobs for one product, or one job for different versions of it."""
        titles = set(self.entries[a].title.split()), set(self.entries[b].title.split())
        if not (product := titles[0] & titles[1]):
            return False
        if each_has_a_subject or all(any(word[-1].isdigit() for word in title - product) for title in titles):
            return True
        if (word := _first_word(self.entries[a])) == _first_word(self.entries[b]):
            product |= self._refrain(word)
        rest = self.overlaps.apart_from(product, a, b)
        beyond = self.overlaps.shared(a, b) - product
        return rest < min(_BEYOND_THE_NAME, self.highest_bar) or (len(beyond) < 2 and rest < 0.5)

    def _refrain(self, word: str) -> set[str]:
        """What most skills of a series say, such as the product's full name."""
        if word not in self._refrains:
            members = self.series.get(word, [])
            counts = Counter(concept for index in members for concept in self.overlaps.claims[index])
            self._refrains[word] = {
                c for c, count in counts.items() if count >= max(len(members) / 2, _SERIES)
            }
        return self._refrains[word]

    def _own_subject(self, entry: Entry, other: Entry) -> set[str]:
        """What one skill's name says it is about, and the other does not put forward."""
        known, title, proper = vocabulary(), set(entry.title.split()), entry.proper.split()
        # In a series every word of a name was chosen to tell the skill from the rest, and in a long one
        # the descriptions are bound to mention each other's work.
        if _first_word(entry) not in self.series:
            title = title.intersection((*entry.claims.split(), *proper)) - known.common
        title.update(name for name in proper if name.startswith("《") and name not in other.proper)
        theirs = set(other.title.split())
        if (
            _first_word(other) != _first_word(entry)
            or len(self.series.get(_first_word(entry), ())) < _LONG_SERIES
        ):
            theirs.update(other.leads.split())
        return {concept for concept in title - theirs if theirs.isdisjoint(known.kindred.get(concept, ()))}


def defers(entry: Entry, other: Entry) -> bool:
    """Whether a description names the other skill, or rules out what that one is for."""
    naming = entry.naming.split()
    if other.name.lower() in naming or (other.folder in naming and other.folder != entry.folder):
        return True
    if not entry.excludes:
        return False
    ruled_out = set(entry.excludes.split()) - vocabulary().common
    return not ruled_out.isdisjoint(other.title.split()) or (
        len(ruled_out.intersection(other.leads.split())) >= min(2, len(ruled_out)) > 0
    )


def _narrows(entry: Entry, other: Entry) -> bool:
    """Whether a name is the other's and a subject more, which only its own description has: `mri`, `mri-brain`."""
    title, base = set(entry.title.split()), set(other.title.split())
    if not base or not base < title:
        return False
    added = (title - base).intersection(entry.claims.split()) - vocabulary().common
    return bool(added) and added.isdisjoint(other.claims.split())


def _is_about_its_name(entry: Entry) -> bool:
    """Whether the name is a proper name that the description is about, as in “when targeting Nature Energy”."""
    wanted = _main_words(entry.name)
    return any(_spells(wanted, _main_words(match[1])) for match in _PROPER_NAME.finditer(entry.listing))


def _main_words(name: str) -> list[str]:
    unaccented = normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return [word for word in _WORD.findall(unaccented) if word not in _SMALL_WORDS]


def _spells(name: list[str], words: list[str]) -> bool:
    """The name's first word may be the initials of several."""
    if not name or name == words:
        return bool(name)
    count = len(name[0])
    return name == ["".join(word[0] for word in words[:count]), *words[count:]]


def _first_word(entry: Entry) -> str:
    return entry.name.lower().replace(" ", "-").partition("-")[0]
