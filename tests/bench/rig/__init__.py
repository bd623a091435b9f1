"""What a suite that drives the real server uses: NAME_bench.py defines run(bench: Bench)."""

from .bench import OLDER, Bench
from .maps import RULES, Map, Pace, Scenario
from .peers import PeerResult
from .table import Figure, Goal, Row, at_least, at_most, faster, reaches, summarise, within

__all__ = [
    "OLDER", "RULES", "Bench", "Figure", "Goal", "Map", "Pace", "PeerResult", "Row", "Scenario",
    "at_least", "at_most", "faster", "reaches", "summarise", "within",
]
