"""The cache by hub: a result is kept with the inputs that it was made from, until one changes.

An input is the frontmatter of all pages, the links of all pages, one fact of all files, one
file, the names of the other files, or the date. The subject notes each one as a rule asks for
it, so a rule declares nothing. After an edit to one page's prose, most rules do not run.
"""

import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from hub.lint.file_cache import FileCache
from hub.lint.rule import Fact
from hub.lint.subject import FACT, FILE, FILE_NAMES, FRONTMATTER, LINKS, PENDING, TODAY, Subject
from hub.store.catalog import digest
from hub.store.pending_file import is_pending_file
from hub.store.snapshot import Snapshot


class CachedSubject(Subject):
    """The hub as a full lint gives it to the rules."""

    def __init__(self, snapshot: Snapshot, files: FileCache) -> None:
        super().__init__(snapshot, files.other_versions)
        self._files = files
        self._inputs: set[str] = set()  # of the result that is being computed
        self._versions: dict[str, object] = {}

    def facts(self, fact: Fact, paths: Collection[str] | None = None) -> Iterator[tuple[str, Any]]:
        self._uses(FACT + fact.name)
        return self._files.records.facts(fact.name, paths)

    def version(self, path: str) -> str:
        self._uses(FILE + path)
        return self._file_version(path)

    def fact_versions(self, fact: Fact) -> dict[str, int]:
        self._uses(FACT + fact.name)
        return self._files.records.fact_checksums(fact.name)

    def cached(self, name: str, compute: Callable[[], Any]) -> Any:
        kept = self._recall(name)
        if kept is None or any(self._version(i) != was for i, was in kept["inputs"].items()):
            value, inputs, project = self._computed(compute)
            inputs_now = {input: self._version(input) for input in inputs}
            kept = self._keep(name, {"value": value, "inputs": inputs_now, "project": project})
        self._inputs.update(kept["inputs"])
        return kept["value"]

    def cached_each(
        self,
        name: str,
        versions: Mapping[str, Any],
        compute: Callable[[Sequence[str]], Mapping[str, Any]],
    ) -> dict[str, Any]:
        kept = self._recall(name) or {"versions": {}, "value": {}, "project": {}}
        known = kept["versions"]
        if known != versions:
            changed = [key for key, version in versions.items() if known.get(key) != version]
            fresh, _, project = self._computed(lambda: compute(changed) if changed else {})
            same = {k: v for k, v in kept["value"].items() if known[k] == versions.get(k)}
            value, project = (
                same | {key: v for key, v in fresh.items() if v},
                kept["project"] | project,
            )
            kept = self._keep(name, {"value": value, "project": project}, versions=versions)
        return dict(kept["value"])

    def state(self) -> str:
        """Returns a version of the whole hub, which is far quicker to get than those of inputs."""
        snapshot = self._snapshot
        state = [str(snapshot.today), snapshot.revision(), self._files.other_versions]
        state.append(str(snapshot.is_off_trunk))
        return digest(json.dumps(state, sort_keys=True).encode()).hex()

    def _uses(self, *inputs: str) -> None:
        self._inputs.update(inputs)

    def _computed(self, compute: Callable[[], Any]) -> tuple[Any, set[str], dict[str, bool]]:
        """Returns the result, its inputs, and the files of the project that views asked about."""
        snapshot = self._snapshot
        outer_inputs, outer_project = self._inputs, snapshot.project_files
        inputs = self._inputs = set[str]()
        project = snapshot.project_files = dict[str, bool]()
        try:
            return compute(), inputs, project
        except Exception:
            outer_inputs |= inputs  # A crash is a result too, and rests on the same inputs.
            raise
        finally:
            self._inputs, snapshot.project_files = outer_inputs, outer_project | project

    def _recall(self, name: str) -> Any:
        kept = self._snapshot.cache.recall(f"lint {name}")
        return kept if kept and self._snapshot.project_is_as(kept["project"]) else None

    def _keep(self, name: str, result: dict[str, Any], **more: Any) -> Any:
        """Returns the result as a later run will read it, so that both runs see the same types."""
        self._snapshot.cache.keep(f"lint {name}", result | more)
        return json.loads(json.dumps(result))

    def _version(self, input: str) -> object:
        if input.startswith(FILE):
            return self._file_version(input.removeprefix(FILE))
        if input not in self._versions:
            records = self._files.records
            self._versions[input] = {
                FRONTMATTER: records.frontmatter_checksum,
                LINKS: records.links_checksum,
                FILE_NAMES: lambda: digest("\0".join(sorted(self._other_files)).encode()).hex(),
                PENDING: self._pending_version,
                TODAY: self._snapshot.today.isoformat,
            }.get(input, lambda: records.fact_checksum(input.removeprefix(FACT)))()
        return self._versions[input]

    def _file_version(self, path: str) -> str:
        if version := self._files.page_versions.get(path):
            return version
        return f"{self._files.other_versions.get(path, '')} {self._snapshot.pending.version(path)}"

    def _pending_version(self) -> str:
        files = [each for each in self._files.other_versions.items() if is_pending_file(each[0])]
        return digest(ascii((sorted(files), self._snapshot.is_off_trunk)).encode()).hex()
