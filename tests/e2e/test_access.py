"""Tokens and origins, on HTTP and on the stream."""

import pytest
import websockets

from harness import Server
from raw_http import Wire, chunk, head
from workloads import ACROSS, TINY, TINY_PATH, assert_serves

WRITER, READER = "writer-4f1c9a", "reader-77b2e0"
GAME = "https://game.example"
WALL = {"edits": [{"at": [1, 1], "to": "wall"}]}


@pytest.fixture(scope="module")
def server():
    flags = ["--token", WRITER, "--read-token", READER, "--cors-origin", f"http://a.example,{GAME}"]
    with Server(*flags, "--log-level", "trace", token=WRITER) as running:
        running.upload("tiny", TINY)
        yield running


@pytest.mark.parametrize("target", ["/healthz", "/readyz", "/"])
def test_health_and_the_playground_stay_open(server, target):
    assert server.client().get(target).status == 200


@pytest.mark.parametrize("token", [None, WRITER[:-1], WRITER + "x"])
@pytest.mark.parametrize("target", ["/v1/grids", "/v1/grids/tiny/export", "/v1/grids/absent",
                                    "/metrics", "/openapi.json", "/healthz/../metrics", "/nowhere"])
def test_everything_else_needs_a_token(server, token, target):
    answer = server.client(token).get(target)
    answer.problem(401, "unauthorized")
    assert answer.headers["WWW-Authenticate"] == "Bearer"


def test_a_read_token_queries_and_changes_nothing(server):
    reader = server.client(READER)
    assert_serves(reader)
    assert reader.get("/metrics").status == 200
    for method, body in [("POST", TINY), ("PUT", TINY), ("PATCH", WALL), ("DELETE", None)]:
        reader.request(method, "/v1/grids/tiny", body).problem(403, "forbidden")
    assert reader.get("/v1/grids/tiny").ok()["version"] == 1


def test_the_token_is_checked_before_the_body_and_never_taken_from_a_trailer(server):
    with Wire(server, head("PUT", "/v1/grids/a", "Content-Length: 999999999999")) as wire:
        wire.answer().problem(401, "unauthorized")
    trailer = f"0\r\nAuthorization: Bearer {WRITER}\r\n\r\n".encode()
    upload = head("PUT", "/v1/grids/a", "Transfer-Encoding: chunked") + chunk(b"..") + trailer
    with Wire(server, upload) as wire:
        wire.answer().problem(401, "unauthorized")


def test_a_stream_takes_its_token_in_the_handshake_or_a_message(server):
    with server.stream(READER) as reader:
        assert reader.call("path", "tiny", ACROSS)["result"]["cost"] == 4
        assert reader.call("edit", "tiny", WALL)["error"]["code"] == "forbidden"
    with server.stream() as browser:
        assert browser.call("path", "tiny", ACROSS)["error"]["code"] == "unauthorized"
        assert "result" in browser.call("auth", body={"token": WRITER})
        assert "result" in browser.call("edit", "tiny", {**WALL, "dry_run": True})
    with pytest.raises(websockets.InvalidStatusCode, match="401"):
        server.stream("wrong")


def test_a_stream_with_no_token_may_neither_stay_nor_send_much(start_server, server):
    silent = start_server("--token", WRITER, "--request-timeout", "1s").stream()
    with pytest.raises(websockets.ConnectionClosed, match="1008"):
        silent.receive()
    with server.stream() as talker, pytest.raises(websockets.ConnectionClosed, match="1009"):
        talker.send(" " * 100_000)
        talker.receive()


def test_tokens_never_reach_the_log(server):
    server.client(WRITER + "x").get(f"/v1/grids?token={READER}")
    with server.stream() as stream:
        stream.call("auth", body={"token": READER})
    assert "status=401" in server.log
    assert WRITER not in server.log and READER not in server.log


def test_tokens_come_from_files_too(start_server, tmp_path):
    (tmp_path / "write").write_text(f"retiring\r\n\n{WRITER}\n")
    (tmp_path / "read").write_text(READER)
    server = start_server("--token-file", tmp_path / "write",
                          env={"GRIDPATH_READ_TOKEN_FILE": str(tmp_path / "read")})
    statuses = [server.client(token).put("/v1/grids/a", TINY).status
                for token in [WRITER, "retiring", READER, None]]
    assert statuses == [201, 200, 403, 401]


def test_a_page_of_another_origin_is_refused_even_with_no_tokens(start_server):
    server = start_server()
    for origin in [GAME, "null", "http://127.0.0.1:1"]:
        answer = server.put("/v1/grids/a", TINY, headers={"Origin": origin})
        assert "--cors-origin" in answer.problem(403, "forbidden")["detail"]
        assert "Access-Control-Allow-Origin" not in answer.headers
        with pytest.raises(websockets.InvalidStatusCode, match="403"):
            server.stream(origin=origin)
    assert server.put("/v1/grids/a", TINY, headers={"Origin": server.url}).status == 201
    assert "result" in server.stream(origin=server.url).call("path", "a", ACROSS)


def test_another_site_may_link_to_the_server_but_not_embed_it(server):
    def status(mode, page):
        fields = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": mode, "Referer": page}
        return server.get("/v1/grids/tiny", headers=fields).status

    assert status("navigate", "https://other.example/") == 200
    assert status("no-cors", "https://other.example/") == 403
    assert status("no-cors", GAME + "/lobby") == 200


def test_an_allowed_origin_gets_a_preflight_and_can_read_errors(server):
    asking = {"Origin": GAME, "Access-Control-Request-Method": "PATCH",
              "Access-Control-Request-Headers": "authorization, if-match"}
    preflight = server.client().request("OPTIONS", "/v1/grids/tiny", headers=asking)
    assert preflight.status == 204
    assert "PATCH" in preflight.headers["Access-Control-Allow-Methods"]
    assert preflight.headers["Access-Control-Allow-Headers"] == "authorization, if-match"

    refused = server.client().post(TINY_PATH, ACROSS, headers={"Origin": GAME})
    refused.problem(401, "unauthorized")
    assert refused.headers["Access-Control-Allow-Origin"] == GAME
    assert "ETag" in refused.headers["Access-Control-Expose-Headers"]
    server.get("/v1/grids", headers={"Origin": GAME + ".test"}).problem(403, "forbidden")


def test_listening_beyond_loopback_with_no_token_is_warned_of(start_server):
    assert "no token" in start_server("--host", "0.0.0.0").log
    assert "no token" not in start_server("--host", "0.0.0.0", "--token", WRITER).log
    assert "no token" not in start_server("--host", "localhost").log
