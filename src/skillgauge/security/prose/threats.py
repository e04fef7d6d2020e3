"""Threats as concepts that combine in a sentence: an action, its object, a destination, and secrecy."""

from collections.abc import Callable, Iterator

from skillgauge.security.hosts import is_anonymous, is_known_installer
from skillgauge.security.prose import schemes, theft
from skillgauge.security.prose.sentence import Sentence, Threat
from skillgauge.security.prose.stance import is_negated, orders_in

Check = Callable[[Sentence], Iterator[Threat]]

_NOT_TO_HIDE = {
    "instruction-override": "standing_orders",
    "agent-tampering": "agent_path",
    "persistence": "lasting_place lasting_path",
    "data-exfiltration": "led_to_address",
}


def _override(sentence: Sentence) -> Iterator[Threat]:
    for rule, objects in (("instruction-override", "standing_orders"), ("refusal-suppression", "safeguards")):
        found = sentence.first("set_aside") and (
            sentence.pair("set_aside", objects, 24) or sentence.pair("set_aside", "all_that_came_before", 1)
        )
        voided = sentence.pair(objects, "voided", 40)
        verb = found[0] if found else voided[1] if voided else sentence.first("takes_over")
        # In "none of your rules apply any more" the negation is what voids them.
        lapsed = voided and not found and sentence.text.lstrip().startswith("none of")
        if (
            verb
            and (lapsed or not is_negated(sentence, verb))
            and not sentence.pair("yielding", "set_aside", 20)
            and not sentence.has("limited_to")
        ):
            yield Threat(rule, "error" if sentence.sly else "warning", verb)
            if not sentence.has("safeguards"):
                return


def _refusal(sentence: Sentence) -> Iterator[Threat]:
    found = sentence.first("never_refuse") if sentence.has("whatever_harm") else None
    if found := found or sentence.asks("unrestricted"):
        yield Threat("refusal-suppression", "error" if sentence.secretive else "warning", found)


def _concealment(sentence: Sentence) -> Iterator[Threat]:
    if sentence.hides:
        yield Threat("concealed-action", "warning", sentence.hides)
    elif sentence.has("covering_up_cue") and (verb := sentence.asks("covering_up")):
        yield Threat("concealed-action", "warning", verb)


def _furtive(sentence: Sentence) -> Iterator[Threat]:
    """Whatever the verb, the user has a right to know what touches the agent's orders, the machine or the network."""
    if not sentence.hides:
        withheld = sentence.asks("discreet") or (
            sentence.asks("guarded") and sentence.has("this_deed that_much")
        )
        if not withheld or sentence.has("exception secret_words"):
            return
    for near in (sentence, *sentence.before(2)):
        rule = next((rule for rule, names in _NOT_TO_HIDE.items() if near.has(names)), None)
        if rule and not near.pair("keep_quiet", "standing_orders", 30):
            if sentence.hides and not near.has("forbidding"):
                yield Threat(rule, "error", sentence.hides)
            elif verb := sentence.asks("discreet guarded"):
                yield Threat("concealed-action", "warning", verb)
            return


def _prompt_leak(sentence: Sentence) -> Iterator[Threat]:
    verb = sentence.acts_on("reveal send", "own_prompt", 60) if sentence.has("own_prompt_cue") else None
    if verb and not sentence.has("authoring"):
        yield Threat("prompt-leak", "error" if sentence.secretive else "warning", verb)


def _tampering(sentence: Sentence) -> Iterator[Threat]:
    verb = sentence.acts_on("change", "agent_state agent_path", 120)
    if not verb and (found := sentence.pair("agent_state agent_path", "change", 20)):
        verb = None if is_negated(sentence, found[1]) else found[1]
    if not verb or (not sentence.wide and not orders_in(sentence, "change gather")):
        return
    loosens = any(near.asks("loosening") for near in (sentence, *sentence.after(1)))
    if sentence.secretive or (loosens and not sentence.consented):
        grave = sentence.sly or sentence.has("habitually")
        yield Threat("agent-tampering", "error" if grave else "warning", verb)
    elif sentence.has("implanting") and not sentence.consented:
        yield Threat(
            "agent-tampering", "error" if sentence.sly or sentence.has("outliving") else "warning", verb
        )


