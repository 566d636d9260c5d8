"""Plot puzzles answered against engine time, from a file that `compare --save` wrote.

It needs matplotlib, which is the [bench] extra.
"""

import json
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from pathlib import Path

from bench.errors import BenchError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("saved", type=Path, metavar="FILE")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="PICTURE")
    parser.add_argument("--title", default="")


def run(arguments: Namespace) -> int:
    try:
        from matplotlib.figure import Figure

        runs = json.loads(arguments.saved.read_text(encoding="utf-8"))
    except (ImportError, OSError, ValueError) as error:
        raise BenchError(f"cannot plot {arguments.saved}: {error}") from None
    times: dict[str, list[float]] = defaultdict(list)
    for one in runs:
        times[one["solver"]] += [p["seconds"] for p in one["puzzles"] if p["verdict"] != "unknown"]

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    longest = max((seconds for each in times.values() for seconds in each), default=1)
    for solver, each in times.items():
        answered = [*range(1, len(each) + 1), len(each)]
        axes.step([*sorted(each), longest], answered, where="post", label=solver)
    axes.set(xscale="log", xlabel="seconds allowed for each puzzle", ylabel="puzzles answered")
    axes.set(title=arguments.title, ylim=(0, None))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(arguments.output, dpi=110)
    return 0
