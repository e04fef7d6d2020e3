"""Will it load? Each agent's verdict on a skill, with its reasons."""

from collections.abc import Mapping, Sequence

from skillgauge.agents.conditions import CONDITIONS, FATAL
from skillgauge.agents.profile import Agent, all_agents
from skillgauge.results.loads import VERDICT_RANK, Obstacle, Verdict
from skillgauge.skill.model import Skill, per_skill


@per_skill
def obstacles(skill: Skill) -> Mapping[str, tuple[Obstacle, ...]]:
    """What stands in each agent's way, worst first, by agent id."""
    shared: dict[str, object] = {}
    return {agent.id: _obstacles_for(skill, agent, shared) for agent in all_agents()}


def verdict(found: Sequence[Obstacle]) -> Verdict:
    """The verdict that some obstacles, worst first, amount to."""
    return found[0].verdict if found else "yes"


def _obstacles_for(skill: Skill, agent: Agent, shared: dict[str, object]) -> tuple[Obstacle, ...]:
    found = []
    for name, reaction in agent.reactions.items():
        condition = CONDITIONS[name]
        if condition.per_agent or name not in shared:
            shared[name] = condition.holds(skill, agent)
        if detail := shared[name]:
            found.append(Obstacle(reaction, condition.reason.fill(detail=detail), condition.rule))
            if name in FATAL:
                break
    return tuple(sorted(found, key=lambda obstacle: -VERDICT_RANK[obstacle.verdict])) if found else ()
