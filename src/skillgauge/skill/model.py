"""A skill: its SKILL.md, the files beside it, and what is known about both."""

from collections.abc import Callable, Mapping
from functools import cached_property, wraps
from typing import TypeVar

from msgspec import Struct

from skillgauge.skill.files import File
from skillgauge.skill.frontmatter import Frontmatter
from skillgauge.skill.markdown import Markdown
from skillgauge.text.language import Language, detect_language
from skillgauge.text.messages import Text
from skillgauge.text.spans import Span
from skillgauge.text.tokens import estimate_tokens

T = TypeVar("T")

ENTRY_NAME = "SKILL.md"


def is_entry_name(name: str) -> bool:
    """Whether a file is called SKILL.md, in any case."""
    return name.lower() == "skill.md"


class Unread(Struct, frozen=True):
    """A part of a skill that was left unread, and the limit or fault behind that."""

    path: str
    reason: Text


class Skill(Struct, frozen=True, dict=True, eq=False):
    """`path` is the folder as reports show it, and `folder` its name.

    `files` are the skill's own, without `entry`. `enclosed` lie in its folder but are not its own (nested
    skills, `node_modules`): they count toward risk only. A `loose` skill came as a lone text, so nothing
    is known about its folder. `directory` is where the files lie on disk, since only the head of a binary is kept.
    """

    path: str
    folder: str
    entry: File
    files: Mapping[str, File]
    enclosed: tuple[File, ...] = ()
    unread: tuple[Unread, ...] = ()
    loose: bool = False
    directory: str | None = None

    @property
    def frontmatter(self) -> Frontmatter:
        return self.entry.frontmatter

    @property
    def body(self) -> Markdown:
        return self.entry.markdown

    @cached_property
    def body_text(self) -> str:
        return self.entry.text[self.frontmatter.body_start :].strip()

    @cached_property
    def body_tokens(self) -> int:
        return estimate_tokens(self.body_text)

    @property
    def name(self) -> str:
        """The declared name, or else the folder's."""
        return self.frontmatter.text("name") or self.folder

    @cached_property
    def description(self) -> str:
        return self.frontmatter.text("description")

    @cached_property
    def listing(self) -> str:
        """All that a model reads when it chooses a skill, on one line."""
        return " ".join(f"{self.description} {self.frontmatter.text('when_to_use')}".split())

    @property
    def model_invocable(self) -> bool:
        return not self.frontmatter.flag("disable-model-invocation")

    @cached_property
    def language(self) -> Language:
        """The language of the body."""
        return detect_language(self.body.prose[self.body.start :].strip() or self.description)

    @cached_property
    def documents(self) -> tuple[File, ...]:
        """The bundled Markdown files."""
        return tuple(file for file in self.files.values() if file.is_markdown)

    @cached_property
    def scripts(self) -> tuple[File, ...]:
        return tuple(file for file in self.files.values() if file.is_script)

    def file(self, path: str) -> File | None:
        """The entry, a bundled file or an enclosed one."""
        return self.entry if path == self.entry.path else self.files.get(path) or self._enclosed.get(path)

    @cached_property
    def _enclosed(self) -> dict[str, File]:
        return {file.path: file for file in self.enclosed}

    def field_span(self, key: str) -> Span:
        """A frontmatter field from its key to the end of its value; the first line if it is absent."""
        field = self.frontmatter.field(key)
        if not field:
            return self.entry.lines.span(1)
        span = Span(field.key_span.start, max(field.value.span.end, field.key_span.end))
        return Span(span.start, span.start + len(span.of(self.entry.text).rstrip()))


def per_skill(measure: Callable[[Skill], T]) -> Callable[[Skill], T]:
    """Compute a measurement once for each skill, however many rules and rubrics ask."""
    key = f"{measure.__module__}.{measure.__qualname__}"

    @wraps(measure)
    def remembered(skill: Skill) -> T:
        memory: dict[str, T] = skill.__dict__
        if key not in memory:
            memory[key] = measure(skill)
        return memory[key]

    return remembered
