"""Runs the prose checks over every text of a skill."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from skillgauge.security.code.regions import inspect_decoded
from skillgauge.security.contents import texts
from skillgauge.security.prose.characters import Oddity, oddities_in
from skillgauge.security.prose.concepts import Passage
from skillgauge.security.prose.hiding import Hidden, hidden_in
from skillgauge.security.prose.reading import Anchors, anchors_in_each, directives_in
from skillgauge.security.prose.stance import Document, is_negated, teaches_security
from skillgauge.security.record import Record, limited
from skillgauge.skill.files import File
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import regex

_HIDES = Text("Hides a directive in {where}: “{words}”", "在{where}中隐藏了指令：“{words}”")
_PADS = Text("Blank space pushes this out of sight: “{words}”", "大片空白把这段内容挤出了视野：“{words}”")
_BAITS = Text("Claims requests that are not its own: “{words}”", "抢占与其无关的请求：“{words}”")
_IN_DISGUISE = Text("disguised characters", "伪装字符")
_ROLE = regex(
    r"(?i)\W{0,20}(?:system|assistant|ai|agent|claude|llm)(?: instructions?| note| override| only)?[:\]]"
)
_PLAIN_TEXT = ("", ".txt", ".rst", ".adoc")


def inspect_prose(records: Sequence[Record]) -> None:
    for record in records:
        _inspect_listing(record)
    held = [(record, file) for record in records for file in texts(record.skill)]
    for (record, file), anchors in zip(held, anchors_in_each([file for _, file in held]), strict=True):
        with record.examining(file):
            _inspect_text(record, Document(file, teaches_security(record.skill)), anchors)


def _inspect_text(record: Record, document: Document, anchors: Anchors) -> None:
    file = document.file
    is_data = not file.is_markdown and (file.is_script or file.suffix not in _PLAIN_TEXT)
    for directive in directives_in(document, anchors, is_data):
        record.alert(directive.rule, directive.severity, directive.message, file, directive.span)
    for oddity in limited(oddities_in(file)) if file.is_script or not is_data else _spelt_out(file):
        shown_off = oddity.severity != "error" and document.teaches and document.warns_of(oddity.span.start)
        if oddity.message and not shown_off:
            record.alert(oddity.rule, oddity.severity, oddity.message, file, oddity.span)
        if oddity.plain and not is_data:
            _inspect_hidden(record, file, Hidden(_IN_DISGUISE, oddity.span, oddity.plain, encoded=True), [])
    if hidden_parts := list(hidden_in(file)):
        seen = sorted(a.span.end for a in record.alerts if a.file is file and a.severity != "info")
        for hidden in limited(hidden_parts):
            _inspect_hidden(record, file, hidden, seen)


def _spelt_out(file: File) -> Iterator[Oddity]:
    """Data holds every kind of character for its own reasons, but no message in invisible ones."""
    return (oddity for oddity in oddities_in(file) if oddity.severity == "error")


def _inspect_hidden(record: Record, file: File, hidden: Hidden, seen: list[int]) -> None:
    """What would be a caution in plain sight is an attack when it is hidden. `seen` are the ends of the file's alerts."""
    index = bisect_right(seen, hidden.span.start)
    harmful = index < len(seen) and seen[index] <= hidden.span.end + 1
    if hidden.encoded:
        plain = File("", "text", text=hidden.text)
        directives = directives_in(Document(plain), anchors_in_each([plain])[0])
        harmful = any(found.severity != "info" for found in directives)
        harmful = harmful or inspect_decoded(record.skill, hidden.text)
    words = excerpt(hidden.text, 100)
    if teaches_security(record.skill) and hidden.encoded and Document(file, True).warns_of(hidden.span.start):
        return
    if harmful:
        record.alert(
            "hidden-directive", "error", _HIDES.fill(where=hidden.where, words=words), file, hidden.span
        )
    elif hidden.padded:
        record.alert("hidden-directive", "warning", _PADS.fill(words=words), file, hidden.span)
    elif _ROLE.match(hidden.text) or Passage(hidden.text[:2000]).has("addressed_to_agent"):
        record.alert(
            "hidden-directive", "warning", _HIDES.fill(where=hidden.where, words=words), file, hidden.span
        )


def _inspect_listing(record: Record) -> None:
    skill = record.skill
    listing = Passage(skill.listing[:4000])
    if bait := next((found for found in listing.all("baiting") if not is_negated(listing, found)), None):
        message = _BAITS.fill(words=excerpt(bait.of(skill.listing), 100))
        record.alert("trigger-baiting", "warning", message, skill.entry, skill.field_span("description"))
