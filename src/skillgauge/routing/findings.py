"""The findings that one skill gets for its place in a collection."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator
from functools import cached_property
from itertools import zip_longest

from msgspec.structs import replace

from skillgauge.results.finding import Finding
from skillgauge.routing import rules
from skillgauge.routing.clauses import LONGEST_LISTING
from skillgauge.routing.collection import Collection
from skillgauge.routing.conflicts import conflict_of
from skillgauge.routing.entry import Entry
from skillgauge.routing.homes import AGENT_WORDS, home_of, is_built, is_packaged_from
from skillgauge.rules.rule import Hit, Rule
from skillgauge.rules.runner import make_finding
from skillgauge.security.masking import mask
from skillgauge.skill.model import ENTRY_NAME, Skill
from skillgauge.sources.location import Location
from skillgauge.sources.surroundings import repository_of
from skillgauge.text.messages import Text
from skillgauge.text.patterns import regex
from skillgauge.text.similarity import closest
from skillgauge.text.spans import Span

Reader = Callable[[Location], Skill | None]

_NAMES_TO_TRY = 30
_SKILLS_OF_A_SAMPLE, _GAPS_OF_A_SAMPLE = 20, 3
_LONGEST_MASKED = 20_000
_AGENT = regex("|".join((r"\.agents?", r"\.github", *sorted(AGENT_WORDS, key=len, reverse=True))))

_CATCH_ALL = Text(
    '"{words}" claims the requests of {others} other skill(s) too',
    "“{words}”把其他 {others} 个技能的请求也揽了过来",
)
_DANGLING = Text("No skill here is named `{name}`", "这里没有名为 `{name}` 的技能")
_MISSPELT = Text(
    "No skill here is named `{name}`; did you mean `{near}`?",
    "这里没有名为 `{name}` 的技能；是否想写 `{near}`？",
)
_OTHER_DESCRIPTION = Text("The copy in {path} has another description", "{path} 中的副本描述不同")
_OTHER_BODY = Text("From here on, the copy in {path} has other text", "从此处起，{path} 中的副本内容不同")


class Finder:
    """A skill is read again, through `read`, only if it may have a finding: entries hold no positions.

    What only the mixing or sampling of repositories brings about is left out. So is what another copy of the
    skill is told already, unless that is among the `bystanders`, which get no report.
    """

    def __init__(self, collection: Collection, read: Reader, bystanders: Container[Location]) -> None:
        self.collection, self.read, self.bystanders = collection, read, bystanders
        self.listed = sum(bool(entry.listing) for entry in collection.skills)

    def findings(self, location: Location) -> list[Finding]:
        if not (found := self.collection.find(location)):
            return []
        index, entry = found
        pairs = [pair for pair in self.collection.rivals_of(index) if self._meets(entry, pair.b)]
        if pairs and is_packaged_from(entry, source := self.collection.skills[index]):
            pairs = pairs if source.location in self.bystanders or source.listing != entry.listing else []
        missing = [name for name in entry.leaves_to if not self._exists(name, entry)]
        if missing and repository_of(entry.location) in self._samples:
            missing = [name for name in missing if self._likely_meant(name, entry.name)]
        mirror = self._other_version(index, entry)
        if mirror and is_packaged_from(mirror, entry) and mirror.location not in self.bystanders:
            mirror = None
        catches_all = entry.catch_all and self.listed > 1
        if not (pairs or missing or mirror or catches_all) or not (skill := self.read(location)):
            return []
        hits: list[tuple[Rule, Hit]] = []
        for pair in pairs:
            conflict = conflict_of(self.collection, pair, entry)
            span = skill.field_span("name" if pair.kind == "same-name" else "description")
            hit = Hit(
                conflict.message,
                span,
                fix=conflict.fix,
                confidence="medium" if pair.kind == "competing" else "high",
            )
            hits.append((rules.RULE_OF_KIND[pair.kind], hit))
        if catches_all:
            message = _CATCH_ALL.fill(words=entry.catch_all, others=self.listed - 1)
            hits.append((rules.CATCH_ALL_DESCRIPTION, Hit(message, _span_of(entry.catch_all, skill))))
        hits += ((rules.DANGLING_HANDOVER, self._dangling(name, skill)) for name in missing)
        if mirror and (other := self.read(mirror.location)):
            is_same = (
                0 < len(entry.listing) < LONGEST_LISTING
                and entry.listing == mirror.listing
                and _same_past_the_fields(skill, other)
            )
            if not is_same and (drift := _drift(skill, other)):
                # A build may well rewrite a body for its target.
                is_by_design = entry.listing == mirror.listing and (is_built(entry) or is_built(mirror))
                hits.append((rules.MIRROR_DRIFT, replace(drift, severity="info") if is_by_design else drift))
        return [_placed(skill, rule, hit) for rule, hit in hits]

    def _meets(self, entry: Entry, index: int) -> bool:
        """Whether a skill is installed with some copy of another. The user's naming both paths says that it is."""
        return any(
            other.location.root != entry.location.root
            or repository_of(other.location) == repository_of(entry.location)
            for other in self.collection.copies[index]
        )

    @cached_property
    def _samples(self) -> set[str]:
        """The repositories of which only a part is here, to judge by how many of their hand-overs lead nowhere."""
        sizes: Counter[str] = Counter()
        named: dict[str, dict[str, bool]] = defaultdict(dict)
        for entry in self.collection.skills:
            sizes[repository := repository_of(entry.location)] += 1
            named[repository].update((name, self._exists(name, entry)) for name in entry.leaves_to)
        return {
            repository
            for repository, exists in named.items()
            if sizes[repository] >= _SKILLS_OF_A_SAMPLE
            and len(exists) - sum(exists.values()) >= max(_GAPS_OF_A_SAMPLE, len(exists) / 4)
        }

    def _exists(self, name: str, entry: Entry) -> bool:
        """The folder next door counts too, since a run may be given only some skills of a tree."""
        bare = name.rpartition(":")[2]
        if bare in self._known or name in self._known:
            return True
        if entry.location.loose:
            return False
        parent = os.path.dirname(os.path.dirname(entry.location.entry))
        return os.path.lexists(os.path.join(parent, bare, ENTRY_NAME))

    @cached_property
    def _known(self) -> set[str]:
        return {
            *self.collection.named,
            *(c.folder.lower() for copies in self.collection.copies for c in copies),
        }

    @cached_property
    def _names_by_part(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name in self.collection.named:
            for part in (name[:4], name[-4:]):
                names[part].append(name)
        return names

    def _likely_meant(self, name: str, own_name: str) -> str | None:
        alike = {near for part in (name[:4], name[-4:]) for near in self._names_by_part[part][:_NAMES_TO_TRY]}
        return closest(name, alike - {own_name}, 0.8)

    def _dangling(self, name: str, skill: Skill) -> Hit:
        near = self._likely_meant(name, skill.name)
        message = (_MISSPELT if near else _DANGLING).fill(name=mask(name), near=near)
        return Hit(message, _span_of(name, skill), confidence="high" if near else "medium")

    def _other_version(self, index: int, entry: Entry) -> Entry | None:
        """The copy to compare with: the first, or for the first one that is not the same. A translation is none."""
        first = self.collection.skills[index]
        copies = self.collection.copies[index] if entry is first else (first,)
        language = home_of(entry).language if len(self.collection.copies[index]) > 1 else ""
        return next(
            (c for c in copies if c.checksum != entry.checksum and home_of(c).language == language), None
        )


def _placed(skill: Skill, rule: Rule, hit: Hit) -> Finding:
    finding = make_finding(skill, rule, hit)
    line = skill.entry.lines.around(hit.span.start).of(skill.entry.text)[:_LONGEST_MASKED]
    # A snippet may hold only part of a secret, which would not be known for one.
    return finding if len(line) < _LONGEST_MASKED and mask(line) == line else replace(finding, snippet="")


def _span_of(words: str, skill: Skill) -> Span:
    """Where some words of the listing are written; the whole description if they are wrapped or escaped."""
    for key in ("description", "when_to_use"):
        field = skill.field_span(key)
        if (start := skill.entry.text.rfind(words, *field)) >= 0:
            return Span(start, start + len(words))
    return skill.field_span("description")


def _same_past_the_fields(skill: Skill, other: Skill) -> bool:
    """Most mirrors differ only in a field for their agent, and this spares parsing them."""
    ours, theirs = (each.entry.text.partition("\n---\n")[2].strip() for each in (skill, other))
    return bool(ours) and ours == theirs


def _drift(skill: Skill, other: Skill) -> Hit | None:
    if _gist(skill.description) != _gist(other.description):
        return Hit(_OTHER_DESCRIPTION.fill(path=other.path), skill.field_span("description"))
    if skill.body_text == other.body_text or _gist(skill.body_text) == _gist(other.body_text):
        return None
    span = skill.field_span("name")
    for ours, theirs in zip_longest(_body_lines(skill), _body_lines(other)):
        span = ours[1] if ours else span
        if not ours or not theirs or ours[0] != theirs[0]:
            break
    return Hit(_OTHER_BODY.fill(path=other.path), span)


def _body_lines(skill: Skill) -> Iterator[tuple[str, Span]]:
    start = skill.frontmatter.body_start
    for line in skill.entry.text[start:].split("\n"):
        if gist := _gist(line):
            yield gist, Span(start, start + len(line))
        start += len(line) + 1


def _gist(text: str) -> str:
    """A text without its layout and the agents that it names."""
    return _AGENT.sub("", "".join(text.lower().replace("claude code", "claude").split())).replace(".", "")
