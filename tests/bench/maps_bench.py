"""Upload time and peak memory for each map format, which must grow in line with the cells."""

import base64
import http.client
import json
import random
import struct
import time
import zlib
from typing import Callable

from rig import Bench, Figure, Row, within
from rig.processes import peak_bytes

SMALL_SIDE, LARGE_SIDE = 1024, 4096

# A map is its rows, each cell a byte: 0 for a wall and 1 for open ground.
Rows = list[bytes]


def random_rows(side: int) -> Rows:
    noise = random.Random(side).randbytes(side * side)
    cells = noise.translate(bytes(int(byte >= 51) for byte in range(256)))
    return [cells[y * side:(y + 1) * side] for y in range(side)]


def spelled(rows: Rows, wall_and_open: bytes) -> Rows:
    table = bytes.maketrans(b"\0\1", wall_and_open)
    return [row.translate(table) for row in rows]


def with_commas(rows: Rows) -> Rows:
    def row_with_commas(row: bytes) -> bytes:
        line = bytearray(b"," * (2 * len(row) - 1))
        line[::2] = row
        return bytes(line)

    return [row_with_commas(row) for row in rows]


def png(rows: Rows) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = zlib.crc32(kind + data)
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)

    header = struct.pack(">IIBBBBB", len(rows), len(rows), 8, 0, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in spelled(rows, b"\0\xff")), 1)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels)
            + chunk(b"IEND", b""))


def tmx(rows: Rows) -> bytes:
    ids = bytearray(4 * len(rows) ** 2)
    ids[::4] = b"".join(spelled(rows, b"\1\0"))
    return (b'<map width="%d" height="%d"><layer name="walls">'
            b'<data encoding="base64" compression="zlib">%b</data></layer></map>'
            % (len(rows), len(rows), base64.b64encode(zlib.compress(ids, 1))))


def tmj(rows: Rows) -> bytes:
    return (b'{"width":%d,"height":%d,"layers":[{"type":"tilelayer","name":"walls","data":[%b]}]}'
            % (len(rows), len(rows), b",".join(with_commas(spelled(rows, b"10")))))


FORMATS: dict[str, Callable[[Rows], bytes]] = {
    "JSON rows": lambda rows: b'{"rows":["%b"]}' % b'","'.join(spelled(rows, b"#.")),
    "JSON cells": lambda rows: b'{"cells":[[%b]]}' % b"],[".join(with_commas(spelled(rows, b"01"))),
    "text": lambda rows: b"\n".join(spelled(rows, b"#.")),
    "Moving AI": lambda rows: b"type octile\nheight %d\nwidth %d\nmap\n%b" % (
        len(rows), len(rows), b"\n".join(spelled(rows, b"@."))),
    "CSV": lambda rows: b"\n".join(with_commas(spelled(rows, b"01"))),
    "PNG": png,
    "PGM": lambda rows: b"P5 %d %d 255\n%b" % (
        len(rows), len(rows), b"".join(spelled(rows, b"\0\xfe"))),
    "TMX": tmx,
    "TMJ": tmj,
}


def upload(bench: Bench, body: bytes, rows: Rows) -> tuple[Figure, Figure]:
    """The time, and the rise in a fresh server's peak memory, for each cell."""
    with bench.serve() as server:
        idle = peak_bytes(server.pid)
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        start = time.perf_counter()
        connection.request("PUT", "/v1/grids/map?index=false", body)
        summary = json.load(connection.getresponse())
        seconds = time.perf_counter() - start
        connection.close()
        if summary.get("open_cells") != sum(row.count(1) for row in rows):
            raise RuntimeError(f"the map was misread: {summary}")
        cells = len(rows) ** 2
        return (Figure(seconds * 1e9 / cells, "ns/cell"),
                Figure((peak_bytes(server.pid) - idle) / cells, "B/cell"))


def run(bench: Bench) -> None:
    small, large = random_rows(SMALL_SIDE), random_rows(LARGE_SIDE)
    for name, write in FORMATS.items():
        figures = zip(upload(bench, write(large), large), upload(bench, write(small), small))
        for work, (ours, theirs) in zip(("upload time", "upload peak memory"), figures):
            bench.report(Row(f"{work} at 4096²", name, ours, "at 1024²", theirs, within(1.5)))
