"""What a skill costs in tokens, weighed by how often each part is loaded."""

from msgspec import Struct

from skillgauge.results.quality import CostAssessment
from skillgauge.scoring.measures.bundle import supporting_documents, working_scripts
from skillgauge.scoring.measures.duplication import duplicated_prose
from skillgauge.skill.model import Skill
from skillgauge.text.messages import Text
from skillgauge.text.numbers import clamp, round_half_up
from skillgauge.text.tokens import estimate_tokens

_CHEAPEST, _DEAREST = 75, 331
_TIERS = (
    (88, Text("LEAN", "精简")),
    (58, Text("MODERATE", "适中")),
    (35, Text("HEAVY", "偏重")),
    (0, Text("BLOATED", "臃肿")),
)


class CostRates(Struct, frozen=True):
    """Assumptions, not measurements: how often a session fires the skill, and a run reads a bundled file."""

    invocation_rate: float = 1 / 50
    read_rate: float = 0.4


def assess_cost(skill: Skill, rates: CostRates) -> CostAssessment:
    always_on = estimate_tokens(skill.listing) if skill.model_invocable else 0
    on_invoke = skill.body_tokens
    on_demand = sum(
        estimate_tokens(file.text) for file in (*supporting_documents(skill), *working_scripts(skill))
    )
    per_session = always_on + rates.invocation_rate * (on_invoke + rates.read_rate * on_demand)
    score = round_half_up(100 * clamp((_DEAREST - per_session) / (_DEAREST - _CHEAPEST)))
    tier = next(tier for floor, tier in _TIERS if score >= floor)
    duplicates = duplicated_prose(skill)
    return CostAssessment(
        score=score,
        tier=str(tier),
        tier_label=tier,
        always_on=always_on,
        on_invoke=on_invoke,
        on_demand=on_demand,
        per_session=round_half_up(per_session),
        recoverable=sum(duplicate.tokens for duplicate in duplicates),
        duplicates=duplicates,
    )
