"""Fork kernels from a process that has already imported the big libraries.

Imports are two fifths of the cost of running a page. `make check` and `make test` fork.
`make accept` does not, so what they are held to always comes from a new kernel.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    contextmanager,
    nullcontext,
    suppress,
)
from functools import cache
from typing import Any
from unittest.mock import patch

import psutil
from jupyter_client.launcher import launch_kernel

from booktools import fork_server

CAN_FORK = sys.platform == "linux"  # on macOS a forked process may crash
LAUNCHER = "jupyter_client.provisioning.local_provisioner.launch_kernel"
# Libraries read the environment as they are imported, which a fork has already done.
USES_ENVIRONMENT = re.compile(r"\b(environ|putenv|load_dotenv)\b|%(set_)?env\b")


class ForkedKernel(psutil.Process):
    """As much of `subprocess.Popen` as Jupyter uses."""

    stdin = stdout = stderr = None

    def poll(self) -> int | None:
        return None if self.is_running() else 0

    def send_signal(self, number: int) -> None:
        with suppress(psutil.NoSuchProcess):
            super().send_signal(number)


@contextmanager
def forked_kernels() -> Iterator[None]:
    """Fork each kernel that this process starts."""

    @cache
    def server(python: str) -> Any:
        command, pipe = [python, fork_server.__file__], subprocess.PIPE
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        return stack.enter_context(process)

    def launch(command: list[str], env: dict, cwd: Any = ".", **_: Any) -> ForkedKernel:
        process = server(command[0])
        request = command[command.index("-m") + 1 :], env, str(cwd)
        print(json.dumps(request), file=process.stdin, flush=True)
        return ForkedKernel(int(process.stdout.readline()))

    with ExitStack() as stack, patch(LAUNCHER, launch):
        yield


def kernels_for(sources: Iterable[str]) -> AbstractContextManager[Any]:
    """Within this, a kernel is new if a forked one could run that code differently."""
    is_affected = any(map(USES_ENVIRONMENT.search, sources))
    return patch(LAUNCHER, launch_kernel) if is_affected else nullcontext()
