import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from imblearn.over_sampling import SMOTE
from scipy import sparse
from scipy.signal import lfilter
from sklearn import datasets
from sklearn.model_selection import train_test_split

from leaklab import check_split
from leaklab.checks import split


def table(rows=600, width=8, seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, width))).add_prefix("x")
    return frame.assign(y=(frame.x0 + rng.normal(size=rows) > 0).astype(int))


def halves(frame, seed=0):
    return train_test_split(frame, test_size=0.25, random_state=seed)


def check(train, test=None, **roles):
    sides = halves(train) if test is None else (train, test)
    return check_split(*sides, target="y", **roles)


def with_copies(frame, count, edit=lambda rows: rows):
    """The last `count` test rows are replaced by the first training rows."""
    train, test = halves(frame)
    return train, pd.concat([test.iloc[:-count], edit(train.iloc[:count].copy())])


def patients(count=60, visits=8, spread=0.3):
    frame = table(count).loc[np.arange(count).repeat(visits)]
    noise = np.random.default_rng(1).normal(0, spread, (len(frame), 8))
    frame.iloc[:, :8] += noise
    return frame.assign(patient=frame.index)


def sentences(rows=600):
    rng = np.random.default_rng(0)
    words = ["".join(word) for word in rng.choice(list("aeioulnrst"), (400, 5))]
    texts = [" ".join(rng.choice(words, 10)) + "." for _ in range(rows)]
    return pd.DataFrame({"text": texts, "y": rng.integers(2, size=rows)})


def days(rows=400):
    walk = np.random.default_rng(0).normal(size=rows + 1).cumsum()
    when = pd.date_range("2023-01-01", periods=rows)
    return table(rows).assign(when=when, yesterday=walk[:-1], y=walk[1:])


@pytest.mark.parametrize(
    "name", ["iris", "wine", "breast_cancer", "digits", "diabetes"]
)
@pytest.mark.parametrize("seed", range(2))
def test_real_tables_are_clear(name, seed):
    frame = getattr(datasets, f"load_{name}")(as_frame=True).frame
    check_split(*halves(frame, seed), target="target").assert_clear()


def test_clear_lists_what_was_not_checked_and_what_to_ask():
    report = check(table())
    assert report.verdict == "clear"
    assert "known too late" in str(report)
    assert "a leak made before" in str(report)
    assert report.questions[0].startswith("'x0' says most")


