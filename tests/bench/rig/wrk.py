"""Load from wrk."""

import re
import subprocess
from pathlib import Path


def requests_a_second(url: str, script: Path, seconds: int, connections: int = 32) -> float:
    """Raises unless every request gets a 2xx."""
    report = subprocess.run(
        ["wrk", "--threads", "1", "--connections", str(connections), "--duration", f"{seconds}s",
         "--script", str(script), url],
        capture_output=True, text=True, check=True).stdout
    rate = re.search(r"Requests/sec:\s*([\d.]+)", report)
    if rate is None or "Non-2xx" in report or "Socket errors" in report:
        raise RuntimeError(f"requests to {url} failed:\n{report}")
    return float(rate[1])
