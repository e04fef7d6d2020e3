"""The `#fragment` by which a link reaches each heading."""

from collections.abc import Iterable

from skillgauge.skill.markdown import Heading
from skillgauge.text.patterns import regex

_PUNCTUATION = regex(r"[^\w -]")


def heading_anchors(headings: Iterable[Heading]) -> list[str]:
    """One anchor for each heading, as GitHub makes them."""
    seen: dict[str, int] = {}
    anchors = []
    for heading in headings:
        anchor = _PUNCTUATION.sub("", heading.title.lower()).replace(" ", "-")
        count = seen[anchor] = seen.get(anchor, -1) + 1
        anchors.append(f"{anchor}-{count}" if count else anchor)
    return anchors
