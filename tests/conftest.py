import gc
from contextlib import nullcontext

import pytest
from xdist.scheduler import LoadFileScheduling

from booktools.forking import CAN_FORK, forked_kernels

LONGEST = "tests/tooling/install/test_wheel.py"  # first, or the rest would wait for it
LIVE_RESULTS = "tests/book/"  # late, so that the page tests have run each page for it
EVERY_PAGE = "tests/tooling/site/test_every_page.py"  # last, to even out the load


class Scheduling(LoadFileScheduling):
    """A file's tests stay in one process, where they share a kernel or a fixture."""

    def _split_scope(self, nodeid):
        if nodeid.startswith(LIVE_RESULTS):  # these share `run_page`
            return LIVE_RESULTS
        if nodeid.startswith(EVERY_PAGE):
            return nodeid
        return super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return Scheduling(config, log)


def pytest_collection_modifyitems(items):
    def turn(item):
        turns = {LONGEST: -1, LIVE_RESULTS: 1, EVERY_PAGE: 2}
        return sum(n for start, n in turns.items() if item.nodeid.startswith(start))

    items.sort(key=turn)


def pytest_collection_finish():
    gc.freeze()  # what is imported stays, so the collector need not look at it again


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop(session):
    forks = CAN_FORK and not session.config.option.accept
    with forked_kernels() if forks else nullcontext():
        return (yield)
