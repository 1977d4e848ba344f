"""The JSON that a page posted, read with its types checked."""

from typing import Any, TypeVar

from hub.errors import InputError

T = TypeVar("T")


class Posted:
    """A JSON object. A key that is missing reads as empty."""

    def __init__(self, data: object) -> None:
        self._data: dict[str, Any] = _checked(data, dict, "The request")

    def text(self, key: str) -> str:
        return _checked(self._data.get(key, ""), str, f"`{key}`")

    def texts(self, key: str) -> list[str]:
        return [_checked(item, str, f"An item of `{key}`") for item in self._list(key)]

    def objects(self, key: str) -> list["Posted"]:
        return list(map(Posted, self._list(key)))

    def mapping(self, key: str) -> dict[str, str]:
        inner = Posted(self._data.get(key, {}))
        return {name: inner.text(name) for name in inner._data}

    def _list(self, key: str) -> list[object]:
        return _checked(self._data.get(key, []), list, f"`{key}`")


def _checked(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise InputError(f"{what} must be a {kind.__name__}, not {type(value).__name__}.")
    if isinstance(value, str) and value.encode(errors="ignore").decode() != value:
        raise InputError(f"{what} is not valid Unicode. Remove the broken character.")
    return value
