"""A forked kernel must look to a page like one that Jupyter started."""

from unittest.mock import patch

import pytest
from jupyter_client.launcher import launch_kernel

from booktools.forking import CAN_FORK, LAUNCHER
from booktools.kernel import Kernel

pytestmark = pytest.mark.skipif(not CAN_FORK, reason="only Linux forks")

DESCRIBE = """
import os, sys
print("sklearn" in sys.modules)
import matplotlib.pyplot as plt, pandas as pd
options = pd._config.config._registered_options
print([pd.get_option(name) for name in options if name.startswith("display.")])
print(plt.get_backend(), os.getcwd(), os.environ["OMP_NUM_THREADS"], sorted(sys.path))
print(hasattr(pd, "left_behind"))
pd.left_behind = True
"""


def last_printed(kernel, *cells):
    try:
        *_, messages = map(kernel.run, cells)
    finally:
        kernel.stop()
    return "".join(message.get("text", "") for message in messages)


def describe(folder):
    printed = last_printed(Kernel(folder), DESCRIBE)
    return printed.replace("UTF-8", "utf-8").splitlines()


def test_only_its_imports_tell_a_forked_kernel_from_a_new_one(tmp_path):
    with patch(LAUNCHER, launch_kernel):
        imported, *new = describe(tmp_path)
    assert imported == "False"
    assert describe(tmp_path) == describe(tmp_path) == ["True", *new]


@pytest.mark.parametrize(
    "setting", ["import os; os.environ['MPLBACKEND'] = 'svg'", "%env MPLBACKEND=svg"]
)
def test_a_page_can_set_a_variable_before_a_library_reads_it(tmp_path, setting):
    cells = setting, "import matplotlib; print(matplotlib.get_backend())"
    assert last_printed(Kernel(tmp_path, cells), *cells) == "svg\n"
