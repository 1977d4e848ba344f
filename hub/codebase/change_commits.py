"""Find the commits that belong to each OpenSpec change, from their files and their messages."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable

from hub.codebase.commits import Commit
from hub.codebase.repository import Repository
from hub.text.words import terms

ChangeAt = Callable[[str, Commit], str | None]

_MESSAGE_READ = 500  # Characters. Later in a message, a change's id is usually just a reference.
_FEW_COMMITS = 8
_VERBS = frozenset(terms("add update fix improve support make remove"))
_HYPHENATED = re.compile(r"\w++(?:-\w++)++")


class ChangeCommits:
    """The commits of each change. Changes are identified by their folders.

    `change_at` returns the change whose folder holds a path, and `by_id` maps ids to changes. A
    commit that edits the plans of several changes is `shared` and belongs to none of them: git does
    not say which file is whose, and most such commits are housekeeping.
    """

    def __init__(self, repository: Repository, change_at: ChangeAt, by_id: dict[str, str]) -> None:
        self._repository = repository
        self._by_id = by_id
        self._about = {
            commit: self._changes_in(commit, change_at) for commit in repository.history.commits
        }
        self.commits: dict[str, set[Commit]] = defaultdict(set)
        self.shared: dict[str, set[Commit]] = defaultdict(set)
        for commit in repository.commits:
            self._claim([commit], self._about[commit])
            if len(self._about[commit]) > 1:
                for change in self._about[commit]:
                    self.shared[change].add(commit)
        for merge, branch in repository.history.merged_branches():
            self._claim(branch, self._about_all([merge, *branch]))

    def of(self, change: str, title: str, named: Collection[str], is_active: bool) -> set[Commit]:
        """A change's commits. One that is under way also has the branch and the working tree."""
        repository = self._repository
        in_tree = self._about[repository.uncommitted]
        under_way = is_active or in_tree == {change}
        own = {*self.commits[change], *self._between(change, title, named, under_way)}
        on_branch = self._about_all(repository.branch) | self._named_in(repository.branch_name)
        if on_branch == {change} or (under_way and (change in on_branch or not on_branch)):
            own.update(commit for commit in repository.branch if self._about[commit] <= {change})
        if under_way and (change in in_tree or not in_tree):
            own.add(repository.uncommitted)
        return own

    def _between(
        self, change: str, title: str, named: Collection[str], under_way: bool
    ) -> Iterable[Commit]:
        """Code commits made while the change was open, whose subject or files match the change."""
        commits = self._repository.history.commits
        own = [at for at, commit in enumerate(commits) if change in self._about[commit]]
        if not own:
            return
        # The first of the commits is the working tree.
        newest, oldest = 1 if under_way else own[0], own[-1]
        # A word that many subjects have, such as "command" in a command-line tool, is no clue.
        common = max(_FEW_COMMITS, len(commits) // 50)
        words = set(terms(title)) - _VERBS
        topic = {term for term in words if self._subjects[term] <= common}
        for commit in commits[newest:oldest]:
            if not self._about[commit] and commit.edits:
                shared = len(topic.intersection(terms(commit.subject)))
                known = sum(edit.path in named for edit in commit.edits)
                if shared * 2 >= max(1, len(words)) or known * 2 >= len(commit.edits):
                    yield commit

    @functools.cached_property
    def _subjects(self) -> Counter[str]:
        """How many commits have each word in their subject."""
        commits = self._repository.commits
        return Counter(term for commit in commits for term in set(terms(commit.subject)))

    def _changes_in(self, commit: Commit, change_at: ChangeAt) -> set[str]:
        """The changes whose plans the commit edits, or else archives, or else names."""
        edited: set[str] = set()
        moved: set[str] = set()
        for edit in commit.edits:
            if change := change_at(edit.path, commit):
                (moved if edit.only_moved else edited).add(change)
        return edited or moved or self._named_in(commit.message[:_MESSAGE_READ])

    def _named_in(self, text: str) -> set[str]:
        """The changes whose ids are in the text. A one-word id could be any word, so is skipped."""
        return {self._by_id[word] for word in _HYPHENATED.findall(text) if word in self._by_id}

    def _about_all(self, commits: Iterable[Commit]) -> set[str]:
        return {change for commit in commits for change in self._about[commit]}

    def _claim(self, commits: list[Commit], changes: set[str]) -> None:
        if len(changes) == 1:
            self.commits[next(iter(changes))].update(commits)
