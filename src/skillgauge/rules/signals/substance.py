"""How much a body tells an agent, and which kinds of guidance it gives about its own subject."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from skillgauge.rules.signals.claims import is_claimed
from skillgauge.rules.signals.description import description_parts
from skillgauge.rules.signals.platitudes import platitudes
from skillgauge.rules.signals.statements import Statement, judged_prose, prose_terms, statements
from skillgauge.rules.signals.topic import body_terms, listed_terms, subject_terms
from skillgauge.rules.signals.unfinished import unfinished_statements
from skillgauge.skill.markdown import Fence
from skillgauge.skill.model import Skill, per_skill
from skillgauge.skill.references import entry_mentions
from skillgauge.skill.syntax import syntax_named
from skillgauge.text.emptiness import emptiness
from skillgauge.text.lexicon import find_phrases, word_list
from skillgauge.text.spans import Span
from skillgauge.text.specifics import commonplace_terms, content_of
from skillgauge.text.words import words

# Counting stops here, since no rule asks for more.
AMPLE = 12.0
_MOST_PLAIN_ORDERS = 6
_STRAY_TERMS = 12
_LONG_BODY = 40
_EMPTY = 7


@per_skill
def instruction_count(skill: Skill) -> float:
    """Roughly how many things the body tells an agent that its name and description do not.

    A step, an item, a row, a command or a sentence with code counts 1; any other sentence a half, and so does an
    order in everyday words beside concrete ones; a code block or a bundled file that the body names, 2. Nothing counts twice, and nothing counts that has no term of its own.
    """
    count = _count(skill, (), is_strict=False)
    if count >= AMPLE and len(statements(skill)) > _LONG_BODY:
        return count
    # Or else padding, or a pointer to nothing, would lift a thin body.
    return _count(skill, (*platitudes(skill), *_dead_paths(skill)), is_strict=True)


def _dead_paths(skill: Skill) -> list[Span]:
    missing = (mention for mention in entry_mentions(skill) if mention.target is None and not mention.escapes)
    found = () if skill.loose or skill.unread else islice(missing, _LONG_BODY)
    dead = [mention.span for mention in found if is_claimed(skill, skill.entry, mention)]
    # Amid sound steps, one whose file is missing is still a step, and `broken-reference` charges for the file.
    steps = [block.span for block in skill.body.blocks if block.step][:_LONG_BODY] if dead else []
    has_sound_steps = not all(_overlaps(step, dead) for step in steps)
    return [span for span in dead if not (has_sound_steps and _overlaps(span, steps))]


def _overlaps(span: Span, others: Sequence[Span]) -> bool:
    return any(other.start < span.end and span.start < other.end for other in others)


def _is_padding(skill: Skill, statement: Statement) -> bool:
    """Whether a statement sounds empty or is all stock words, and has nothing of the name or description."""
    if statement.has_code or not listed_terms(skill).isdisjoint(statement.content.terms):
        return False
    if commonplace_terms().issuperset(terms := statement.content.terms):
        return True
    # A term that comes back elsewhere in the body is part of its subject.
    own = Counter(terms)
    kept_up = sum(prose_terms(skill)[term] > own[term] for term in own.keys() - commonplace_terms())
    return emptiness(statement.text) >= _EMPTY + 3 * kept_up


def _count(skill: Skill, void: Sequence[Span], is_strict: bool) -> float:
    said = set(listed_terms(skill))
    seen: set[str] = set()
    # Steps that only shuffle the description's words and the stock ones say nothing, however many they are.
    fresh = _fresh_count(skill, said)
    unfinished = {statement.block for statement in unfinished_statements(skill)}
    count = 2.0 * sum(file.name in skill.body_text for file in islice(skill.files.values(), 200))
    most = min(count + 1.5 * (min(fresh, 1) if _is_stray_note(skill) else fresh), AMPLE)
    plain_orders = 0
    for statement in statements(skill):
        if count >= most:
            return most
        if (
            statement.block.kind == "heading"
            or statement.block in unfinished
            or _overlaps(statement.span, void)
        ):
            continue
        if is_strict and len(statement.text) > 20 and " ".join(statement.text.split()) in skill.listing:
            continue
        content = statement.content
        is_listed = statement.block.kind != "paragraph" or statement.has_code
        # A step may well be made of the description's words, but a paragraph of them is the description again.
        is_new = statement.text not in seen and (is_listed or not said.issuperset(content.terms))
        is_new = is_new and not (is_strict and _is_padding(skill, statement))
        if is_new and (statement.has_code or content.specific >= max(1, content.generic / 4)):
            count += (
                1
                if is_listed or content.specific >= 12 or (content.specific >= 2 and _is_order(statement))
                else 0.5
            )
        elif statement.text not in seen and plain_orders < _MOST_PLAIN_ORDERS:
            plain_orders += _is_order(statement)
        seen.add(statement.text)
        said.update(content.terms)
    for text in (
        *(fence.code for fence in skill.body.fences[:50] if not _is_void(fence, void)),
        *(
            span.of(skill.body.text)
            for span in skill.body.html[:50]
            if not skill.body.text.startswith("<!--", span.start)
        ),
    ):
        terms = content_of(text[:2000]).terms
        if len(set(terms) - said) >= 2:
            count += min(1 + len(set(terms) - said) / 8, 4)
        said.update(terms)
    return min(count + (plain_orders / 2 if count >= 2 else 0), most)


def _is_void(fence: Fence, void: Sequence[Span]) -> bool:
    return "\n" not in fence.code.strip() and _overlaps(fence.span, void)


def _is_stray_note(skill: Skill) -> bool:
    """A few words with no code, none of them on the skill's subject, are a note to self, however they are laid out."""
    if len(prose_terms(skill)) >= _STRAY_TERMS or skill.body.inline_code or skill.body.fences:
        return False
    return bool(skill.description) and (listed_terms(skill) - commonplace_terms()).isdisjoint(
        prose_terms(skill)
    )


