"""Puts conflicts into words: what two skills share, and the sentence that would part them."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from skillgauge.results.collection import Conflict
from skillgauge.routing.collection import LARGEST_GROUP_OF_PAIRS, Collection, Pair, families
from skillgauge.routing.entry import Entry
from skillgauge.routing.rivalry import defers
from skillgauge.routing.rules import DUPLICATE_NAME, NEAR_COPY
from skillgauge.routing.terms import vocabulary
from skillgauge.text.language import detect_language
from skillgauge.text.messages import SPACE, Text, join

_SHARED_WORDS, _BOUNDARY_WORDS, _NAMED_MEMBERS = 6, 3, 5

_SAME_NAME = Text("{a} and {b} are both named `{name}`", "{a} 与 {b} 都名为 `{name}`")
_NEAR_COPY = Text(
    "`{a}` and `{b}` have nearly the same description (shared: {words})",
    "`{a}` 与 `{b}` 的描述几乎相同（共有：{words}）",
)
_COMPETING = Text(
    "`{a}` and `{b}` claim the same requests (shared: {words})",
    "`{a}` 与 `{b}` 声称处理同样的请求（共有：{words}）",
)
_NAME_FAMILY = Text("{count} skills are named `{name}`", "有 {count} 个技能都名为 `{name}`")
_FAMILY = Text(
    "{count} skills each compete with another of them: {names} (the closest two share: {words})",
    "{count} 个技能彼此竞争：{names}（最接近的两个共有：{words}）",
)
_ADD = Text('Add to `{name}`: "{sentence}"', "在 `{name}` 中加上：“{sentence}”")
_MERGE = Text("Merge the two, or part them.", "合并两者，或划清界限。")
_MERGE_FAMILY = Text(
    "Merge those that do one job, and open each of the others with what only it does.",
    "合并做同一件事的技能，其余技能的描述以只有它才做的事开头。",
)
# In the language of the description that it is added to.
_BOUNDARIES = {
    "en": ("Not for requests about {topic}; use {name}.", ", "),
    "zh": ("不适用于{topic}，请改用 {name}。", "、"),
    "ja": ("{topic}には {name} を使う。", "、"),
    "ko": ("{topic} 요청에는 {name} 스킬을 사용하세요.", ", "),
}


def conflicts_among(collection: Collection, pairs: Iterable[Pair]) -> Iterator[tuple[Conflict, list[int]]]:
    """Each pair, or each large family once, closest first, with the indexes of its skills."""
    found = []
    for group in families(pairs):
        members = list(dict.fromkeys(index for pair in group for index in pair[:2]))
        if len(members) <= LARGEST_GROUP_OF_PAIRS:
            found += [(pair, [pair.a, pair.b]) for pair in group]
        else:
            found.append((group[0], members))
    for pair, members in sorted(found, key=lambda item: (-item[0].overlap, item[0])):
        conflict = conflict_of(collection, pair)
        if len(members) > 2:
            conflict = _as_family(conflict, [collection.skills[index] for index in members])
        yield conflict, members


def conflict_of(collection: Collection, pair: Pair, copy: Entry | None = None) -> Conflict:
    """`copy` is the mirror of the pair's first skill to speak of."""
    a, b = copy or collection.skills[pair.a], collection.skills[pair.b]
    shared = _words_for(collection, collection.overlaps.shared(pair.a, pair.b), a, _SHARED_WORDS)
    if pair.kind == "same-name":
        message, fix = _SAME_NAME.fill(a=a.path, b=b.path, name=a.name), DUPLICATE_NAME.fix
    else:
        template = _NEAR_COPY if pair.kind == "near-copy" else _COMPETING
        message = template.fill(a=a.name, b=b.name, words=join(shared))
        additions = [
            _ADD.fill(name=one.name, sentence=sentence)
            for one, other in ((a, b), (b, a))
            if not defers(one, other) and (sentence := boundary(collection, one, other))
        ]
        lead = [_MERGE] if pair.kind == "near-copy" else []
        fix = join([*lead, *additions], SPACE) if additions else NEAR_COPY.fix
    return Conflict(
        kind=pair.kind,
        a=a.name,
        b=b.name,
        a_path=a.path,
        b_path=b.path,
        overlap=pair.overlap,
        shared=shared,
        message=message,
        fix=fix,
    )


def boundary(collection: Collection, entry: Entry, other: Entry) -> str:
    """The sentence that leaves to `other` what only it claims; empty if there is no such thing."""
    own = set(other.claims.split()).difference(entry.claims.split(), vocabulary().common)
    written = other.words()
    own = {concept for concept in own if not _is_fragment(concept, written.get(concept, ""))}
    leading = own.intersection(other.leads.split())
    if not (words := _words_for(collection, leading or own, other, _BOUNDARY_WORDS)):
        return ""
    template, comma = _BOUNDARIES.get(detect_language(entry.listing), _BOUNDARIES["en"])
    return template.format(topic=comma.join(words), name=other.name)


def _is_fragment(concept: str, word: str) -> bool:
    """Chinese words are mostly pairs, so an unknown run of odd length was cut out of the middle of some."""
    return not concept.startswith("=") and len(word) % 2 == 1 and "一" <= word[0] <= "鿿"


def _words_for(collection: Collection, wanted: set[str], entry: Entry, count: int) -> tuple[str, ...]:
    """The weightiest of some concepts, as a description writes them and in its order."""
    written = entry.words()
    weights, title = collection.overlaps.weights, entry.title.split()
    ranked = sorted(
        (concept for concept in written if concept in wanted),
        key=lambda concept: (concept not in title, -weights.get(concept, 0)),
    )
    chosen = list(dict.fromkeys(written[concept] for concept in ranked))[:count]
    return tuple(word for word in dict.fromkeys(written.values()) if word in chosen)


def _as_family(conflict: Conflict, members: Sequence[Entry]) -> Conflict:
    family = tuple(sorted(entry.path for entry in members))
    if conflict.kind == "same-name":
        return replace(
            conflict, family=family, message=_NAME_FAMILY.fill(count=len(members), name=conflict.a)
        )
    names = [f"`{entry.name}`" for entry in members[:_NAMED_MEMBERS]]
    message = _FAMILY.fill(count=len(members), names=join([*names, "…"]), words=join(conflict.shared))
    return replace(conflict, family=family, message=message, fix=_MERGE_FAMILY)
