"""New checkouts and environments. uv makes these, because it shares their files."""

import os
import re
import shutil
import socket
import sys
import time
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def new_checkout(tmp_path_factory, run):
    """Make a git repository of the book as it is now, with nothing built."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")

    def make(name):
        root = tmp_path_factory.mktemp("checkout") / name
        ignored = (ROOT / ".gitignore").read_text(encoding="utf-8").split("\n")
        names = [pattern.rstrip("/") for pattern in ignored if pattern[:1] != "/"]
        shutil.copytree(ROOT, root, ignore=shutil.ignore_patterns(".git", *names))
        git = "git", "-c", "user.name=Test", "-c", "user.email=test@example.org"
        run(*git, "init", cwd=root)
        run(*git, "add", "--all", "--force", cwd=root)
        run(*git, "commit", "--no-gpg-sign", "--message", "Copy the book", cwd=root)
        return root

    return make


@pytest.fixture(scope="session")
def borrow_bytecode():
    """Spare a new environment from compiling what this process has imported."""

    def borrow(folder):
        for module in list(sys.modules.values()):
            file = Path(getattr(module, "__dict__", {}).get("__file__") or "")
            if file.suffix != ".py" or not file.is_relative_to(sys.prefix):
                continue
            twin = folder / file.relative_to(sys.prefix)
            with suppress(FileNotFoundError):
                if twin.read_bytes() == file.read_bytes():
                    compiled = bytearray(Path(cache_from_source(file)).read_bytes())
                    # Python trusts it only with its source's time here: see PEP 552.
                    compiled[8:12] = int(twin.stat().st_mtime).to_bytes(4, "little")
                    target = Path(cache_from_source(twin))
                    target.parent.mkdir(exist_ok=True)
                    target.write_bytes(compiled)

    return borrow


class Environment:
    def __init__(self, folder, run, python):
        self.folder, self.run = folder, run
        self.scripts = folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.scripts / "python"
        self.uv("venv", "--python", python, folder)

    def uv(self, *arguments, cwd=None):
        command = sys.executable, "-m", "uv", "--quiet", *arguments
        return self.run(*command, cwd=cwd or self.folder.parent).stdout

    def install(self, *arguments, cwd=None):
        self.uv("pip", "install", "--python", self.folder, *arguments, cwd=cwd)

    def versions(self):
        lines = self.uv("pip", "list", "--python", self.folder, "--format=freeze")
        return dict(line.lower().split("==") for line in lines.split())


@pytest.fixture(scope="session")
def new_environment(tmp_path_factory, run):
    def make(*packages, python=sys.executable):
        """`python` may be a version, which uv finds or else downloads."""
        made = Environment(tmp_path_factory.mktemp("env") / "venv", run, python)
        made.install("pip", *packages)
        return made

    return make


@pytest.fixture(scope="session")
def lessons_pins():
    """The version of each library that the book's lessons were recorded with."""
    text = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    group = text.partition("# The lessons")[2].partition("\n\n")[0]
    return dict(re.findall(r"(?m)^(\S+)==(.*)", group))


@pytest.fixture
def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture
def wait_for():
    def wait(server, port):
        """Wait until a process that we started is listening."""
        deadline = time.monotonic() + 600
        while server.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return
            time.sleep(0.2)
        pytest.fail(f"{server.args} did not start listening")

    return wait
