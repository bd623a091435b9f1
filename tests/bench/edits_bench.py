"""Paths just after an edit, by how much of the map it changed."""

from dataclasses import replace

from rig import RULES, Bench, faster
from rig.edited import PAINTED, WALLED, WEIGHTED, mean_on_edited


def run(bench: Bench) -> None:
    for kind in (WALLED, PAINTED, WEIGHTED):
        for rule in RULES:
            for percent, times in kind.targets.items():
                if mean := mean_on_edited(bench, kind, rule, percent, faster(times)):
                    bench.report(replace(mean, work=kind.title, subject=f"{percent:g}%, {rule}"))
