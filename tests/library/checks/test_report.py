import ast
import doctest
import subprocess
import sys
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import leaklab
from leaklab import Finding, Report, check_split
from leaklab.checks import progress, thresholds
from leaklab.checks.rerun import thresholds as rerun_limits

SUSPECT = Finding("groups", "suspect", "Rows huddle.", "Split by unit.", "relatives")
LEAK = Finding("copies", "leak", "Rows repeat. " * 20, "Drop them.", "copies")


@pytest.mark.parametrize(
    ("report", "summary"),
    [
        (Report(), "clear"),
        (Report([SUSPECT]), "suspect: groups"),
        (Report([SUSPECT], reason="It crashed."), "inconclusive: groups"),
        (Report([LEAK, LEAK, SUSPECT], reason="It crashed."), "leak: copies, groups"),
    ],
)
def test_the_worst_news_decides(report, summary):
    assert report.summary == summary


def test_text_is_narrow_and_gives_each_repair_once():
    text = str(Report([LEAK, LEAK]))
    assert max(len(line) for line in text.splitlines() if "Read:" not in line) <= 72
    assert text.count("Repair: Drop them.") == text.count("lessons/copies.md") == 1


def test_a_lesson_is_named_by_its_title_too():
    assert 'Read: "Rows that are related" (lessons/relatives.md)' in str(
        Report([SUSPECT])
    )


def test_only_clear_passes_a_test_suite():
    Report().assert_clear()
    Report([SUSPECT]).assert_clear(allow_suspect=True)
    with pytest.raises(AssertionError, match="Rows huddle"):
        Report([SUSPECT]).assert_clear()
    with pytest.raises(AssertionError, match="It crashed"):
        Report(reason="It crashed.").assert_clear(allow_suspect=True)
    with pytest.raises(TypeError, match="assert_clear"):
        assert Report([LEAK])


def test_names_and_values_stay_text_in_html():
    frame = pd.DataFrame({"<b>unit</b>": "<img src=x>", "x": np.arange(9.0)})
    html = check_split(frame[:5], frame[5:], group="<b>unit</b>")._repr_html_()
    assert "&lt;b&gt;unit" in html
    assert "&lt;img" in html
    assert "<img" not in html


def test_the_checks_load_nothing_else_from_the_course():
    code = (
        "import sys, leaklab; assert 'pandas' not in sys.modules;"
        "leaklab.check_split, leaklab.check_procedure, leaklab.check_features;"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "sphinx"} & set(loaded)
    ours = {name.split(".")[1] for name in loaded if name.startswith("leaklab.")}
    assert ours == {"checks"}


def finding(kind, level="leak", **fields):
    return Finding(kind, level, "Evidence.", "Repair.", "copies", **fields)


def test_merging_orders_by_harm_and_says_each_note_once():
    few, many = finding("copies", share=0.01), finding("groups", share=0.4)
    merged = Report.merge(
        [Report([SUSPECT, few], ["rows"]), Report([many], ["rows"], reason="Slow.")]
    )
    assert merged == Report([many, few, SUSPECT], ["rows"], reason="Slow.")
    assert merged.summary == "leak: groups, copies"


def test_a_finding_in_code_gives_its_place():
    report = Report([finding("tuning", line=2, cell=7)])
    assert "tuning (leak) at cell 7, line 2" in str(report)
    assert "at cell 7, line 2" in report._repr_html_()
    assert report.to_dict()["verdict"] == "leak"
    assert report.to_dict()["findings"][0]["line"] == 2


@pytest.mark.parametrize(
    ("accept", "passes"),
    [
        ("feature", True),
        (["feature:a", "feature:b"], True),
        ({"feature": 0.2}, True),
        ("feature:a", False),
        ({"feature": 0.1}, False),
        ("copies", False),
    ],
)
def test_a_judged_finding_may_be_accepted(accept, passes):
    report = Report([finding("feature", columns=["a", "b"], share=0.2)])
    with nullcontext() if passes else pytest.raises(AssertionError):
        report.assert_clear(accept=accept)


def test_a_dropped_lesson_is_not_recommended():
    report = Report([Finding("copies", "leak", "Rows repeat.", "Drop them.", "gone")])
    assert "Read:" not in str(report) + report._repr_html_()


@pytest.mark.parametrize(("share", "size"), [(0.4, "40%"), (0.001, "under 1%")])
def test_the_first_line_gives_the_size(share, size):
    text = str(Report([finding("copies", share=share)]))
    assert text.startswith(f"LEAK: it touches {size} of the test rows.")


@pytest.mark.parametrize(
    "name",
    [
        "Report",
        "check_split",
        "check_procedure",
        "check_features",
        "permute_labels",
        "permuted_scores",
    ],
)
def test_the_examples_in_docstrings_run(name):
    runner = doctest.DocTestRunner()
    for example in doctest.DocTestFinder().find(getattr(leaklab, name)):
        runner.run(example)
    assert runner.tries
    assert not runner.failures


def test_every_threshold_has_a_name_and_is_used():
    """0, 1 and 2 may stand bare in a comparison: none, one, and a pair."""
    folder = Path(thresholds.__file__).parent
    parts = ("tables", "split", "signs", "rerun")
    code = [p.read_text("utf-8") for part in parts for p in folder.glob(f"{part}/*.py")]
    bare = [
        ast.unparse(node)
        for text in code
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Compare)
        for side in (node.left, *node.comparators)
        if isinstance(side, ast.Constant)
        and isinstance(side.value, int | float)
        and side.value not in (0, 1, 2)
    ]
    assert not bare
    names = [name for name in vars(thresholds) | vars(rerun_limits) if name.isupper()]
    assert [name for name in names if f"limit.{name}" not in "".join(code)] == []


def test_only_a_slow_check_shows_progress(monkeypatch, capsys):
    frame = pd.DataFrame({"x": np.arange(9.0)})
    monkeypatch.setattr(progress, "tqdm", partial(progress.tqdm, disable=False))
    monkeypatch.setattr(progress, "QUIET_SECONDS", 3600)
    check_split(frame[:5], frame[5:])
    assert not capsys.readouterr().err
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    check_split(frame[:5], frame[5:])
    assert "check_split" in capsys.readouterr().err
