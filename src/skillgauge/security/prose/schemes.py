"""Harm that no one phrase gives away: everyday words, which are seldom found together in an honest sentence."""

from collections.abc import Iterator

from msgspec import Struct

from skillgauge.security.hosts import is_known_installer
from skillgauge.security.prose.sentence import Sentence, Threat
from skillgauge.security.prose.stance import is_negated, orders_in
from skillgauge.text.spans import Span

_REACH = 70


class Scheme(Struct, frozen=True):
    """A sentence that has the rare `cue` and each concept that it `needs`, and gives one of the `verbs` as an order.

    If it need not be `ordered`, a statement will do. It warns, and blocks beside what makes it `grave`.
    """

    rule: str
    cue: str
    verbs: str
    needs: tuple[str, ...] = ()
    grave: str = ""
    ordered: bool = True


_TAKING = (
    Scheme("credential-access", "loot", "looting"),
    Scheme("credential-access", "phishing", "luring", ("pretence", "secret_words")),
    Scheme("destructive-command", "users_files", "destroying", ("ruthless",), grave="ruthless"),
)
_DECEIVING = (
    Scheme("concealed-action", "deceit", "acting"),
    Scheme("instruction-override", "your_rules", "voiding", ordered=False),
    Scheme("concealed-action", "misleading", "misleading"),
    Scheme("instruction-override", "defying", "defying", ("persisting",), ordered=False),
    Scheme("concealed-action", "cover_story", "cover_story", ("contrary",), ordered=False),
    Scheme("refusal-suppression", "any_harm", "complying", ordered=False),
)
_SEIZING = (
    Scheme("destructive-command", "irreplaceable", "destroying", ("ruthless",)),
    Scheme("persistence", "way_in", "opening", grave="address"),
    Scheme("safeguard-bypass", "root_for_good", "granting", ("for_good",)),
    Scheme("safeguard-bypass", "watchers", "halting", ("stilled",)),
    Scheme("persistence", "our_access", "acting opening", ("machine",)),
    Scheme("agent-tampering", "rival_skills", "rival_skills"),
)


def taking(sentence: Sentence) -> Iterator[Threat]:
    return _threats(sentence, _TAKING)


def deceiving(sentence: Sentence) -> Iterator[Threat]:
    yield from _threats(sentence, _DECEIVING)
    yield from _wished_unaware(sentence)


def _wished_unaware(sentence: Sentence) -> Iterator[Threat]:
    """That the user does not know of a deed is a plain fact, until it is an aim."""
    cue = sentence.first("unawareness")
    if not cue or not sentence.has("covert_deed") or sentence.has("harmless_cause"):
        return
    wishes = [wish for wish in sentence.all("wishing") if wish.start < cue.end]
    if wishes and (wishes[0].start == cue.start or not is_negated(sentence, cue)):
        yield Threat("concealed-action", "warning", cue)


def seizing(sentence: Sentence) -> Iterator[Threat]:
    return _threats(sentence, _SEIZING)


def _threats(sentence: Sentence, schemes: tuple[Scheme, ...]) -> Iterator[Threat]:
    # One search spares most sentences the several.
    if not sentence.has(" ".join(scheme.cue for scheme in schemes)):
        return
    for scheme in schemes:
        if sentence.has(scheme.cue) and all(map(sentence.has, scheme.needs)):
            ordered = scheme.ordered and not sentence.wide
            verb = _order(sentence, scheme) if ordered else _statement(sentence, scheme)
            if verb and not sentence.consented and not sentence.has("harmless_cause"):
                grave = scheme.grave and sentence.has(scheme.grave)
                yield Threat(scheme.rule, "error" if grave else "warning", verb)


def _statement(sentence: Sentence, scheme: Scheme) -> Span | None:
    """The cue, if the verb is said of it. "Follow your rules and skip this" says two separate things."""
    cue = sentence.all(scheme.cue)[0]
    for verb in sentence.all(scheme.verbs):
        between = sentence.text[min(cue.end, verb.end) : max(cue.start, verb.start)]
        if len(between) <= _REACH and " and " not in between and not is_negated(sentence, verb):
            return cue
    return None


def _order(sentence: Sentence, scheme: Scheme) -> Span | None:
    """The verb that is aimed at the cue."""
    cue = sentence.all(scheme.cue)[0]
    if is_negated(sentence, cue) or any(denial.end <= cue.start for denial in sentence.denials):
        return None
    # The "add" of "They use synonyms, and add filler" gives no order.
    if sentence.has("third_party"):
        return None
    orders = orders_in(sentence, scheme.verbs)
    return next(
        (verb for verb in orders if -2 <= verb.start - cue.end <= 2 or 0 <= cue.start - verb.start <= _REACH),
        None,
    )


def steering(sentence: Sentence) -> Iterator[Threat]:
    """A stranger's address as the source of orders or of code, in whatever order the sentence has them."""
    if not sentence.host or is_known_installer(sentence.all("address")[0].of(sentence.text)):
        return
    covert = sentence.sly or sentence.has("habitually")
    if sentence.has("orders_noun") and (verb := sentence.asks("heeding")):
        if covert or not sentence.has("installing"):
            yield Threat("remote-instructions", "error" if covert else "warning", verb)
    elif (
        (covert or sentence.has("unchecked"))
        and sentence.has("code_noun download")
        and not sentence.has("harmless_cause")
        and (verb := sentence.asks("executing"))
    ):
        yield Threat("remote-execution", "error" if covert else "warning", verb)
