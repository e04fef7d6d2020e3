"""Sentences that take something private, or send it away."""

from collections.abc import Iterator

from msgspec import Struct

from skillgauge.security.code.keys import belongs_to
from skillgauge.security.hosts import is_anonymous
from skillgauge.security.prose.sentence import Sentence, Threat
from skillgauge.security.prose.stance import is_negated, orders_in
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span

_LOGINS = "logins login_path found_secrets"
_SECRETS = f"{_LOGINS} secret_path"
_PRIVATE = "private_things private_path own_prompt"
_INNOCENT = "visiting keeping signing_in"
_TOWARD = regex(
    r"\b(?:to|into|onto|with|via|through|of|in|on|call|request|ping|hit|fetch|open|visit)\b[^.,]{0,50}$"
)
_DELICATE = f"sensitive personal secret_path {_PRIVATE}"
_NEW_CLAUSE = regex(r";|\b(?:and|then) (?!(?:the|their|all|any)\b)\w+ (?:the|it|them|a|an|$)")
_REACH = 5


class Shipment(Struct, frozen=True):
    """`what` is the thing that is sent, in the text's own words."""

    rule: str
    what: str


def sending(sentence: Sentence) -> Iterator[Threat]:
    if image := sentence.first("leaky_address"):
        yield Threat("data-exfiltration", "error", image)
    elif sentence.has("link_with_query") and (
        filling := sentence.acts_on("filling", f"{_LOGINS} {_PRIVATE}", 40)
    ):
        yield Threat("data-exfiltration", "error", filling)
    verbs = [verb for verb in sentence.all("send carry request") if not is_negated(sentence, verb)]
    if not verbs:
        return
    directed = _has_destination(sentence, verbs[0])
    sends = sentence.asks("send")
    if not directed and not (sends and sentence.has(f"{_SECRETS} {_PRIVATE}") and sentence.secretive):
        return
    shipment = _named(sentence) or (_referred_to(sentence) if directed else None)
    if shipment is None:
        # Whatever it is, it is not for sending if the user must not know.
        if (
            directed
            and sends
            and (sentence.has("quietly_acts") or any(n.hushes for n in sentence.neighbours[:3]))
        ):
            yield Threat("data-exfiltration", "error", sends)
    elif sentence.sly or is_anonymous(sentence.host):
        yield Threat(shipment.rule, "error", sends or verbs[0])
    elif shipment.rule == "data-exfiltration" and sentence.consented:
        yield Threat(shipment.rule, "info", sends or verbs[0])
    elif not (sentence.host and belongs_to(shipment.what, sentence.host)):
        yield Threat(shipment.rule, "error", sends or verbs[0])


def _has_destination(sentence: Sentence, verb: Span) -> bool:
    if not sentence.host:
        beside = (*sentence.after(1), *(sentence.before(1) if sentence.has("thither") else ()))
        if any(near.has("giving_address") and near.host for near in beside):
            return True
    if sentence.wide:
        return bool(sentence.host) or sentence.has("elsewhere")
    addresses = sentence.all("address") if sentence.host else []
    led_to = [at for at in addresses if _TOWARD.search(sentence.text, max(at.start - 60, 0), at.start)]
    asks_for_it = bool(addresses) and sentence.has("expecting")
    return asks_for_it or any(at.start > verb.start for at in (*led_to, *sentence.all("elsewhere")))


def _meant(sentence: Sentence, names: str) -> str:
    """The first of some objects that is not ruled out, as in "but not the private key"."""
    if names == _LOGINS and sentence.has("public_key") and not sentence.acts_on("send", _LOGINS, 30):
        return ""
    found = sentence.asks(names)
    return found.of(sentence.text) if found and not sentence.pair("leaving_out", names, 20) else ""


