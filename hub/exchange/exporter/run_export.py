"""`hub export`: chooses the hubs and the form, and writes the files."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hub.changeset.new_page import nameable
from hub.changeset.result import Result
from hub.common.names import did_you_mean, fold_name, slug
from hub.common.phrases import counted, joined
from hub.context.sections import size
from hub.errors import ConflictError, InputError, NotFoundError
from hub.exchange.exporter.bundle import Bundle, Mask, bundle
from hub.exchange.exporter.mask_hosts import masked, masks_in
from hub.exchange.exporter.to_three_files import rule_blocks, three_files
from hub.exchange.outside_files import read_file, write_files
from hub.store.access import reading
from hub.store.edits import Edit
from hub.store.location import Location
from hub.store.snapshot import Snapshot
from hub.store.workspaces import Project, shared_hub, workspace_at, workspace_of

FILE_NAME = "hub-export.md"

_BYTES_PER_TOKEN = 4
_ARCHIVES = [f"references/{name}-archive.md" for name in ("decisions", "context", "stack")]
# A hash on an export's first line. While it matches the text, the file is safe to replace.
_STAMP = re.compile(rb" <!-- exported ([0-9a-f]{8}) -->")
_STAMP_BYTES = len(" <!-- exported 12345678 -->")


def make_bundle(
    location: Location, projects: Sequence[str], max_tokens: int, *, include_infra: bool
) -> Bundle:
    """The chosen hubs as one masked text of at most `max_tokens`."""
    hubs, rules_from = _chosen(location, projects)
    budget = max_tokens * _BYTES_PER_TOKEN - _STAMP_BYTES
    return bundle(hubs, rules_from, budget, _mask_for([*hubs, rules_from], include_infra))


def write_bundle(made: Bundle, path: Path, *, dry_run: bool) -> Result:
    path = path / FILE_NAME if path.is_dir() else path
    details = bundle_json(made)
    left_out = f", and {made.left_out:,} more left out. Raise --max-tokens for those"
    notes = [
        f"About {details['tokens']:,} tokens, with the text of {counted(made.pages, 'page')}"
        f"{left_out if made.left_out else ''}.",
        _masking_note(made.text),
    ]
    result = write_files("export", [_edit(path, made.text)], notes, dry_run=dry_run)
    return replace(result, details={"path": str(path), **details})


def bundle_json(made: Bundle) -> dict[str, object]:
    """The bundle as the keys of `--json`."""
    return {
        "tokens": -(-size(made.text) // _BYTES_PER_TOKEN),
        "page_count": made.pages,
        "left_out_count": made.left_out,
        "masked": masks_in(made.text),
        "text": made.text,
    }


def write_three_files(
    location: Location, projects: Sequence[str], folder: Path, *, include_infra: bool, dry_run: bool
) -> Result:
    hubs, rules_from = _chosen(location, projects)
    if projects and len(hubs) > 1:
        rules_from, *hubs = hubs
    if len(hubs) > 1:
        raise InputError("The three files describe one project. Name it with --project.")
    shared = reading(rules_from.location, rule_blocks) if rules_from else []
    texts = reading(hubs[0].location, lambda snapshot: three_files(snapshot, shared))
    mask = _mask_for([*hubs, rules_from], include_infra)
    texts = {path: mask(text) for path, text in texts.items()}
    edits = [_edit(folder / path, text) for path, text in texts.items()]
    for path in (folder / path for path in _ARCHIVES if path not in texts):
        if _is_untouched(old := read_file(path) or b""):
            edits.append(Edit(str(path), old, None))
    return write_files("export", edits, [_masking_note("".join(texts.values()))], dry_run=dry_run)


def _mask_for(hubs: Sequence[Project | None], include_infra: bool) -> Mask:
    """Mask also the names that hold a title's credential, in a form that no pattern would find."""
    pages = (page for hub in hubs if hub for page in reading(hub.location, Snapshot.pages))
    names = {p.name: slug(clean) for p in pages if (clean := nameable(p.title)) != p.title}

    def mask(text: str) -> str:
        for name, clean in names.items():
            text = re.sub(rf"(?<![\w-]){re.escape(name)}(?![\w-])", clean, text)
        return masked(text, include_infra=include_infra)

    return mask


def _chosen(location: Location, names: Sequence[str]) -> tuple[list[Project], Project | None]:
    """The hubs to export in full, and the shared hub if only its rules are to be added."""
    workspace = workspace_of(location) if names else workspace_at(location)
    if workspace is None:
        if any(fold_name(name) != fold_name(location.project.name) for name in names):
            raise InputError("This hub is in no workspace, so it has no projects. Drop --project.")
        return [Project("", location)], shared_hub(location)
    chosen = [workspace.shared]
    for name in names:
        if not (project := workspace.named(name)):
            known = [project.name for project in workspace.projects]
            hint = did_you_mean(name, known) or f" It has {joined(known[:20]) or 'none'}."
            raise NotFoundError(f"The workspace has no project '{name}'.{hint}")
        chosen.append(project)
    return list(dict.fromkeys(chosen)) if names else workspace.hubs, None


def _masking_note(text: str) -> str:
    found = joined([counted(number, kind) for kind, number in masks_in(text).items()])
    return f"Masked {found or 'nothing'}. Masking can miss things: read it before you share it."


def _edit(path: Path, text: str) -> Edit:
    """An edit that writes the stamped text. Raises ConflictError if other text would be lost."""
    before = read_file(path)
    if before and not _is_untouched(before):
        raise ConflictError(
            f"{path} holds text that no export wrote, and would be lost. Move it, or name "
            "another place with --out."
        )
    first, _, rest = text.partition("\n")
    stamped = f"{first} <!-- exported {_digest(text.encode())} -->\n{rest}"
    return Edit(str(path), before, stamped.encode())


def _is_untouched(data: bytes) -> bool:
    stamp = _STAMP.search(data.partition(b"\n")[0])
    return bool(stamp and stamp[1].decode() == _digest(data.replace(stamp[0], b"", 1)))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:8]
