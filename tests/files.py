"""Looking at a hub's files, and writing pages into it as a person would."""

from hub.markdown.document import Document
from hub.markdown.frontmatter_edits import render_block


def contents(folder):
    """Every file's bytes, less the cache."""
    files = (path for path in folder.rglob("*") if path.is_file() and ".hub" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def document(docs, path):
    return Document.read((docs / path).read_bytes(), path)


def replace_in(file, old, new):
    text = file.read_bytes().decode()
    assert old in text
    file.write_bytes(text.replace(old, new, 1).encode())


def by_hand(docs, path, type, status, body="", **values):
    """Writes a page with the keys that every page needs, and returns its file."""
    required = {"type": type, "status": status, "last_updated": "2027-01-10"}
    if path.startswith("brain/"):
        required["created"] = "2027-01-10"
    file = docs / path
    file.parent.mkdir(parents=True, exist_ok=True)
    title = "" if body.startswith("# ") else f"# {file.stem.replace('-', ' ').capitalize()}\n\n"
    file.write_bytes(f"{render_block(required | values)}\n{title}{body}\n".encode())
    return file