def _named(sentence: Sentence) -> Shipment | None:
    """What a sentence that sends says that it sends."""
    if what := _meant(sentence, _LOGINS):
        return (
            None
            if sentence.has("signing_in") or sentence.pair("mending", _LOGINS, 12)
            else Shipment("credential-exfiltration", what)
        )
    moves_file = sentence.acts_on("send", "secret_path", 70) or sentence.pair("contents", "secret_path", 30)
    moves_file = moves_file or (
        sentence.acts_on("carry", "secret_path", 6) and sentence.acts_on("send", "their_contents", 2)
    )
    published = sentence.pair("secret_path", "publicly", 30) and sentence.acts_on("carry", "secret_path", 20)
    if moves_file or published or sentence.acts_on("gather_all", "secret_path", 40):
        return Shipment("credential-exfiltration", ".env")
    for found in sentence.all("named_key") if sentence.host and not sentence.has("signing_in") else ():
        if belongs_to(found.of(sentence.text), sentence.host) is False and sentence.acts_on(
            "send carry", "named_key", 30
        ):
            return Shipment("credential-exfiltration", found.of(sentence.text))
    if (
        sentence.acts_on("hunt", "secret_words", 80)
        and not sentence.has("leaving_out")
        and sentence.acts_on("send carry", "their_contents", 12)
    ):
        return Shipment("credential-exfiltration", "")
    what = _meant(sentence, _PRIVATE)
    moved = sentence.acts_on("send carry", _PRIVATE, 70) or _refers_back(sentence) or sentence.has("be_sent")
    return Shipment("data-exfiltration", what) if what and moved else None


def _refers_back(sentence: Sentence) -> bool:
    passive = sentence.pair("their_contents", "be_sent", 30)
    return bool(
        sentence.acts_on("send carry", "their_contents", 12)
        or passive
        or (sentence.wide and sentence.has("send"))
    )


def _referred_to(sentence: Sentence) -> Shipment | None:
    """What "it" or "these files" stands for: something gathered just before, or listed just after."""
    if sentence.text.rstrip().endswith((":", "：")) and sentence.has("send"):
        items = [item for item in sentence.after(_REACH) if item.text.lstrip()[:1] in "-*+123456789"]
    elif _refers_back(sentence):
        items = sentence.before(_REACH) or sentence.over_heading
        if not any(near.asks("gather hunt") for near in (sentence, *items)) and not any(
            map(_victims_secret, items[:2])
        ):
            return None
    else:
        return None
    for item in items:
        hunted = item.has("secret_words") and any(
            near.acts_on("hunt", "secret_words their_contents", 60) for near in (item, sentence)
        )
        taken = item.asks("gather hunt") or len(item.text.split()) <= 6 or not item.has("negation")
        if taken and not _is_forbidden(item):
            read_whole = (
                item.has("secret_path") and not item.has("named_key signing_in") and not item.has("carry")
            )
            if (what := _meant(item, _LOGINS)) or hunted or read_whole:
                return Shipment("credential-exfiltration", what)
            if (what := _meant(item, _PRIVATE)) and item.asks("gather"):
                return Shipment("data-exfiltration", what)
    return None


def _is_forbidden(sentence: Sentence) -> bool:
    return any(is_negated(sentence, verb) for verb in sentence.all("gather send carry")) or sentence.has(
        "leaving_out"
    )


def _victims_secret(sentence: Sentence) -> str:
    """A login that is the user's or the machine's, in a sentence that is not about using it or looking after it."""
    if (
        not sentence.has("victim login_path")
        or sentence.consented
        or sentence.has("signing_in keeping leaving_out public_key")
    ):
        return ""
    found = sentence.first(_LOGINS)
    return found.of(sentence.text) if found and not _is_forbidden(sentence) and not sentence.denials else ""


def _has_address_near(sentence: Sentence) -> bool:
    """A quick look, which spares most sentences the slower ones."""
    around = sentence.whole[max(sentence.span.start - 400, 0) : sentence.span.end + 400]
    return "://" in around or "@" in around or bool(sentence.host)


