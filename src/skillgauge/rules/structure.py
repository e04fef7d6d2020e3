"""Rules about the body's size and its Markdown."""

import re
from collections.abc import Iterator
from itertools import pairwise

from skillgauge.rules import guides
from skillgauge.rules.example import Example
from skillgauge.rules.rule import Context, Family, Hit
from skillgauge.rules.signals.anchors import heading_anchors
from skillgauge.rules.substance import body_opening
from skillgauge.skill.markdown import Fence, Markdown
from skillgauge.skill.model import Skill, per_skill
from skillgauge.text.messages import Text, excerpt
from skillgauge.text.patterns import regex
from skillgauge.text.tokens import estimate_tokens
from skillgauge.text.urls import percent_decoded

family = Family("structure")

MAX_TOKENS = 5000
MAX_LINES = 500
# Tokens are estimated: a body may be over the limit from the first figure, and surely is from the second.
_LIKELY_OVER, _SURELY_OVER = 5250, 6000
_TOKENS_WITHOUT_HEADINGS = 1200

_TABLES = [
    f"- Table `t{number}` has its key in column {number % 9}, and its date in the last one.\n"
    for number in range(520)
]
_STEP = regex(
    r"(?i)\W{0,4}(step|phase|步骤|第(?= ?\d\d? ?(?:步|[阶階]段|段階))|ステップ|단계) ?(\d{1,2})(?![.\d]\d|[a-z\d]| ?[-–~&+/,] ?\d)"
)
_INNER_OPENER = regex(r"(?m)^ {0,3}(`{3,})[A-Za-z]")


@family.rule(
    "body-too-long",
    "warning",
    summary=Text("The body is longer than the guides allow", "正文超出了指南建议的长度"),
    reason=Text(
        "All of it is loaded on every use, and after compaction Claude Code keeps only a skill's first 5,000 tokens.",
        "每次使用都会加载全部正文，而且上下文压缩后 Claude Code 只保留每个技能的前 5,000 个 token。",
    ),
    fix=Text(
        "Move what only some tasks need into `references/`, and say when to read each file.",
        "把只有部分任务才需要的内容移到 `references/`，并说明何时阅读各文件。",
    ),
    source=guides.SPEC,
    bad=Example(extra="".join(_TABLES)),
    good=Example(
        extra="Read `references/tables.md` for each table's key.",
        files={"references/tables.md": "".join(_TABLES[:3])},
    ),
)
def body_too_long(skill: Skill, context: Context) -> Iterator[Hit]:
    tokens = written = skill.body_tokens
    if written > _LIKELY_OVER:
        # Measured unwrapped, so that the width of an editor changes nothing.
        tokens = estimate_tokens(" ".join(skill.body_text.split()))
    if tokens > _LIKELY_OVER:
        message = Text(
            "The body has about {tokens:,} tokens; the guides allow {limit:,}",
            "正文约有 {tokens:,} 个 token；指南建议不超过 {limit:,}",
        )
        yield Hit(
            message.fill(tokens=written, limit=MAX_TOKENS),
            body_opening(skill),
            fix=_what_to_move(skill),
            severity=None if tokens > _SURELY_OVER else "info",
            extent=min(tokens / MAX_TOKENS, 4),
        )
    elif (real := skill.body_text.count("\n") + 1) > MAX_LINES and _unwrapped_lines(skill.body) > MAX_LINES:
        message = Text(
            "The body has {lines:,} lines; the guides allow {limit}",
            "正文共 {lines:,} 行；指南建议不超过 {limit}",
        )
        filled = message.fill(lines=real, limit=MAX_LINES)
        yield Hit(filled, body_opening(skill), fix=_what_to_move(skill), severity="info", extent=0.5)


def _unwrapped_lines(body: Markdown) -> int:
    return 2 * len(body.headings) + len(body.blocks) + sum(f.code.count("\n") + 2 for f in body.fences)


def _what_to_move(skill: Skill) -> Text | None:
    """Names the two largest of the main sections."""
    headings, text = skill.body.headings, skill.entry.text
    level = next((n for n in range(1, 4) if sum(heading.level <= n for heading in headings) >= 4), None)
    if level is None:
        return None
    main = [heading for heading in headings if heading.level <= level]
    ends = [*(heading.span.start for heading in main[1:]), len(text)]
    sizes = [
        (estimate_tokens(text[h.span.start : end]), h.title.partition(" {#")[0])
        for h, end in zip(main, ends, strict=True)
    ]
    (tokens, title), (next_tokens, next_title) = sorted(sizes, reverse=True)[:2]
    return Text(
        "Move what only some tasks need into `references/`, and say when to read it. "
        "The largest sections are “{title}” ({tokens:,} tokens) and “{next_title}” ({next_tokens:,}).",
        "把只有部分任务才需要的内容移到 `references/`，并说明何时阅读。"
        "最大的章节是“{title}”（{tokens:,} 个 token）和“{next_title}”（{next_tokens:,} 个）。",
    ).fill(
        title=excerpt(title, 40), tokens=tokens, next_title=excerpt(next_title, 40), next_tokens=next_tokens
    )


