"""A product's knowledge hub, kept in its own repo. `hub.public` lists the public API.

Those names are imported on first use, because every command and hook starts with this file.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from hub.public import *  # noqa: F403
else:

    def __getattr__(name):
        if name == "__all__" or name[0].isupper():
            import hub.public

            if name == "__all__" or name in hub.public.__all__:
                return getattr(hub.public, name)
        raise AttributeError(f"module 'hub' has no attribute '{name}'")

    def __dir__():
        return __getattr__("__all__")
