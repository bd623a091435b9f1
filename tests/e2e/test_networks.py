"""PostgreSQL behind a NAT or a proxy."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import postgres
import pytest
from harness import wait_until
from middlebox import Middlebox, self_signed
from stored import names_in, paint

pytestmark = pytest.mark.skipif(not postgres.programs(), reason=postgres.MISSING)


@pytest.fixture(scope="module")
def database():
    with postgres.Postgres() as running:
        yield running


def test_connections_have_keepalives(start_server, database):
    with Middlebox(database.socket_file) as box:
        start_server("--store", box.url(database.new_database()))

        def seconds_to_probes():
            rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
            timers = [row[5].split(":") for row in rows
                      if row[2].endswith(f":{box.port:04X}") and row[3] == "01"]
            return [int(ticks, 16) / 100 for kind, ticks in timers if kind == "02"]

        assert max(wait_until(seconds_to_probes)) <= 15


def test_writes_go_on_after_a_nat_forgets_every_connection(start_server, database):
    with Middlebox(database.socket_file) as box:
        server = start_server("--store", box.url(database.new_database()))
        server.upload("a", "...")
        box.forget(spare_listeners=False)
        wait_until(lambda: "PostgreSQL has stopped answering; making new" in server.log)
        # Each forgotten connection would otherwise cost a write its 30 s, and a 503.
        for x in range(3):
            paint(server, "a", (x, 0)).ok()


def test_an_idle_connection_is_tried_before_it_is_trusted(start_server, database):
    with Middlebox(database.socket_file) as box:
        server = start_server("--store", box.url(database.new_database()))
        server.upload("a", "...")
        with ThreadPoolExecutor(8) as threads:
            list(threads.map(lambda _: names_in(server.client()), range(200)))
        time.sleep(1.5)
        box.forget(spare_listeners=True)
        time.sleep(1.5)  # Maintenance is left waiting on the one that was not idle.
        paint(server, "a", (0, 0)).ok()
        assert "an idle connection to PostgreSQL has stopped answering" in server.log
        server.kill()


def test_answers_that_end_inside_a_large_tls_record_are_read(start_server, database, tmp_path):
    with Middlebox(database.socket_file, self_signed(tmp_path)) as box:
        url = database.new_database()
        writer, chance = start_server("--store", url), random.Random(1)
        names = [f"g{number:03}" for number in range(120)]
        for name in names:
            writer.upload(name, {"cells": [[chance.randint(1, 9999) for _ in range(60)]]})
        server = start_server("--store", box.url(url))
        for limit in range(20, 121, 4):
            page = server.get("/v1/grids", limit=limit).ok()["grids"]
            assert [grid["name"] for grid in page] == names[:limit]
