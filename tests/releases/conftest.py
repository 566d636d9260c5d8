# pytest shares a fixture only within its own folder, and these tests need the site's.
from tests.web.conftest import *  # noqa: F403
