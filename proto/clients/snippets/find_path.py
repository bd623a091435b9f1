"""Uploads a map and finds a path, with only the standard library."""
import http.client
import json
import os
import select
from typing import Any
from urllib.parse import urlsplit

server = urlsplit(os.environ.get("GRIDPATH_URL", "http://127.0.0.1:8080"))
token = os.environ.get("GRIDPATH_TOKEN")
connection = http.client.HTTPConnection(server.netloc, timeout=15)  # Kept alive between calls.


def call(method: str, path: str, body: object) -> Any:
    if connection.sock and select.select([connection.sock], [], [], 0)[0]:
        connection.close()  # The server has hung up, as it does when idle. This call reconnects.
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    connection.request(method, f"/v1/grids/{path}", json.dumps(body).encode(), headers)
    response = connection.getresponse()
    answer = json.load(response)
    if response.status >= 400:
        raise RuntimeError(f"{answer['code']}: {answer['detail']}")
    return answer


call("PUT", "yard", {"rows": ["..#..", "..#..", "....."]})
route = call("POST", "yard/path", {"start": [0, 0], "goal": [4, 0]})
print(route["status"], route["cost"], len(route["waypoints"]))  # found 8 9
