"""For each of the server's operations, the legal requests that take the most memory or time."""

import json
import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any
from urllib.parse import urlencode

from harness import ROOT, Client

MIB = 1 << 20
LINE_END = [16_383, 0]
CORRIDOR_TRIP = {"start": [0, 0], "goal": [0, 510]}
FIELD_SIDE = 2048
FIELD_END = [FIELD_SIDE - 1] * 2
PLAIN_END = [4095, 4095]
HOGS = 10
MOST_LINKS = 65_536
HEXES = {"layout": "hex-odd-r", "wrap": "xy"}


@dataclass(frozen=True)
class Request:
    """`grid` is one that upload_grid() knows. It and `route` may end in {n}, the client's number.

    Without a `route` it is only for the stream, where `before` is sent and answered first.
    """

    label: str
    grid: str = ""
    body: Callable[[], Any] = lambda: None
    route: str | None = None
    before: list[tuple[str, Callable[[], Any]]] = field(default_factory=list)
    times: int = 1  # On the stream, with a new id each time.


def operations_in_source() -> list[str]:
    """The rows of the server's two tables: that of the routes, and the stream's own."""
    api = ROOT / "server" / "api"
    rows = re.findall(r'^ +{"([a-z-]+)", (?:"[A-Z]|Access::)',
                      (api / "operations.cpp").read_text() + (api / "stream.cpp").read_text(), re.M)
    return list(dict.fromkeys(rows))


def compact(value: Any) -> bytes:
    return value if isinstance(value, bytes) else json.dumps(value, separators=(",", ":")).encode()


