"""kill -9 at random moments: each acknowledged change is there, and none is half there.

GRIDPATH_KILL_ROUNDS sets the number of rounds.
"""

import http.client
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from harness import Server
from stored import rows_of, sql

ROUNDS = int(os.environ.get("GRIDPATH_KILL_ROUNDS", "6"))
TERRAIN_OF_BYTE = b"#2345678" * 32


@dataclass(frozen=True)
class State:
    version: int
    rows: tuple[str, ...]


def random_rows(chance, width, height):
    return tuple(chance.randbytes(width).translate(TERRAIN_OF_BYTE).decode() for _ in range(height))


class Writer:
    """Changes a grid and its fork, one request at a time, and knows what they must hold."""

    def __init__(self, seed, side, edit_share, brush):
        self.chance = random.Random(seed)
        self.side, self.edit_share, self.brush = side, edit_share, brush
        self.base, self.fork = f"base{seed}", f"fork{seed}"
        self.acknowledged = {self.base: None, self.fork: None}
        self.in_flight = {}
        self.changes = 0

    def run(self, client):
        try:
            while True:
                name, method, body, state = self.next_change()
                self.in_flight = {name: state}
                client.request(method, f"/v1/grids/{name}", body).ok()
                self.acknowledged[name] = state
                self.changes += 1
        except (OSError, http.client.HTTPException):
            client.close()

    def next_change(self):
        name = self.base if self.edit_share == 1 else self.chance.choice([self.base, self.fork])
        old, base = self.acknowledged[name], self.acknowledged[self.base]
        version = old.version + 1 if old else 1
        if old and self.chance.random() < self.edit_share:
            return name, "PATCH", *self.edit_of(old)
        if old and self.chance.random() < 0.3:
            return name, "DELETE", None, None
        if name == self.fork and base:
            return name, "PUT", {"from": self.base}, replace(base, version=version)
        rows = random_rows(self.chance, self.side, self.side)
        return name, "PUT", {"rows": rows, "index": False}, State(version, rows)

    def edit_of(self, old):
        rows, edits = list(old.rows), []
        for _ in range(3):
            x, y = (self.chance.randint(0, self.side - self.brush) for _ in "xy")
            stamp = random_rows(self.chance, self.brush, self.brush)
            edits.append({"at": [x, y], "rows": stamp})
            for at, line in enumerate(stamp, y):
                rows[at] = rows[at][:x] + line + rows[at][x + self.brush:]
        return {"edits": edits}, State(old.version + 1, tuple(rows))

    def check(self, server):
        for name, acknowledged in self.acknowledged.items():
            answer = server.get(f"/v1/grids/{name}")
            found = None
            if answer.status != 404:
                found = State(answer.ok()["version"], tuple(rows_of(server, name)))
            assert found in (acknowledged, self.in_flight.get(name, acknowledged)), name
            self.acknowledged[name] = found
        self.in_flight = {}


def test_nothing_acknowledged_is_lost(tmp_path):
    file = tmp_path / "store.db"
    # Mostly uploads; a mix; small edits, which are compacted by their number; and large ones.
    writers = [Writer(1, 200, 0.2, 2), Writer(2, 24, 0.8, 2), Writer(3, 64, 1, 1),
               Writer(4, 128, 1, 100)]
    chance = random.Random(0)
    rounds = compactions = 0
    while True:
        with Server("--store", f"sqlite:{file}") as server:
            for writer in writers:
                writer.check(server)
            if rounds >= ROUNDS and compactions > 0:
                break
            assert rounds < ROUNDS + 200, "the log was never compacted"
            with ThreadPoolExecutor(len(writers)) as threads:
                running = [threads.submit(writer.run, server.client()) for writer in writers]
                try:
                    time.sleep(chance.uniform(0.02, 0.5))
                    compactions += server.metrics()["gridpath_store_compactions_total"]
                    time.sleep(chance.uniform(0, 0.02))
                finally:
                    server.kill()
            for each in running:
                each.result()
        rounds += 1

    changes = sum(writer.changes for writer in writers)
    print(f"{rounds} rounds, {changes} acknowledged changes, {compactions:.0f} compactions")
    assert sql(file, "PRAGMA integrity_check") == [("ok",)]
    assert sql(file, """SELECT key FROM gridpath_layers EXCEPT SELECT parent FROM gridpath_layers
                        EXCEPT SELECT original FROM gridpath_grids
                        EXCEPT SELECT layer FROM gridpath_history
                        EXCEPT SELECT checkpoint FROM gridpath_grids""") == []
