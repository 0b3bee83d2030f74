"""Bounds what requests hold at once, and hands freed memory back once they have ended."""

import ctypes
import gc
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio

from flowvision.web.refusal import busy

IDLE_SECONDS = 1.0  # longer than the gaps between the requests of one visit


class Budget:
    """Bytes to share. A body that waits for its share is not read yet, and so costs nothing."""

    def __init__(self, size: int, patience: float) -> None:
        self.size = self.free = size
        self.patience = patience  # seconds
        self._freed: anyio.Event | None = None

    @asynccontextmanager
    async def share(self, size: int) -> AsyncIterator[None]:
        """Whoever fits goes first, so an edit never waits behind large uploads."""
        with anyio.move_on_after(self.patience):
            while size > self.free:
                self._freed = self._freed or anyio.Event()
                await self._freed.wait()
        if size > self.free:
            raise busy()
        self.free -= size
        try:
            yield
        finally:
            self.free += size
            if self._freed:
                self._freed.set()
                self._freed = None


_sweep: threading.Timer | None = None


def release_when_idle() -> None:
    """Call it as work ends. Each call puts off the one before."""
    global _sweep
    if _sweep:
        _sweep.cancel()
    _sweep = threading.Timer(IDLE_SECONDS, _release)
    _sweep.daemon = True
    _sweep.start()


def _release() -> None:
    gc.collect()  # libraries leave cycles, which may hold a picture
    # glibc keeps freed blocks of up to 32 MB for later. Other allocators give them back.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
