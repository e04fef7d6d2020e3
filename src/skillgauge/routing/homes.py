"""What a skill's path says of whom it is kept for, and so which skills of one name are copies."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from skillgauge.agents.places import readers_of
from skillgauge.agents.profile import AGENT_IDS
from skillgauge.routing.entry import Entry
from skillgauge.sources.surroundings import repository_of
from skillgauge.text.patterns import regex

AGENT_WORDS = (*AGENT_IDS, "claude-code", "gemini-cli", "windsurf", "cline", "kiro", "grok", "qwen", "trae")
_BUILDS = ("dist", "build", "exports", "out")
_PACKAGES = (*_BUILDS, "plugins", "plugin", "providers", "extensions", "bundles", "templates")
_LANGUAGE = regex(r"(?:en|zh|cn|ja|ko|es|fr|de|pt|ru|tr|vi)(?:[-_][A-Za-z]{2,4})?")


class Home(NamedTuple):
    """A folder such as `.claude`, a translation's folder, and a plugin or a build; each may be empty."""

    agent: str
    language: str
    package: str


def home_of(entry: Entry) -> Home:
    return _home_under(entry.path.rpartition("/")[0])


def is_packaged_from(copy: Entry, source: Entry) -> bool:
    """Whether, of two copies of a skill, only the first lies in a plugin or a build."""
    return bool(home_of(copy).package) and not home_of(source).package


def is_built(entry: Entry) -> bool:
    return home_of(entry).package.partition("/")[0] in _BUILDS


@lru_cache(maxsize=4096)
def _home_under(folder: str) -> Home:
    parts = [part for part in folder.split("/") if part not in (".", "..")]
    agents = (part for part, inner in reversed(list(pairwise([*parts, ""]))) if _is_agents(part, inner))
    languages = (part for part in reversed(parts) if _LANGUAGE.fullmatch(part))
    start = next((index for index, part in enumerate(parts) if part in _PACKAGES), len(parts))
    package = "/".join(parts[start:]).partition("/skills/")[0].removesuffix("/skills")
    return Home(next(agents, ""), next(languages, ""), package)


def _is_agents(folder: str, inner: str) -> bool:
    """`.tool/skills` is some agent's folder, whereas `skills/.experimental` is only a shelf."""
    is_named = folder.lstrip(".").removesuffix("-plugin") in AGENT_WORDS
    return is_named or (folder.startswith(".") and (bool(inner) or bool(readers_of(folder))))


def readers(copies: Sequence[Entry]) -> frozenset[str]:
    """The agents that could be shown one of a skill's copies. A folder of no known agent may be any's."""
    found = [readers_of(home_of(copy).agent or "no agent") or frozenset(AGENT_IDS) for copy in copies]
    return found[0].union(*found[1:])


def mirror_sets(namesakes: Sequence[Entry]) -> list[list[Entry]]:
    """Part skills of one name into sets that are each one skill. Those of one repository come next to each other."""
    by_repository = defaultdict(list)
    for entry in namesakes:
        by_repository[repository_of(entry.location)].append(entry)
    return [copies for entries in by_repository.values() for copies in _copies_among(entries)]


def _copies_among(namesakes: Sequence[Entry]) -> list[list[Entry]]:
    """A skill may be kept for several agents, in several packages and in several languages."""
    sets: list[list[Entry]] = []
    by_place: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in sorted(namesakes, key=lambda entry: (home_of(entry), entry.path)):
        by_place[home_of(entry)[:2]].append(entry)
    by_listing: dict[str, int] = {}
    taken: set[tuple[int, Home]] = set()
    for place in by_place.values():
        for position, entry in enumerate(place):
            home = home_of(entry)
            index = by_listing.get(entry.listing, 0)
            # Packages are separate products: there the name alone does not make a copy. It does for a translation,
            # and for the packaged namesake of a skill that is in no package.
            is_other = (index, home) in taken or (
                position and home_of(sets[index][0]).package and not _alike(entry, sets[index][0])
            )
            if not sets or (is_other and not (home.language and place[0] is not sets[0][0])):
                index = len(sets)
                sets.append([])
            sets[index].append(entry)
            taken.add((index, home))
            by_listing.setdefault(entry.listing, index)
    return sets


def _alike(a: Entry, b: Entry) -> bool:
    first, second = set(a.claims.split()), set(b.claims.split())
    return 2 * len(first & second) >= len(first | second)
