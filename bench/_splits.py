"""Seeded splits whose truth is known: honest ones, and ones with a planted leak."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from numpy.random import Generator
from scipy.signal import lfilter
from sklearn import datasets

Table = pd.DataFrame


@dataclass
class Split:
    train: Table
    test: Table
    roles: dict[str, str] = field(default_factory=dict)


def pick(rng: Generator, *options):
    return options[rng.integers(len(options))]


def named(X: np.ndarray) -> Table:
    return pd.DataFrame(X).add_prefix("x")


def correlated(rng: Generator, rows: int, width: int) -> np.ndarray:
    shared = rng.normal(size=(rows, 3)) @ rng.normal(size=(3, width))
    return rng.normal(size=(rows, width)) + pick(rng, 0, 0.5, 1) * shared


def with_target(rng: Generator, table: Table, kind: str | None = None) -> Table:
    """Add a target that the first columns predict about as well as real ones do."""
    inputs = table.iloc[:, :3].rank(pct=True).fillna(0.5).to_numpy(float)
    signal = inputs @ rng.normal(size=inputs.shape[1])
    score = signal + signal.std() * rng.uniform(0.4, 2) * rng.normal(size=len(table))
    kind = kind or pick(rng, "amount", "binary", "rare", "classes")
    if kind == "amount":
        return table.assign(y=score)
    if kind == "classes":
        return table.assign(y=pd.qcut(score, 4, labels=list("abcd")).astype(str))
    cut = np.quantile(score, 0.9 if kind == "rare" else 0.5)
    return table.assign(y=(score > cut).astype(int))


def gaussian(rng, rows, width):
    return named(correlated(rng, rows, width) * rng.lognormal(0, 2, width))


def heavy_tails(rng, rows, width):
    tails = rng.standard_t(2, (rows, width))
    return named(pick(rng, tails, np.exp(correlated(rng, rows, width) / 1.5)))


def rounded(rng, rows, width):
    return named((10 * correlated(rng, rows, width + 2) + 50).round(pick(rng, 0, 1)))


def mixed(rng, rows, width):
    table = named(correlated(rng, rows, width))
    table = table.mask(rng.random(table.shape) < pick(rng, 0, 0.03))
    towns = rng.zipf(1.5, rows).clip(max=pick(rng, 4, 40))
    return table.assign(
        age=rng.integers(18, 90, rows),
        town=[f"town {town}" for town in towns],
        member=rng.random(rows) < 0.3,
    )


def clustered(rng, rows, width):
    centres = rng.normal(0, pick(rng, 2, 6), (rng.integers(2, 11), width))
    return named(rng.choice(centres, rows) + rng.normal(size=(rows, width)))


def one_hot(rng, rows, width):
    return pd.get_dummies(mixed(rng, rows, width))


def zero_heavy(rng, rows, width):
    amounts = rng.lognormal(3, 1, (rows, width)).round(pick(rng, 0, 2))
    return named(amounts * (rng.random((rows, width)) < pick(rng, 0.15, 0.5)))


def survey(rng, rows, width):
    trait = rng.normal(size=(rows, 1)) * pick(rng, 0, 1, 2)
    return named((3 + trait + rng.normal(size=(rows, width))).round().clip(1, 5))


def flags(rng, rows, width):
    return named(correlated(rng, rows, width) > pick(rng, 0, 1.5))


def categories(rng, rows, width):
    codes = rng.zipf(1.6, (rows, min(width, 6))).clip(max=pick(rng, 3, 12))
    table = named(codes).astype(str).add("th")
    return pick(rng, table, pd.get_dummies(table))


def derived(rng, rows, width):
    height, weight = rng.normal(170, 9, rows).round(), rng.normal(75, 12, rows).round()
    table = pd.DataFrame({"height": height, "weight": weight})
    return table.assign(bmi=weight / height**2, total=height + weight, m=height / 100)


def curved(rng, rows, width):
    a, b, c = rng.normal(size=(3, rows))
    bent = np.column_stack([a, b, c, a * b, a**2, np.sin(2 * b), np.exp(c)])
    return named(bent + pick(rng, 0, 0.1) * rng.normal(size=bent.shape))


FINE = [gaussian, heavy_tails, rounded, mixed, clustered, one_hot]
COARSE = [zero_heavy, survey, flags, categories, derived, curved]


def any_table(rng: Generator, makers=FINE, kind: str | None = None) -> Table:
    rows, width = pick(rng, 150, 400, 1000, 3000, 8000), pick(rng, 5, 8, 12, 20, 60)
    return with_target(rng, pick(rng, *makers)(rng, rows, width), kind)


def bundled(rng: Generator, names=("wine", "breast_cancer", "diabetes", "digits")):
    frame = getattr(datasets, f"load_{pick(rng, *names)}")(as_frame=True).frame
    return frame.rename(columns={"target": "y"})


def fine_table(rng: Generator) -> Table:
    return bundled(rng) if rng.random() < 0.2 else any_table(rng)


def shuffled(rng: Generator, table: Table, **roles: str) -> Split:
    table = table.iloc[rng.permutation(len(table))]
    cut = int(len(table) * pick(rng, 0.7, 0.8))
    return Split(table.iloc[:cut], table.iloc[cut:], roles)


def sentences(rng: Generator, rows: int, vocabulary: int = 1500) -> Table:
    words = ["".join(rng.choice(list("abcdefghilmnoprstu"), 5)) for _ in range(1500)]
    drawn = np.array(words)[(rng.zipf(1.2, (rows, 16)) - 1) % vocabulary]
    texts = [" ".join(row[: rng.integers(7, 17)]).capitalize() + "." for row in drawn]
    return pd.DataFrame({"text": texts, "y": rng.integers(3, size=rows)})


def patients(rng: Generator, spread: float) -> Table:
    count, visits = pick(rng, (30, 20), (40, 6), (60, 50), (150, 4), (400, 8))
    who = np.repeat(
        np.arange(count), rng.integers(visits // 2 + 1, 3 * visits // 2, count)
    )
    centres = with_target(
        rng,
        named(correlated(rng, count, pick(rng, 6, 10, 25))),
        pick(rng, "binary", "amount"),
    )
    table = centres.iloc[who].reset_index(drop=True)
    inputs = table.columns[:-1]
    table[inputs] += spread * rng.normal(size=table[inputs].shape)
    return table.assign(patient=rng.permutation(count)[who])


def by_patient(rng: Generator, table: Table, **roles: str) -> Split:
    held_out = table["patient"] < table["patient"].max() / 4
    return Split(table[~held_out], table[held_out], roles)


def series(rng: Generator) -> Table:
    days, shops = pick(rng, 200, 700, 2000), pick(rng, 1, 1, 4)
    walks = rng.normal(pick(rng, 0, 0.1), 1, (days + 1, shops)).cumsum(axis=0)
    dates = pd.date_range("2020-01-01", periods=days).repeat(shops)
    table = named(correlated(rng, days * shops, 4)).assign(
        yesterday=walks[:-1].ravel(), weekday=dates.day_of_week, y=walks[1:].ravel()
    )
    delay = pick(rng, 3, 30)
    clocks = [
        (dates, dates + pd.Timedelta(days=delay)),
        (dates.astype(str), (dates + pd.Timedelta(days=delay)).astype(str)),
        (np.arange(days).repeat(shops), np.arange(days).repeat(shops) + delay),
    ]
    when, known = pick(rng, *clocks)
    return table.assign(when=when, known=known)


def in_time(table: Table, **roles: str) -> Split:
    start = table["when"].iloc[len(table) * 4 // 5]
    return Split(table[table["when"] < start], table[table["when"] >= start], roles)


# Honest splits


def independent_rows(rng):
    return shuffled(rng, any_table(rng))


def coarse_rows(rng):
    rows, width = pick(rng, 100, 400, 2000, 10000), pick(rng, 3, 5, 8, 14, 30)
    return shuffled(rng, with_target(rng, pick(rng, *COARSE)(rng, rows, width)))


def real_table(rng):
    names = "iris", "wine", "breast_cancer", "diabetes", "digits"
    return shuffled(rng, bundled(rng, names))


def tiny_or_wide(rng):
    rows, width = pick(rng, (20, 3), (40, 8), (60, 1), (300, 2), (50, 500), (200, 1500))
    return shuffled(rng, with_target(rng, gaussian(rng, rows, width)))


def strong_feature(rng):
    table = any_table(rng, kind=pick(rng, "binary", "rare", "amount"))
    y, noise = table["y"], rng.normal(size=len(table))
    if y.nunique() == 2:  # an AUC of up to 0.97
        return shuffled(rng, table.assign(sign=y * rng.uniform(1.5, 2.7) + noise))
    return shuffled(
        rng, table.assign(sign=y / y.std() + noise * rng.uniform(0.27, 0.6))
    )


def easy_task(rng):
    rows, width, seed = pick(rng, 200, 1500), pick(rng, 6, 20), rng.integers(10**6)
    X, y = pick(
        rng,
        datasets.make_blobs(rows, width, centers=pick(rng, 3, 8), random_state=seed),
        datasets.make_classification(rows, width, random_state=seed),
        datasets.make_regression(rows, width, noise=5, random_state=seed),
        datasets.make_friedman1(rows, width, noise=0.5, random_state=seed),
        datasets.make_moons(rows, noise=0.15, random_state=seed),
    )
    return shuffled(rng, named(X).assign(y=y))


def many_good_measurements(rng):
    rows, seed = pick(rng, 300, 2000), rng.integers(10**6)
    X, y = datasets.make_classification(
        rows, 8, n_clusters_per_class=1, class_sep=2, flip_y=0, random_state=seed
    )
    truth = rng.normal(size=(rows, 1))
    readings = named(truth + pick(rng, 0.1, 0.2) * rng.normal(size=(rows, 6)))
    return shuffled(rng, pick(rng, named(X).assign(y=y), readings.assign(y=truth)))


def intricate_rule(rng):
    X = rng.uniform(-3, 3, (pick(rng, 400, 1500, 5000), pick(rng, 2, 5, 6, 10)))
    a, b = X.T[:2] * pick(rng, 1, 2)
    y = pick(rng, np.sin(a) * np.sin(b), np.sin(np.hypot(a, b)), np.sin(X.sum(axis=1)))
    y += 0.25 * rng.normal(size=len(y))
    return shuffled(rng, named(X).assign(y=pick(rng, y, y > 0)))


def harmless_ids(rng):
    table = any_table(rng, FINE + COARSE)
    numbers = 1000 + np.arange(len(table))
    table = table.assign(id=pick(rng, numbers, [f"row-{n}" for n in numbers]))
    return shuffled(rng, table, **pick(rng, {}, {"ids": "id"}))


def right_group_split(rng):
    table = patients(rng, pick(rng, 0.05, 0.2, 0.5))
    split = by_patient(rng, table, **pick(rng, {}, {"group": "patient"}))
    return split if split.roles or rng.random() < 0.5 else without(split, "patient")


def right_time_split(rng):
    split = in_time(series(rng), time="when", label_time="known")
    split.train = split.train[split.train["known"] <= split.test["when"].min()]
    return split


def different_texts(rng):
    table = sentences(rng, pick(rng, 200, 1000, 5000))
    stock = rng.choice(["Thanks a lot.", "ok", "It works fine."], len(table))
    slots = rng.integers(pick(rng, 5, 30), size=(len(table), 3))
    forms = [f"My item{a} came on day{b} and it was mood{c} to me" for a, b, c in slots]
    chatty = table["text"].mask(rng.random(len(table)) < 0.1, stock)
    return shuffled(rng, table.assign(text=pick(rng, table["text"], chatty, forms)))


def texts_from_phrases(rng):
    rows, words = pick(rng, 300, 1000, 4000), sentences(rng, 60)["text"].str.split()
    slots = np.array([" ".join(w[-rng.integers(1, 5) :]) for w in words]).reshape(4, -1)
    parts = [rng.choice(slot[: pick(rng, 5, 15)], rows) for slot in slots]
    texts = map("{} said that {} was {} because of {}".format, *parts, strict=True)
    return shuffled(rng, Table({"text": texts, "y": rng.integers(2, size=rows)}))


def many_classes(rng):
    classes, width = pick(rng, 17, 26, 40), pick(rng, 6, 16, 40)
    y = rng.integers(classes, size=pick(rng, 800, 2600, 8000))
    centres = rng.normal(0, pick(rng, 3, 8), (classes, width))
    return shuffled(
        rng, named(centres[y] + rng.normal(size=(len(y), width))).assign(y=y)
    )


def joined_attributes(rng):
    stores = gaussian(rng, pick(rng, 9, 12, 14), pick(rng, 2, 4, 8)).add_prefix("store")
    store = rng.integers(len(stores), size=pick(rng, 600, 3000))
    table = gaussian(rng, len(store), pick(rng, 1, 2, 5))
    table = table.join(stores.iloc[store].reset_index(drop=True))
    return shuffled(rng, with_target(rng, table))


def monthly_snapshots(rng):
    customers = with_target(rng, mixed(rng, pick(rng, 100, 500), 5), "binary")
    months = pd.date_range("2024-01-01", periods=pick(rng, 6, 12, 30), freq="MS")
    table = pd.concat(customers.assign(when=month) for month in months)
    table["x0"] += pick(rng, 0, 0.01) * rng.normal(size=len(table))
    table["y"] ^= rng.random(len(table)) < pick(rng, 0, 0.1)
    table = pick(rng, table, table.assign(customer=table.index))
    return in_time(table, **pick(rng, {}, {"time": "when"}))


def with_dates(rng: Generator, table: Table) -> Table:
    when = pd.date_range("2020-01-01", periods=len(table), freq=pick(rng, "h", "D"))
    parts = {part: getattr(when, part) for part in ("year", "month", "day", "hour")}
    return table.assign(**pick(rng, {"when": when}, {"when": when.astype(str)}, parts))


def idle_date(rng):
    return shuffled(rng, with_dates(rng, any_table(rng)))


def telling_category(rng):
    table = any_table(rng, kind="amount")
    effects = rng.normal(0, table["y"].std(), pick(rng, 20, 50))
    town = rng.integers(len(effects), size=len(table))
    return shuffled(rng, table.assign(place=town, y=table["y"] + effects[town]))


def counts(rng, rows, width):
    return named(rng.poisson(rng.uniform(0.5, pick(rng, 3, 20), width), (rows, width)))


def dummies(rng, rows, width):
    codes = named(rng.integers(pick(rng, 3, 6), size=(rows, width))).astype(str)
    return pd.get_dummies(
        codes, dtype=pick(rng, int, float), drop_first=pick(rng, 0, 1)
    )


def to_oversample(rng: Generator, kind: str = "rare") -> Table:
    maker = pick(rng, gaussian, counts, dummies, survey)
    return with_target(
        rng, maker(rng, pick(rng, 600, 3000), pick(rng, 8, 12, 20)), kind
    )


def smote(table: Table) -> Table:
    X, y = SMOTE(random_state=0).fit_resample(table.drop(columns="y"), table["y"])
    return pd.concat([X, y], axis=1)


def smote_after_the_split(rng):
    split = shuffled(rng, to_oversample(rng))
    return Split(smote(split.train), split.test)


def balanced_by_design(rng):
    return shuffled(rng, to_oversample(rng, "binary"))


def without(split: Split, name: str) -> Split:
    return Split(split.train.drop(columns=name), split.test.drop(columns=name))


# Planted leaks


def planted(
    rng: Generator, split: Split, share: float, edit=lambda rows: rows
) -> Split:
    count = int(np.ceil(share * len(split.test)))
    copies = edit(split.train.iloc[rng.permutation(len(split.train))[:count]].copy())
    return Split(split.train, pd.concat([split.test.iloc[count:], copies]), split.roles)


def exact_copies(rng):
    return planted(rng, shuffled(rng, fine_table(rng)), pick(rng, 0.02, 0.05, 0.3))


def copies_in_coarse_data(rng):
    table = pick(rng, survey, zero_heavy, flags)(rng, pick(rng, 500, 2000), 40)
    return planted(rng, shuffled(rng, with_target(rng, table)), pick(rng, 0.05, 0.2))


def copied_then_split(rng):
    table = fine_table(rng)
    again = rng.integers(len(table) // pick(rng, 1, 10), size=len(table) // 4)
    return shuffled(rng, pd.concat([table, table.iloc[again]]))


def copies_with_new_ids(rng):
    split = exact_copies(rng)
    numbers = rng.permutation(len(split.train) + len(split.test))
    ids = pick(rng, numbers, np.array([f"id{number}" for number in numbers]))
    return Split(
        split.train.assign(id=ids[: len(split.train)]),
        split.test.assign(id=ids[len(split.train) :]),
        pick(rng, {}, {"ids": "id"}),
    )


def near_copies(rng):
    split = shuffled(rng, fine_table(rng))
    spread = split.train.drop(columns="y").select_dtypes("float").std()
    size = pick(rng, 0.001, 0.01, 0.03)

    def jitter(rows):
        rows[spread.index] += (
            size * spread.to_numpy() * rng.normal(size=(len(rows), len(spread)))
        )
        return rows

    return planted(rng, split, pick(rng, 0.1, 0.3, 1), jitter)


def jittered_then_split(rng):
    table = with_target(rng, gaussian(rng, pick(rng, 400, 3000), pick(rng, 6, 12, 40)))
    again = table.sample(frac=pick(rng, 0.1, 0.3), random_state=rng)
    inputs, size = table.columns[:-1], pick(rng, 0.003, 0.03)
    again[inputs] += rng.normal(0, size * table[inputs].std(), again[inputs].shape)
    return shuffled(rng, pd.concat([table, again]))


def texts_copied_then_split(rng):
    table = sentences(rng, pick(rng, 400, 1000, 5000), pick(rng, 30, 1500))
    again = table.sample(frac=pick(rng, 0.05, 0.2), random_state=rng)
    again["text"] = again["text"].map(pick(rng, str, str.upper))
    return shuffled(rng, pd.concat([table, again]))


def rounded_copies(rng):
    table = pick(
        rng, any_table(rng, [gaussian]), bundled(rng, ["wine", "breast_cancer"])
    )
    share, decimals = pick(rng, 0.05, 0.2), pick(rng, 1, 2)
    return planted(rng, shuffled(rng, table), share, lambda rows: rows.round(decimals))


def one_cell_edited(rng):
    table = with_target(rng, gaussian(rng, pick(rng, 400, 3000), pick(rng, 6, 20)))
    return planted(rng, shuffled(rng, table), 0.1, lambda rows: rows.assign(x1=0.0))


def retyped_text(rng):
    edit = pick(
        rng,
        str.upper,
        lambda text: " " + text.replace(" ", "  "),
        lambda text: text.lower().rstrip("."),
        lambda text: f"{text} Thanks",
    )
    split = shuffled(rng, sentences(rng, pick(rng, 400, 1000, 5000)))
    share = pick(rng, 0.05, 0.2)
    return planted(
        rng, split, share, lambda rows: rows.assign(text=rows.text.map(edit))
    )


def smote_on_large_counts(rng):
    sizes = rng.lognormal(pick(rng, 3, 6), 1, width := pick(rng, 5, 10, 20))
    amounts = rng.gamma(3, sizes, (pick(rng, 600, 3000), width)).astype(int)
    return shuffled(rng, smote(with_target(rng, named(amounts), "rare")))


def smote_first(rng):
    return shuffled(rng, smote(to_oversample(rng)))


def declared_groups(rng):
    return shuffled(rng, patients(rng, pick(rng, 0.2, 3)), group="patient")


def one_shared_group(rng):
    split = by_patient(rng, patients(rng, 1), group="patient")
    test = pd.concat([split.test.iloc[1:], split.test.iloc[:1]])
    train = pd.concat([split.train, test.iloc[-1:]])
    return Split(
        train, test.iloc[:-1].astype({"patient": pick(rng, str, float)}), split.roles
    )


def undeclared_groups(rng):
    split = shuffled(rng, patients(rng, pick(rng, 0.05, 0.15, 0.3, 0.45)))
    return pick(rng, split, without(split, "patient"))


def some_units_cross(rng):
    table = patients(rng, pick(rng, 0.05, 0.15))
    place = table.pop("patient").rank(pct=True)
    in_test = (place < 0.15) | ((place < 0.5) & (rng.random(len(table)) < 0.3))
    return Split(table[~in_test], table[in_test])


def shuffled_days(rng):
    return shuffled(rng, series(rng).drop(columns="known"), time="when")


def shuffled_series(rng):
    table = named(correlated(rng, pick(rng, 500, 2000, 10000), 4))
    drift = lfilter([1], [1, -pick(rng, 0.95, 0.99)], rng.normal(size=len(table)))
    noise = 0.3 * rng.normal(size=len(table))
    table["y"] = table["x0"] / table["x0"].std() + drift / drift.std() + noise
    return shuffled(rng, with_dates(rng, table))


def a_few_late_rows(rng):
    split = in_time(series(rng).drop(columns="known"), time="when")
    late = pick(rng, 1, 10)
    train = pd.concat([split.train, split.test.iloc[-late:]])
    return Split(train, split.test.iloc[:-late], split.roles)


def late_labels(rng):
    return in_time(series(rng), time="when", label_time="known")


def target_in_disguise(rng):
    table = fine_table(rng)
    y = table["y"].rank(method="dense") if table["y"].dtype.kind == "O" else table["y"]
    step = min(y.std(), 1) if y.nunique() <= 10 else y.std()
    noisy = y + step * pick(rng, 0, 0.01, 0.1) * rng.normal(size=len(y))
    return shuffled(
        rng, table.assign(code=pick(rng, 3 - 7 * noisy, np.exp(noisy / y.std())))
    )


def target_in_words(rng):
    table = any_table(rng, kind=pick(rng, "binary", "rare", "classes"))
    status = "status " + table["y"].astype(str)
    wrong = rng.random(len(table)) < pick(rng, 0, 0.02)
    return shuffled(
        rng, table.assign(status=status.mask(wrong, rng.permutation(status)))
    )


def telltale_gaps(rng):
    table = any_table(rng, kind=pick(rng, "binary", "rare"))
    present = (table["y"] == 1) ^ (rng.random(len(table)) < pick(rng, 0, 0.01))
    refund = np.where(present, rng.normal(size=len(table)), np.nan)
    return shuffled(rng, table.assign(refund=refund))


def sorted_ids(rng):
    table = any_table(rng).sort_values("y")
    numbers = np.arange(len(table))
    table = table.assign(id=pick(rng, numbers, [f"case-{n:06}" for n in numbers]))
    return shuffled(rng, table, **pick(rng, {}, {"ids": "id"}))


def parts_of_the_target(rng):
    table = any_table(rng, kind="amount")
    parts = rng.gamma(2, 20, (len(table), pick(rng, 2, 3, 6))).round(2)
    total = parts @ rng.choice([1, 1, -1], parts.shape[1])
    table = pd.concat([table, pd.DataFrame(parts).add_prefix("part")], axis=1)
    return shuffled(rng, table.assign(y=pick(rng, total, total.round())))


def target_recoded(rng):
    table, classes = any_table(rng), pick(rng, 8, 30, 100)
    table = table.sample(max(len(table), 15 * classes), replace=True, random_state=rng)
    y = rng.integers(classes, size=len(table))
    table = table.reset_index(drop=True).assign(
        y=pick(rng, y, np.char.add(y.astype(str), "th"))
    )
    code = Table({"code": rng.permutation(classes)[y]})
    one_hot = pd.get_dummies(y, prefix="is", drop_first=pick(rng, True, False))
    return shuffled(rng, table.join(pick(rng, code, one_hot)))


def rare_amount(rng):
    table = gaussian(rng, pick(rng, 1500, 5000, 20000), 6)
    claim = rng.lognormal(6, 1, len(table)).round(2) * (rng.random(len(table)) < 0.01)
    y = pick(rng, claim, claim > 0)
    return shuffled(rng, table.assign(paid=pick(rng, claim, np.log1p(claim)), y=y))


def total_with_a_fee(rng):
    table = any_table(rng)
    a, b = rng.gamma(2, 20, (2, len(table))).round(2)
    y = pick(rng, a + b + rng.uniform(0, 10, len(table)), a * b)
    return shuffled(rng, table.assign(a=a, b=b, y=y))


Maker = Callable[[Generator], Split]
RECIPES: dict[str, list[Maker]] = {
    "honest": [
        independent_rows,
        coarse_rows,
        real_table,
        tiny_or_wide,
        strong_feature,
        easy_task,
        many_good_measurements,
        intricate_rule,
        harmless_ids,
        right_group_split,
        right_time_split,
        different_texts,
        texts_from_phrases,
        many_classes,
        joined_attributes,
        monthly_snapshots,
        idle_date,
        telling_category,
        smote_after_the_split,
        balanced_by_design,
    ],
    "copies": [
        exact_copies,
        copies_in_coarse_data,
        copied_then_split,
        copies_with_new_ids,
        near_copies,
        jittered_then_split,
        rounded_copies,
        one_cell_edited,
        retyped_text,
        texts_copied_then_split,
        smote_first,
        smote_on_large_counts,
    ],
    "groups": [declared_groups, one_shared_group, undeclared_groups, some_units_cross],
    "future": [shuffled_days, a_few_late_rows, late_labels, shuffled_series],
    "feature": [
        target_in_disguise,
        target_in_words,
        telltale_gaps,
        sorted_ids,
        parts_of_the_target,
        target_recoded,
        rare_amount,
        total_with_a_fee,
    ],
}
