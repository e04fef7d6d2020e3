"""Reads one skill from disk, within the limits."""

import os
import re
import stat
from collections import deque

from skillgauge.errors import SkillgaugeError
from skillgauge.limits import MAX_NESTING, MAX_SKILL_BYTES, MAX_SKILL_FILES, MAX_TEXT_BYTES
from skillgauge.skill.files import HEAD_BYTES, File, FileKind, file_from_bytes, is_binary
from skillgauge.skill.model import Skill, Unread
from skillgauge.sources.location import Location, is_within, portable
from skillgauge.sources.tree import entry_among, is_dependency_folder, list_folder
from skillgauge.text.messages import Text

_UNREAD: dict[FileKind, Text] = {
    "too-large": Text("larger than the limit of {mb} MB for a text file", "超过文本文件 {mb} MB 的上限").fill(
        mb=MAX_TEXT_BYTES // 1_000_000
    ),
    "special": Text("not a regular file (a pipe, socket or device)", "不是普通文件（管道、套接字或设备）"),
    "unreadable": Text("the file cannot be opened", "无法打开该文件"),
}
_DEAD_LINK = Text(
    "a link that is broken, loops, or leaves the scanned folder", "链接已失效、形成循环或指向扫描目录之外"
)
_TOO_MANY = Text(
    "past the limit of {files} files or {mb} MB for a skill; the rest was not read",
    "超过单个技能 {files} 个文件或 {mb} MB 的上限；其余部分未读取",
).fill(files=MAX_SKILL_FILES, mb=MAX_SKILL_BYTES // 1_000_000)
_TOO_DEEP = Text("nested more than {limit} folders deep", "目录嵌套超过 {limit} 层").fill(limit=MAX_NESTING)
_UNLISTABLE = Text("the folder cannot be listed", "无法列出该目录")
# Compressed history, which nothing runs in place and which would use up the file limit.
_GIT_OBJECT = re.compile(
    r"(?:^|/)\.git/objects/(?:[0-9a-f]{2}/[0-9a-f]{38,62}|pack/pack-[0-9a-f]{40,64}\.\w+)$"
)
_OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class UnreadableSkill(SkillgaugeError):
    """The main file cannot be read at all, so there is nothing to score."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason


def read_skill(location: Location, *, entry_only: bool = False) -> Skill:
    """Read a skill's files; with `entry_only`, just the main one."""
    folder, name = os.path.split(location.entry)
    if location.content is None:
        entry = read_file(location.entry, portable(name), location.root)
    elif len(location.content) > MAX_TEXT_BYTES:
        entry = File(name, "too-large")
    else:
        entry = file_from_bytes(portable(name), location.content)
    if reason := _DEAD_LINK if entry.kind == "link" else _UNREAD.get(entry.kind):
        raise UnreadableSkill(
            Text("{file}: {reason}", "{file}：{reason}").fill(file=entry.path, reason=reason)
        )
    folder_name = location.folder or _folder_name(location)
    if location.loose or entry_only:
        return Skill(location.path, folder_name, entry, {}, unread=location.unread, loose=location.loose)
    bundle = _Bundle(folder, entry.path)
    bundle.read()
    own = dict(sorted(bundle.own.items()))
    unread = (*location.unread, *bundle.unread)
    return Skill(location.path, folder_name, entry, own, tuple(bundle.enclosed), unread, directory=folder)


def _folder_name(location: Location) -> str:
    """The name that an agent sees, which for a linked folder is the link's."""
    if location.loose:
        return portable(os.path.splitext(os.path.basename(location.entry))[0])
    shown = location.path.rpartition("/")[2]
    return portable(os.path.basename(os.path.dirname(location.entry))) if shown in (".", "..") else shown


def entry_if_readable(location: Location) -> Skill | None:
    """A skill without its bundled files, or None if it cannot be read."""
    try:
        return read_skill(location, entry_only=True)
    except UnreadableSkill:
        return None


def read_file(absolute: str, path: str, root: str) -> File:
    """Read one file as `path`. A link is followed only to a file under `root`."""
    link = None
    try:
        status = os.lstat(absolute)
        if stat.S_ISLNK(status.st_mode):
            link = portable(os.readlink(absolute))
            absolute = os.path.realpath(absolute)
            if not is_within(absolute, root) or not os.path.isfile(absolute):
                return File(path, "link", link=link)
            status = os.stat(absolute)
        if not stat.S_ISREG(status.st_mode):
            return File(path, "special")
        executable = None if os.name == "nt" else bool(status.st_mode & stat.S_IXUSR)
        # With a size for its buffer, `open` does not ask whether the file is a terminal.
        with open(os.open(absolute, _OPEN_FLAGS), "rb", buffering=HEAD_BYTES) as stream:
            data = stream.read(HEAD_BYTES)
            if is_binary(data):
                return File(path, "binary", status.st_size, data, executable=executable, link=link)
            if status.st_size > MAX_TEXT_BYTES:
                return File(path, "too-large", status.st_size, data, executable=executable, link=link)
            data += stream.read(max(status.st_size - len(data), 0))
    except OSError:
        return File(path, "unreadable", link=link)
    return file_from_bytes(path, data, executable, link)


class _Bundle:
    """Reads a skill's own files first, so that a large `node_modules` cannot crowd them out."""

    def __init__(self, folder: str, entry: str) -> None:
        self.folder, self.entry = folder, entry
        self.own: dict[str, File] = {}
        self.enclosed: list[File] = []
        self.unread: list[Unread] = []
        self.bytes_read = 0
        self.own_folders = deque([(folder, "")])
        self.enclosed_folders: deque[tuple[str, str]] = deque()

    def read(self) -> None:
        while self.own_folders or self.enclosed_folders:
            own = bool(self.own_folders)
            absolute, prefix = (self.own_folders if own else self.enclosed_folders).popleft()
            if prefix.count("/") > MAX_NESTING:
                self.unread.append(Unread(prefix, _TOO_DEEP))
                continue
            try:
                children = list_folder(absolute)
            except OSError:
                self.unread.append(Unread(prefix or ".", _UNLISTABLE))
                continue
            name = os.path.basename(absolute)
            if own and prefix and (entry_among(children) or is_dependency_folder(name, children)):
                self.enclosed_folders.append((absolute, prefix))
            elif not all(self.take(child, prefix + portable(child.name), own) for child in children):
                return

    def take(self, child: os.DirEntry[str], path: str, own: bool) -> bool:
        """Queue a folder or read a file; False once a limit is reached."""
        if child.is_dir(follow_symlinks=False):
            (self.own_folders if own else self.enclosed_folders).append((child.path, path + "/"))
            return True
        if path == self.entry or (not own and _GIT_OBJECT.search(path)):
            return True
        if len(self.own) + len(self.enclosed) + 1 >= MAX_SKILL_FILES or self.bytes_read > MAX_SKILL_BYTES:
            self.unread.append(Unread(path, _TOO_MANY))
            return False
        file = read_file(child.path, path, self.folder)
        self.bytes_read += len(file.data)
        if file.kind in _UNREAD:
            self.unread.append(Unread(path, _UNREAD[file.kind]))
        if own:
            self.own[path] = file
        else:
            self.enclosed.append(file)
        return True
