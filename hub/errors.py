"""The one family of exceptions. Every message names the cause and the way out."""


class HubError(Exception):
    """hub could not do what was asked, and has changed nothing."""


class InputError(HubError):
    """An event, an argument or a pasted file is not acceptable."""


class NotFoundError(HubError):
    """There is no such hub or page."""


class SchemaError(HubError):
    """SCHEMA.md has a mistake."""

    line = 1


class SealedError(HubError):
    """The change would edit an accepted decision or a raw file."""


class ConflictError(HubError):
    """The files are not in the state that the change needs."""


class StorageError(HubError):
    """The file system refused a read or a write."""