def corridor() -> bytes:
    """512×511, winding from the top left to the bottom left through 131,000 cells."""
    gaps = [b"#" * 511 + b".", b"." + b"#" * 511]
    return b"\n".join(gaps[y // 2 % 2] if y % 2 else b"." * 512 for y in range(511))


def open_ground(width: int, height: int) -> dict[str, Any]:
    return {"width": width, "height": height, "blocked": []}


def many_costs() -> dict[str, Any]:
    return {"cells": [[(1000 + 250 * y + x) / 1000 for x in range(250)] for y in range(250)]}


@cache
def noise(side: int, symbols: bytes = b"#" + b"." * 15) -> bytes:
    """The outermost cells are open."""
    table, source = symbols * (256 // len(symbols)), random.Random(side)
    inner = [b"." + source.randbytes(side - 2).translate(table) + b"." for _ in range(side - 2)]
    return b"\n".join([b"." * side, *inner, b"." * side])


def links(count: int = MOST_LINKS, id_bytes: int = 0) -> list[dict[str, Any]]:
    """Far and cheap, so that they leave a search no estimate."""
    ends = points(2 * count, FIELD_SIDE)
    return [{"id": str(n).zfill(id_bytes), "from": ends[n], "to": ends[-1 - n], "cost": 0.001,
             "one_way": n % 2 == 0} for n in range(count)]


def ledges(count: int = 300_000) -> list[dict[str, Any]]:
    """At that count, 15 MB: the body's limit comes before that of barriers."""
    return [{"between": [[x, y], [x + 1, y]], "one_way": True}
            for x, y in points(count, FIELD_SIDE)]


def field_with(**world: Any) -> dict[str, Any]:
    return open_ground(FIELD_SIDE, FIELD_SIDE) | world


def tower(floors: int = 256, side: int = 125) -> dict[str, Any]:
    """The way up crosses every floor from corner to corner."""
    stairs = [{"id": str(n), "from": [side - 1, side - 1, n], "to": [0, 0, n + 1], "one_way": True}
              for n in range(floors - 1)]
    return {"floors": [{"rows": ["." * side] * side}] * floors, "links": stairs}


def give_a_past(client: Client, name: str) -> None:
    """Versions 2 to 19 are stamps of 1 MB on 4096² cells, and share nothing with the last."""
    rows = noise(1024).decode().split()
    for n in range(18):
        client.patch(f"/v1/grids/{name}", {"edits": [{"at": [n, n], "rows": rows}]}).ok()
    client.upload(name, "..")


def upload_grid(client: Client, name: str) -> None:
    """With the forks that requests expect beside it."""
    makers: dict[str, Callable[[], Any]] = {
        "line": lambda: open_ground(16_384, 1), "corridor": corridor, "costs": many_costs,
        "plain": lambda: open_ground(4096, 4096), "field": lambda: noise(FIELD_SIDE),
        "open": lambda: open_ground(FIELD_SIDE, FIELD_SIDE), "tower": tower,
        "replaced": lambda: noise(4096),
        "hexes": lambda: field_with(**HEXES), "portals": lambda: field_with(links=links()),
        "ledges": lambda: field_with(barriers=ledges(), diagonal="always")}
    client.upload(name, makers[name](), index=name in ("line", "corridor"), wait="index")
    if name == "replaced":
        give_a_past(client, name)
    forks = {"costs": 150, "open": HOGS, "portals": HOGS, "ledges": HOGS}
    for number in range(forks.get(name, 0)):
        client.upload(f"{name}{number}", {"from": name})


def points(count: int, side: int) -> list[list[int]]:
    source = random.Random(count)
    return [[source.randrange(1, side - 1), source.randrange(1, side - 1)] for _ in range(count)]


def to_and_fro(stops: int, far: list[int] = LINE_END) -> dict[str, Any]:
    return {"start": [0, 0], "goal": [0, 0], "via": [far, [0, 0]] * (stops // 2)}


def avoiding(count: int = 1_350_000) -> dict[str, Any]:
    """At that count, 16 MB."""
    return {"start": [0, 0], "goal": PLAIN_END, "avoid": points(count, 4096)}


def pairs_of_sizes(count: int) -> list[dict[str, Any]]:
    return [{"from": [0, 0], "to": [9, 9], "size": 2 + n % 2000} for n in range(count)]


def crossing(count: int, side: int = FIELD_SIDE, size: int = 1) -> list[dict[str, Any]]:
    """Units that stand in rows from the top, each bound for the opposite place."""
    across = side // size
    starts = [(n % across * size, n // across * size) for n in range(count)]
    return [{"start": [x, y], "goal": [side - size - x, side - size - y], "size": size}
            for x, y in starts]


def group(count: int) -> dict[str, Any]:
    return {"units": [{"start": unit["start"]} for unit in crossing(count)], "goal": [999, 999]}


def guarded(pairs: int) -> dict[str, Any]:
    return {"edits": [{"at": FIELD_END, "to": "wall"}], "keep_connected": pairs_of_sizes(pairs)}


def rects(width: int, height: int, count: int = 300_000) -> dict[str, Any]:
    return {"edits": [{"rect": [n % 512, n % 499, width, height], "to": 2 + n % 3}
                      for n in range(count)]}


def circles(count: int, radius: int) -> dict[str, Any]:
    """Within the limit on cells, which counts a circle's box."""
    return {"zones": [{"center": at, "radius": radius, "add": 0.001 * (1 + n % 997)}
                      for n, at in enumerate(points(count, FIELD_SIDE))]}


def shooting(side: int, within: int) -> dict[str, Any]:
    """The target is walled in by `avoid`, so every line is tried and none is clear."""
    low, high = 999, 1000 + side
    ring = [at for n in range(low, high + 1) for at in ([n, low], [n, high], [low, n], [high, n])]
    target = {"rect": [1000, 1000, side, side], "within": within, "sight": True}
    return {"start": [0, 0], "target": target, "avoid": ring}


def viewers(count: int, radius: int) -> dict[str, Any]:
    return {"viewers": [{"at": at, "radius": radius} for at in points(count, FIELD_SIDE)]}


def sight_pairs(count: int = 100_000) -> dict[str, Any]:
    return {"pairs": list(zip(points(count, FIELD_SIDE), points(count + 1, FIELD_SIDE)))}


Case = tuple[str, str, Callable[[], Any]]


def on_hexes_too(*cases: Case) -> list[Case]:
    return [*cases, *((f"{label}, on hexes", "hexes", body) for label, _, body in cases)]


def picture(stops: int) -> str:
    via = ";".join(["16383,0", "0,0"] * (stops // 2))
    return f"GET /v1/grids/line/image.png?start=0,0&goal=0,0&via={via}"


def query(operation: str, label: str, grid: str, body: Callable[[], Any]) -> Request:
    return Request(label, grid, body, f"POST /v1/grids/{grid}/{operation}")


def queries(operation: str, *cases: Case) -> dict[str, list[Request]]:
    return {operation: [query(operation, *case) for case in cases]}


def edit(label: str, body: Callable[[], Any], grid: str = "open{n}") -> Request:
    return Request(label, grid, body, f"PATCH /v1/grids/{grid}")


def upload(label: str, body: Callable[[], Any], base: str = "") -> Request:
    return Request(label, base, body, "PUT /v1/grids/new{n}")


def fetch(target: str, grid: str = "", **fields: Any) -> Request:
    return Request(grid or target, grid, route=f"GET {target}?{urlencode(fields)}".rstrip("?"))


def padded(**fields: Any) -> Callable[[], Any]:
    """For an operation that takes little: as much JSON as a message may hold."""
    return lambda: compact(fields)[:-1] + b" " * (15 * MIB) + b"}"


SLOWEST = {"start": [0, 0], "goal": FIELD_END, "algorithm": "dijkstra"}
ACROSS = {"start": [0, 0], "goal": [1024, 1024]}
FAR = {"start": [0, 0], "goal": [1100, 900]}
A_WATCH = ("watch", lambda: CORRIDOR_TRIP)

DEAREST: dict[str, list[Request]] = {
    **queries(
        "path",
        ("4 million waypoints", "line", lambda: to_and_fro(250)),
        ("a 16 MB avoid", "plain", avoiding),
        ("a 4 MB avoid, size 3", "plain", lambda: avoiding(330_000) | {"size": 3}),
        ("Dijkstra on 4096²", "plain", lambda: SLOWEST | {"goal": PLAIN_END, "trace": 1_000_000}),
        ("an endless search", "field", lambda: SLOWEST | to_and_fro(1000, FIELD_END)),
        ("a million via points", "line", lambda: to_and_fro(1_000_000) | {"shape": "none"}),
        ("smoothing 2 million cells", "corridor",
         lambda: to_and_fro(16, [0, 510]) | {"shape": "smooth"}),
        ("partial, 200,000 goals", "field",
         lambda: {"start": [0, 0], "goals": points(200_000, FIELD_SIDE), "partial": True,
                  "flee": True, "range": 100}),
        ("65,536 links", "portals", lambda: to_and_fro(1000, FIELD_END) | {"algorithm": "astar"}),
        ("size 1,000 on hexes", "hexes", lambda: ACROSS | {"size": 1000}),
        ("size 500 among ledges", "ledges", lambda: ACROSS | {"size": 500}),
        ("smoothing on hexes", "hexes", lambda: to_and_fro(100, [700, 1000]) | {"shape": "smooth"}),
        ("up 256 floors", "tower", lambda: {"start": [0, 0], "goal": [124, 124, 255]}),
        *on_hexes_too(
            ("4,096 zones", "field", lambda: FAR | circles(4096, 50)),
            ("10 zones as large as the map", "field", lambda: FAR | circles(10, 1000)),
            ("a million cells of a zone", "field",
             lambda: FAR | {"zones": [{"cells": points(1_000_000, FIELD_SIDE), "add": 1}]}),
            ("clearance of 2,000", "field",
             lambda: FAR | {"clearance": {"within": 2000, "add": 1}}),
            ("a hidden cell, within 2,000", "open", lambda: shooting(1, 2000)),
            ("a hidden 500² target, size 50", "open", lambda: shooting(500, 2000) | {"size": 50}),
            ("a million no_stop, size 100", "open",
             lambda: FAR | {"no_stop": points(1_000_000, FIELD_SIDE), "size": 100,
                            "partial": True}),
            ("10,000 smooth routes", "field",
             lambda: {"start": [0, 0], "goals": points(10_000, FIELD_SIDE), "count": 10_000,
                      "shape": "smooth"}),
            ("10,000 routes of fewest turns", "field",
             lambda: {"start": [0, 0], "goals": points(10_000, FIELD_SIDE), "count": 10_000,
                      "shape": "turns", "prefer": "fewest_turns"}),
            *((f"prefer {name}, 1,000 times", "open",
               partial(dict, to_and_fro(1000, [1100, 900]), prefer=name, shape="turns"))
              for name in ("straight", "fewest_turns")))),
    **queries(
        "paths",
        ("a 53 MiB answer", "corridor", lambda: {"queries": [CORRIDOR_TRIP] * 45}),
        ("10,000 long searches", "field", lambda: {"queries": [SLOWEST] * 10_000}),
        ("10,000 sizes", "open", lambda: {"start": [0, 0], "goal": [9, 9], "queries": [
            {"size": 2 + n % 2000} for n in range(10_000)]}),
        ("10,000 clearances", "field", lambda: {"start": [0, 0], "goal": [9, 0], "queries": [
            {"clearance": {"within": 1 + n, "add": 1}} for n in range(10_000)]}),
        ("10,000 warnings of 62,500 terrains", "costs", lambda: {
            "start": [0, 0], "goal": [9, 0],
            "queries": [{"costs": {f"1.{n}x": 1 for n in range(10)}}] * 10_000}),
        ("10,000 times a long default", "line",
         lambda: to_and_fro(100_000) | {"shape": "none", "queries": [{}] * 10_000})),
    **queries(
        "validate",
        ("a million legs", "line", lambda: {"waypoints": [[0, 0], LINE_END] * 500_000}),
        ("the same, smooth", "line",
         lambda: {"waypoints": [[0, 0], LINE_END] * 100_000, "shape": "smooth"}),
        ("smooth, on hexes", "hexes",
         lambda: {"waypoints": [[0, 0], [700, 1000]] * 100_000, "shape": "smooth"})),
    **queries(
        "line-of-sight",
        ("size 1,000", "open", lambda: {"start": [0, 0], "goal": [999, 999], "size": 1000}),
        ("a 16 MB avoid", "plain", avoiding),
        *on_hexes_too(
            ("100,000 pairs", "open", sight_pairs),
            ("100,000 pairs, size 3, with avoid", "open",
             lambda: sight_pairs() | {"size": 3, "avoid": points(10_000, FIELD_SIDE)}))),
    **queries(
        "field-of-view",
        *on_hexes_too(
            ("10,000 viewers of the whole map", "open", lambda: viewers(10_000, 3000)),
            ("10,000 viewers, radius 30", "field", lambda: viewers(10_000, 30)),
            ("100 viewers, size 3, with avoid", "open",
             lambda: viewers(100, 3000) | {"size": 3, "avoid": points(10_000, FIELD_SIDE)})),
        ("among ledges", "ledges", lambda: viewers(100, 3000)),
        ("256 floors", "tower",
         lambda: {"viewers": [{"at": [60, 60, n % 256], "radius": 99} for n in range(10_000)]})),
    **queries(
        "flow-field",
        ("2048², with distances", "field", lambda: {"goals": [[0, 0]], "distances": True}),
        ("2048²", "field", lambda: {"goals": points(100_000, FIELD_SIDE)}),
        ("4096²", "plain", lambda: {"goals": [[0, 0]]}),
        ("65,536 links", "portals", lambda: {"goals": [[0, 0]]}),
        ("256 floors", "tower", lambda: {"goals": [[0, 0, 255]], "distances": True})),
    **queries(
        "reachable",
        ("2 million cells", "open", lambda: {"start": [0, 0], "max_cost": 2000}),
        ("half a million cells", "open", lambda: {"start": [0, 0], "max_cost": 1000}),
        ("4096²", "plain", lambda: {"start": [0, 0], "max_cost": 1e6}),
        ("a sample of 4096²", "plain", lambda: {"start": [0, 0], "sample": 5}),
        *on_hexes_too(
            ("a sample of 2 million", "field", lambda: {"start": [0, 0], "sample": 2_000_000}),
            ("parents, with a million no_stop", "open",
             lambda: {"start": [0, 0], "max_cost": 1500, "parents": True,
                      "no_stop": points(1_000_000, FIELD_SIDE)}))),
    **queries(
        "matrix",
        ("2,000 by 2,000, indexed", "corridor",
         lambda: {"sources": points(2000, 511), "targets": points(2000, 511)}),
        ("2,000 by 2,000, by floods", "field",
         lambda: {"sources": points(2000, FIELD_SIDE), "targets": points(2000, FIELD_SIDE)})),
    **queries(
        "nearest",
        ("size 4,000", "plain", lambda: {"point": PLAIN_END, "size": 4000}),
        ("half a million avoided", "open",
         lambda: {"point": [9, 9], "connected_to": [0, 0], "avoid": points(500_000, FIELD_SIDE)}),
        ("out of reach, on 256 floors", "tower",
         lambda: {"point": [0, 0, 0], "connected_to": [0, 0, 1]})),
    **queries(
        "chokepoints",
        ("2,000 sizes", "open", lambda: {"keep_connected": pairs_of_sizes(2000)}),
        ("4096²", "plain", lambda: {"keep_connected": [{"from": [0, 0], "to": PLAIN_END}] * 1000}),
        ("2,000 sizes on hexes", "hexes", lambda: {"keep_connected": pairs_of_sizes(2000)}),
        ("1,000 pairs among ledges", "ledges",
         lambda: {"keep_connected": [{"from": at, "to": FIELD_END} for at in points(1000, 99)]}),
        ("up 256 floors", "tower",
         lambda: {"keep_connected": [{"from": [0, 0], "to": [9, 9, 255]}] * 1000})),
    **queries(
        "plan",
        ("20,000 units that cross", "open", lambda: {"units": crossing(20_000)}),
        ("a group of 20,000", "open", lambda: group(20_000)),
        ("a group of 300, improved for a minute", "open", lambda: group(300) | {"improve_ms": 6e4}),
        ("10,000 ticks of 20,000 units on one goal", "open", lambda: {
            "units": [unit | {"goal": [9, 9]} for unit in crossing(20_000)], "horizon": 10_000}),
        ("16 units of size 256", "open", lambda: {"units": crossing(16, size=256)}),
        ("64 sizes on hexes", "hexes", lambda: {"goal": [999, 999], "units": [
            {"start": [n % 8 * 200, n // 8 * 200], "size": n + 1} for n in range(64)]}),
        ("2 that cannot pass", "line", lambda: {"units": [
            {"start": [0, 0], "goal": LINE_END}, {"start": LINE_END, "goal": [0, 0]}]}),
        ("1,000 among portals", "portals", lambda: {"units": crossing(1000)}),
        ("1,000 among ledges", "ledges", lambda: {"units": crossing(1000)})),
    "edit": [
        edit("98 pairs of sizes", lambda: guarded(98)),
        edit("the same as a dry run", lambda: guarded(98) | {"dry_run": True}),
        edit("300,000 columns", lambda: rects(1, 512)),
        edit("a 2048² stamp", lambda: {"edits": [{"at": [0, 0], "rows": [".#" * 1024] * 2048}]}),
        edit("60,000 terrains", lambda: {"legend": {f"t{n}": 2 for n in range(60_000)}}),
        edit("65,536 links replaced", lambda: {"links": links()}, "portals{n}"),
        edit("65,536 links removed", lambda: {
            "remove_links": [link["id"] for link in links()], "dry_run": True}, "portals{n}"),
        edit("300,000 ledges", lambda: {"barriers": ledges(), "dry_run": True}),
        edit("300,000 ledges removed", lambda: {"remove_barriers": ledges()}, "ledges{n}"),
        edit("98 pairs of sizes among ledges", lambda: guarded(98), "ledges{n}"),
    ],
    "image": [
        Request("3,000 via points", "line", route=picture(3000)),
        fetch("/v1/grids/field/image.png", "field", start="0,0", goal="2047,2047", scale=4),
    ],
    "summary": [fetch("/v1/grids/costs", "costs"), fetch("/v1/grids/ledges", "ledges"),
                Request("ten past versions", "replaced",
                        route="GET /v1/grids/replaced?at_version=1{n}")],
    "export": [fetch("/v1/grids/plain/export", "plain"),
               fetch("/v1/grids/field/export", "field", format="png"),
               fetch("/v1/grids/portals/export", "portals")],
    "history": [fetch("/v1/grids/replaced/history", "replaced", limit=10_000)],
    "grids": [fetch("/v1/grids", "costs", limit=1000)],
    "upload": [
        upload("4096² of text", lambda: noise(4096)),
        upload("2048² of text", lambda: noise(FIELD_SIDE, b"#.234567")),
        upload("8192² in a few bytes", lambda: open_ground(8192, 8192)),
        upload("62,500 costs", many_costs),
        upload("a fork with a new rule", lambda: {"from": "plain", "diagonal": "always"}, "plain"),
        upload("a fork of a past version", lambda: {"from": "replaced", "at_version": 9},
               "replaced"),
        upload("65,536 links with long ids", lambda: field_with(links=links(id_bytes=160))),
        upload("300,000 ledges on hexes", lambda: field_with(**HEXES, barriers=ledges())),
        upload("256 floors", tower),
    ],
    "delete": [Request("a large grid", "open{n}", route="DELETE /v1/grids/open{n}")],
    "watch": [
        Request("40 long routes each", "corridor", lambda: CORRIDOR_TRIP, times=40),
        Request("1,000 with 100 kB of goals each", "corridor",
                lambda: {"start": [0, 0], "goals": [[9, 0]] * 12_000}, times=1000),
    ],
    "move": [
        Request("4,000 via points", "line", lambda: {"watch": 0, "start": [5, 0]},
                before=[("watch", lambda: to_and_fro(4000) | {"shape": "none"})]),
        Request("a chase of a hidden target", "open",
                lambda: {"watch": 0, "target": shooting(500, 2000)["target"]},
                before=[("watch", lambda: shooting(500, 2000) | {"target": {"at": [0, 0]}})]),
    ],
    "unwatch": [Request("a 15 MiB message", "corridor", padded(watch=0), before=[A_WATCH])],
    "follow": [
        Request("1,000 each", "corridor", lambda: {}, times=1000),
        Request("18 MB of changes, unread", "replaced", lambda: {"after": 0}),
    ],
    "unfollow": [Request("a 15 MiB message", "corridor", padded(follow=0),
                         before=[("follow", lambda: {})])],
    "auth": [Request("a 15 MiB token", body=lambda: {"token": "x" * 15 * MIB})],
    "stream": [Request("no upgrade", route="GET /v1/stream")],
    "healthz": [Request("with a 15 MiB body", body=padded(), route="GET /healthz")],
    "readyz": [fetch("/readyz")],
    "metrics": [fetch("/metrics")],
    "openapi": [fetch("/openapi.json")],
    "playground": [fetch("/")],
}
