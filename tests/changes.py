"""OpenSpec's files, written and moved as its command line would."""

from tests.projects import write


def requirements(*names):
    return "".join(f"### Requirement: {name}\nIt SHALL work.\n\n" for name in names)


def spec(project, capability, *names, purpose="Download any table as a file."):
    text = f"# {capability} Specification\n\n## Purpose\n{purpose}\n\n## Requirements\n"
    write(project, {f"openspec/specs/{capability}/spec.md": text + requirements(*names)})


def delta(**operations):
    return "".join(
        f"## {operation.upper()} Requirements\n{requirements(*names)}"
        for operation, names in operations.items()
    )


def change(project, folder, deltas=None, tasks="- [x] Build it", **documents):
    """`deltas` maps capabilities to text. By default the change adds to `export`."""
    deltas = {"export": delta(added=["CSV download"])} if deltas is None else deltas
    files = {f"specs/{capability}/spec.md": text for capability, text in deltas.items()}
    files |= {f"{name}.md": text for name, text in {"tasks": tasks, **documents}.items()}
    write(project / "openspec/changes" / folder, files)


def move_to_archive(project, name, day="2027-01-15"):
    changes = project / "openspec/changes"
    (changes / "archive").mkdir(exist_ok=True)
    (changes / name).rename(changes / "archive" / f"{day}-{name}")


def said(result):
    return "\n".join(result.notes)
