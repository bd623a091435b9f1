"""Two servers on one PostgreSQL database."""

import http.client
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import postgres
import pytest
from harness import run_cli, wait_until
from stored import names_in, paint, rows_of

pytestmark = pytest.mark.skipif(not postgres.programs(), reason=postgres.MISSING)


@pytest.fixture(scope="module")
def database():
    with postgres.Postgres() as running:
        yield running


@pytest.fixture
def url(database):
    return database.new_database()


@pytest.fixture
def pair(start_server, url):
    """Started together, so both find the database empty."""
    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(lambda _: start_server("--store", url), range(2)))


def version_at(server, name):
    return server.get(f"/v1/grids/{name}").json.get("version")


def test_each_replica_reads_the_others_writes(pair):
    one, two = pair
    first = one.upload("a", "....")
    assert two.get("/v1/grids/a").ok()["id"] == first["id"]
    for x in range(3):
        version = paint(one, "a", (x, 0), "5").ok()["version"]
        assert two.path("a", (3, 0), (0, 0), min_version=version)["cost"] == 3 + 4 * (x + 1)
    paint(two, "a", (3, 0), if_version=3).problem(412, "version_mismatch")
    paint(two, "a", (3, 0), if_version=4).ok()
    one.upload("b", {"from": "a"})
    assert rows_of(two, "b") == ["555#"]
    one.put("/v1/grids/c", "..", persist=False).problem(422, "unsupported")


def test_a_watch_hears_of_the_other_replicas_changes(pair):
    one, two = pair
    one.upload("a", "...\n...")
    stream = two.stream()
    assert stream.call("watch", "a", {"start": [0, 0], "goal": [2, 0]})["result"]["cost"] == 2
    paint(one, "a", (1, 0)).ok()
    assert stream.event()["result"]["cost"] == 4
    one.upload("a", ".7.")
    assert stream.event()["result"]["cost"] == 8
    one.delete("/v1/grids/a").ok()
    assert stream.event()["event"] == "watch_ended"


def test_a_fork_onto_itself_loses_no_edit_of_the_other_replica(pair):
    one, two = pair
    one.upload("a", "." * 100, index=False)
    with ThreadPoolExecutor(1) as thread:
        edits = thread.submit(lambda: [paint(two, "a", (x, 0)).status for x in range(100)])
        while not edits.done():
            one.put("/v1/grids/a", {"from": "a"})
    one.upload("a", {"from": "a"})
    assert rows_of(one, "a") == ["".join("#" if each == 200 else "." for each in edits.result())]


def test_any_replica_renews_a_lease(pair):
    one, two = pair
    one.upload("busy", "..", ttl_s=5)
    one.upload("idle", "..", ttl_s=7)
    wait_until(lambda: two.get("/v1/grids/busy").ok() and "idle" not in names_in(one))
    wait_until(lambda: not names_in(one))


@contextmanager
def refusing_writes(database, url):
    database.sql("ALTER TABLE gridpath_grids ADD CONSTRAINT full_disk CHECK (false) NOT VALID", url)
    yield
    database.sql("ALTER TABLE gridpath_grids DROP CONSTRAINT full_disk", url)


@pytest.mark.parametrize("trouble", [lambda database, _: database.frozen(), refusing_writes],
                         ids=["stalled", "refusing writes"])
def test_trouble_in_the_database_does_not_cost_a_grid_in_use(pair, database, url, trouble):
    one, two = pair
    one.upload("match", "..", ttl_s=2)

    def keep_using(seconds):
        for _ in range(4 * seconds):
            one.path("match", (0, 0), (1, 0))
            time.sleep(0.25)

    # The replica that uses the grid is the slower to get going again.
    with trouble(database, url):
        keep_using(5)
        one.process.send_signal(signal.SIGSTOP)
    time.sleep(0.7)
    one.process.send_signal(signal.SIGCONT)
    keep_using(2)
    assert names_in(two) == ["match"]
    wait_until(lambda: not names_in(two))


def test_cached_grids_answer_through_an_outage(pair, database):
    one, two = pair
    one.upload("a", "...")
    assert version_at(two, "a") == 1
    database.stop()
    try:
        assert two.path("a", (0, 0), (2, 0))["cost"] == 2
        assert paint(two, "a", (0, 0), dry_run=True).ok()["changed"] == 1
        refused = paint(one, "a", (0, 0))
        refused.problem(503, "store_unavailable")
        assert "Retry-After" in refused.headers
        two.get("/v1/grids/uncached").problem(503, "store_unavailable")
        wait_until(lambda: one.metrics()["gridpath_store_up"] == 0)
    finally:
        database.start()
    wait_until(lambda: paint(one, "a", (0, 0)).status == 200)
    wait_until(lambda: version_at(two, "a") == 2)