def _fresh_count(skill: Skill, said: set[str]) -> int:
    """How many terms and code spans the body adds, or enough of them. Code blocks are costly, and seldom needed."""
    spans = len(skill.body.inline_code)
    if spans >= AMPLE or len(prose_terms(skill).keys() - said - commonplace_terms()) >= AMPLE:
        return int(AMPLE)
    return len(body_terms(skill) - said - commonplace_terms()) + spans


def _is_order(statement: Statement) -> bool:
    cue = next(find_phrases("commanding", text := statement.text.strip()), None)
    if cue and (cue.start == 0 or not cue.of(text).isascii()):
        return True
    return not word_list("actions", "en").isdisjoint(words(text[:20])[:1])


def is_grounded(skill: Skill, statement: Statement) -> bool:
    """Whether a statement is about this skill's own files, commands or terms, and so is no boilerplate."""
    if statement.has_code:
        return True
    content = statement.content
    particular = set(content.terms) - commonplace_terms()
    own = subject_terms(skill) & particular
    described = not own.isdisjoint(description_parts(skill).content.terms)
    return (
        content.specific >= 2
        and (described or len(own) >= 2 or len(particular) >= 3)
        and content.specific * 3 > content.generic
    )


def is_own_code(skill: Skill, fence: Fence) -> bool:
    particular = set(content_of(fence.code[:1500]).terms) - commonplace_terms()
    return len(particular) >= 6 or not subject_terms(skill).isdisjoint(particular)


@per_skill
def _statement_starts(skill: Skill) -> list[int]:
    return [statement.span.start for statement in statements(skill)]


def statements_saying(skill: Skill, phrase_list: str) -> Iterator[int]:
    """The index of each statement that has a phrase of some list, once each."""
    last = -1
    for span in find_phrases(phrase_list, judged_prose(skill)):
        index = bisect_right(_statement_starts(skill), span.start) - 1
        if index > last and span.start < statements(skill)[index].span.end:
            last = index
            yield index


def gives(skill: Skill, phrase_list: str, means_it: Callable[[str], bool] = bool) -> bool:
    """Whether the body has guidance of some kind about its own subject: in a sentence, or just under a lead-in.

    `means_it` tells a sentence that gives the guidance from one that only has a word of the list.
    """
    found = statements(skill)
    for index in statements_saying(skill, phrase_list):
        statement = found[index]
        leads_in = statement.block.kind in ("heading", "row") or statement.text.rstrip().endswith((":", "："))
        if statement.block.kind not in ("heading", "row") and not means_it(statement.text):
            is_label = leads_in and len(statement.text) < 40
            if not is_label:
                continue
        if statement.block.kind != "heading" and is_grounded(skill, statement):
            return True
        if leads_in and _section_is_grounded(skill, index):
            return True
    return False


def _section_is_grounded(skill: Skill, index: int) -> bool:
    lead, *following = statements(skill)[index : index + 6]
    end = following[-1].span.end if len(following) == 5 else len(skill.entry.text)
    for position, statement in enumerate(following):
        if statement.block.kind == "heading" and position:
            end = statement.span.start
            break
        if statement.block.kind != "heading" and is_grounded(skill, statement):
            return True
    return any(
        lead.span.end <= fence.span.start < end and is_own_code(skill, fence) for fence in skill.body.fences
    )


@per_skill
def command_fences(skill: Skill) -> list[Fence]:
    return [fence for fence in skill.body.fences if syntax_named(fence.language) in ("shell", "powershell")]


@per_skill
def step_count(skill: Skill) -> int:
    return sum(block.step for block in skill.body.blocks)
