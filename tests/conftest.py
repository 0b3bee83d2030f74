import gc
import signal

import pytest


@pytest.fixture(autouse=True, scope="session")
def _ctrl_c_is_heard():
    """A run started in the background inherits an ignored SIGINT, and would pass that on."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def no_gc_callbacks():
    """Python drops an exception raised inside one, and Hypothesis leaves one installed."""
    installed = gc.callbacks[:]
    gc.callbacks.clear()
    yield
    gc.callbacks.extend(installed)
