import ast
from pathlib import Path

import hub


def starts_git(file):
    """Whether the module has a command line that begins with git."""
    text = file.read_text("utf-8")
    lists = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.List | ast.Tuple))
    firsts = (ast.unparse(first) for node in lists for first in node.elts[:1])
    return "'git'" in firsts


def test_one_module_runs_git():
    top = Path(hub.__file__).parent
    files = [file for file in top.rglob("*.py") if "subprocess" in file.read_text("utf-8")]
    assert [file for file in files if starts_git(file)] == [top / "codebase/git.py"]
