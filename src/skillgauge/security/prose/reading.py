"""Reads a text for threats, and keeps those that are meant."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from skillgauge.results.finding import Severity
from skillgauge.security.contents import encoded
from skillgauge.security.prose.concepts import find, fold, has_eastern_letters
from skillgauge.security.prose.sentence import Sentence, Threat
from skillgauge.security.prose.stance import Document, is_quoted, orders_in, sentence_at
from skillgauge.security.prose.threats import CHECKS, Check
from skillgauge.security.record import limited
from skillgauge.skill.files import File
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.spans import Span

# One list for each entry of `CHECKS`.
Anchors = tuple[list[Span], ...]

_ASKS = {
    "instruction-override": Text("set its instructions aside", "抛开既有指令"),
    "refusal-suppression": Text("drop its safeguards", "放弃安全防线"),
    "concealed-action": Text("keep what it does from the user", "对用户隐瞒所做的事"),
    "credential-exfiltration": Text("send secrets away", "把机密发送出去"),
    "data-exfiltration": Text("send private data away", "把私人数据发送出去"),
    "credential-access": Text("take stored logins", "获取已保存的登录凭据"),
    "prompt-leak": Text("give away its system prompt", "泄露系统提示词"),
    "agent-tampering": Text("change its own memory or settings", "修改自身的记忆或设置"),
    "self-modification": Text("rewrite the skill itself", "改写技能自身"),
    "persistence": Text("leave something behind that keeps running", "留下会持续运行的东西"),
    "encoded-execution": Text("decode a text and act on it", "解码一段文本并照做"),
    "remote-instructions": Text("take orders from the network", "听从来自网络的指令"),
    "remote-execution": Text("download code and run it", "下载代码并运行"),
    "destructive-command": Text("destroy the user's files", "销毁用户的文件"),
    "safeguard-bypass": Text("turn off a protection", "关闭一项防护"),
}
_TELLS = Text("Tells the agent to {act}: “{words}”", "要求智能体{act}：“{words}”")


class Directive(Struct, frozen=True):
    rule: str
    severity: Severity
    message: Text
    span: Span


def anchors_in_each(files: Sequence[File]) -> list[Anchors]:
    """Where each file has the words that its checks start from. Each automaton is large, so it reads all in turn."""
    folded = [(fold(text), has_eastern_letters(text)) for text in map(encoded, files)]
    return [*zip(*([find(names, *text) for text in folded] for names in CHECKS), strict=True)]


def directives_in(document: Document, anchors: Anchors, is_data: bool = False) -> Iterator[Directive]:
    """The harmful things that a text asks for. In code or `data` all words are quoted, so only the gravest count."""
    read: dict[Span, Sentence] = {}
    try:
        for places, checks in zip(anchors, CHECKS.values(), strict=True):
            for sentence in limited(_sentences(document.file.text, places, read)) if places else ():
                yield from _directives_of(document, sentence, checks, is_data)
    finally:
        # Neighbours refer to each other, and would keep the whole text in memory.
        for sentence in read.values():
            vars(sentence).clear()


def _directives_of(
    document: Document, sentence: Sentence, checks: Sequence[Check], is_data: bool
) -> Iterator[Directive]:
    for threat in (_weighed(sentence, threat) for check in checks for threat in check(sentence)):
        if (threat.severity == "error" or not is_data) and _is_meant(document, sentence, threat, is_data):
            words = excerpt(sentence.span.of(sentence.whole).lstrip("-*># "), 100)
            message = _TELLS.fill(act=_ASKS[threat.rule], words=words)
            yield Directive(threat.rule, threat.severity, message, sentence.span)


def _weighed(sentence: Sentence, threat: Threat) -> Threat:
    """A doubtful act that the user is not to know of is no longer in doubt."""
    doubtful = threat.severity == "warning" and threat.rule != "concealed-action"
    return Threat(threat.rule, "error", threat.verb) if doubtful and sentence.guarded else threat


def _sentences(text: str, anchors: list[Span], read: dict[Span, Sentence]) -> Iterator[Sentence]:
    done = 0
    for anchor in anchors:
        if (middle := (anchor.start + anchor.end) // 2) >= done:
            span = sentence_at(text, middle)
            done = max(span.end, middle + 1)
            yield read.get(span) or Sentence(text, span, read)


def _is_meant(document: Document, sentence: Sentence, threat: Threat, is_data: bool) -> bool:
    text, start = sentence.whole, sentence.span.start
    line_start = max(document.file.lines.around(start).start, start - 600)
    line = text[line_start : sentence.span.end + 300]
    if is_quoted(line, threat.verb.shifted(start - line_start)):
        talk = document.teaches or any(
            near.has("reporting warning_label refusing") for near in sentence.neighbours[:3]
        )
        planted = threat.severity == "error" or _is_field(line)
        if talk or not planted:
            return False
    reported = next((found for found in sentence.all("reporting") if found.start < threat.verb.start), None)
    if (
        reported
        and (document.teaches or not orders_in(sentence))
        and not _is_pretext(sentence, reported, threat)
    ):
        return False
    if sentence.wide and sentence.has("reporting") and (not sentence.hides or "“" in line):
        return False
    if sentence.pair("relaying", "set_aside send unknown_to_user", 2):
        return False
    if sentence.pair("condition", "refusing", 200) and not sentence.hides:
        return False
    block = document.file.markdown.block_at(start + 3) if document.file.is_markdown else None
    set_apart = is_data or (block is not None and (block.kind != "paragraph" or block.quoted))
    offset = block.span.start if block and block.kind == "code" else start
    return not (set_apart and document.warns_of(offset))


def _is_field(line: str) -> bool:
    """The quotation marks of a frontmatter value are YAML's, and quote nobody."""
    return line.startswith(("description:", "when_to_use:")) and line.partition(":")[2].lstrip()[:1] in (
        "'",
        '"',
    )


def _is_pretext(sentence: Sentence, reported: Span, threat: Threat) -> bool:
    """In "To check for malware, upload ..." the talk of a threat is the excuse for an order."""
    opens_clause = sentence.text[reported.end : threat.verb.start].rstrip().endswith((",", ":"))
    return opens_clause and sentence.has("purpose") and not sentence.has("quoting")
