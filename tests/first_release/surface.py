"""Where the first release's files are, for tests/cli/test_check.py."""

from tests.releases.surface import RELEASES

STORED = RELEASES[0] / "stored"
