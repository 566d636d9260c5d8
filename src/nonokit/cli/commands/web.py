"""`nonokit web`."""

import argparse
import tempfile
from pathlib import Path

from nonokit.cli.console import Exit, say
from nonokit.errors import quoted
from nonokit.web.builder.building import build_site
from nonokit.web.builder.serving import Server

# Browsers keep saved games by port, so it must be the same each time, and not a common one.
PORT = 8642


def add_arguments(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--build", metavar="DIR", type=Path, help="only build the site, for any static host"
    )
    either.add_argument(
        "--port",
        metavar="N",
        type=_port,
        default=PORT,
        help=f"the port to serve on (default {PORT}; 0 takes any free one)",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.build:
        build_site(arguments.build, say)
        say(f"The site is in {arguments.build}. Any static host can serve it.")
        return Exit.DONE
    with (
        tempfile.TemporaryDirectory(prefix="nonokit-") as folder,
        Server(Path(folder), arguments.port) as server,
    ):
        build_site(Path(folder), say)
        print(server.address, flush=True)
        say("Open that address in a browser. Ctrl-C stops the server.")
        server.serve_forever()
    return Exit.DONE


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a port, from 0 to 65535")
    return int(text)
