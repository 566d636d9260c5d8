"""The arguments that say where the work on many puzzles is done."""

from argparse import Namespace, _ActionsContainer
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from nonokit.engine.options import check_whole

if TYPE_CHECKING:
    from concurrent.futures import Executor


def add_workers(parser: _ActionsContainer) -> None:
    add = parser.add_argument
    add("--jobs", "-j", type=int, metavar="N", help="threads or processes in all (every core)")
    add("--scheduler", metavar="ADDRESS", help="work on the Dask cluster at this address")


def executor_for(arguments: Namespace) -> AbstractContextManager["Executor | None"]:
    """Returns the cluster that was asked for, or None for this machine."""
    if arguments.jobs is not None:
        check_whole("--jobs", arguments.jobs, 1)
    if arguments.scheduler is None:
        return nullcontext()
    from nonokit.batch.cluster import Cluster

    return Cluster(arguments.scheduler)
