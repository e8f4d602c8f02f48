import gc

from xdist.scheduler import LoadFileScheduling


class Scheduling(LoadFileScheduling):
    """A file's tests stay in one process, where they share a kernel or a fixture."""

    def _split_scope(self, nodeid):
        if nodeid.startswith("tests/book/"):  # these share `run_page`
            return "tests/book"
        if "test_every_page.py" in nodeid:  # many and slow, so they even out the load
            return nodeid
        return super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return Scheduling(config, log)


def pytest_collection_finish():
    gc.freeze()  # what is imported stays, so the collector need not look at it again