class TestCopies:
    def test_two_in_a_hundred_are_found_and_located(self):
        (finding,) = check(*with_copies(table(), 3)).findings
        assert (finding.kind, finding.level) == ("copies", "leak")
        assert finding.rows == [147, 148, 149]

    def test_one_copy_in_a_large_table_is_found(self):
        (finding,) = check(*with_copies(table(60_000), 1)).findings
        assert finding.rows == [14_999]

    @pytest.mark.parametrize("roles", [{}, {"ids": "id"}])
    def test_a_new_id_does_not_hide_them(self, roles):
        frame = table().assign(id=range(600))
        sides = with_copies(frame, 3, lambda rows: rows.assign(id=rows.id + 600))
        assert "apart from 'id'" in check(*sides, **roles).findings[0].message

    def test_near_copies_are_found_and_located(self):
        sides = with_copies(
            table(), 15, lambda r: r.assign(x1=r.x1 + 0.02, x2=r.x2 * 1.01)
        )
        assert check(*sides).findings[-1].rows == list(range(135, 150))

    def test_near_copies_of_rounded_rows(self):
        sides = with_copies((table() * 3).round(), 15, lambda rows: rows + 0.01)
        assert check_split(*sides).summary == "leak: copies"

    def test_near_copies_in_a_narrow_table(self):
        noise = np.random.default_rng(1).normal(0, 0.01, (30, 2))
        sides = with_copies(
            table(width=2), 30, lambda rows: rows + np.column_stack([noise, [0] * 30])
        )
        (finding,) = check(*sides).findings
        assert "near-copies" in finding.message
        assert len(set(finding.rows) & set(range(120, 150))) > 20

    def test_the_gaps_in_a_crowded_grid_are_not_near_copies(self):
        for seed in range(4):
            grid = (table(8000, 2, seed) * 10).round().eval("total = x0 + x1")
            check(grid.assign(y=table(8000, seed=9).y)).assert_clear()

    def test_copies_saved_with_fewer_decimals(self):
        frame = table() * [100, 100, 100, 0.01, 0.01, 0.01, 0.01, 0.01, 1]
        (finding,) = check(*with_copies(frame, 15, lambda rows: rows.round(1))).findings
        assert "rounded to the nearest 0.1" in finding.message
        assert finding.rows == list(range(135, 150))
        train, test = halves(frame)
        check(train, test.round(1)).assert_clear()

    def test_true_is_the_same_as_text(self):
        train, test = with_copies(table(width=3).eval("flag = x1 > 0"), 3)
        assert check(train, test.astype(str)).findings[0].rows == [147, 148, 149]

    def test_one_edited_cell_does_not_hide_them(self):
        report = check(*with_copies(table(), 15, lambda rows: rows.assign(x3=9.0)))
        assert "all but a few cells" in report.findings[0].message

    @pytest.mark.parametrize(
        "coarsen",
        [
            lambda f: f.iloc[:, :3].round(),
            lambda f: f.iloc[:, :8] > 1,
            lambda f: f.iloc[:, :8].clip(lower=1.2) - 1.2,
            lambda f: pd.get_dummies(f.iloc[:, :4].round().astype(str)),
            lambda f: f.iloc[:, :2].round(1).eval("total = x0 + x1"),
            lambda f: f.iloc[:, :2].round(1).eval("odd = sin(x0 * 9) * exp(x1)"),
            lambda f: np.exp(f.iloc[:, :1].round(2)),
        ],
    )
    def test_coincidence_is_not_a_copy(self, coarsen):
        frame = table(2000)
        train, test = halves(coarsen(frame).assign(y=table(2000, seed=1).y))
        assert len(test.merge(train)) > 0
        check(train, test).assert_clear()

    @pytest.mark.parametrize("default", [0, -999])
    def test_rows_of_defaults_are_not_copies(self, default):
        frame = table()
        frame.iloc[:20, :8] = default
        check(frame).assert_clear()

    def test_a_dozen_kinds_of_row_are_categories(self):
        frame = table(12).sample(600, replace=True, random_state=0)
        check(frame.assign(y=table().y.to_numpy())).assert_clear()

    def test_more_repeats_across_the_wall_than_within_training(self):
        sides = with_copies((table(400, 3) * 3).round(), 70)
        assert check(*sides).findings[0].kind == "copies"

    @pytest.mark.parametrize(
        "retype",
        [
            str.upper,
            lambda s: f" {s}".replace(" ", "  "),
            lambda s: s[:-1],
            "{} Bye".format,
        ],
    )
    def test_retyped_text(self, retype):
        sides = with_copies(sentences(), 6, lambda r: r.assign(text=r.text.map(retype)))
        (finding,) = check(*sides).findings
        assert (finding.kind, finding.columns) == ("copies", ["text"])
        assert finding.rows == list(range(144, 150))

    def test_stock_phrases_and_templates_are_not_copies(self):
        frame = sentences()
        frame.loc[::9, "text"] = "Thanks a lot."
        check(frame).assert_clear()
        slots = np.random.default_rng(0).integers(12, size=(600, 3))
        forms = [f"Item a{a} came on day b{b} and was c{c} to me" for a, b, c in slots]
        check(frame.assign(text=forms)).assert_clear()

    def test_a_template_with_phrases_in_its_slots(self):
        phrases = sentences(40).text.str[:17].to_numpy().reshape(4, 10)
        parts = [np.random.default_rng(n).choice(phrases[n], 600) for n in range(4)]
        texts = list(
            map("{} said that {} was {} because of {}".format, *parts, strict=True)
        )
        train, test = halves(sentences().assign(text=texts))
        assert test.text.isin(train.text).any()
        check(train, test).assert_clear()

    @pytest.mark.parametrize("start", ["", "2024-03-01 "])
    def test_texts_copied_before_the_split(self, start):
        frame = sentences().assign(text=lambda f: start + f.text)
        again = frame[:40].assign(text=lambda f: f.text.str.rstrip("."))
        (finding,) = check(pd.concat([frame, again])).findings
        assert (finding.level, finding.columns) == ("leak", ["text"])

    @pytest.mark.parametrize("dtype", [object, "string", "category"])
    @pytest.mark.parametrize("blank", [None, "", " ", "...", "\0"])
    def test_blank_texts_are_not_copies_of_each_other(self, blank, dtype):
        train, test = with_copies(sentences(), 6)
        train.iloc[100:150, 0] = test.iloc[:20, 0] = blank
        sides = (side.astype({"text": dtype}) for side in (train, test))
        (finding,) = check(*sides).findings
        assert finding.rows == list(range(144, 150))
        assert "ignored" not in finding.message


class TestRepeatsInCoarseData:
    def sites(self, memorable):
        """Rows of 30 flags, near a few dozen types, so that many repeat by chance."""
        rng = np.random.default_rng(0)
        types = rng.random((40, 30)) < 0.5
        flags = types[rng.integers(40, size=3000)] ^ (rng.random((3000, 30)) < 0.04)
        frame = pd.DataFrame(flags).add_prefix("x")
        kind = frame.groupby(list(frame)).ngroup() if memorable else frame.index
        return frame.assign(y=frame.x0 ^ (rng.random(3000) < 0.25)[kind])

    def test_twins_that_hand_over_their_label(self):
        (finding,) = check(self.sites(memorable=True)).findings
        assert finding.kind == "copies"
        assert finding.share > 0.35

    def test_twins_that_do_not(self):
        check(self.sites(memorable=False)).assert_clear()


