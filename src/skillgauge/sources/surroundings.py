"""What lies around a skill in the scanned tree: the repository that it came with, and the plugin that it is part of."""

import os
from functools import lru_cache

from skillgauge.sources.location import Location, is_within

# An unpacked download has no `.git`, but keeps its licence.
_REPOSITORY_MARKS = (".git", "LICENSE", "LICENCE", "COPYING", "NOTICE", "THIRD_PARTY_NOTICES")
_MANIFEST_FOLDERS = (".claude-plugin", ".codex-plugin", ".cursor-plugin")


def repository_of(location: Location) -> str:
    """The outermost repository that holds a skill, where the scanned folder holds some side by side; else empty."""
    return _repository_under(location.root, os.path.dirname(os.path.dirname(location.entry)))


def plugin_depth(location: Location) -> int:
    """How many folders above a skill its plugin is, in a scanned repository that is split into plugins; else 0."""
    return _plugin_depth(location.root, os.path.dirname(os.path.dirname(location.entry)))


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
    if _is_repository(root) or any(part.startswith(".") for part in root.split(os.sep)):
        return True
    while (above := os.path.dirname(root)) != root:
        if os.path.lexists(os.path.join(root := above, ".git")):
            return True
    return False


@lru_cache(maxsize=4096)
def _plugin_depth(root: str, shelf: str) -> int:
    plugin, name = os.path.split(shelf)
    market = os.path.dirname(plugin)
    if name != "skills" or not root or not is_within(market, root) or os.path.basename(plugin)[:1] == ".":
        return 0
    # A repository that is one plugin is what installers take single skills from.
    top = _repository_under(root, shelf) or (root if _is_one_collection(root) else "")
    if not top or top == plugin:
        return 0
    has_manifest = any(os.path.isdir(os.path.join(plugin, folder)) for folder in _MANIFEST_FOLDERS)
    return 2 if has_manifest or _holds_plugins(market) else 0


@lru_cache(maxsize=256)
def _holds_plugins(folder: str) -> bool:
    """A manifest is optional, so several folders that each have `skills/` count too."""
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
