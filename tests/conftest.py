import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest

import generator
from tests.support.processes import Server


@pytest.fixture(scope="session")
def classic():
    return generator.build()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """`onematch serve` on the folder queue, shared by tests that do it no harm."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
