"""Measure the environment that Binder's two steps make, and fail if it is too big."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
MOST_MB = 660
FIRST_CELL = """
import time
import matplotlib.pyplot, pandas, sklearn.ensemble, sklearn.model_selection
import leaklab.figures.style
print(time.process_time())
"""


def main() -> bool:
    with TemporaryDirectory() as folder:
        runtime = (ROOT / "binder/runtime.txt").read_text().strip()
        venv = "uv", "venv", "--seed", "--python", runtime.removeprefix("python-")
        subprocess.check_call([sys.executable, "-m", *venv, "--no-project", folder])
        path = f"{folder}/bin{os.pathsep}{os.environ['PATH']}"

        def run(*command: str) -> str:
            environment = os.environ | {"PATH": path, "PYTHONPATH": ""}
            return subprocess.check_output(
                command, cwd=ROOT, env=environment, text=True
            )

        run("pip", "install", "--no-cache-dir", "-r", "binder/requirements.txt")
        run("binder/postBuild")
        size = int(run("du", "-sm", folder).split()[0])
        seconds = float(run("python", "-c", FIRST_CELL))
    print(f"The environment takes {size} MB; the limit is {MOST_MB}.")
    print(f"A lesson's first imports take {seconds:.1f} s of CPU.")
    return size <= MOST_MB


if __name__ == "__main__":
    sys.exit(not main())