def coarse_table(form):
    rng = np.random.default_rng(0)
    if form == "counts":
        return pd.DataFrame(rng.poisson(3, (1200, 12))).add_prefix("x")
    words = pd.DataFrame(rng.integers(5, size=(1200, 8))).astype(str)
    if form == "mixed":
        return pd.get_dummies(words).join(table(1200, 3).drop(columns="y"))
    return pd.get_dummies(words, dtype=form)


@pytest.mark.parametrize("form", ["counts", "mixed", int, float])
def test_smote_belongs_after_the_split(form):
    frame = coarse_table(form).assign(y=np.arange(1200) % 10 == 0)

    assert "resampling" in [f.lesson for f in check(oversampled(frame)).findings]
    train, test = halves(frame)
    check(oversampled(train), test).assert_clear()


def oversampled(rows):
    parts = SMOTE(random_state=0).fit_resample(rows.drop(columns="y"), rows.y)
    return pd.concat(parts, axis=1)


def test_smote_shows_in_one_hot_columns_where_most_rows_repeat():
    rng = np.random.default_rng(0)
    words = pd.DataFrame(rng.integers(4, size=(4000, 4))).astype(str)
    frame = pd.get_dummies(words, dtype=int).assign(y=rng.random(4000) < 0.1)
    assert "one-hot" in check(oversampled(frame)).findings[0].message
    balanced = frame.groupby("y").head(frame.y.sum())
    check(balanced).assert_clear()


@pytest.mark.parametrize("dtype", [int, "float32", float])
def test_smote_shows_as_rows_on_a_line(dtype):
    frame = (table(1500) * 500).astype(dtype).assign(y=np.arange(1500) % 10 == 0)
    findings = check(oversampled(frame)).findings
    assert any("between two training rows" in f.message for f in findings)


def test_made_up_training_rows_do_not_make_repeats_look_rare():
    frame = (table(3000, 5) * 0.9).round().assign(y=np.arange(3000) % 20 == 0)
    train, test = halves(frame)
    assert len(test.merge(train.drop_duplicates())) > len(test) / 2
    check(oversampled(train), test).assert_clear()


class TestArrays:
    images = np.random.default_rng(0).integers(256, size=(120, 40, 40), dtype="uint8")

    @pytest.mark.parametrize(
        "hold", [np.array, list, lambda stack: pd.DataFrame({"image": list(stack)})]
    )
    def test_copied_images(self, hold):
        train, test = self.images[:90], self.images[90:]
        check_split(hold(train), hold(test)).assert_clear()
        copied = np.concatenate([test, train[:2]])
        (finding,) = check_split(hold(train), hold(copied)).findings
        assert (finding.level, finding.rows) == ("leak", [30, 31])
        assert finding.columns == ["image"]

    @pytest.mark.parametrize("ragged", [0, 1])
    def test_tokens_that_start_and_end_alike(self, ragged):
        rng = np.random.default_rng(0)
        tokens = [
            np.pad(rng.integers(9999, size=1200 + ragged * n), 5) for n in range(100)
        ]
        frame = pd.DataFrame({"tokens": tokens, "y": rng.integers(2, size=100)})
        check(frame).assert_clear()
        assert check(*with_copies(frame, 1)).findings[0].rows == [24]

    @pytest.mark.parametrize("write", [np.array, list, lambda v: str(v.tolist())])
    def test_embeddings_are_measurements(self, write):
        def packed(frame):
            vectors = frame.drop(columns="y").to_numpy()
            return frame[["y"]].assign(vector=[write(vector) for vector in vectors])

        check(packed(table(200, 16))).assert_clear()
        sides = with_copies(
            table(200, 16), 10, lambda r: r.assign(x1=r.x1 + 0.01) * 1.001
        )
        assert check(*map(packed, sides)).findings[0].rows == list(range(40, 50))

    def test_file_names_are_not_their_contents(self):
        frame = table()[["y"]]
        frame["file"] = [f"photos/{y}/{n}.jpg" for n, y in enumerate(frame.y)]
        report = check(frame)
        assert report.verdict == "clear"
        assert "contents of the files in 'file'" in report.not_checked[0]
        assert check(*with_copies(frame, 1)).summary == "leak: copies"


