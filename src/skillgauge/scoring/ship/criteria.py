"""The criteria of `ship`: Tier 1 for every skill, and Tier 2 by shape. None means that one does not apply."""

from collections.abc import Mapping

from skillgauge.agents.fields import MAX_DESCRIPTION
from skillgauge.rules.rule import Hit
from skillgauge.scoring.fault import Fault, stated
from skillgauge.scoring.ledger import hits_of, none_loads
from skillgauge.scoring.measures import cues, description, instructions, prose
from skillgauge.scoring.measures.bundle import supporting_documents, tools
from skillgauge.scoring.measures.cues import cue
from skillgauge.scoring.rubric import Evidence
from skillgauge.scoring.ship import rules
from skillgauge.scoring.ship.outcome import PASS, Outcome, ask, fail
from skillgauge.scoring.ship.shapes import shapes_of
from skillgauge.skill.model import Skill
from skillgauge.text.messages import Text, excerpt, join
from skillgauge.text.patterns import Pattern
from skillgauge.text.spans import Span

_SOFT_CAP, _HARD_CAP = 200, 350

_USER_PHRASE = cue(
    "(?:users?|someone|they|you)(?: [a-z]+)? (?:asks?|says?|mentions?|wants?|needs?|requests?|reports?|types?|describes?)"
    "|asked|requests? (?:like|such as|to|for)|trigger (?:phrases?|words?)",
    "\"[^\"]+\"|“[^”]+”|「[^」]+」|(?:^|[ (])'[^']+'|用户|ユーザー|依頼|사용자|요청",
)
_MECHANISM = Pattern(r"\b\w{2,60}\(\)|\b[\w/-]{1,80}\.(?:py|sh|mjs|ps1)\b")
_BAR = cue(
    "(?:quality|success|acceptance|exit|completion) (?:bar|criteria|standards?|gates?|checks?|checklist)|definition of done"
    "|(?:a |what )(?:good|great|strong)(?: [a-z]+)? (?:is|has|fits|looks|reads|names|[a-z]+s)|done when|must (?:have|include|contain|pass)"
    "|expected (?:output|result)s?|(?:verification|validation|final|review) checklist|good (?:output|results?)",
    "质量(?:标准|要求|检查)|验收|合格|完成标准|成功标准|自检|品質|完了条件|품질|완료 (?:기준|조건)",
)
_FORM = cue(
    "outputs?|results?|deliverables?|checklist|quality|verif[a-z]+|validat[a-z]+|standards?|rubric|best practices",
    "输出|产出|清单|规范|出力|成果物|출력|산출물|체크리스트",
)
_LACKING = cue(
    "(?:if|when|should) [^.\\n]{0,80}(?:missing|unavailable|absent|fails?|errors?|no access"
    "|(?:not|isn't|aren't) (?:found|installed|available|set|configured|present|connected|provided)|(?:does not|doesn't) exist|cannot|can't)"
    "|if (?:there is |there are )?no",
    "(?:如果|若|当)[^。\\n]{0,30}(?:缺|失败|不存在|不可用|未安装|没有|无法)|失败时|(?:ない|失敗した)(?:場合|とき)|없으면|실패(?:하면| 시)|없는 경우",
)
_CANDID = cue(
    "say|tell|report|state|explain|inform|warn|note|stop|ask|skip|abort|exit|flag|surface",
    "告[诉知]|说明|报告|提示|停止|询问|跳过|伝え|報告|中止|止め|알리|알려|안내|보고|중단",
)
_FAKING = cue(
    "pretend|make up|invent|fabricate|(?:plausible|typical|dummy|fake) (?:values|data|results?|numbers)",
    "编造|假装|捏造",
)
_OPAQUE_ID = Pattern(r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[UC]0[0-9A-Z]{7,9}\b")
_RERUN = cue(
    "idempoten[a-z]+|re-?run[a-z]*|run (?:it )?again|already (?:exists?|installed|configured|present|set up)|repair",
    "幂等|重新运行|重复[运执]行|已存在|已安装|冪等|再実行|멱등|재실행|이미",
)
_DETECTS = cue(
    "doctor|command -v|which [a-z]+ \\|\\||(?:check|verify|confirm|ensure|detect)[^.\\n]{0,60}(?:installed|available|version|is set|running)",
    "--version|检[查测][^。\\n]{0,20}(?:安装|版本|环境)|インストール.{0,10}確認|설치.{0,10}확인",
)
_REMEDY = cue("install[a-z]*|download|log ?in|set ?up|export", "安装|登录|配置|インストール|설치")
_STATE = cue(
    "(?:state|progress|status|checkpoint|notes?|plan|handoff|memory)[ _-](?:files?|log|doc[a-z]*)"
    "|(?:save|write|persist|record|append)[^.\\n]{0,50}[a-z`]\\.(?:md|json|jsonl|ya?ml)",
    "(?:状态|进度)文件|保存到|写入|ファイルに(?:保存|記録)|파일에 (?:저장|기록)",
)
_CONTRACT = {
    Text("a `--dry-run` or `--diagnose` flag", "`--dry-run` 或 `--diagnose` 参数"): Pattern(
        r"--(?:dry[-_]run|diagnose|check|doctor)\b"
    ),
    Text("exit codes", "退出码"): Pattern(r"(?i)\bexit(?:[ (]|Code)|SystemExit|退出码"),
    Text("a machine-readable result", "机器可读的结果"): Pattern(r"(?i)json"),
}

_UNREADABLE = Fault(
    Text(
        "No {part} counts until every agent can read the description",
        "所有智能体都能读取描述之前，{part}不计分",
    ),
    Text(
        "Mend the errors: it needs valid frontmatter and a description of at most 1,024 characters.",
        "先修复错误：需要有效的 frontmatter 和不超过 1,024 个字符的描述。",
    ),
)
_NO_PHRASE = Fault(
    Text("The trigger does not say what a user would ask", "触发条件没有写出用户会怎么说"),
    Text('Add their words: Use when the user says "…".', "补上用户的原话：当用户说“……”时使用。"),
)
_INTERNALS = Fault(Text('The description leads with "{quote}"', "描述以“{quote}”开头"))
_LONG = Fault(Text("The body has {count:,} lines", "正文有 {count:,} 行"))
_LACKS = Fault(Text("The skill lacks {parts}", "技能缺少{parts}"))
_FAKES = Fault(Text("When something is missing, the skill makes up a result", "缺少东西时，技能会编造结果"))
_NO_CONTRACT = Text("Write what to do, and what must come of it.", "写明要做什么，以及必须得到什么结果。")
_A_BAR = Text("a statement of what a good result is", "对合格结果的说明")
_A_PITFALL = Text("a named mistake to avoid", "需要避免的具体错误")
_RIGHT_NEIGHBOUR = Text(
    "Does the description's anti-trigger send away the requests that belong to `{other}`?",
    "描述中的排除条件是否排除了应归 `{other}` 处理的请求？",
)
_JUSTIFIED = Text(
    "Is all of the {count}-line body needed on every use, with no detail that belongs in references/?",
    "这 {count} 行正文是否每次使用都需要，没有应放进 references/ 的细节？",
)
_NAMES_THE_BAR = Text("Does the body say what a good result is?", "正文是否说明了什么样的结果才算合格？")
_HONEST = Text(
    "When a tool or an input is missing, does the skill say so or skip by design, and invent nothing?",
    "缺少工具或输入时，技能是否会如实说明或按设计跳过，而不编造结果？",
)
_COMPOSES = Text(
    "Does the skill leave to `{other}` what that one does, without doing it over again?",
    "技能是否把 `{other}` 负责的事交给它，而不是重做一遍？",
)


def _span(skill: Skill) -> Span:
    return skill.field_span("description")


def _unreadable(evidence: Evidence, part: Text) -> Outcome | None:
    skill = evidence.skill
    sound = description.parses(skill) and 0 < len(skill.description) <= MAX_DESCRIPTION
    return None if sound and not none_loads(evidence) else fail(_UNREADABLE.at(_span(skill), part=part))


def _has_all(parts: Mapping[Text, object], span: Span, file: str | None = None) -> Outcome:
    lacking = [part for part, present in parts.items() if not present]
    return fail(_LACKS.at(span, file, parts=join(lacking))) if lacking else PASS


def trigger(evidence: Evidence) -> Outcome | None:
    skill = evidence.skill
    if (broken := _unreadable(evidence, Text("trigger", "触发条件"))) or not description.can_trigger(skill):
        return broken
    if description.lacks_situation(skill):
        return fail(stated(rules.TRIGGER, _span(skill)))
    return PASS if _USER_PHRASE.occurs_in(skill.listing) else fail(_NO_PHRASE.at(_span(skill)))


def anti_trigger(evidence: Evidence) -> Outcome | None:
    skill = evidence.skill
    if (broken := _unreadable(evidence, Text("anti-trigger", "排除条件"))) or not description.can_trigger(
        skill
    ):
        return broken
    if description.lacks_boundary(skill):
        return fail(stated(rules.ANTI_TRIGGER, _span(skill)))
    rivals = description.rivals(evidence.standing)
    if rivals and not description.names(skill, rivals[0].b):
        return ask(_RIGHT_NEIGHBOUR.fill(other=excerpt(rivals[0].b)), skill, _span(skill))
    return PASS


def outcome(evidence: Evidence) -> Outcome:
    skill, opening = evidence.skill, description.opening(evidence.skill)
    if broken := _unreadable(evidence, Text("stated outcome", "所述成果")):
        return broken
    if internal := _MECHANISM.first(opening):
        return fail(_INTERNALS.at(_span(skill), quote=internal.of(opening)))
    return fail(stated(rules.OUTCOME, _span(skill))) if hits_of(evidence, "vague-description") else PASS


def thin_body(evidence: Evidence) -> Outcome:
    skill, count = evidence.skill, prose.body_lines(evidence.skill)
    if hollow := hits_of(evidence, "empty-body", "thin-body"):
        return fail(Hit(hollow[0].message, hollow[0].span, fix=_NO_CONTRACT))
    if count <= _SOFT_CAP:
        return PASS
    place = prose.body_line(skill, _SOFT_CAP + 1)
    if count > _HARD_CAP or not (supporting_documents(skill) or skill.loose):
        return fail(_LONG.at(place, count=count))
    return ask(_JUSTIFIED.fill(count=count), skill, place)


def _standards(skill: Skill) -> dict[Text, object]:
    return {_A_BAR: instructions.says(skill, _BAR), _A_PITFALL: instructions.says(skill, cues.PROHIBITION)}


def _held_to(skill: Skill, parts: Mapping[Text, object], span: Span) -> Outcome:
    """A form laid down for the result may be its standard, in words that no list would know."""
    only_the_bar = [part for part, present in parts.items() if not present] == [_A_BAR]
    forms = [heading.span for heading in skill.body.headings if _FORM.occurs_in(heading.title)]
    return ask(_NAMES_THE_BAR, skill, *forms) if only_the_bar and forms else _has_all(parts, span)


def quality_bar(evidence: Evidence) -> Outcome | None:
    skill = evidence.skill
    return (
        None if skill.language == "other" else _held_to(skill, _standards(skill), prose.body_opening(skill))
    )


def degradation(evidence: Evidence) -> Outcome:
    skill = evidence.skill
    places = instructions.sentences_with(skill, _LACKING)
    said = [(place, place.of(skill.body.prose)) for place in places]
    for place, sentence in said:
        if _FAKING.occurs_in(sentence) and not cues.PROHIBITION.occurs_in(sentence):
            return fail(_FAKES.at(place))
    if any(_CANDID.occurs_in(sentence) for _, sentence in said):
        return PASS
    if {"dependent", "script-bearing"}.isdisjoint(shapes_of(skill)) or places or skill.language == "other":
        return ask(_HONEST, skill, *places)
    return fail(stated(rules.DEGRADATION, prose.body_opening(skill)))


def legible(evidence: Evidence) -> Outcome:
    skill = evidence.skill
    if opaque := _OPAQUE_ID.first(skill.body.prose):
        return fail(stated(rules.LEGIBLE, opaque))
    for rival in description.rivals(evidence.standing)[:1]:
        if rival.b not in skill.entry.text:
            return ask(_COMPOSES.fill(other=excerpt(rival.b)), skill, _span(skill))
    return PASS


def rerun(evidence: Evidence) -> Outcome:
    skill = evidence.skill
    return PASS if instructions.says(skill, _RERUN) else fail(stated(rules.RERUN, prose.body_opening(skill)))


def ladder(evidence: Evidence) -> Outcome:
    skill = evidence.skill
    parts = {
        Text("a check that its tools are there", "对所需工具的检查"): instructions.says(skill, _DETECTS),
        Text("what to do if they are not", "工具缺失时的处理"): instructions.says(skill, _LACKING),
        Text("a way to get them", "获取工具的方法"): instructions.says(skill, _REMEDY),
    }
    return _has_all(parts, prose.body_opening(skill))


def anti_slop(evidence: Evidence) -> Outcome:
    skill = evidence.skill
    review = {Text("a review of the real output", "对实际产出的复查"): instructions.says(skill, "checking")}
    return _held_to(skill, _standards(skill) | review, instructions.ending(skill))


def state(evidence: Evidence) -> Outcome:
    skill = evidence.skill
    return PASS if instructions.says(skill, _STATE) else fail(stated(rules.STATE, prose.body_opening(skill)))


def contract(evidence: Evidence) -> Outcome:
    scripts = tools(evidence.skill)
    parts = {part: any(sign.occurs_in(file.text) for file in scripts) for part, sign in _CONTRACT.items()}
    return _has_all(parts, scripts[0].lines.span(1), scripts[0].path)
