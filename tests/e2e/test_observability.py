"""Metrics, logs and request ids."""

import json
import shutil
import subprocess

import pytest

from raw_http import Wire, head
from workloads import ACROSS, TINY, TINY_PATH, WIDE_PATHS, assert_serves, long_batch, upload_both


@pytest.fixture(scope="module")
def used(server):
    upload_both(server)
    server.upload("secret-name", TINY, wait="index")
    server.post(WIDE_PATHS, long_batch(2)).ok()
    server.path("tiny", [0, 0], [2, 2], algorithm="dfs")
    server.path("tiny", [0, 0], [1, 1], algorithm="dfs")
    server.get("/secret-name").problem(404, "not_found")
    return server


def test_metrics_pass_promtool(used):
    if not shutil.which("promtool"):
        pytest.skip("promtool is not installed")
    check = subprocess.run(["promtool", "check", "metrics"], input=used.get("/metrics").text,
                           capture_output=True, text=True)
    assert check.returncode == 0, check.stdout + check.stderr


def test_metrics_count_what_happened_and_name_no_grid(used):
    metrics = used.metrics()
    assert metrics['gridpath_requests_total{operation="path",status="200"}'] == 2
    assert metrics['gridpath_paths_total{algorithm="dijkstra",status="found"}'] == 2
    assert metrics['gridpath_paths_total{algorithm="dfs",status="found"}'] == 1
    assert metrics["gridpath_search_seconds_count"] == 4
    assert metrics["gridpath_queue_seconds_count"] > 0
    assert metrics["gridpath_index_builds_total"] > 0
    assert metrics["gridpath_grids_cached"] == 3
    grids = metrics['gridpath_memory_bytes{use="grids"}']
    assert 0 < grids < metrics["process_resident_memory_bytes"]
    assert not any("secret-name" in series for series in metrics)


def test_queries_write_no_line_by_default(start_server):
    server = start_server()
    server.upload("tiny", TINY, index=False)
    before = server.log
    assert_serves(server)
    server.post(TINY_PATH, "{").problem(400, "bad_json")
    assert server.log == before


def test_a_plain_request_id_is_kept_and_any_other_replaced(server):
    def answered_with(sent):
        return server.get("/healthz", headers={"X-Request-Id": sent}).headers["X-Request-Id"]

    assert answered_with("match-7.tick_42") == "match-7.tick_42"
    made = [answered_with(sent) for sent in ["", "a b", '"><', "x" * 200, "é"]]
    assert len(set(made)) == len(made)
    assert all(id_.isalnum() and len(id_) < 40 for id_ in made)


def test_json_logs_carry_the_request_id_whatever_users_send(start_server):
    server = start_server(env={"GRIDPATH_LOG_FORMAT": "json", "GRIDPATH_LOG_LEVEL": "debug"})
    with Wire(server, head("GET", '/"\\{}%n\xff\x9b', "X-Request-Id: odd")) as wire:
        status = wire.answer().status
    plain = server.post(TINY_PATH, ACROSS).headers["X-Request-Id"]
    server.stop()
    lines = [json.loads(line) for line in server.log.splitlines()]
    assert all({"time", "level", "message"} <= line.keys() for line in lines)
    requests = {line["request_id"]: line for line in lines if "request_id" in line}
    assert requests[plain]["path"] == TINY_PATH
    assert requests["odd"]["status"] == status
    assert requests["odd"]["path"].startswith('/"\\{}%n')


def test_users_text_cannot_forge_a_text_line_or_a_header(start_server, tmp_path):
    (tmp_path / "a\nforged \x1b[2J.txt").write_text("..")
    server = start_server("--log-level", "debug", "--load", tmp_path)
    answer = server.put("/v1/grids/a%0d%0aForged:%20yes", TINY)
    answer.problem(400, "bad_request")
    assert "Forged" not in answer.headers
    assert "a\\nforged \\u001b[2J" in server.log
    assert all(line[:4].isdigit() for line in server.log.splitlines())