class TestGroups:
    def test_columns_that_name_one_unit_together(self):
        frame = table().assign(site=np.arange(600) // 6 % 10, pid=np.arange(600) // 60)
        new = (frame.site + frame.pid) % 4 == 0
        check(frame[~new], frame[new], group=("site", "pid")).assert_clear()
        as_list = check(frame[~new], frame[new], group=["site", "pid"])
        assert "group=('site', 'pid')" in as_list.findings[0].message
        (finding,) = check(frame, group=("site", "pid")).findings
        assert finding.columns == ["site", "pid"]

    @pytest.mark.parametrize("name", ["age_id", "zzz_subject"])
    def test_a_unit_column_is_found_among_many(self, name):
        rng, who = np.random.default_rng(0), np.arange(600) // 10
        values = rng.normal(size=(60, 80))[who] + 1.5 * rng.normal(size=(600, 80))
        frame = pd.DataFrame(values).add_prefix("m")
        frame = frame.assign(y=rng.normal(size=60)[who] + frame.m0 / 5, **{name: who})
        assert [name] in [finding.columns for finding in check(frame).findings]

    def test_small_units_are_found_in_a_long_table(self):
        frame = patients(10_000, 4, spread=1.5).assign(y=lambda f: f.y + f.x0 / 20)
        assert ["patient"] in [finding.columns for finding in check(frame).findings]

    @pytest.mark.parametrize("write", [int, "class {}".format])
    def test_many_classes_far_apart_are_not_units(self, write):
        X, y = datasets.make_blobs(1300, 16, centers=26, random_state=0)
        check(pd.DataFrame(X).assign(y=list(map(write, y)))).assert_clear()

    @pytest.mark.parametrize("seed", range(3))
    def test_attributes_of_a_few_shops_are_not_units(self, seed):
        shops = table(12, 5, seed).drop(columns="y").add_prefix("shop ")
        frame = table(1200, 2).join(
            shops.loc[np.arange(1200) % 12].reset_index(drop=True)
        )
        check(*halves(frame, seed)).assert_clear()

    def test_declared_units_on_both_sides(self):
        report = check(patients(spread=3), group="patient")
        assert report.summary == "leak: groups"
        assert report.findings[0].columns == ["patient"]

    @pytest.mark.parametrize("spread", [0.05, 0.3])
    @pytest.mark.parametrize("roles", [{}, {"group": "patient"}])
    def test_a_right_split_is_clear(self, spread, roles):
        frame = patients(spread=spread)
        check(
            frame[frame.patient >= 15], frame[frame.patient < 15], **roles
        ).assert_clear()

    @pytest.mark.parametrize(("count", "visits"), [(60, 8), (200, 3), (25, 120)])
    def test_undeclared_units_are_suspect(self, count, visits):
        frame = patients(count, visits).drop(columns="patient")
        found = [(f.kind, f.level) for f in check_split(*halves(frame)).findings]
        assert ("groups", "suspect") in found

    def test_a_few_undeclared_units_that_cross(self):
        frame = patients(100, spread=0.1)
        unit = frame.pop("patient")
        in_test = (unit < 20) | ((unit < 32) & (np.arange(800) % 8 < 3))
        assert check(frame[~in_test], frame[in_test]).verdict != "clear"

    def test_loose_units_that_share_a_label(self):
        frame = patients(30, 20, spread=0.55).drop(columns="patient")
        labels = np.random.default_rng(2).integers(2, size=30)[frame.index]
        assert check(frame.assign(y=labels)).summary == "suspect: groups"

    def test_a_column_that_names_the_units(self):
        frame = patients(spread=1.5)
        amounts = frame.y * 3 + np.random.default_rng(2).normal(size=len(frame))
        (finding,) = check(frame.assign(y=amounts)).findings
        assert (finding.kind, finding.columns) == ("groups", ["patient"])

    def test_noisy_copies_of_images(self):
        X, y = datasets.load_digits(return_X_y=True)
        noisy = X[:200].repeat(5, axis=0) + np.random.default_rng(0).normal(
            size=(1000, 64)
        )
        assert check(pd.DataFrame(noisy).assign(y=y[:200].repeat(5))).verdict != "clear"

    def test_a_few_large_clusters_are_not_units(self):
        X, _ = datasets.make_blobs(600, 8, centers=8, random_state=0)
        check(pd.DataFrame(X).assign(y=table().y)).assert_clear()

    @pytest.mark.parametrize(
        ("ours", "theirs", "summary"),
        [
            (7, "7", "leak: groups"),
            (7, 7.0, "leak: groups"),
            ("7", "7.0", "leak: groups"),
            (2**60, str(2**60), "leak: groups"),
            (2**60, 2**60 + 1, "clear"),
            ("Ann Lee", " ann  lee", "suspect: groups"),
            (7, "007", "suspect: groups"),
            ("1e3", "1000", "clear"),
        ],
    )
    def test_ids_as_they_were_typed(self, ours, theirs, summary):
        train, test = halves(table())
        train = train.assign(unit=[ours] + [type(ours)(1)] * 449)
        test = test.assign(unit=[theirs] + [type(theirs)(2)] * 149)
        assert check(train, test, group="unit").summary == summary

    def test_missing_ids_are_not_one_unit(self):
        frame = table().assign(unit=[None if n % 3 else f"u{n}" for n in range(600)])
        report = check(frame, group="unit")
        assert report.verdict == "clear"
        assert "400 rows with no 'unit'" in report.not_checked

    def test_row_numbers_that_restart_are_not_shared_ids(self):
        train, test = (side.assign(id=range(len(side))) for side in halves(table()))
        check(train, test, ids="id").assert_clear()
        assert check(train, test.assign(id=test.id + 440), ids="id").verdict == "leak"


DATED = {
    "datetime": lambda f, when: f.assign(when=when),
    "text": lambda f, when: f.assign(when=when.strftime("%d/%m/%Y %H:%M")),
    "index": lambda f, when: f.set_index(when),
    "parts": lambda f, when: f.assign(
        year=when.year, month=when.month, day=when.day, hour=when.hour
    ),
}


class TestFuture:
    @pytest.mark.parametrize("form", DATED)
    def test_a_shuffled_series_that_nobody_declared(self, form):
        frame = DATED[form](
            table(1000, 3), pd.date_range("2023", periods=1000, freq="5h")
        )
        check(frame).assert_clear()  # the date has no bearing
        drift = lfilter([1], [1, -0.98], np.random.default_rng(0).normal(size=1000))
        frame["y"] = frame.x0 + drift / 4
        assert "future" in check(frame).summary
        check(frame[:750], frame[750:]).assert_clear()

    def test_flags_named_like_dates_are_not_dates(self):
        frame = table().assign(
            one_year=lambda f: f.x0 > 1, per_month=lambda f: f.x0 < 0
        )
        assert not any("flatter" in line for line in check(frame).checked)

    @pytest.mark.parametrize("months", [2, 6, 30])
    @pytest.mark.parametrize("roles", [{}, {"time": "month", "ids": "customer"}])
    def test_snapshots_of_unchanging_customers(self, months, roles):
        customers = table(100).assign(customer=range(100))
        frame = pd.concat(
            customers.assign(month=month)
            for month in pd.date_range("2020", periods=months, freq="MS")
        )
        check(frame[:-100], frame[-100:], **roles).assert_clear()

    def test_copies_with_new_times_are_still_copies(self):
        frame = days()
        copies = frame[:5].assign(when=frame.when.max())
        report = check(frame[:300], pd.concat([frame[300:], copies]), time="when")
        assert report.summary == "leak: copies"

    @pytest.mark.parametrize(
        "write",
        [
            lambda when: when,
            lambda when: when.astype(str),
            lambda when: when.dt.strftime("%d/%m/%Y"),
            lambda when: when.dt.strftime("%m/%d/%Y"),
            lambda when: when.dt.strftime("%d %B %Y").astype("category"),
            lambda when: when.dt.date,
            lambda when: when.dt.tz_localize("Asia/Tokyo"),
            lambda when: when.dt.to_period("D"),
            lambda when: when.rank().astype(int).astype(str),
        ],
    )
    def test_times_as_they_were_written(self, write):
        frame = days().assign(when=lambda f: write(f.when))
        check(frame[:300], frame[300:], time="when").assert_clear()
        assert check(frame, time="when").summary == "leak: future"

    def test_one_late_row_is_found(self):
        frame = days()
        train = pd.concat([frame[:300], frame[303:304]])
        (finding,) = check(train, frame[300:].drop(303), time="when").findings
        assert finding.rows == [0, 1, 2]
        assert "1 of 301 training rows" in finding.message

    def test_labels_that_arrive_late(self):
        frame = days().assign(known=lambda f: f.when + pd.Timedelta(days=30))
        roles = {"time": "when", "label_time": "known"}
        assert check(frame[:300], frame[300:], **roles).findings[0].columns == ["known"]
        check(frame[:270], frame[300:], **roles).assert_clear()

    def test_a_shared_last_moment_is_a_question(self):
        frame = days().assign(when=np.arange(400) // 7)
        report = check(frame[:300], frame[300:], time="when")
        assert report.verdict == "clear"
        assert "Both sides have rows at 42" in report.questions[0]


class TestFeatures:
    @pytest.mark.parametrize("drop_first", [False, True])
    def test_the_target_as_one_hot_columns(self, drop_first):
        frame = table().assign(y=np.arange(600) % 8)
        dummies = pd.get_dummies(frame.y, prefix="is", drop_first=drop_first)
        (finding,) = check(frame.join(dummies)).findings
        assert (finding.level, finding.columns) == ("leak", list(dummies))

    def test_a_row_number_does_not_predict_answers_in_words(self):
        frame = table().assign(row=range(600), y=sentences().text)
        check(frame[:450], frame[450:]).assert_clear()

    def test_a_hundred_classes_recoded(self):
        frame = table(1000).assign(y=np.arange(1000) % 100)
        assert check(frame.assign(code=frame.y * 37 % 100)).summary == "leak: feature"

    @pytest.mark.parametrize("target", [lambda claim: claim, lambda claim: claim > 0])
    def test_an_amount_that_is_nearly_always_zero(self, target):
        frame = table(2000)
        claim = np.exp(frame.x1) * (frame.index % 100 == 0)
        (finding,) = check(frame.assign(paid=claim, y=target(claim))).findings
        assert (finding.level, finding.columns) == ("leak", ["paid"])

    @pytest.mark.parametrize(
        ("total", "formula"),
        [
            (lambda f: f.a + f.b + 0.4 * (np.arange(600) % 7) / 6, "'a' + 'b'"),
            (lambda f: f.a * f.b, "'a' × 'b'"),
            (lambda f: f.a / f.b, "'a' / 'b'"),
        ],
    )
    def test_a_sum_with_a_fee_or_a_product(self, total, formula):
        frame = table().assign(a=lambda f: f.pop("x1") + 5, b=lambda f: f.pop("x2") + 5)
        (finding,) = check(frame.assign(y=total)).findings
        assert formula in finding.message

    @pytest.mark.parametrize(
        "column",
        [
            lambda f: f.y,
            lambda f: 5 - 3 * f.y + f.x1 / 100,
            lambda f: f.y.map({0: "kept", 1: "lost"}),
            lambda f: f.x1.where(f.y == 1),
            lambda f: f.y.rank(method="first"),
            lambda f: f.y.rank(method="first").map("case-{:05.0f}".format),
        ],
    )
    def test_the_target_in_disguise(self, column):
        (finding,) = check(table().assign(code=column)).findings
        assert (finding.kind, finding.level) == ("feature", "leak")
        assert finding.columns == ["code"]

    def test_the_target_with_typos(self):
        frame = table().assign(y=table(seed=1).x0)
        frame["code"] = frame.y.mask(frame.index % 20 == 0, frame.x1)
        assert check(frame).findings[0].columns == ["code"]

    def test_missingness_is_named_as_such(self):
        frame = table().assign(code=lambda f: f.x1.where(f.y == 1))
        assert "is missing" in check(frame).findings[0].message

    @pytest.mark.parametrize(
        ("y", "refund", "evidence"),
        [
            (
                lambda f: np.arange(len(f)) % 3,
                lambda f: f.x1.abs().where(f.y == 1, 0),
                "is 0 tells whether the target is '1'",
            ),
            (
                lambda f: np.arange(len(f)) % 5,
                lambda f: f.x1.where(f.y != 3),
                "is missing tells whether the target is '3'",
            ),
            (
                lambda f: f.x0 * f.x2,
                lambda f: f.x1.where(f.y > 1),
                "is missing tells whether the target is above",
            ),
        ],
    )
    def test_a_column_left_blank_for_some_targets(self, y, refund, evidence):
        frame = table().assign(y=y, refund=refund)
        (finding,) = check(frame).findings
        assert finding.columns == ["refund"]
        assert evidence in finding.message
        shuffled = np.random.default_rng(0).permutation(frame.refund)
        check(frame.assign(refund=shuffled)).assert_clear()

    def test_one_wrong_label_does_not_excuse_a_flag(self):
        train, test = halves(table(200).assign(flag=lambda f: f.y))
        for row in range(len(train)):
            flag = train.flag ^ (np.arange(len(train)) == row)
            assert check(train.assign(flag=flag), test).summary.endswith("feature")

    def test_a_rare_class_is_not_drowned(self):
        frame = table(20_000).assign(y=lambda f: f.x0 + f.x1 > 3.8)
        assert check(frame.assign(flag=frame.y)).findings[0].columns == ["flag"]

    def test_a_sum(self):
        frame = table().assign(y=lambda f: f.x1 + f.x2 - f.x5)
        (finding,) = check(frame).findings
        assert finding.columns == ["x1", "x2", "x5"]
        assert "'x1' + 'x2' - 'x5'" in finding.message

    def test_a_units_sex_is_not_a_flag_for_its_amount(self):
        frame = patients(spread=1).assign(y=lambda f: np.sqrt(f.patient))
        frame["sex"] = frame.patient % 2
        new = frame.patient % 5 == 0
        check(frame[~new], frame[new], group="patient").assert_clear()

    def test_a_firm_that_keeps_its_size_is_fair_in_time(self):
        rng, firm = np.random.default_rng(0), np.tile(np.arange(200), 8)
        size = (rng.normal(size=200)[firm] + rng.normal(0, 0.1, 1600)).round(2)
        frame = table(1600).assign(firm=firm, year=np.arange(1600) // 200, y=size)
        check(frame[:1200], frame[1200:], time="year").assert_clear()

    def test_strong_honest_features_are_clear(self):
        frame, noise = table(), table(seed=1).x0
        check(frame.assign(sign=2.5 * frame.y + noise)).assert_clear()
        check(frame.assign(y=frame.x1 + 0.3 * noise)).assert_clear()
        check(frame.assign(y=3 * frame.x1 + 2 * frame.x2 + 0.1 * noise)).assert_clear()

    def test_the_luckiest_of_many_columns_is_clear(self):
        check(table(24, 2000).assign(y=[0, 1] * 12)).assert_clear()


def mixed():
    frame = table().assign(count=np.arange(600) % 37, town=list("abcdef") * 100)
    frame.loc[::17, ["x2", "town"]] = None
    return frame


MESSES = {
    "columns in another order": lambda f: f[f.columns[::-1]],
    "repeated index": lambda f: f.set_axis([0] * len(f)),
    "nullable types": lambda f: f.convert_dtypes(),
    "categories": lambda f: f.astype({"town": "category", "y": "category"}),
    "objects": lambda f: f.astype(object),
    "numbers as text": lambda f: f.astype({"count": str, "x1": str}),
    "whole floats": lambda f: f.astype({"count": float, "y": float}),
    "single precision": lambda f: f.astype({"x1": "float32"}),
    "blank for missing": lambda f: f.fillna({"town": " "}),
    "sparse columns": lambda f: f.astype({"x1": "Sparse", "count": "Sparse[int]"}),
    "empty rows": lambda f: f.reset_index(drop=True).reindex(range(len(f) + 20)),
}


@pytest.mark.parametrize("mess", MESSES)
@pytest.mark.parametrize("sides", [halves(mixed()), with_copies(mixed(), 5)])
def test_messy_tables_give_the_same_report(mess, sides):
    train, test = sides
    expected, messy = str(check(train, test)), MESSES[mess](test)
    before = messy.copy()
    assert str(check(train, messy)) == expected
    assert str(check(MESSES[mess](train), messy)) == expected
    assert messy.equals(before)


def in_index(train, test):
    sides = (side.set_index(["patient", "when"]) for side in (train, test))
    return check_split(*sides, target="y", group="patient", time="when")


def as_arrays(train, test):
    columns = {"target": "y", "group": "patient", "time": "when"}
    roles = {r: (train[c].to_numpy(), test[c].tolist()) for r, c in columns.items()}
    return check_split(
        *(side.filter(like="x").to_numpy() for side in (train, test)), **roles
    )


def two_levels(train, test):
    sides = (pd.concat({"a": side}, axis=1) for side in (train, test))
    return check_split(
        *sides, target=("a", "y"), group=("a", "patient"), time=("a", "when")
    )


def converted(convert):
    return lambda *sides: check(*map(convert, sides), group="patient", time="when")


def to_arrow(frame):
    return pytest.importorskip("pyarrow").Table.from_pandas(frame, preserve_index=False)


FORMS = {
    "index": in_index,
    "arrays": as_arrays,
    "two levels of names": two_levels,
    "pyarrow": converted(to_arrow),
    "pyarrow types": converted(
        lambda f: to_arrow(f).to_pandas(types_mapper=pd.ArrowDtype)
    ),
    "polars": converted(
        lambda f: pytest.importorskip("polars").from_arrow(to_arrow(f))
    ),
    "no target in test": lambda train, test: check(
        train, test.drop(columns="y"), group="patient", time="when"
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_input_gives_the_same_findings(form):
    when = pd.date_range("2024", periods=600, freq="h", tz="UTC")
    frame = table().assign(patient=np.arange(600) // 2, when=when, x9=lambda f: f.y * 2)
    sides = with_copies(frame, 3)
    expected = converted(lambda side: side)(*sides)
    assert expected.summary == "leak: future, feature, groups, copies"
    found = FORMS[form](*sides).findings
    assert [(f.kind, f.rows) for f in found] == [
        (f.kind, f.rows) for f in expected.findings
    ]


def test_one_row_on_each_side_and_the_same():
    row = pd.DataFrame({"a": [0.5], "b": ["x"]})
    assert check_split(row, row).checked


@pytest.mark.filterwarnings("error")
def test_the_largest_float_as_a_code_for_unknown():
    frame = table().assign(y=lambda f: f.x1 + f.x2)
    frame.loc[::30, ["x1", "x5"]] = np.finfo(float).max
    assert "'x1' + 'x2'" in check(frame).findings[0].message


def test_a_sparse_matrix():
    sides = (sparse.csr_matrix(side) for side in with_copies(table(), 3))
    assert check_split(*sides, target=8).summary == "leak: copies"


def test_no_detector_depends_on_another(monkeypatch):
    sides = with_copies(patients().assign(code=lambda f: f.y), 9)
    before = check(*sides).findings
    monkeypatch.setattr(split, "DETECTORS", split.DETECTORS[::-1])
    assert len(before) > 2
    assert check(*sides).findings == before


def test_rows_are_positions_in_the_table_as_given():
    train, test = with_copies(table(), 3)
    padded = test.reset_index(drop=True).reindex(range(-10, 150))
    assert check(train, padded).findings[0].rows == [157, 158, 159]


def test_arrays_name_their_columns_by_number():
    train, test = (side.to_numpy() for side in with_copies(table(), 3))
    assert check_split(train, test, target=8).summary == "leak: copies"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"target": "yy"}, "Unknown column: target='yy'. Did you mean 'y'"),
        ({"ids": ["x0", "id"]}, "Unknown column"),
        ({"target": np.zeros(300)}, "values for both sides"),
        ({"target": (np.zeros(300), np.zeros(7))}, "test has 100 rows"),
        ({"target": (np.eye(300, 3), np.eye(100, 3))}, "target must be one column"),
        ({"target": ["y", "x0"]}, "target must be one column"),
        ({"train": sparse.csr_matrix((10**5, 10**4))}, "sparse matrix of more than"),
        ({"test": days()[:0]}, "test is empty"),
        ({"train": days().iloc[:0].reindex(range(9))}, "train is empty"),
        ({"test": days().drop(columns="x3")}, "test lacks 'x3'"),
        ({"train": np.zeros((9, 3)), "test": np.zeros((9, 2))}, "Mismatched"),
        ({"train": "train.csv"}, "must be a DataFrame"),
        ({"test": days().rename(columns={"x1": "x2"})}, "more than one column"),
        ({"label_time": "when"}, "needs time"),
        ({"time": "when", "test": days().assign(when="soon")}, "'soon'"),
        ({"time": "when", "test": days().assign(when="03/04/2024")}, "ambiguous"),
        ({"time": "when", "test": days().assign(when=[[1]] * 400)}, "not a time"),
        ({"time": "when", "test": days().assign(when=5)}, "cannot be compared"),
        ({"time": "when", "test": days().assign(when=None)}, "no times"),
        ({"group": "x0", "test": days().assign(x0=None)}, "no groups"),
        ({"target": "y", "train": days().assign(y=None)}, "no target"),
    ],
)
def test_bad_input_names_its_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        check_split(**{"train": days()[:300], "test": days()[300:]} | changes)


CLEAR_CUT = {
    "clear": halves(table()),
    "leak: copies": with_copies(table(), 5),
    "suspect: groups": halves(patients(spread=0.4).drop(columns="patient")),
    "leak: feature": halves(table().assign(x1=lambda f: f.y * 1.0)),
}


@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(
    summary=st.sampled_from(list(CLEAR_CUT)),
    seed=st.integers(0, 2**31),
    column=st.sampled_from(["x0", "x1", "x7"]),
    factor=st.sampled_from([1e-9, -0.01, 1, 3.7, 1e12]),
)
def test_shuffling_and_rescaling_change_no_verdict(summary, seed, column, factor):
    rng = np.random.default_rng(seed)
    train, test = (
        side.assign(**{column: side[column] * factor})
        .sample(frac=1, random_state=rng)
        .sample(frac=1, axis="columns", random_state=rng)
        for side in CLEAR_CUT[summary]
    )
    assert check(train, test).summary == summary


CELLS = [None, np.nan, np.inf, 0, 1, -2.5, 1e300, True, "", "a", "7", "a b c d", (1, 2)]


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(
    columns=st.lists(
        st.lists(st.sampled_from(CELLS), min_size=1), min_size=1, max_size=4
    ),
    rows=st.sampled_from([2, 3, 12, 90]),
    seed=st.integers(0, 99),
)
@pytest.mark.filterwarnings("error")
def test_odd_tables_give_a_report_or_a_plain_error(columns, rows, seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            name: [cells[place] for place in rng.integers(len(cells), size=rows)]
            for name, cells in zip("yabc", columns, strict=False)
        }
    )
    frame["u"], frame["v"] = rng.normal(size=(2, rows))
    try:
        assert check(frame).not_checked
    except ValueError as error:
        assert "no target" in str(error)
