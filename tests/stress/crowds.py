"""Thousands of connections that do nothing useful, with and without descriptors to spare."""

import resource
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from harness import Server, has_input, wait_until
from measures import MIB, SMALL_QUERY_MS, bounded, p99_row, paced, seconds_of
from raw_http import head
from rig import Row
from workloads import ACROSS, TINY, TINY_PATH, assert_serves

CROWD = 2000
FEW_DESCRIPTORS = 256
REQUEST_TIMEOUT_S = 10

# Nothing, part of a header, and part of a body.
OPENINGS = [b"", b"GET /", head("PUT", "/v1/grids/drip", "Content-Length: 100000000")]


@contextmanager
def crowd(server: Server) -> Iterator[list[socket.socket]]:
    with ExitStack() as stack:
        members = [stack.enter_context(server.connect()) for _ in range(CROWD)]
        for number, member in enumerate(members):
            with suppress(ConnectionError):
                member.sendall(OPENINGS[number % len(OPENINGS)])
        yield members


def drip(members: list[socket.socket]) -> None:
    for number, member in enumerate(members):
        if OPENINGS[number % len(OPENINGS)]:
            with suppress(ConnectionError):
                member.sendall(b".")


def newcomer_is_served(server: Server) -> bool:
    client = server.client()
    try:
        return client.post(TINY_PATH, ACROSS).status == 200
    except ConnectionError:
        return False
    finally:
        client.close()


def beside_a_crowd() -> list[Row]:
    work = f"{CROWD:,} idle or dripping connections"
    with Server("--request-timeout", REQUEST_TIMEOUT_S) as server:
        server.upload("tiny", TINY)
        before = server.memory()
        with crowd(server) as members:
            began = time.monotonic()
            latencies: list[float] = []
            while time.monotonic() < began + REQUEST_TIMEOUT_S + 2:
                drip(members)
                latencies += paced(lambda: assert_serves(server), times=100, pause_s=0.005)
            kept = sum(not has_input(member) for member in members)
        growth = server.memory("VmHWM") - before
    return [p99_row(work, "another's small queries", latencies, SMALL_QUERY_MS),
            bounded(work, "memory they take", growth / MIB, "MiB", 32),
            bounded(work, "kept past the timeout", kept, "", 0)]


def short_of_descriptors(known_at_start: bool) -> Row:
    """A limit that is known at the start caps connections; one that comes later fails accept()."""
    wrapper = ["prlimit", f"--nofile={FEW_DESCRIPTORS}"] if known_at_start else []
    with Server(wrapper=wrapper) as server:
        server.upload("tiny", TINY)
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (FEW_DESCRIPTORS,) * 2)
        with crowd(server):
            wait = seconds_of(lambda: wait_until(lambda: newcomer_is_served(server), "service"))
    subject = "limit set at the start" if known_at_start else "limit lowered while running"
    return bounded(f"the same crowd with {FEW_DESCRIPTORS} descriptors: a newcomer's wait", subject,
                   wait, "s", REQUEST_TIMEOUT_S / 2)


def run() -> list[Row]:
    return [*beside_a_crowd(), short_of_descriptors(True), short_of_descriptors(False)]
