"""The core as WebAssembly, standing in for the native library under Pyodide."""

from array import array
from collections.abc import Callable
from typing import Any

from nonokit.engine import binding


class WasmCore:
    """Offers each `nk_` function as ctypes does. Arrays are copied in, and back out afterwards."""

    def install(self) -> None:
        """Takes the native library's place. This must come before the engine is imported."""
        vars(binding)["core"] = lambda: self

    def connect(self, exports: Any, view: Callable[[int, int], Any]) -> None:
        """Gives it the core to call. `view(address, size)` gives the bytes of the core's memory."""
        self._exports, self._view = exports, view

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function = getattr(self._exports, name.removesuffix(binding.BRIEFLY))

        def call(*arguments: "int | array[int] | None") -> Any:
            copies: list[tuple[int, memoryview]] = []
            try:
                answer = function(*[self._passed(argument, copies) for argument in arguments])
                for address, data in copies:
                    self._view(address, len(data)).assign_to(data)
                return answer
            finally:
                for address, _ in copies:
                    self._exports.nk_release(address)

        setattr(self, name, call)
        return call

    def _passed(
        self, argument: "int | array[int] | None", copies: list[tuple[int, memoryview]]
    ) -> int:
        if not isinstance(argument, array):
            return int(argument or 0)
        data = memoryview(argument).cast("B")
        address: int = self._exports.nk_allocate(len(data))
        if not address:
            raise MemoryError
        copies.append((address, data))
        self._view(address, len(data)).assign(data)
        return address
