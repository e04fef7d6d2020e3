"""Packages that a skill installs: whether they are pinned, where they come from, and what they are named like."""

import re
from functools import cache, lru_cache

from skillgauge.results.finding import Severity
from skillgauge.security.code.site import Site
from skillgauge.security.hosts import host_of, is_anonymous, is_local, is_run_by
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import regex

_POPULAR = {
    "pypi": "requests urllib3 numpy pandas scipy matplotlib pillow beautifulsoup4 setuptools cryptography colorama django flask "
    "fastapi pydantic sqlalchemy pytest selenium playwright tensorflow torch transformers scikit-learn openai anthropic "
    "langchain python-dateutil python-dotenv pyyaml boto3 botocore certifi jinja2 openpyxl python-docx python-pptx pdfplumber "
    "reportlab opencv-python aiohttp paramiko psycopg2 pymongo seaborn jellyfish markdown jsonschema virtualenv uvicorn tabulate",
    "npm": "express lodash react react-dom axios chalk commander webpack typescript eslint prettier dotenv cross-env moment "
    "mongoose nodemon puppeteer playwright electron jquery request node-fetch tailwindcss discord.js socket.io jsonwebtoken "
    "nodemailer sequelize cheerio openai ethers rimraf bcrypt body-parser js-yaml markdown-it inquirer minimist",
}
# Real packages that happen to lie one slip from a popular one.
_GENUINE = frozenset(
    [
        "preact",
        "tslint",
        "scapy",
        "numba",
        "panda3d",
        "pyaml",
        "boto",
        "psycopg",
        "markdown2",
        "pytest7",
        "bcryptjs",
        "mongoosejs",
        "openapi",
        "torchx",
        "pymongo3",
        "jinja",
        "scrapy",
        "cupy",
        "sympy",
        "pytorch",
        "prettierx",
        "grequests",
        "ipytest",
        "hypertest",
        "oxlint",
        "ether",
        "expresso",
        "motion",
        "cython",
    ]
)
_REQUIREMENT = regex(r"(@?[A-Za-z0-9][\w./-]{0,100})(?:\[[\w,-]{0,100}\])?(.*)", re.ASCII | re.DOTALL)
_BOUNDED = regex(r"<|~|\^|(?:==|@|^=|^ ?) ?v?[\d$]|workspace:|file:")
_UNPINNED = Text("Installs `{name}` at whatever version is newest", "安装 `{name}` 时未固定版本")
_LOOK_ALIKE = Text(
    "Installs `{name}`, which is one slip away from `{known}`", "安装的 `{name}` 与 `{known}` 仅一字之差"
)
_SOURCE = Text("Installs from `{url}` instead of the usual registry", "从 `{url}` 而非常规软件源安装")
# The registered names of the registries, their large mirrors, and the makers who run an index of their own.
_USUAL_SOURCES = (
    "pypi npmjs npmmirror yarnpkg pythonhosted pytorch nvidia tsinghua aliyun aliyuncs tencent ustc github "
    "githubusercontent gitlab googleapis pyg anaconda huggingface microsoft azure"
)


def install(site: Site, ecosystem: str, requirement: str) -> None:
    """One argument of an install command, or one line of a manifest."""
    if "://" in requirement:
        site.can("packages", requirement)
        install_from(site, requirement)
        return
    requirement = requirement.rstrip(".,")
    parts = _REQUIREMENT.fullmatch(requirement)
    if not parts or parts[2].startswith(":") or parts[1].endswith((".txt", ".whl", ".tgz", ".deb", "/")):
        return
    name = parts[1].lower()
    site.can("packages", requirement)
    if known := _imitated(ecosystem, name.replace("_", "-")):
        site.alert("look-alike-dependency", "warning", _LOOK_ALIKE.fill(name=name, known=known))
    elif site.runs and ecosystem in _POPULAR and not _BOUNDED.search(parts[2]):
        site.alert("unpinned-dependency", "info", _UNPINNED.fill(name=name))


def install_from(site: Site, url: str) -> None:
    """An index, or the address of one package."""
    host = host_of(url)
    site.can("hosts", host)
    if host and not is_local(host) and not is_run_by(host, _USUAL_SOURCES):
        # A vendor's own index is common, so in a document only an unprotected one is more than advice.
        doubtful = site.runs or "http://" in url
        severity: Severity = (
            "error" if is_anonymous(host) else site.caution if doubtful or not site.names(url) else "info"
        )
        site.alert("untrusted-package-source", severity, _SOURCE.fill(url=excerpt(url, 80)))


@cache
def _popular(ecosystem: str) -> tuple[str, ...]:
    return tuple(_POPULAR.get(ecosystem, "").split())


@lru_cache(maxsize=1024)
def _imitated(ecosystem: str, name: str) -> str | None:
    popular = _popular(ecosystem)
    if len(name) < 5 or name in popular or name in _GENUINE:
        return None
    plain = name.replace("python3-", "python-")
    return next((known for known in popular if _one_slip(plain, known)), None)


def _one_slip(typed: str, known: str) -> bool:
    """Whether at most one letter is added, dropped, changed or swapped with its neighbour."""
    # One slip cannot change both ends of a word of three letters or more.
    if abs(len(typed) - len(known)) > 1 or (typed[0] != known[0] and typed[-1] != known[-1]):
        return False
    at = next(
        (i for i, (a, b) in enumerate(zip(typed, known, strict=False)) if a != b), min(len(typed), len(known))
    )
    left, right = typed[at:], known[at:]
    swapped = left[:2] == right[1::-1] and left[2:] == right[2:]
    return swapped or left[1:] in (right, right[1:]) or left == right[1:]
