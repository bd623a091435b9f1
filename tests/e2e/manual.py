"""Runs the examples on a page of docs/."""

import re
import shlex
from typing import Any

from harness import ROOT, Client


def page_text(page: str) -> str:
    return (ROOT / "docs" / page).read_text()


def blocks(page: str, language: str) -> list[str]:
    found = re.findall(r"^```(\w*)\n(.*?)^```", page_text(page), re.S | re.M)
    return [text for kind, text in found if kind == language]


def run_examples(server: Client, page: str) -> dict[str, list[Any]]:
    """The answers to the page's curl lines, in order, by what follows $G/ up to any query."""
    answers: dict[str, list[Any]] = {}
    for line in "\n".join(blocks(page, "sh")).split("curl ")[1:]:
        *words, url = shlex.split(line, comments=True)
        flags = dict(zip(words[::2], words[1::2], strict=True))
        method = flags.get("-X", "POST" if "-d" in flags else "GET")
        answer = server.request(method, url.replace("$G", "/v1/grids"), flags.get("-d")).ok()
        answers.setdefault(url.removeprefix("$G/").split("?")[0], []).append(answer)
    return answers
