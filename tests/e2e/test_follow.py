"""The stream's follow: every version in order, or a reason why not."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import wait_until
from stored import changes_of, names_in, paint


def events_until(stream, version):
    events = [stream.event()]
    while events[-1].get("version", version) < version:
        events.append(stream.event())
    return events


def as_events(changes, follow):
    return [{"event": "changed", "follow": follow, **change} for change in changes]


def ended(follow, reason):
    return {"event": "follow_ended", "follow": follow, "reason": reason}


def test_it_sends_the_past_and_then_each_change_until_unfollow(server):
    summary = server.upload("a", "." * 200)
    for x in range(100):
        paint(server, "a", (x, 0)).ok()
    stream = server.stream()
    stream.send({"id": "f", "op": "follow", "grid": "a", "body": {"after": 3}})
    assert stream.receive() == {
        "id": "f", "result": {"follow": "f", "version": 101, "grid_id": summary["id"]}}
    server.upload("a", "..")
    paint(server, "a", (0, 0)).ok()
    assert events_until(stream, 103) == as_events(changes_of(server, "a", after=3), "f")

    assert stream.call("unfollow", body={"follow": "f"})["result"] == {"follow": "f"}
    paint(server, "a", (1, 0)).ok()
    later = stream.call("follow", "a")["id"]
    paint(server, "a", (1, 0)).ok()
    assert [stream.event()] == as_events(changes_of(server, "a", after=104), later)


@pytest.mark.parametrize("options", [{}, {"persist": False}])
def test_it_skips_nothing_while_many_edit_at_once(server, options):
    server.delete("/v1/grids/busy")
    server.upload("busy", "." * 200, **options)
    writers = [server.stream(max_queue=None) for _ in range(3)]
    followers = []
    for writer in writers:
        for x in range(200):
            mud = {"edits": [{"at": [x, 0], "to": 5}]}
            writer.send({"op": "edit", "grid": "busy", "body": mud})
        followers.append(server.stream())
        followers[-1].call("follow", "busy", {"after": 0})
    for follower in followers:
        assert [event["version"] for event in events_until(follower, 601)] == list(range(1, 602))


def test_a_grid_with_no_history_can_be_followed_from_now(server):
    server.upload("forgetful", "...", history=0)
    stream = server.stream()
    stream.call("follow", "forgetful")
    paint(server, "forgetful", (1, 0)).ok()
    assert stream.event()["patch"] == {"edits": [{"at": [1, 0], "to": "#"}]}
    late = stream.call("follow", "forgetful", {"after": 1})["id"]
    assert stream.event() == ended(late, "version_gone")


def test_it_ends_with_its_grid_after_the_last_change(server):
    stream = server.stream()
    for name, reason in [("removed", "deleted"), ("unused", "expired")]:
        server.upload(name, "..")
        follow = stream.call("follow", name)["id"]
        server.patch(f"/v1/grids/{name}", {"ttl_s": 0.001 if reason == "expired" else 0}).ok()
        if reason == "deleted":
            server.delete(f"/v1/grids/{name}").ok()
        assert stream.event()["version"] == 2
        assert stream.event() == ended(follow, reason)


def test_a_bad_follow_is_refused_and_leaves_its_id_free(start_server):
    server = start_server("--max-watches", 2)
    server.upload("a", "..")
    stream = server.stream()

    def code(**message):
        stream.send({"id": 1, "op": "follow", "grid": "a"} | message)
        return stream.receive().get("error", {}).get("code")

    assert code(grid="absent") == "grid_not_found"
    assert code(grid="no/name") == code(id=None) == code(body={"limit": 1}) == "bad_request"
    assert code(body={"after": 2}) == "version_not_reached"
    assert code(body={"if_id": "another"}) == "version_mismatch"
    assert code(op="unfollow", body={"follow": 1}) == "not_found"
    assert [code(), code(), code(id=2), code(id=3)] == [None, "bad_request", None, "too_large"]


def test_a_follower_that_stops_reading_is_ended_and_holds_nobody_up(start_server):
    server = start_server()
    if server.is_sanitized:
        pytest.skip("filling the sockets would take half a minute")
    server.upload("a", {"width": 500, "height": 500, "blocked": []}, history=3, index=False)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    slow, quick = server.stream(sock=narrow), server.stream()
    follow = slow.call("follow", "a")["id"]
    quick.call("follow", "a")

    # Far more than the sockets hold, and then enough commits for two compactions.
    stamp = {"edits": [{"at": [0, 0], "rows": ["." * 500] * 500}]}
    patches = [stamp] * 60 + [{"edits": []}] * 520
    for version, patch in enumerate(patches, 2):
        server.patch("/v1/grids/a", patch).ok()
        assert quick.event()["version"] == version
    *sent, last = events_until(slow, len(patches) + 1)
    assert [event["version"] for event in sent] == list(range(2, len(sent) + 2))
    assert last == ended(follow, "version_gone")
    assert slow.call("summary", "a")["result"]["version"] == len(patches) + 1


def test_it_sees_every_edit_of_another_replica_through_a_restart_of_the_database(
        start_server, database):
    url = database.new_database()
    one, two = start_server("--store", url), start_server("--store", url)
    one.upload("a", "." * 100, history=100_000)
    stream = two.stream()
    follow = stream.call("follow", "a", {"after": 0})["id"]
    enough = threading.Event()
    versions = []

    def keep_editing(client):
        while not enough.is_set():
            answer = paint(client, "a", (len(versions) % 100, 0), str(len(versions) % 7))
            if answer.status == 200:
                versions.append(answer.json["version"])
            else:
                answer.problem(503, "store_unavailable")
                enough.wait(0.01)

    with ThreadPoolExecutor(2) as threads:
        editors = [threads.submit(keep_editing, one.client()) for _ in range(2)]
        try:
            wait_until(lambda: len(versions) > 150)
            database.stop()
            wait_until(lambda: two.metrics()["gridpath_store_up"] == 0)
            late = two.stream()  # What it asks for is too old to be in memory.
            late_follow = late.call("follow", "a", {"after": 0})["id"]
            database.start()
            wait_until(lambda: len(versions) > 600)
        finally:
            enough.set()
    for editor in editors:
        editor.result()
    last = one.upload("a", "..")["version"]
    changes = changes_of(one, "a", after=0)
    assert [change["version"] for change in changes] == list(range(1, last + 1))
    assert events_until(stream, last) == as_events(changes, follow)
    assert events_until(late, last) == as_events(changes, late_follow)


def test_a_replica_has_the_others_past_and_its_new_ttl(start_server, database):
    url = database.new_database()
    one, two = start_server("--store", url, "--history", 2), start_server("--store", url)
    one.upload("a", "....")
    for x, (writer, reader) in enumerate([(one, two), (two, one)] * 2):
        version = paint(writer, "a", (x, 0)).ok()["version"]
        assert reader.get("/v1/grids/a", at_version=version).ok()["open_cells"] == 3 - x
        assert reader.get("/v1/grids/a", at_version=version - 1).ok()["open_cells"] == 4 - x
    assert two.get("/v1/grids/a").ok()["oldest_version"] == 3
    one.patch("/v1/grids/a", {"ttl_s": 3600}).ok()
    assert two.get("/v1/grids/a", min_version=6).ok()["ttl_s"] == 3600
    one.patch("/v1/grids/a", {"ttl_s": 0.001}).ok()
    wait_until(lambda: names_in(two) == [])
