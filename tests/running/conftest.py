"""Real processes, as an admin would start them."""

from contextlib import ExitStack
from itertools import count

import pytest

from benchmarks.machine import Machine, has_servers, own_database


@pytest.fixture
def machine(tmp_path):
    numbers = count()
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(Machine(tmp_path / f"host-{next(numbers)}", **settings))


@pytest.fixture
def servers():
    """The three settings, with a database of the test's own."""
    if not has_servers():
        pytest.skip("the servers are not set; see scripts/servers")
    with own_database() as settings:
        yield settings
