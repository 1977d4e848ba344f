"""hub's exceptions. Every message says what went wrong and how to fix it."""


class HubError(Exception):
    """hub could not do what was asked, and has changed nothing."""

    code = "failed"

    def to_json(self) -> dict[str, str]:
        return {"error": str(self), "code": self.code}


class InputError(HubError):
    """An event, an argument or a pasted file is not valid."""

    code = "input"


class NotFoundError(HubError):
    """There is no such hub or page."""

    code = "not-found"


class SchemaError(HubError):
    """SCHEMA.md has a mistake."""

    code = "schema"
    line = 1


class SealedError(HubError):
    """The change would edit an accepted decision or a raw file."""

    code = "sealed"


class ConflictError(HubError):
    """The files are not in the state that the change needs."""

    code = "conflict"


class StorageError(HubError):
    """The file system refused a read or a write."""

    code = "storage"
