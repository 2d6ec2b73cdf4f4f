"""What the store keeps for a server plugin. It is one value, so its parts change together or not at all."""

from typing import NamedTuple

from brelan._packing import pack, unpack
from brelan._server_plugins.plugin import NO_MEMORY
from brelan._store.results import ResultStore
from brelan._store.store import StoreError


class Progress(NamedTuple):
    told: int = 0
    """The number of the last result that it was told of."""
    failed: tuple[int, ...] = ()
    """Those of them at which its hook failed, in the order in which they are to be tried again."""
    memory: bytes = NO_MEMORY

    @classmethod
    async def read(cls, store: ResultStore, plugin: str) -> "Progress":
        packed = await store.progress(plugin)
        if packed is None:
            return cls()
        try:
            told, failed, memory = unpack(packed)
            return cls(int(told), tuple(failed), memory)
        except (ValueError, TypeError):
            raise StoreError(f"what is stored for the server plugin {plugin!r} is damaged") from None

    async def keep(self, store: ResultStore, plugin: str) -> None:
        if not await store.keep_progress(plugin, pack(self)):
            raise StoreError(f"another server has taken over the plugin {plugin!r}")

    def after(self, number: int, memory: bytes | None) -> "Progress":
        """Once its hook has had this result, and left this memory: None if it failed."""
        failed = tuple(other for other in self.failed if other != number)
        if memory is None:
            return Progress(max(self.told, number), (*failed, number), self.memory)
        return Progress(max(self.told, number), failed, memory)
