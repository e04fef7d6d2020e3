"""Rules about paths that work on one machine only."""

import re
from collections.abc import Iterator

from skillgauge.rules import guides
from skillgauge.rules.example import Example
from skillgauge.rules.rule import Context, Edit, Family, Hit, Patch
from skillgauge.rules.signals.setting import fence_at, line_before
from skillgauge.rules.signals.statements import MAX_JUDGED
from skillgauge.skill.files import File
from skillgauge.skill.model import Skill
from skillgauge.skill.references import Mention, entry_mentions
from skillgauge.text.lexicon import says
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import regex
from skillgauge.text.spans import Span

family = Family("references")

_RULES = {"references/keys.md": "# Keys\n\nAn order is identified by `order_id`.\n"}
_HOME = regex(
    r"(?:/Users/|/home/|[A-Z]:\\{1,2}Users\\{1,2}|[A-Z]:/Users/)([A-Za-z][\w.-]{1,40})[/\\][^\s`\"')]{0,200}"
)
_USERS = regex(r"Users[/\\]")
_STAND_IN_USER = regex(
    r"(?i)(?:user|your|my|me$|you$|name|example|someone|foo|x+$|john|jane|alice|bob$|dev$|developer|demo|test|admin|shared|public"
    r"|default|runner|ubuntu|node$|app|claude|linuxbrew|jovyan|vscode|ec2|pi$|sandbox|agent|oai|site|work|deploy)"
)
# A unit file, a Dockerfile or a command that makes a service account.
_SETS_UP_ACCOUNT = regex(r"\b(?:User=|USER |useradd |adduser )([^\n]{1,120})")
_IN_AN_IMAGE = ("COPY ", "ADD ", "WORKDIR ", "RUN ", "ENV ", "CMD ", "ENTRYPOINT ")
_INSTALL_FOLDER = regex(r"\.(?:claude|codex|cursor|gemini|agents|openclaw|opencode)/skills/|/mnt/skills/")


@family.rule(
    "backslash-path",
    "warning",
    summary=Text("A bundled file's path uses backslashes", "随附文件的路径使用了反斜杠"),
    reason=Text(
        "Forward slashes work on every system; backslashes only on Windows.",
        "正斜杠在所有系统上都有效，反斜杠只在 Windows 上有效。",
    ),
    fix=Text("Use forward slashes.", "改用正斜杠。"),
    source=guides.ANTHROPIC,
    bad=Example(extra="Read `references\\keys.md`.", files=_RULES),
    good=Example(extra="Read `references/keys.md`. Split rows on `\\n`.", files=_RULES),
    fixable=True,
)
def backslash_path(skill: Skill, context: Context) -> Iterator[Hit]:
    entry = skill.entry
    for mention in entry_mentions(skill):
        written = mention.span.of(entry.text)
        if "\\" not in written or mention.target not in skill.files or _is_for_windows(entry, mention):
            continue
        yield Hit(
            Text("`{path}` resolves only on Windows", "`{path}` 只在 Windows 上有效").fill(
                path=excerpt(written, 100)
            ),
            mention.span,
            patch=Patch("safe", (Edit(mention.span, re.sub(r"\\+", "/", written)),)),
        )


def _is_for_windows(file: File, mention: Mention) -> bool:
    block = file.markdown.block_at(mention.span.start)
    opening = file.text[block.span.start : block.span.start + 20] if block and block.kind == "code" else ""
    near = f"{opening} {line_before(file, mention.span)} {mention.path}".lower()
    return re.search(r"powershell|pwsh|windows|```(?:cmd|bat)|\.(?:ps1|bat|cmd)\b", near) is not None


@family.rule(
    "machine-path",
    "warning",
    summary=Text("A path exists only on the author's machine", "路径只存在于作者的机器上"),
    reason=Text(
        "Another user has another home folder, so the command fails.", "其他用户的主目录不同，命令会失败。"
    ),
    fix=Text(
        "Use a path relative to the skill or the project, `~`, or a setting.",
        "改用相对于技能或项目的路径、`~` 或配置项。",
    ),
    source=guides.SPEC,
    bad=Example(extra="Run `python /Users/mkovacs/tools/dedupe.py export.csv`."),
    good=Example(extra="Save the result in `~/exports`."),
)
def machine_path(skill: Skill, context: Context) -> Iterator[Hit]:
    for file in (skill.entry, *(script for script in skill.scripts if "test" not in script.path)):
        text = file.text[:MAX_JUDGED] if file is skill.entry else file.text
        if "/home/" not in text and not _USERS.search(text):
            continue
        accounts = None
        for match in _HOME.finditer(text, file.frontmatter.body_start if file is skill.entry else 0):
            if _STAND_IN_USER.match(match[1]):
                continue
            if accounts is None:
                accounts = {word for setup in _SETS_UP_ACCOUNT.findall(text) for word in setup.split()}
            span = Span(*match.span())
            lead = line_before(file, span)
            is_url = lead[-1:].isalnum() or lead.endswith(("}", ">", "."))
            is_comment = file is not skill.entry and lead.lstrip().startswith(("#", "//", "*"))
            if not (
                match[1] in accounts
                or is_url
                or is_comment
                or lead.startswith(_IN_AN_IMAGE)
                or (file is skill.entry and _is_in_dockerfile(skill, span))
                or match[0].endswith("...")
                or says("example", lead)
            ):
                message = Text("`{path}` is in one person's home folder", "`{path}` 位于某个人的主目录中")
                yield Hit(message.fill(path=excerpt(match[0], 80)), span, file.path)
                break


def _is_in_dockerfile(skill: Skill, span: Span) -> bool:
    fence = fence_at(skill.body, span)
    return fence is not None and fence.language in ("dockerfile", "docker")


@family.rule(
    "install-path",
    "info",
    summary=Text("The skill assumes where it is installed", "技能假定了自己的安装位置"),
    reason=Text(
        "Each agent has folders of its own, and a skill may be installed for a user, in a project or in a plugin.",
        "每个智能体都有自己的目录，技能也可能安装在用户目录、项目或插件中。",
    ),
    fix=Text("Write the path relative to the skill's folder.", "改写为相对于技能目录的路径。"),
    source=guides.SPEC,
    bad=Example(extra="Read `~/.claude/skills/csv-dedupe/references/keys.md`.", files=_RULES),
    good=Example(extra="Read `references/keys.md`.", files=_RULES),
)
def install_path(skill: Skill, context: Context) -> Iterator[Hit]:
    fixed = [
        (mention, match[0])
        for mention in entry_mentions(skill)
        if "skills/" in mention.written
        and mention.target in skill.files
        and (match := _INSTALL_FOLDER.search(mention.written))
    ]
    # A skill that tries several agents' folders has thought of this.
    if len({folder for _, folder in fixed}) == 1:
        first, folder = fixed[0]
        message = Text(
            "`{path}` is found only if the skill is installed in `{folder}`",
            "只有技能安装在 `{folder}` 时才能找到 `{path}`",
        )
        home = first.written.partition(folder)[0] + folder
        yield Hit(message.fill(path=first.target, folder=excerpt(home)), first.span, rewrite=first.target)
