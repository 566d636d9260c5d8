"""Optional packages, imported only when a feature needs them."""

import sys
from importlib import import_module
from types import ModuleType

from nonokit.errors import MissingExtraError
from nonokit.remedies import Action, Remedy

# Named one by one, so that the advice works wherever nonokit itself was installed from.
_PACKAGES = {
    "pictures": "pillow numpy",
    "print": "reportlab pillow",
    "scan": "pillow numpy onnxruntime pillow-heif pypdfium2",
    "cluster": '"dask[distributed]"',
    "web": "ziglang pillow",
}
# The newest Python for which every package of an extra has wheels, where that is a limit.
_NEWEST_PYTHON = {"scan": (3, 14)}


def require(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        # A compiled module that Ctrl-C catches as it starts says only that it failed.
        if isinstance(error.__cause__, KeyboardInterrupt):
            raise error.__cause__ from None
        raise _missing(extra) from error


def _missing(extra: str) -> MissingExtraError:
    problem = f"this needs nonokit's [{extra}] extra"
    newest = _NEWEST_PYTHON.get(extra)
    if newest and sys.version_info[:2] > newest:
        major, minor = newest
        return MissingExtraError(
            f"{problem}, which installs only on Python {major}.{minor} or older"
        )
    return MissingExtraError(problem).remedied_by(Remedy(Action.INSTALL, _PACKAGES[extra]))
