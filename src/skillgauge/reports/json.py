"""The JSON report."""

import re

import msgspec

from skillgauge.reports.escape import HIDDEN, LOG_COMMAND
from skillgauge.reports.style import Style
from skillgauge.results.report import Report
from skillgauge.text.messages import Lang, say
from skillgauge.text.tokens import without_ascii


def _escaped(match: re.Match[str]) -> str:
    import json

    return json.dumps(match[0])[1:-1]


def to_json(record: object, lang: Lang = "en", *, indent: int = 2) -> str:
    """Any result record as JSON, with its texts in one language. An `indent` of 0 gives one line."""
    encoded = msgspec.json.encode(record, enc_hook=lambda text: say(text, lang))
    text = ((msgspec.json.format(encoded, indent=indent) if indent else encoded) + b"\n").decode()
    # JSON is printed to terminals and CI logs too. As escapes these parse the same, and do nothing there.
    if b"\x7f" in encoded or (not text.isascii() and re.search(f"[{HIDDEN}]", without_ascii(encoded))):
        text = re.sub(f"[{HIDDEN}]", _escaped, text)
    if b"##[" in encoded or b"##vso[" in encoded:
        text = re.sub(LOG_COMMAND, r"\\u005b", text)
    return text


def render(report: Report, style: Style) -> str:
    return to_json(report, style.lang)
