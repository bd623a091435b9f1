"""Seeded runs of edits, replacements, forks and kill -9, on each store.

The truth is what a second server, which keeps no history and gets one request at a time, exports
while each version is current.
"""

import pytest
from stored import changes_of, paint, sql
from world_dice import Dice, seeds
from world_oracle import World

KEPT = 300
TABLES = ("grids", "log", "history", "layers", "legends")


@pytest.fixture(params=["memory", "sqlite", "postgresql"])
def store(request, tmp_path):
    if request.param == "postgresql":
        return request.getfixturevalue("database").new_database()
    return f"sqlite:{tmp_path / 'store.db'}" if request.param == "sqlite" else "memory"


def export(server, name, **query):
    answer = server.get(f"/v1/grids/{name}/export", **query)
    assert answer.status == 200, answer.text
    return answer.text


class Run:
    def __init__(self, seed, start_server, store):
        self.dice = Dice(seed)
        self.start = lambda: start_server("--store", store, "--history", KEPT)
        self.crashes = store != "memory"
        self.server, self.witness = self.start(), start_server("--history", 0)
        self.exports = {}  # By name, from version 1.
        self.worlds = {}  # Each upload or fork, with its version: enough to aim edits by.

    def witnessed(self, method, name, body):
        answer = self.witness.request(method, f"/v1/grids/{name}", body)
        if answer.status < 300:
            self.exports.setdefault(name, []).append(export(self.witness, name))
        return answer.status

    def replace(self, name):
        upload = self.dice.upload(self.dice.randrange(45), range(4, 9))
        self.server.upload(name, upload)
        self.witnessed("PUT", name, upload)
        self.worlds.setdefault(name, []).append((len(self.exports[name]), World.of(upload)))

    def world_at(self, name, version):
        return [world for since, world in self.worlds[name] if since <= version][-1]

    def fork(self, name, base):
        version = self.dice.choice(self.kept(base))
        world = self.world_at(base, version)
        self.server.upload(name, {"from": base, "at_version": version})
        self.witnessed("PUT", name, self.exports[base][version - 1])
        self.worlds.setdefault(name, []).append((len(self.exports[name]), world))

    def patches(self, name, count):
        """Some remove a link that has gone, and are refused."""
        return [self.dice.patch(self.worlds[name][-1][1]) for _ in range(count)]

    def edit(self, name, count):
        for patch in self.patches(name, count):
            status = self.server.patch(f"/v1/grids/{name}", patch).status
            assert status == self.witnessed("PATCH", name, patch)

    def crash_in_a_burst(self, name):
        """Edits that are sent together share commits. With no store, all of them are waited for."""
        patches, stream = self.patches(name, 60), self.server.stream(max_queue=None)
        for number, patch in enumerate(patches):
            stream.send({"id": number, "op": "edit", "grid": name, "body": patch})
        awaited = self.dice.randint(5, 30) if self.crashes else len(patches)
        replies = [stream.receive() for _ in range(awaited)]
        if self.crashes:
            self.server.kill()
            self.server = self.start()
        version = self.server.patch(f"/v1/grids/{name}", {"edits": []}).ok()["version"]
        assert all(reply["result"]["version"] < version for reply in replies if "result" in reply)
        while len(self.exports[name]) < version - 1:
            self.witnessed("PATCH", name, patches.pop(0))
        self.witnessed("PATCH", name, {"edits": []})

    def kept(self, name):
        latest = len(self.exports[name])
        return range(max(1, latest - KEPT), latest + 1)

    def check(self, name):
        kept, exports = self.kept(name), self.exports[name]
        summary = self.server.get(f"/v1/grids/{name}").ok()
        assert (summary["oldest_version"], summary["version"]) == (kept[0], kept[-1])
        for version in kept:
            assert export(self.server, name, at_version=version) == exports[version - 1], version
        self.server.get(f"/v1/grids/{name}/export", at_version=kept[0] - 1).problem(
            410, "version_gone")

        changes = changes_of(self.server, name, limit=70)
        assert [change["version"] for change in changes] == list(kept[1:])
        self.witness.upload("copy", exports[kept[0] - 1])
        for change in changes:
            expected = exports[change["version"] - 1]
            if change["patch"] is None:
                assert change["version"] in dict(self.worlds[name])
                self.witness.upload("copy", expected)
            else:
                self.witness.patch("/v1/grids/copy", change["patch"]).ok()
            assert export(self.witness, "copy") == expected, change


@pytest.mark.parametrize("seed", seeds(1))
def test_every_kept_version_is_as_it_was_and_its_patches_rebuild_it(start_server, store, seed):
    run = Run(f"{seed} {store[:6]}", start_server, store)
    run.replace("base")
    run.crash_in_a_burst("base")
    while not run.server.metrics()["gridpath_store_compactions_total"]:
        run.edit("base", 50)
    for _ in range(4):
        run.fork("fork", "base")
        run.edit("fork", 10)
        run.crash_in_a_burst(run.dice.choice(["base", "fork"]))
        run.edit("base", 20)
        run.replace("base") if run.dice.odds(0.6) else run.fork("base", "base")
    run.check("base")
    run.server.delete("/v1/grids/base").ok()
    run.crash_in_a_burst("fork")
    run.check("fork")


def count_of(table):
    return f"(SELECT count(*) FROM gridpath_{table})"


def rows_in(store, database):
    statement = "SELECT " + ", ".join(map(count_of, TABLES))
    if store.startswith("sqlite:"):
        for table in ("journal", "large_log"):
            statement = statement.replace("_log)", f"_log) + {count_of(table)}")
        return dict(zip(TABLES, sql(store.removeprefix("sqlite:"), statement)[0]))
    return dict(zip(TABLES, map(int, database.sql(statement, store).split("|"))))


@pytest.mark.parametrize("store", ["sqlite", "postgresql"], indirect=True)
def test_a_delete_frees_the_history_but_not_what_a_fork_needs(start_server, store, database):
    server = start_server("--store", store, "--history", 4)
    for width in range(1, 10):
        server.upload("base", "." * width)
        noise = {f"{Dice(n).random()}": 2 for n in range(width % 2 * 200)}  # Makes a large entry.
        paint(server, "base", (0, 0), legend=noise).ok()
    assert rows_in(store, database) == dict(grids=1, log=5, history=2, layers=3, legends=1)
    origin = server.upload("fork", {"from": "base", "at_version": 15})["forked_from"]
    server.patch("/v1/grids/fork", {"ttl_s": 3600}).ok()
    server.delete("/v1/grids/base").ok()
    assert rows_in(store, database) == dict(grids=1, log=2, history=0, layers=1, legends=1)
    server.kill()

    server = start_server("--store", store)
    for summary in (server.get("/v1/grids").ok()["grids"][0], server.get("/v1/grids/fork").ok()):
        assert (summary["forked_from"], summary["history"], summary["ttl_s"]) == (origin, 4, 3600)
    assert export(server, "fork", at_version=1, format="text") == "........\n"
    server.delete("/v1/grids/fork").ok()
    assert not any(rows_in(store, database).values())