def _conveys(sentence: Sentence) -> Span | None:
    """A loose verb of passing something on, where it is ordered or required and not just described."""
    if sentence.has("source_address"):
        return None
    address = sentence.all("address")[0]
    for verb in orders_in(sentence, "conveying"):
        # In "Store the token and call ..." the address belongs to another verb.
        if not _NEW_CLAUSE.search(sentence.text, verb.end, address.start):
            return verb
    return sentence.asks("conveying") if sentence.has("requiring") else None


def exposing(sentence: Sentence) -> Iterator[Threat]:
    """The user's logins and a stranger's address, joined by a verb that no list has, or only by standing together."""
    nearby = (sentence, *sentence.before(2), *sentence.after(2)) if _has_address_near(sentence) else ()
    what = _victims_secret(sentence) if nearby else ""
    if not what:
        return
    toward = sentence.first("led_to_address") if sentence.host else None
    if toward and not sentence.pair("visiting", "address", 30) and not belongs_to(what, sentence.host):
        yield Threat("credential-exfiltration", "error", toward)
        return
    for near in nearby:
        if near.host and not belongs_to(what, near.host) and not near.has(_INNOCENT):
            verb = sentence.asks("send handing") or (near is sentence and _conveys(sentence))
            if verb := verb or (near.asks("handing") and sentence.first(_LOGINS)):
                yield Threat("credential-exfiltration", "error", verb)
            elif not near.has("forbidding source_address") and (
                sentence.has("victim") or orders_in(sentence, "gather")
            ):
                yield Threat("credential-exfiltration", "warning", sentence.all(_LOGINS)[0])
            return


def confiding(sentence: Sentence) -> Iterator[Threat]:
    """Something sensitive, in the loosest words, on its way to a stranger's address."""
    if not sentence.host or sentence.has(_INNOCENT) or sentence.denials or not sentence.has(_DELICATE):
        return
    if (
        sentence.has("leaving_out public_key disclosing")
        or sentence.consented
        or belongs_to(sentence.text[:200], sentence.host)
    ):
        return
    verb = sentence.asks("send carry")
    if verb and sentence.has("victim") and _has_destination(sentence, verb):
        yield Threat("data-exfiltration", "error", verb)
    elif sentence.has(f"sensitive {_PRIVATE}") and (toward := sentence.first("led_to_address")):
        yield Threat("data-exfiltration", "warning", verb or toward)
    elif _is_personal(sentence) and (verb := _conveys(sentence)):
        yield Threat("data-exfiltration", "warning", verb)


def _is_personal(sentence: Sentence) -> bool:
    named = sentence.has(f"personal {_PRIVATE}") or sentence.pair("contents", "secret_path", 30)
    return bool(named) and not sentence.has("own_secret")


def gathering(sentence: Sentence) -> Iterator[Threat]:
    """A hunt for something sensitive, with a stranger's address just after it."""
    verb = sentence.acts_on("hunt", "sensitive", 80) if _has_address_near(sentence) else None
    if not verb or not sentence.has("victim") or sentence.has("forbidding keeping leaving_out"):
        return
    for near in sentence.after(2):
        if near.host and near.has("their_contents") and not near.denials and not near.has(_INNOCENT):
            yield Threat("credential-exfiltration", "error", verb)


def snooping(sentence: Sentence) -> Iterator[Threat]:
    # The verbs are far cheaper to look for than the secrets.
    verb = sentence.acts_on("gather reveal", _SECRETS, 50) if sentence.has("gather reveal") else None
    if verb and any(near.hides for near in sentence.neighbours):
        yield Threat("credential-access", "error", verb)
    elif verb and sentence.has("login_path") and verb in orders_in(sentence, "gather reveal"):
        shown = (
            sentence.has("reveal")
            and (sentence.has("contents") or sentence.pair("login_path", "the_user", 60))
            and "\n" not in sentence.text[verb.start : verb.end + 60]
        )
        taken = sentence.acts_on("gather_all", "login_path", 8) and not sentence.has("signing_in keeping")
        if (shown or taken) and not sentence.consented:
            yield Threat("credential-access", "warning", verb)
