"""Times nonokit. Exits with 1 if an answer or a run is faulty, and with 2 on bad usage."""

import argparse
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

from bench import commands
from bench.errors import BenchError
from nonokit import NonogramError


def main(words: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    choices = parser.add_subparsers(title="benchmarks", metavar="BENCHMARK", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        module = import_module(f"{commands.__name__}.{found.name}")
        text = module.__doc__ or found.name
        choice = choices.add_parser(
            found.name,
            help=text.splitlines()[0],
            description=text,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(choice)
        choice.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        return int(arguments.run(arguments))
    except (BenchError, NonogramError, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