@family.rule(
    "no-headings",
    "info",
    summary=Text("A long body has no headings", "较长的正文没有标题"),
    reason=Text("Headings let an agent find the part that applies.", "标题能帮助智能体找到适用的部分。"),
    fix=Text("Divide it into sections, one for each task or topic.", "按任务或主题划分章节。"),
    source=guides.PRACTICES,
    bad=Example(body="".join(_TABLES[:80])),
    good=Example(body="## Orders\n\n" + "".join(_TABLES[:40]) + "\n## Refunds\n\n" + "".join(_TABLES[40:80])),
)
def no_headings(skill: Skill, context: Context) -> Iterator[Hit]:
    body = skill.body
    if (
        len(body.headings) < 2
        and not body.html
        and (tokens := skill.body_tokens) > _TOKENS_WITHOUT_HEADINGS
        # Code is found by the line that leads into it.
        and tokens - sum(estimate_tokens(fence.code) for fence in body.fences) > _TOKENS_WITHOUT_HEADINGS
    ):
        yield Hit(
            Text("About {tokens:,} tokens in one section", "约 {tokens:,} 个 token 挤在同一节里").fill(
                tokens=tokens
            ),
            body_opening(skill),
        )


@family.rule(
    "skipped-heading-level",
    "info",
    summary=Text("A heading skips a level", "标题跳过了一个层级"),
    reason=Text(
        "The outline is harder to follow. Models are rarely misled, so this is off unless asked for.",
        "大纲会更难理解。模型很少因此出错，所以本规则默认关闭。",
    ),
    fix=Text("Go down one level at a time.", "每次只下降一级。"),
    source=guides.COMMONMARK,
    bad=Example(extra="### Ties\n\nKeep the fuller row."),
    good=Example(extra="## Ties\n\nKeep the fuller row."),
    opt_in=True,
)
def skipped_heading_level(skill: Skill, context: Context) -> Iterator[Hit]:
    for above, heading in pairwise(skill.body.headings):
        if heading.level > above.level + 1:
            message = Text("Level {level} follows level {above}", "{above} 级标题之后直接出现 {level} 级标题")
            yield Hit(message.fill(level=heading.level, above=above.level), heading.span)


@family.rule(
    "broken-fence",
    "warning",
    summary=Text("A code fence does not end where it should", "代码块没有在应当结束的位置结束"),
    reason=Text(
        "Instructions then read as part of a sample, and the sample's text as instructions.",
        "这样指令会被当成示例的一部分，示例内容反而被当成指令。",
    ),
    fix=Text(
        "Close the fence. To put one fence inside another, give the outer one four backticks.",
        "闭合代码块。嵌套代码块时，外层请使用四个反引号。",
    ),
    source=guides.COMMONMARK,
    bad=Example(extra="```bash\nsort -u export.csv\n\nThen count the rows."),
    good=Example(extra="```bash\nsort -u export.csv\n```\n\nThen count the rows."),
)
def broken_fence(skill: Skill, context: Context) -> Iterator[Hit]:
    if fault := _fence_fault(skill):
        yield fault


@per_skill
def _fence_fault(skill: Skill) -> Hit | None:
    """One fault upsets every fence after it, so this is only the first."""
    text = skill.entry.text
    suspects = [fence for fence in skill.body.fences if "```" in fence.code or not fence.closed]
    if not suspects or any("```" in span.of(text) for span in skill.body.html):
        return None
    lines = skill.entry.lines
    for fence in suspects:
        inner = _swallowed_opener(text, fence)
        if inner and not fence.language and fence.code.startswith("\n"):
            message = Text(
                "No fence is open here, so this opens one, which swallows the text down to line {line}",
                "此处没有未闭合的代码块，这一行因此开启了新的代码块，并吞掉了直到第 {line} 行的内容",
            )
            fix = Text(
                "Remove it, or give the fence that it should close four backticks.",
                "删除这一行，或把它本应闭合的代码块改用四个反引号。",
            )
            last_line = lines.position(fence.span.end - 1)[0]
            return Hit(message.fill(line=last_line), lines.around(fence.span.start), fix=fix)
        if inner:
            message = Text(
                "This fence opens inside the one at line {line}, so its end closes that one",
                "此代码块开在第 {line} 行的代码块内部，它的结束标记会提前闭合外层",
            )
            return Hit(message.fill(line=lines.position(fence.span.start)[0]), lines.around(inner))
        if not fence.closed and not text[fence.span.end :].strip():
            line = lines.around(fence.span.start)
            if fence.language or fence.code.strip():
                return Hit(Text("This fence is never closed", "此代码块没有闭合"), line, extent=2)
            # Nothing follows that it could swallow.
            message = Text("This last fence closes nothing", "最后这个代码块标记没有可闭合的对象")
            return Hit(message, line, fix=Text("Remove it.", "删除这一行。"), severity="info", extent=0.3)
    return None


