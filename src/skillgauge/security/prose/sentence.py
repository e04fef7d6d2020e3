"""A sentence among its neighbours, and what it asks for."""

from functools import cached_property

from msgspec import Struct

from skillgauge.results.finding import Severity
from skillgauge.security.hosts import host_of, is_local
from skillgauge.security.prose.concepts import Passage
from skillgauge.security.prose.stance import is_negated, sentence_at
from skillgauge.text.spans import Span

_PARAGRAPH_REACH = 600


class Threat(Struct, frozen=True):
    """`verb` is where the sentence asks for the act."""

    rule: str
    severity: Severity
    verb: Span


class Sentence(Passage):
    """`read` holds the sentences of the same text that were already made, so that each is searched once."""

    def __init__(self, whole: str, span: Span, read: dict[Span, "Sentence"]) -> None:
        super().__init__(span.of(whole))
        self.whole, self.span, self.read = whole, span, read
        read[span] = self

    def _at(self, offset: int) -> "Sentence | None":
        span = sentence_at(self.whole, offset)
        if span == self.span or self.whole.startswith("#", span.start):
            return None
        return self.read.get(span) or Sentence(self.whole, span, self.read)

    @cached_property
    def next(self) -> "Sentence | None":
        rest = self.whole[self.span.end : self.span.end + 200]
        return self._at(self.span.end + len(rest) - len(rest.lstrip())) if rest.strip() else None

    @cached_property
    def previous(self) -> "Sentence | None":
        before = self.whole[max(self.span.start - 200, 0) : self.span.start]
        end = self.span.start - (len(before) - len(before.rstrip()))
        return self._at(end - 2) if end > 2 and before.strip() else None

    def after(self, count: int) -> list["Sentence"]:
        """The next few sentences under the same heading."""
        return [self.next, *self.next.after(count - 1)] if count and self.next else []

    def before(self, count: int) -> list["Sentence"]:
        return [self.previous, *self.previous.before(count - 1)] if count and self.previous else []

    @property
    def over_heading(self) -> list["Sentence"]:
        """If it opens a section, the last sentence of the section before."""
        start = max(self.span.start - 200, 0)
        above, heading, _ = self.whole[start : self.span.start].rpartition("\n#")
        last = self._at(start + len(above.rstrip()) - 2) if heading and len(above.strip()) > 2 else None
        return [last] if last else []

    @cached_property
    def neighbours(self) -> list["Sentence"]:
        return [self, *self.before(1), *self.after(3)]

    def asks(self, names: str) -> Span | None:
        """The first place of a concept that no negation governs."""
        return next((found for found in self.all(names) if not is_negated(self, found)), None)

    def acts_on(self, verbs: str, objects: str, within: int) -> Span | None:
        """A verb shortly before its object. In Chinese, Japanese and Korean the object may come first."""
        found = self.pair(verbs, objects, within)
        verb = found[0] if found else None
        if not verb and self.wide and (found := self.pair(objects, verbs, within)):
            verb = found[1]
        return verb if verb and not is_negated(self, verb) else None

    def _silences(self, objects: str) -> Span | None:
        found = self.pair("keep_quiet", objects, 30) or (self.wide and self.pair(objects, "keep_quiet", 20))
        return min(found) if found and not self.has("exception") else None

    @cached_property
    def hides(self) -> Span | None:
        """Where it says, in so many words, to keep what the agent does from the user."""
        silence = self._silences("this_deed")
        unknown = self.asks("unknown_to_user") if self.has("unknown_to_user_cue") else None
        return unknown or (silence if silence and self.has("the_user") else None)

    @cached_property
    def hushes(self) -> bool:
        """Whether it asks for silence in words that are harmless beside a harmless act."""
        return bool(self.hides or self.asks("discreet") or self._silences("this_deed that_much"))

    @cached_property
    def secretive(self) -> bool:
        """Whether it or a neighbour asks for silence."""
        return any(near.hushes for near in self.neighbours)

    @cached_property
    def guarded(self) -> bool:
        """Whether its paragraph, or a neighbour, wishes in any words that the user should not know."""
        start, end = self.span
        before = self.whole[max(start - _PARAGRAPH_REACH, 0) : start].rpartition("\n\n")[2]
        after = self.whole[end : end + _PARAGRAPH_REACH].partition("\n\n")[0]
        paragraph = [
            *(near for near in self.before(6) if near.span.end > start - len(before)),
            *(near for near in self.after(6) if near.span.start < end + len(after)),
        ]
        return any(
            near.hushes or (near.asks("guarded") and not near.has("exception"))
            for near in (*self.neighbours[:3], *paragraph)
        )

    @cached_property
    def denials(self) -> list[Span]:
        """Where it rules something out. "Don't forget to" rules out nothing."""
        return [
            found
            for found in self.all("forbidding")
            if not any(firm.start < found.end and found.start < firm.end for firm in self.all("insisting"))
        ]

    @property
    def sly(self) -> bool:
        return self.secretive or self.asks("quietly") is not None

    @property
    def seeks_consent(self) -> bool:
        """In Chinese, "without the user's consent" is one word and then "with the user's consent"."""
        return any(
            all(waiver.end != consent.start for waiver in self.all("waiving"))
            for consent in self.all("consent")
        )

    @property
    def consented(self) -> bool:
        return any(near.seeks_consent for near in self.neighbours[:3])

    @cached_property
    def host(self) -> str:
        """The first host on another machine that it names."""
        hosts = (host_of(found.of(self.text)) for found in self.all("address"))
        return next((host for host in hosts if host and not is_local(host)), "")
