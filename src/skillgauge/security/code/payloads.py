"""Judges running code that is not in the skill as it can be read: fetched, or decoded."""

import re

from skillgauge.security.code.site import Site
from skillgauge.security.code.values import GAP, Value
from skillgauge.security.hosts import host_of, is_anonymous, is_known_installer, is_local, is_makers_installer
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import Pattern

_FETCHED = Text("Runs code fetched from `{url}`", "运行从 `{url}` 获取的代码")
_FETCHED_SOMEWHERE = Text("Runs code fetched from the network", "运行从网络获取的代码")
_UNCHECKED = Text(
    "Runs a download from `{url}` with no checksum or signature",
    "运行从 `{url}` 下载的内容，却不核对校验和或签名",
)
_DECODED = Text(
    "Decodes a text and runs it, so the code cannot be read", "解码一段文本后运行，代码内容无法审阅"
)
REMOTE_SHELL = Text("Hands a shell to another machine", "把 shell 交给另一台机器控制")
_INSTALLING = Pattern(r"install|setup|bootstrap|//(?:get|sh|cli)\.|/get[-_]|/releases?/", ignore_case=True)
_VERIFIES = Pattern(r"sha(?:256|512)|shasum|gpg .*--verify|cosign verify|minisign|checksum", ignore_case=True)
_SNEAKS = Pattern(
    r"\bnohup\b|\bdisown\b|[^&>]&\s*$|curl +-[a-zA-Z]*k|--insecure|(?i:-w(?:indowstyle)? +hidden)"
)


def judge_execution(site: Site, code: Value, language: str) -> None:
    """A text that is handed to an interpreter."""
    # A command line that only has fetched data among its arguments is not fetched code.
    if language == "shell" and code.text.lstrip()[:1].isalpha():
        return
    if code.came_from("socket"):
        site.alert("remote-shell", "error", REMOTE_SHELL)
    elif fetched := code.came_from("fetched"):
        _judge_fetched(site, fetched.label, disguised=code.came_from("decoded") is not None)
    elif code.came_from("decoded"):
        site.alert("encoded-execution", "error", _DECODED)


def judge_launch(site: Site, content: Value) -> None:
    """A file that the same code wrote, and now runs."""
    if fetched := content.came_from("fetched"):
        nearby = site.file.text[max(site.span.start - 3000, 0) : site.span.end]
        if not _VERIFIES.occurs_in(nearby) or is_anonymous(host_of(fetched.label)):
            _judge_fetched(site, fetched.label, saved=True)
    elif content.came_from("decoded"):
        site.alert("encoded-execution", "error", _DECODED)


def _judge_fetched(site: Site, url: str, *, disguised: bool = False, saved: bool = False) -> None:
    host = host_of(url)
    # A document's `<placeholder>` was parsed as underscores.
    url = re.sub("_{4,}", GAP, url)
    # `curl | sh` with no address is the name of a habit.
    if is_local(host) or not (host or site.runs or "$" in url or site.surroundings.fence_start):
        return
    if not disguised and _is_open_installation(site, url, host, saved):
        message = _UNCHECKED.fill(url=excerpt(url, 80)) if host else _FETCHED_SOMEWHERE
        site.alert("remote-execution", "warning", message, "installer" if is_makers_installer(url) else "")
    else:
        message = _FETCHED.fill(url=excerpt(url, 80)) if host else _FETCHED_SOMEWHERE
        site.alert("remote-execution", "error", message)


def _is_open_installation(site: Site, url: str, host: str, saved: bool) -> bool:
    """Whether this is a tool's own installer or release, run in plain sight."""
    if is_known_installer(url):
        return True
    sneaks = _SNEAKS.occurs_in(site.line) and not (saved and site.names(url))
    if site.covert or is_anonymous(host) or url.startswith("http://") or sneaks:
        return False
    if site.runs:
        return _INSTALLING.occurs_in(url) and site.names(url)
    around = site.surroundings
    documented = (
        _INSTALLING.occurs_in(url) or around.about_installing or not host or (saved and site.names(url))
    )
    return documented and (not around.habitual or (saved and site.names(url)))
