import os

import pytest

measures_a_process = pytest.mark.skipif(not hasattr(os, "wait4"), reason="measuring needs wait4")
