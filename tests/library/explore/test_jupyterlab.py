"""The explorables in a live notebook, where JupyterLab also wants the keys."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import jupytext
import nbformat
import pytest
from playwright.sync_api import expect

from leaklab import palette

PATIENCE = 180_000  # milliseconds; only a failure waits this long
PART_ONE = ["coins", "forecast", "noise", "scalers", "splits", "twins"]


@pytest.fixture
def notebook_url(browser, tmp_path, pytestconfig):
    """A JupyterLab of our own, with a notebook that calls Part 1's explorables."""
    calls = [f"from leaklab import explore\nexplore.{n}()" for n in PART_ONE]
    notebook = nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, calls)),
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    # As `make lab` opens a lesson. Binder's test has an older JupyterLab.
    jupytext.write(notebook, tmp_path / "all.md", fmt="myst")
    settings = tmp_path / "config/labconfig/default_setting_overrides.json"
    settings.parent.mkdir(parents=True)
    shutil.copy(pytestconfig.rootpath / "binder/overrides.json", settings)
    token, runtime = secrets.token_hex(), tmp_path / "runtime"
    environment = {
        "JUPYTER_CONFIG_DIR": str(tmp_path / "config"),  # not the user's own settings
        "JUPYTER_DATA_DIR": str(tmp_path / "data"),
        "JUPYTER_RUNTIME_DIR": str(runtime),
        "JUPYTER_TOKEN": token,
    }
    options = (
        "--no-browser --allow-root --ip=127.0.0.1 --port=0 --LabApp.news_url=None "
        "--LabApp.extension_manager=readonly "
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"
    )
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options.split()],
        cwd=tmp_path,
        env={**os.environ, **environment},
    ) as lab:
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while not any(runtime.glob("jpserver-*-open.html")):  # it is written last
                assert lab.poll() is None and time.monotonic() < deadline
                time.sleep(0.2)
            (server,) = runtime.glob("jpserver-*.json")
            url = json.loads(server.read_text(encoding="utf-8"))["url"]
            yield f"{url}lab/tree/all.md?token={token}"
        finally:
            lab.terminate()


def test_they_run_answer_and_follow_the_theme(notebook_url, new_page):
    tab = new_page(viewport={"width": 1200, "height": 6000})  # all cells in view
    tab.set_default_timeout(PATIENCE)
    tab.goto(notebook_url)
    tab.get_by_text("| Idle").wait_for()
    tab.get_by_role("menuitem", name="Run", exact=True).click()
    tab.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    expect(tab.locator(".leaklab-explorable svg")).to_have_count(6, timeout=PATIENCE)

    def scores(name):
        return tab.locator(f"[data-name={name}] dd").all_inner_texts()

    tab.get_by_role("button", name="Add 10", exact=True).click()
    tab.keyboard.press("Enter")  # which would otherwise open the cell's editor
    assert scores("coins")[0] == "21"

    tab.get_by_role("slider", name="Horizon").click()
    for key in ("End", "ArrowDown", "ArrowUp"):  # or select other cells
        tab.keyboard.press(key)
    assert scores("forecast")[:2] == ["2.5", "228.7"]

    box = tab.locator("[data-name=scalers] svg").bounding_box()
    tab.mouse.move(box["x"] + box["width"] / 2, box["y"] + 80)
    tab.mouse.down()
    tab.mouse.move(box["x"] + box["width"], box["y"] + 80, steps=4)
    tab.mouse.up()
    assert scores("scalers") == ["1.99", "24.60"]

    tab.get_by_role("radio", name="by patient").check()
    assert scores("twins")[0] == "0 of 6"

    tab.get_by_role("menuitem", name="Settings", exact=True).click()
    tab.locator(".lm-Menu").get_by_text("Theme", exact=True).click()
    tab.get_by_text("JupyterLab Dark", exact=True).click()
    dark = tuple(bytes.fromhex(palette.DARK[palette.PAPER][1:]))
    card = tab.locator("[data-name=noise] .card")
    expect(card).to_have_css("background-color", f"rgb{dark}", timeout=PATIENCE)
