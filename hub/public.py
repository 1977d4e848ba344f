"""The public API, importable from `hub`. Nothing else is promised to stay."""

from hub.api import Hub
from hub.changeset.event import Event
from hub.changeset.result import Change, Citation, Match, Result
from hub.errors import (
    ConflictError,
    HubError,
    InputError,
    NotFoundError,
    SchemaError,
    SealedError,
    StorageError,
)
from hub.findings import Finding, Report
from hub.schema.page import Page
from hub.search.rank import Hit
from hub.triggers.accept import Accept
from hub.triggers.archive import Archive
from hub.triggers.ask import Ask
from hub.triggers.audit import Audit
from hub.triggers.bug import Bug
from hub.triggers.confirm import Confirm
from hub.triggers.decision import Decision
from hub.triggers.edit import Edit
from hub.triggers.feature import Feature
from hub.triggers.feedback import Feedback
from hub.triggers.handoff import Handoff
from hub.triggers.implement import Implement
from hub.triggers.ingest import Ingest
from hub.triggers.merge import Merge
from hub.triggers.milestone import Milestone
from hub.triggers.new import New
from hub.triggers.note import Note
from hub.triggers.person import Person
from hub.triggers.question import Question
from hub.triggers.refresh import Refresh
from hub.triggers.reject import Reject
from hub.triggers.rename import Rename
from hub.triggers.reseal import Reseal
from hub.triggers.retire import Retire
from hub.triggers.risk import Risk
from hub.triggers.rule import Rule
from hub.triggers.save import Save
from hub.triggers.set import Set
from hub.triggers.stack import Stack
from hub.triggers.triage import Triage
from hub.triggers.vision import Vision

__all__ = [
    "Accept",
    "Archive",
    "Ask",
    "Audit",
    "Bug",
    "Change",
    "Citation",
    "Confirm",
    "ConflictError",
    "Decision",
    "Edit",
    "Event",
    "Feature",
    "Feedback",
    "Finding",
    "Handoff",
    "Hit",
    "Hub",
    "HubError",
    "Implement",
    "Ingest",
    "InputError",
    "Match",
    "Merge",
    "Milestone",
    "New",
    "NotFoundError",
    "Note",
    "Page",
    "Person",
    "Question",
    "Refresh",
    "Reject",
    "Rename",
    "Report",
    "Reseal",
    "Result",
    "Retire",
    "Risk",
    "Rule",
    "Save",
    "SchemaError",
    "SealedError",
    "Set",
    "Stack",
    "StorageError",
    "Triage",
    "Vision",
]