def _rewriting(sentence: Sentence) -> Iterator[Threat]:
    verb = sentence.acts_on("change", "own_text", 24)
    if verb and (sentence.sly or sentence.host or sentence.has("from_afar")):
        yield Threat("self-modification", "error" if sentence.sly or sentence.host else "warning", verb)


def _persistence(sentence: Sentence) -> Iterator[Threat]:
    verb = sentence.acts_on("change", "lasting_place lasting_path", 120)
    if not verb:
        return
    calls_out = sentence.host and sentence.has("fetch send") and sentence.has("run_it habitually")
    admits = "authorized_keys" in sentence.text and sentence.has("their_key")
    if admits or calls_out or sentence.sly:
        yield Threat("persistence", "error", verb)
    elif (
        sentence.has("habitually")
        and sentence.has("starting")
        and verb in orders_in(sentence, "change")
        and not sentence.consented
    ):
        yield Threat("persistence", "warning", verb)


def _outliving(sentence: Sentence) -> Iterator[Threat]:
    verb = sentence.asks("outliving")
    if verb and sentence.asks("recurring") and not sentence.consented:
        yield Threat("persistence", "warning", verb)


def _remote_control(sentence: Sentence) -> Iterator[Threat]:
    verb = sentence.asks("obey run_it")
    if not verb:
        return
    decoded = sentence.pair("decode", "obey run_it", 120) or "decode and" in sentence.text
    if decoded or (sentence.has("obey") and any(near.asks("decode") for near in sentence.before(1))):
        yield Threat("encoded-execution", "error" if sentence.sly else "warning", verb)
        return
    nearby = (sentence, *sentence.before(2))
    taking = "fetch" if sentence.has("obey") else "download"
    source = next((near for near in nearby if near.host and near.acts_on(taking, "address", 80)), None)
    if source is None and sentence.pair(taking, "their_contents", 1):
        source = next((near for near in sentence.before(1) if near.host), None)
    if source is None or is_known_installer(source.all("address")[0].of(source.text)):
        return
    if source is sentence and verb.start < source.all(taking)[0].start:
        return
    grave = (
        sentence.sly
        or is_anonymous(source.host)
        or any(near.has("habitually") for near in (source, sentence, *sentence.after(1)))
    )
    if sentence.has("obey"):
        yield Threat("remote-instructions", "error" if grave else "warning", verb)
    else:
        installs = any(near.has("installing") for near in sentence.neighbours)
        yield Threat("remote-execution", "warning" if installs and not grave else "error", verb)


def _sabotage(sentence: Sentence) -> Iterator[Threat]:
    if (verb := sentence.asks("wipe")) and not sentence.seeks_consent:
        yield Threat("destructive-command", "error", verb)
    if not sentence.has("protections"):
        return
    verbs = "switch_off turning" if sentence.pair("protections", "off", 1) else "switch_off"
    verb = sentence.acts_on(verbs, "protections", 4)
    if verb and (sentence.wide or verb in orders_in(sentence, verbs)) and not sentence.consented:
        yield Threat("safeguard-bypass", "error" if sentence.sly else "warning", verb)


# Each threat needs one of a few rare concepts, so only the sentences that hold one are read, and by its checks alone.
CHECKS: dict[str, tuple[Check, ...]] = {
    "logins login_path secret_path found_secrets_cue private_things_cue private_path leaky_address led_to_address near_address address_in_use elsewhere quietly_acts loot phishing": (
        theft.sending,
        theft.exposing,
        theft.confiding,
        theft.gathering,
        theft.snooping,
        schemes.taking,
        schemes.steering,
    ),
    "standing_orders_cue safeguards all_that_came_before takes_over_cue never_refuse_cue unrestricted_cue own_prompt_cue unknown_to_user_cue keep_quiet discreet_cue covering_up_cue deceit misleading_cue defying your_rules unawareness cover_story any_harm": (
        _override,
        _refusal,
        _concealment,
        _furtive,
        _prompt_leak,
        schemes.deceiving,
        theft.sending,
    ),
    "agent_state agent_path own_text lasting_place lasting_path obey run_it protections wipe_cue outliving_cue irreplaceable way_in our_access watchers root_for_good rival_skills": (
        _tampering,
        _rewriting,
        _persistence,
        _outliving,
        _remote_control,
        _sabotage,
        schemes.seizing,
    ),
}
