"""A build runs the pages that it must, and no others."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from booktools.site.execution import MOST_KERNELS


def test_only_changed_code_runs_again(toy):
    toy.copy_library()
    log = toy.root / "runs.txt"

    def pages_run():
        log.write_text("", encoding="utf-8")
        toy.build_cleanly()
        return sorted(log.read_text(encoding="utf-8").split())

    for name in ("one", "two"):
        toy.lesson(
            name,
            "Old prose.",
            f"with open({str(log)!r}, 'a') as log:\n    print('{name}', file=log)",
            "---\nmystnb:\n  figure: {caption: Old caption.}\n---\n"
            "from leaklab.planted import VALUE\nVALUE + 1",
        )
    toy.write("lessons/_lib/leaklab/planted.py", "VALUE = 100\n")
    toy.list_pages("one", "two")
    assert pages_run() == ["one", "two"]

    toy.edit("lessons/one.md", "Old prose.", "New prose.")
    toy.edit("lessons/two.md", "Old caption.", "New caption.")
    assert pages_run() == []
    assert "New prose." in toy.html("one").text
    assert "New caption." in toy.html("two").text
    assert toy.html("two").select_one(".text_plain").text.strip() == "101"

    toy.edit("lessons/two.md", "VALUE + 1", "VALUE + 2")
    assert pages_run() == ["two"]

    toy.write("lessons/_lib/leaklab/planted.py", "VALUE = 5000\n")
    assert pages_run() == ["one", "two"]
    assert toy.html("one").select_one(".text_plain").text.strip() == "5001"
    assert toy.html("two").select_one(".text_plain").text.strip() == "5002"


def test_the_build_takes_the_outputs_of_the_page_tests(toy):
    count = "with open('runs.txt', 'a') as log:\n    log.write('{}')\n"
    toy.lesson("plain", "", count.format("p") + "print('shown')")
    # nbval does not follow a cell that clears its output, so this must run again.
    clear = "from IPython.display import clear_output\nprint('old')\nclear_output()"
    toy.lesson("cleared", "", count.format("c") + clear)
    toy.list_pages("plain", "cleared")
    assert toy.pytest("--accept").returncode == 0
    toy.build_cleanly()
    assert sorted(toy.read("lessons/runs.txt")) == ["c", "c", "p"]
    assert toy.html("plain").select_one(".cell_output").text.strip() == "shown"
    assert not toy.html("cleared").select(".cell_output")


@pytest.mark.skipif(os.name == "nt", reason="this sends a POSIX signal")
def test_ctrl_c_stops_the_build_and_its_kernels(toy):
    names = [f"page{number}" for number in range(MOST_KERNELS + 1)]
    wait = "import os, time\nopen(f'{os.getpid()}.pid', 'w').close()\ntime.sleep(250)"
    for name in names:
        toy.lesson(name, "", wait)
    toy.list_pages(*names)

    def kernels():
        return [int(file.stem) for file in toy.root.glob("lessons/*.pid")]

    with subprocess.Popen(
        [Path(sys.executable).with_name("jupyter-book"), "build", toy.root],
        # A process in the background inherits the order to ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as build:
        try:
            while not kernels():
                assert build.poll() is None
                time.sleep(0.1)
            build.send_signal(signal.SIGINT)
            assert build.wait(timeout=60) != 0  # long before any page could finish
        finally:
            build.kill()
    assert len(kernels()) < len(names)
    running = [psutil.Process(pid) for pid in kernels() if psutil.pid_exists(pid)]
    _, alive = psutil.wait_procs(running, timeout=10)
    assert not [kernel for kernel in alive if kernel.status() != psutil.STATUS_ZOMBIE]
