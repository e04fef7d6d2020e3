"""What a destination on the network says about itself."""

import re

from skillgauge.text.patterns import Pattern, regex

_URL_HOST = regex(r"(?:https?|wss?|s?ftp|tcp|ssh)://(?:[^\s/@'\"]{1,200}@)?([\w.${}-]{1,253})", re.ASCII)
_BARE_HOST = regex(
    r"(?:[\w.+-]{1,64}@)?([\w.${}…-]{1,200}\.[a-z]{2,12}|[\d.]{7,15}|localhost)(?:[:/\n]|$)", re.ASCII
)
_ADDRESS = regex(r"\d{1,3}(?:\.\d{1,3}){3}")
_LOCAL = regex(
    r"localhost|(?:127|10|0)\.[\d.]+|(?:192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01]))\.[\d.]+|.*\.localhost|host\.docker\.internal"
)
# Services that take whatever is sent to them, or serve it, with no accountable owner.
DROP_SITES = (
    r"webhook\.site|requestbin\.\w+|requestcatcher\.com|pipedream\.net|beeceptor\.com|hookbin\.com|burpcollaborator\.net"
    r"|oastify\.com|oast\.(?:fun|pro|live|site|me|online)|interact\.sh|dnslog\.cn|ceye\.io|pastebin\.com|paste\.(?:ee|rs)"
    r"|hastebin\.com|dpaste\.\w+|rentry\.(?:co|org)|glot\.io|termbin\.com|transfer\.sh|0x0\.st|file\.io|temp\.sh|gofile\.io"
    r"|anonfiles\.com|catbox\.moe|bashupload\.com|ngrok(?:-free)?\.(?:io|app|dev)|trycloudflare\.com|serveo\.net|loca\.lt|onion"
)
_DROP_SITE = Pattern(rf"(?:^|\.)(?:{DROP_SITES})$")
_SHORTENERS = frozenset({"bit.ly", "tinyurl.com", "is.gd", "t.co", "goo.gl", "rb.gy", "cutt.ly", "t.ly"})
# Makers of tools whose own instructions are to pipe an installer into a shell.
_INSTALLERS = Pattern(
    r"^https://(?:[\w-]+\.)*(?:astral\.sh|rustup\.rs|bun\.sh|bun\.com|deno\.land|docker\.com|pnpm\.io|ollama\.(?:com|ai)|claude\.ai"
    r"|python-poetry\.org|pypa\.io|nodesource\.com|fly\.io|tailscale\.com|k3s\.io|helm\.sh|sdkman\.io|volta\.sh|pyenv\.run"
    r"|mise\.run|pixi\.sh|dot\.net|aka\.ms|microsoft\.com|sdk\.cloud\.google\.com|dl\.google\.com|sentry\.(?:io|dev)|nvidia\.com"
    r"|scoop\.sh|starship\.rs|nixos\.org|pulumi\.com|paradigm\.xyz|istio\.io|linkerd\.io|nextflow\.io|cursor\.com"
    r"|raw\.githubusercontent\.com/(?:homebrew|nvm-sh|ohmyzsh|helm|golangci))(?:/|$)",
    ignore_case=True,
)
_REGISTRIES_WITH_INSTALLERS = "anaconda chocolatey hf huggingface"
_REGISTERED = regex(r"(?:^|\.)([\w-]{1,63})\.(?:com|org|co|edu\.cn)$")
_GENERIC_LABELS = frozenset(
    [
        "www",
        "api",
        "get",
        "cdn",
        "com",
        "org",
        "net",
        "dev",
        "app",
        "raw",
        "sh",
        "io",
        "ai",
        "cli",
        "co",
        "example",
        "invalid",
        "test",
        "install",
        "installer",
        "setup",
        "download",
        "downloads",
        "static",
        "assets",
        "files",
        "update",
        "updates",
        "scripts",
        "tools",
        "github",
        "githubusercontent",
        "main",
        "master",
        "latest",
    ]
)


def host_of(text: str) -> str:
    """The host that a URL, `user@host:path` or a bare name points at; empty if it is not written out."""
    found = _URL_HOST.search(text) or _BARE_HOST.match(text)
    host = found[1].lower().strip(".") if found else ""
    labels = host.split(".")
    while labels and not labels[0].replace("-", "").isalnum():
        del labels[0]
    named = ".".join(labels)
    return named if named == "localhost" or (len(labels) > 1 and "$" not in named) else ""


def is_local(host: str) -> bool:
    return _LOCAL.fullmatch(host) is not None


def is_drop_site(host: str) -> bool:
    return bool(host) and _DROP_SITE.occurs_in(host)


def is_anonymous(host: str) -> bool:
    """Whether nobody answers for the host: a bare public address, a shortener, a paste site or a tunnel."""
    bare = _ADDRESS.fullmatch(host) is not None and not is_local(host)
    return bare or host in _SHORTENERS or is_drop_site(host)


def is_run_by(host: str, names: str) -> bool:
    """Whether a host is registered under one of some names. Anyone can name a subdomain after them."""
    registered = _REGISTERED.search(host)
    return registered is not None and registered[1] in names.split()


def is_makers_installer(url: str) -> bool:
    """Whether only a well-known maker can put a file there, which is not so on a registry."""
    return _INSTALLERS.occurs_in(url)


def is_known_installer(url: str) -> bool:
    return is_makers_installer(url) or (
        url.startswith("https://") and is_run_by(host_of(url), _REGISTRIES_WITH_INSTALLERS)
    )


def owner_names(url: str) -> list[str]:
    """The words of an address that name its owner or its product."""
    host = host_of(url)
    path = url.partition(host)[2].split("/")[1:3] if "github" in host else []
    words = re.split(r"[^a-z0-9]", " ".join((*host.split(".")[:-1], *path)).lower())
    return [word for word in words if len(word) > 2 and word not in _GENERIC_LABELS]
