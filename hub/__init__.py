"""A product's knowledge hub, kept in its own repo. `hub.api` lists the public API.

Those names are imported on first use, because every command and hook starts with this file.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from hub.api import *  # noqa: F403
else:

    def __getattr__(name):
        if name == "__all__" or name[0].isupper():
            import hub.api

            if name == "__all__" or name in hub.api.__all__:
                return getattr(hub.api, name)
        raise AttributeError(f"module 'hub' has no attribute '{name}'")

    def __dir__():
        return __getattr__("__all__")
