"""How likely a design decision is to bind other features or later changes.

The score is a logistic function of a few plain signs. It orders drafts for a person to approve,
and is too rough to accept anything by.
"""

import math
import re
from dataclasses import dataclass

from hub.openspec.design_decisions import Decision, parse_decisions
from hub.openspec.grammar import fenced_lines
from hub.openspec.rationale import parse_reasoning
from hub.openspec.reader import Change

WORTH_PROPOSING = 0.5
_BASE = -1.8
_OPENING = 700  # Characters of the body that are read. A long body would show every sign.


@dataclass(frozen=True)
class Ranked:
    decision: Decision
    score: float  # From 0 to 1.
    reasons: tuple[str, ...]  # Strongest first; each completes "it …".


@dataclass(frozen=True)
class _Sign:
    """Words that score `in_title` in a title. In a body, up to three score `in_body` each."""

    reason: str
    in_title: float
    in_body: float
    english: str
    chinese: str

    def weigh(self, title: str, body: str) -> float:
        pattern = re.compile(rf"(?a)\b(?:{self.english})\b|{self.chinese}")
        in_body = min(3, len(set(pattern.findall(body))))
        return self.in_title * bool(pattern.search(title)) + self.in_body * in_body


_SIGNS = (
    _Sign(
        "shapes the architecture",
        1.0,
        0.25,
        r"architectur\w+|boundar(?:y|ies)|layer(?:s|ed)?|modules?|runtime|engine|pipeline|registry"
        r"|adapters?|traits?|plugins?|framework|actors?|own(?:s|ed|ership)?|structure|crate"
        r"|separat(?:e|ion)|services?|abstraction|source.of.truth|pattern|systems?|core",
        "架构|边界|分层|职责|分离|抽象|框架|平台|宿主|事实来源|治理|拥有|解耦|领域",
    ),
    _Sign(
        "sets a contract that other work must keep",
        0.9,
        0.25,
        r"contracts?|protocols?|apis?|public|interfaces?|schemas?|formats?|models?|typed|naming"
        r"|namespaces?|versioning|breaking|precedence|resolution order|identifiers?|envelope",
        "契约|协议|接口|规范|命名|格式|优先级|语义|约定|数据模型",
    ),
    _Sign(
        "settles how data is kept",
        0.7,
        0.15,
        r"stor(?:e|ed|age)|persist\w*|databases?|tables?|sql\w*|postgres\w*|snapshot|filesystem"
        r"|transactions?|queue|json[lb]|yaml|toml",
        "存储|持久化|数据库|事务",
    ),
    _Sign(
        "reaches across the product",
        0.8,
        0.25,
        r"all|every\w*|across|shared|global(?:ly)?|unif\w+|single|canonical|central\w*|consistent\w*",
        "所有|全部|全局|统一|单一|唯一|通用|共享|一律",
    ),
    _Sign(
        "is meant to outlive the change",
        0.6,
        0.25,
        r"future|long.term|extensib\w+|conventions?|principles?|polic(?:y|ies)|invariants?|always"
        r"|never|standardi[sz]\w+|going forward|from now on",
        "未来|后续|长期|扩展点|原则|不得|禁止|始终",
    ),
    _Sign(
        "concerns security or privacy",
        0.6,
        0.2,
        r"security|privacy|secrets?|trust\w*|auth[nz]?|authenticat\w+|authori[sz]\w+|encrypt\w+"
        r"|credentials?|tenan\w+|personal data",
        "安全|隐私|密钥|信任|认证|鉴权|租户",
    ),
    _Sign(
        "chooses a technology",
        0.7,
        0.25,
        r"adopt\w*|librar(?:y|ies)|sdk|dependenc(?:y|ies)|ecosystem|language|stack",
        "选型|引入|依赖|生态|技术栈",
    ),
    _Sign(
        "is about tests, documents or the rollout",
        -1.5,
        -0.15,
        r"test\w*|fixtures?|smoke|coverage|ci|docs?|document\w*|readme|guidance|runbook|cleanup"
        r"|migrat\w+|legacy|rollout|scripts?|deferr?\w*|this change|whether|for now"
        r"|out of scope",
        "测试|文档|迁移|清理|本次|一期",
    ),
    _Sign(
        "is about one screen or command",
        -0.9,
        -0.15,
        r"ui|ux|buttons?|tabs?|pages?|menus?|icons?|layout|dialog|panel|messages?|prompts?|flags?"
        r"|options?|commands?|helpers?|functions?|fields?|parameters?|warn\w*|hints?|detect\w*|display\w*|shows?",
        "按钮|页面|菜单|图标|弹窗|组件|展示|提示|列表|刷新",
    ),
)
_SMALL_STEP = re.compile(
    r"(?:add|keep|preserve|reuse|extend|update|remove|rename|fix|include|apply|pass|accept)\b"
)
_CONTRAST = re.compile(r"\b(?:over|vs|versus|instead of|rather than|not)\b|而非|而不是")


def rank_decisions(change: Change) -> list[Ranked]:
    """The decisions of the change's design, best first."""
    ranked = (rank(decision, len(change.deltas)) for decision in parse_decisions(change.design))
    return sorted(ranked, key=lambda each: -each.score)


def is_small_step(title: str) -> bool:
    return bool(_SMALL_STEP.match(title.lower()))


def rank(decision: Decision, capabilities: int) -> Ranked:
    title = decision.title.lower()
    prose = (line for line, fenced in fenced_lines(decision.body) if not fenced)
    body = " ".join(prose)[:_OPENING].lower()
    weighed = bool(parse_reasoning(decision.body).rejected or _CONTRAST.search(title))
    weights = {sign.reason: sign.weigh(title, body) for sign in _SIGNS} | {
        "was chosen over alternatives": 0.5 * weighed,
        f"comes from a change to {capabilities} capabilities": 0.4 * (capabilities > 2),
        "leads its design": 0.4 * (decision.position == 0),
        "is a small step": -0.7 * is_small_step(title),
    }
    reasons = sorted((r for r in weights if weights[r] >= 0.4), key=lambda r: -weights[r])
    score = 1 / (1 + math.exp(-_BASE - sum(weights.values())))
    return Ranked(decision, round(score, 3), tuple(reasons))
