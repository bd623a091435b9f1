"""Fixtures for tests that go through the real program, which GRIDPATH_BIN names."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import postgres
import pytest

pytest.register_assert_rewrite("harness")

from harness import Server  # noqa: E402


@pytest.fixture(scope="module")
def server() -> Iterator[Server]:
    """A server with default flags, shared by the tests of one file."""
    with Server() as running:
        yield running


@pytest.fixture
def start_server() -> Iterator[Callable[..., Server]]:
    """Takes the arguments of Server. What it starts is stopped and checked after the test."""
    with ExitStack() as started:
        def start(*flags: object, **options: Any) -> Server:
            return started.enter_context(Server(*flags, **options))

        yield start


@pytest.fixture(scope="module")
def database() -> Iterator[postgres.Postgres]:
    """A private PostgreSQL, shared by the tests of one file."""
    if not postgres.programs():
        pytest.skip(postgres.MISSING)
    with postgres.Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def maps() -> Path:
    """The folder of public maps, which holds movingai/, dynamic/ and tiled/."""
    folder = os.environ.get("GRIDPATH_MAPS")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set GRIDPATH_MAPS to the folder of public maps")
    return Path(folder).resolve()