def test_a_replica_that_hears_nothing_catches_up(pair, database, url):
    one, two = pair
    one.upload("a", "...")
    assert version_at(two, "a") == 1
    database.sql("ALTER TABLE gridpath_grids DISABLE TRIGGER gridpath_notify", url)
    paint(one, "a", (0, 0)).ok()
    wait_until(lambda: rows_of(two, "a") == ["#.."])


def test_a_dump_restores(start_server, database, url):
    server = start_server("--store", url)
    server.upload("a", "...")
    paint(server, "a", (0, 0)).ok()
    copy = database.new_database()
    database.restore(database.dump(url), copy)
    assert rows_of(start_server("--store", copy), "a") == ["#.."]


def test_refuses_a_newer_format(start_server, database, url):
    start_server("--store", url).stop()
    database.sql("UPDATE gridpath_format SET format = 99", url)
    done = run_cli("serve", "--port", 0, "--store", url)
    assert done.returncode != 0 and "newer" in done.stderr


class TowerRace:
    """Players build and sell towers in one lane. Each edit also marks a cell of its own in a
    ledger below the lane, which shows afterwards whether an unanswered edit was kept."""

    WIDTH, LANE, LEDGER = 64, 3, 200
    ENDS = {"from": [0, 0], "to": [WIDTH - 1, 0]}

    def __init__(self, replicas):
        self.replicas = replicas
        self.marks = iter(range(self.WIDTH * self.LEDGER))
        self.acknowledged, self.unanswered, self.refused = {}, set(), set()
        self.over = threading.Event()
        rows = ["." * self.WIDTH] * self.LANE + ["#" * self.WIDTH] * (1 + self.LEDGER)
        replicas[0].upload("lane", {"rows": rows, "index": False})

    def ledger_cell(self, mark):
        return mark % self.WIDTH, self.LANE + 1 + mark // self.WIDTH

    def play(self, player):
        chance = random.Random(player)
        while not self.over.is_set():
            client = self.replicas[player % 2].client()
            try:
                while not self.over.is_set() and self.move(client, chance):
                    pass
            except (OSError, http.client.HTTPException):
                pass
            client.close()
            self.over.wait(0.05)

    def move(self, client, chance):
        mark = next(self.marks)
        tower = {"at": [chance.randint(1, 3), chance.randrange(self.LANE)],
                 "to": chance.choice(["wall", "wall", "original"])}
        self.unanswered.add(mark)
        answer = client.patch("/v1/grids/lane", {
            "edits": [tower, {"at": self.ledger_cell(mark), "to": "open"}],
            "keep_connected": [self.ENDS]})
        if answer.status == 503:
            return False
        self.unanswered.remove(mark)
        if answer.status == 409:
            self.refused.add(mark)
        else:
            self.acknowledged[mark] = (answer.ok()["version"], client.port)
        assert client.path("lane", self.ENDS["from"], self.ENDS["to"])["status"] == "found"
        return True

    def wait_for_edits(self, replica, count=80):
        def made():
            return sum(port == replica.port for _, port in list(self.acknowledged.values()))
        goal = made() + count
        wait_until(lambda: made() >= goal or self.over.is_set(), "edits")


def test_racing_edits_through_a_kill_and_a_database_restart(pair, start_server, database, url):
    race = TowerRace(pair)
    with ThreadPoolExecutor(6) as threads:
        players = [threads.submit(race.play, player) for player in range(6)]
        for player in players:
            player.add_done_callback(lambda _: race.over.set())
        try:
            race.wait_for_edits(pair[1])
            pair[1].kill()
            race.wait_for_edits(pair[0])
            pair[1] = start_server("--store", url)
            race.wait_for_edits(pair[1])
            database.stop()
            database.start()
            for replica in pair:
                race.wait_for_edits(replica)
        finally:
            race.over.set()
    for player in players:
        player.result()

    last = paint(pair[0], "lane", (0, 0), "open").ok()["version"]
    wait_until(lambda: version_at(pair[1], "lane") == last)
    rows = rows_of(pair[0], "lane")
    assert rows == rows_of(pair[1], "lane") == rows_of(start_server("--store", url), "lane")
    kept = {mark for mark, cell in enumerate("".join(rows[race.LANE + 1:])) if cell == "."}
    assert set(race.acknowledged) <= kept <= set(race.acknowledged) | race.unanswered
    assert last == len(kept) + 2, "versions have a gap"
    assert len({version for version, _ in race.acknowledged.values()}) == len(race.acknowledged)
    assert race.refused
