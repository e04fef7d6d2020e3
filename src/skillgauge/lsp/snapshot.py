"""A skill as the editor has it: the files on disk, under the text that is not yet saved."""

import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path, PurePosixPath

from msgspec.structs import replace
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec, TextDocument

from skillgauge.engine.analysis import analyse
from skillgauge.engine.splicing import BOM
from skillgauge.lsp.documents import Document
from skillgauge.policy.run_policy import RunPolicy
from skillgauge.policy.settings import Settings
from skillgauge.results.finding import Finding
from skillgauge.results.report import SkillReport
from skillgauge.skill.files import File, file_from_bytes
from skillgauge.skill.model import ENTRY_NAME
from skillgauge.sources.location import Location, display_path, is_within, portable
from skillgauge.sources.reader import read_file, read_skill
from skillgauge.sources.surroundings import forget_surroundings
from skillgauge.sources.tree import entry_among, list_folder
from skillgauge.text.spans import Span


def path_of(uri: str) -> str | None:
    """A document's place on disk, with the links among its folders resolved."""
    path = to_fs_path(uri)
    return path and os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))


def locate(uri: str) -> Location | None:
    """The skill that a document belongs to. A SKILL.md that is on no disk is a skill by itself."""
    path = path_of(uri)
    is_entry = PurePosixPath(uri.partition("?")[0].replace(":", "/")).name.lower() == ENTRY_NAME.lower()
    if not path:
        return Location(ENTRY_NAME, uri, "", loose=True) if is_entry else None
    entry = path if is_entry else _entry_above(Path(path))
    if not entry:
        return None
    folder = os.path.dirname(entry)
    return Location(entry, display_path(folder), folder, loose=not os.path.isdir(folder))


def _entry_above(path: Path) -> str | None:
    for folder in path.parents:
        try:
            children = list_folder(str(folder))
        except OSError:
            continue
        if entry := entry_among(children):
            return entry.path
        if any(child.name == ".git" for child in children):
            break
    return None


class Snapshot:
    """One reading of a skill. `buffers` are the open documents that belong to it."""

    def __init__(
        self,
        location: Location,
        buffers: Mapping[str, TextDocument],
        settings: Settings,
        policy: RunPolicy,
        codec: PositionCodec,
    ) -> None:
        self.location, self.settings, self._policy, self._codec = location, settings, policy, codec
        self._buffers = {self.name_of(uri): buffer for uri, buffer in buffers.items()}
        name = os.path.basename(location.entry)
        saved = read_file(location.entry, name, location.root) if location.root else None
        unsaved = self._buffers.get(name)
        skill = read_skill(replace(location, content=_as_saved(unsaved, saved)) if unsaved else location)
        files = dict(skill.files)
        for path, buffer in self._buffers.items():
            if (old := files.get(path)) and old.kind == "text":
                files[path] = file_from_bytes(path, _as_saved(buffer, old), old.executable, old.link)
        self.skill = replace(skill, entry=replace(skill.entry, link=saved and saved.link), files=files)

    def name_of(self, uri: str) -> str:
        """A document's path within the skill."""
        path = path_of(uri)
        if not path or not is_within(path, self.location.root):
            return ENTRY_NAME
        return portable(Path(path).relative_to(self.location.root).as_posix())

    def document(self, name: str) -> Document | None:
        file = self.skill.file(name)
        if not file:
            return None
        if buffer := self._buffers.get(name):
            return Document(buffer.uri, file, self._codec, buffer.source)
        return Document(Path(self.location.root, name).as_uri(), file, self._codec)

    def documents(self) -> list[Document]:
        """Those that are open, and the others that have findings. A nested skill's files are left to it."""
        names = {*self._buffers, *(finding.file for finding in self.report.findings)}
        own = names & {self.skill.entry.path, *self.skill.files}
        return [document for name in sorted(own) if (document := self.document(name))]

    @cached_property
    def report(self) -> SkillReport:
        forget_surroundings()
        return self._policy.judge(analyse(self.skill, self.settings)[0])

    def findings_in(self, document: Document) -> list[tuple[Finding, Span]]:
        """The findings of one file that nobody has accepted. One without extent covers the rest of its line."""
        lines, placed = document.file.lines, []
        for finding in self.report.findings:
            if finding.file == document.file.path and not finding.accepted:
                start = lines.offset(finding.line, finding.column)
                end = lines.offset(finding.end_line, finding.end_column)
                placed.append((finding, Span(start, end if end > start else lines.around(start).end)))
        return placed


def _as_saved(buffer: TextDocument, saved: File | None) -> bytes:
    """Editors hide a BOM and write it back, so it is taken from the disk."""
    mark = BOM if saved and saved.has_bom and not buffer.source.startswith(BOM) else ""
    return (mark + buffer.source).encode(errors="replace")
