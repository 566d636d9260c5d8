"""Optional packages, imported only when a feature needs them."""

from importlib import import_module
from types import ModuleType

from nonokit.errors import MissingExtraError
from nonokit.remedies import Action, Remedy

# Named one by one, so that the advice works wherever nonokit itself was installed from.
_PACKAGES = {
    "pictures": "pillow numpy",
    "print": "reportlab pillow",
    "scan": "pillow numpy onnxruntime pi-heif pypdfium2",
    "cluster": "'dask[distributed]'",
    "web": "ziglang",
}


def require(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        missing = MissingExtraError(f"this needs nonokit's [{extra}] extra")
        raise missing.remedied_by(Remedy(Action.INSTALL, _PACKAGES[extra])) from error
