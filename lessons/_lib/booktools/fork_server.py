"""The process that `booktools.forking` takes kernels from.

The kernel's own Python runs this file, so it imports nothing of ours.
"""

import gc
import json
import os
import runpy
import signal
import sys

IMPORTS = """\
import ipykernel.kernelapp, matplotlib.figure, pandas, scipy.signal
import matplotlib.backends.backend_pdf, matplotlib.backends.backend_svg
import sklearn.datasets, sklearn.ensemble, sklearn.linear_model, sklearn.model_selection
"""


def serve() -> None:
    """For each line of input, fork a kernel, which answers with its process id."""
    del sys.path[0]  # this folder, whose numbers.py would hide the standard one
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that no dead kernel lingers
    for number, line in enumerate(sys.stdin):
        sys.argv, environment, folder = json.loads(line)
        os.environ.clear()
        os.environ.update(environment, JPY_PARENT_PID=str(os.getpid()))
        # In a kernel, ipykernel sets this before matplotlib reads it.
        os.environ.setdefault("MPLBACKEND", "module://matplotlib_inline.backend_inline")
        if number == 0:
            exec(IMPORTS, {})
            sys.modules["pandas"].set_option("display.max_columns", 20)  # as in Jupyter
            gc.freeze()  # or each kernel's collector would copy this memory
            gc.set_threshold(50_000)
        if os.fork() == 0:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.setsid()  # Jupyter kills the kernel's whole process group
            os.chdir(folder)
            print(os.getpid(), flush=True)
            for stream in range(3):
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            runpy.run_module(sys.argv[0], run_name="__main__")
            return


if __name__ == "__main__":
    serve()