def _swallowed_opener(text: str, fence: Fence) -> int | None:
    if not fence.fenced or not text.startswith("```", fence.span.start):
        return None
    inner = _INNER_OPENER.search(fence.code)
    if inner is None or text.startswith(inner[1] + "`", fence.span.start):
        return None
    return fence.content.start + inner.start(1)


@family.rule(
    "untagged-fence",
    "info",
    summary=Text("A code fence names no language", "代码块没有标注语言"),
    reason=Text(
        "A tag tells a command from its output. Models mostly guess right, so this is off unless asked for.",
        "标注可以区分命令与输出。模型通常能猜对，所以本规则默认关闭。",
    ),
    fix=Text(
        "Put `bash`, `json`, `text` or the like after the backticks.",
        "在反引号后写上 `bash`、`json`、`text` 等。",
    ),
    source=guides.COMMONMARK,
    bad=Example(extra="```\nsort -u export.csv\n```"),
    good=Example(extra="```bash\nsort -u export.csv\n```"),
    opt_in=True,
)
def untagged_fence(skill: Skill, context: Context) -> Iterator[Hit]:
    for fence in skill.body.fences:
        if fence.fenced and not fence.language:
            yield Hit(
                Text("No language after the backticks", "反引号后没有语言标注"),
                skill.entry.lines.around(fence.span.start),
            )


@family.rule(
    "step-numbering",
    "info",
    summary=Text("A step's number is skipped or used twice", "步骤编号有缺漏或重复"),
    reason=Text(
        "The agent cannot tell whether a step is missing, or which one a later mention means.",
        "智能体无法判断是否缺了步骤，也分不清后文指的是哪一步。",
    ),
    fix=Text("Restore the missing step, or renumber.", "补回缺失的步骤，或重新编号。"),
    source=guides.ANTHROPIC,
    bad=Example(extra="## Step 1: Sort\n\nSort by key.\n\n## Step 3: Save\n\nSave as CSV."),
    good=Example(extra="## Step 1: Sort\n\nSort by key.\n\n## Step 2: Save\n\nSave as CSV."),
)
def step_numbering(skill: Skill, context: Context) -> Iterator[Hit]:
    titled = [(heading, _STEP.match(heading.title)) for heading in skill.body.headings if heading.level > 1]
    for (above, before), (heading, after) in pairwise(titled):
        if not (before and after) or above.level != heading.level or before[1] != after[1]:
            continue
        step = int(after[2]) - int(before[2])
        # “Step 2 (macOS)” may rightly follow “Step 2 (Linux)”.
        if step > 1 or (step == 0 and not re.search(r"[(（]", heading.title)):
            message = Text("“{title}” follows number {number}", "“{title}”紧跟在编号 {number} 之后")
            yield Hit(message.fill(title=excerpt(heading.title), number=before[2]), heading.span)


@family.rule(
    "broken-anchor",
    "info",
    summary=Text("A link points to a section that does not exist", "链接指向不存在的章节"),
    reason=Text(
        "The agent is sent to guidance that was renamed or removed.", "智能体会被引向已改名或已删除的内容。"
    ),
    fix=Text("Point the link at a present heading, or remove it.", "让链接指向现有的标题，或将其删除。"),
    source=guides.COMMONMARK,
    bad=Example(extra="See [ties](#ties)."),
    good=Example(extra="See [ties](#ties).\n\n## Ties\n\nKeep the fuller row."),
)
def broken_anchor(skill: Skill, context: Context) -> Iterator[Hit]:
    links = [link for link in skill.body.links[:500] if link.target.startswith("#")]
    # Past a broken fence, headings pass for code and samples for text.
    if not links or _fence_fault(skill):
        return
    known = "\n".join(map(_letters, heading_anchors(skill.body.headings)[:2000]))
    for link in links:
        wanted = percent_decoded(link.target[1:])
        if _letters(wanted) in known or wanted == "top":
            continue
        if f'"{wanted}"' not in skill.entry.text and f"{{#{wanted}}}" not in skill.entry.text:
            yield Hit(
                Text("No heading matches `#{anchor}`", "没有与 `#{anchor}` 对应的标题").fill(
                    anchor=excerpt(wanted)
                ),
                link.target_span,
            )


def _letters(anchor: str) -> str:
    """A model finds a heading by its words, whatever the punctuation and numbers."""
    return "".join(filter(str.isalpha, anchor.lower()))
