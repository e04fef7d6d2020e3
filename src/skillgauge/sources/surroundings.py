"""What lies around a skill: the repository that it came with, and the plugin that it is part of."""

import os
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from skillgauge.skill.model import ENTRY_NAME
from skillgauge.sources.location import Location, is_within
from skillgauge.text.patterns import regex

# An unpacked download has no `.git`, but keeps its licence.
_REPOSITORY_MARKS = (".git", "LICENSE", "LICENCE", "COPYING", "NOTICE", "THIRD_PARTY_NOTICES")
_MANIFESTS = (".claude-plugin", ".codex-plugin", ".cursor-plugin", "plugin.json")
_LEADING_PARENTS = regex(r"^(?:\.\./)+")
_MAX_ASCENT, _MAX_NESTED = 6, 3

# In the skill's own package; past its plugin; in a skill that may be installed beside it; elsewhere in its repository.
Whereabouts = Literal["package", "beyond-package", "neighbour", "repository", "nowhere", "unknown"]


def forget_surroundings() -> None:
    """Answers are kept for one scan, since a server outlives changes to the disk."""
    for answers in (
        _repository_under,
        _is_one_collection,
        _project_of,
        _package_of,
        _has_manifest,
        _holds_plugins,
        _is_repository,
    ):
        answers.cache_clear()


def repository_of(location: Location) -> str:
    """The outermost repository that holds a skill, where the scanned folder holds some side by side; else empty."""
    return _repository_under(location.root, os.path.dirname(os.path.dirname(location.entry)))


def whereabouts(directory: str | None, path: str) -> Whereabouts:
    """What a path that leaves a skill's folder leads to. Names are looked up only in its project, and nothing is read."""
    if not directory:
        return "unknown"
    shelf, target = os.path.dirname(directory), os.path.normpath(os.path.join(directory, path))
    package, project = _package_of(shelf), _project_of(shelf)
    in_package = bool(package) and is_within(target, package)
    if not is_within(target, project):
        return "unknown"
    if _exists_in(project, target):
        if in_package:
            return "package"
        if package and not _is_for_an_agent(shelf):
            return "beyond-package"
        return "neighbour" if _is_in_a_skill(target, project) else "repository"
    is_whole = _exists_in(project, os.path.dirname(target)) or (in_package and _has_manifest(package))
    if is_whole or found_nearby(directory, path):
        return "nowhere"
    # With no manifest and not even the file's folder, this may be only a part of a checkout.
    return "package" if in_package and not _is_for_an_agent(shelf) else "unknown"


def found_nearby(directory: str | None, path: str) -> str | None:
    """The same path with the number of `../` that leads to something in the skill's project."""
    if directory:
        project, folder = _project_of(os.path.dirname(directory)), directory
        tail = _LEADING_PARENTS.sub("", path)
        for depth in range(1, _MAX_ASCENT + 1):
            if is_within(folder := os.path.dirname(folder), project) and _exists_in(
                project, os.path.join(folder, tail)
            ):
                return "../" * depth + tail
    return None


def is_part_of_a_skill(directory: str | None) -> bool:
    """Whether a skill lies within another, which reads it by its path. One at a repository's root holds them all."""
    above = _upward(os.path.dirname(directory), _MAX_NESTED) if directory else ()
    outer = next((folder for folder in above if os.path.lexists(os.path.join(folder, ENTRY_NAME))), None)
    return outer is not None and os.path.basename(os.path.dirname(outer)) == "skills"


def is_in_project_root(directory: str | None, path: str) -> bool:
    """Whether a path leads to something from the top of the skill's repository, where an agent may be working."""
    project = _project_of(os.path.dirname(directory)) if directory else ""
    return bool(project) and _exists_in(project, os.path.join(project, path))


@lru_cache(maxsize=4096)
def _repository_under(root: str, shelf: str) -> str:
    if not root or not is_within(shelf, root) or _is_one_collection(root):
        return ""
    folder = root
    for part in shelf[len(root) :].split(os.sep):
        if part.startswith("."):
            break
        if part and _is_repository(folder := os.path.join(folder, part)):
            return folder
    return ""


@lru_cache(maxsize=256)
def _is_one_collection(root: str) -> bool:
    """Whether a folder is, or lies in, a repository or a place where skills are installed, such as `.claude`."""
    return _is_repository(root) or any(
        os.path.basename(folder).startswith(".") or os.path.lexists(os.path.join(folder, ".git"))
        for folder in _upward(root, root.count(os.sep) + 1)
    )


def _upward(folder: str, levels: int = _MAX_ASCENT) -> Iterator[str]:
    for _ in range(levels):
        yield folder
        if _is_our_temporary(folder):
            return
        folder = os.path.dirname(folder)


def _is_our_temporary(folder: str) -> bool:
    """Archives, URLs and commits are unpacked in such a folder. What lies above it is no part of them."""
    above, name = os.path.split(folder)
    if not name.startswith("skillgauge-"):
        return False
    from tempfile import gettempdir

    return above == os.path.realpath(gettempdir())


@lru_cache(maxsize=4096)
def _project_of(shelf: str) -> str:
    """The folder that holds all that a skill on this shelf could mean: its repository, its package or the shelf."""
    checkouts = (folder for folder in _upward(shelf) if os.path.lexists(os.path.join(folder, ".git")))
    downloads = [folder for folder in _upward(shelf) if _is_repository(folder) or _has_manifest(folder)]
    return next(checkouts, downloads[-1] if downloads else _package_of(shelf) or shelf)


@lru_cache(maxsize=4096)
def _package_of(shelf: str) -> str:
    """The folder that its skills are always used with: a project that keeps its own, or one plugin among several.

    A repository that is one plugin is no package, since installers take single skills from it.
    """
    plugin = os.path.dirname(shelf)
    if _is_for_an_agent(shelf):
        return os.path.dirname(plugin)
    if os.path.basename(shelf) != "skills" or os.path.lexists(os.path.join(plugin, ".git")):
        return ""
    above = list(_upward(shelf, 4))[2:]
    if not any(_is_repository(folder) or _has_manifest(folder) for folder in above):
        return ""
    # A manifest is optional.
    return plugin if _has_manifest(plugin) or _holds_plugins(above[0]) else ""


def _is_for_an_agent(shelf: str) -> bool:
    """As `.claude/skills` is."""
    above, name = os.path.split(shelf)
    return name == "skills" and os.path.basename(above).startswith(".")


@lru_cache(maxsize=4096)
def _has_manifest(folder: str) -> bool:
    return any(os.path.lexists(os.path.join(folder, name)) for name in _MANIFESTS)


def _is_in_a_skill(path: str, project: str) -> bool:
    folders = (folder for folder in _upward(path) if is_within(folder, project))
    return any(os.path.lexists(os.path.join(folder, ENTRY_NAME)) for folder in folders)


def _exists_in(project: str, path: str) -> bool:
    """No link is followed out of the project."""
    return os.path.lexists(path) and is_within(
        os.path.realpath(os.path.dirname(path)), os.path.realpath(project)
    )


@lru_cache(maxsize=256)
def _holds_plugins(folder: str) -> bool:
    children = (name for name in _names_in(folder) if not name.startswith("."))
    return sum(os.path.isdir(os.path.join(folder, name, "skills")) for name in children) > 1


@lru_cache(maxsize=4096)
def _is_repository(folder: str) -> bool:
    return any(
        name.partition("-")[0].removesuffix(".md").removesuffix(".txt") in _REPOSITORY_MARKS
        for name in _names_in(folder)
    )


def _names_in(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
