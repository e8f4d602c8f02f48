"""Code that is being followed does exactly what it did before."""

import contextlib
import io

import pytest

PROGRAMS = {
    "loops": """
for n in range(500):
    if n == 300:
        break
else:
    print("never")
for m in iter(range(40)):
    if m % 2:
        continue
else:
    print(n, m)
numbers = iter(range(100))
for first in numbers:
    if first == 20:
        break
while (n := n - 1) > 5:
    pass
else:
    print(next(numbers), n)
for _ in range(2):
    for k in range(200):
        pass
    else:
        break
print(_, k)
for _ in range(2):
    global declared
    declared = 1
growing = [0]
for item in growing:
    if item < 300:
        growing.append(item + 1)
print(len(growing))
""",
    "expressions": """
def loud(n):
    print(n)
    return n
a, *rest = b = [loud(1), *[loud(2)], loud(3)]
rest[loud(0) : loud(1)] += [loud(4)]
table = {loud("k"): loud(0) or loud(5), **{"z": 1 < loud(0) < loud(9)}}
print(a, rest, b, table, f"{a!r:>{loud(4)}} {a=}", sep="|")
print([x * y for x in range(30) if x % 2 for y in range(x) if (last := y) > 25], last)
print({x: [*range(x)] for x in range(3)}, sum(x for x in range(1000)))
match rest:
    case [first, *_] if first > 1:
        print(first)
""",
    "functions": """
import dataclasses, functools
count = 0
def outer(a, /, b=2, *c, d=4, **e):
    "Words."
    global count
    total: int = 0
    def inner(n):
        nonlocal total
        total += n
    for n in range(50):
        count += 1
        inner(n)
    return a, b, c, d, e, total
def declared_in_a_loop():
    for n in range(3):
        global count
        count += n
def pairs():
    for n in range(40):
        yield n
def factorial(n):
    return n * factorial(n - 1) if n else 1
class Base:
    def __init__(self, n):
        self.__n = n
    def get(self):
        return self.__n, Base.__name__
class Child(Base):
    def __init__(self):
        super().__init__(7)
    @classmethod
    def make(cls):
        return cls()
@dataclasses.dataclass
class Point:
    x: int
double, triple = lambda n: n * 2, lambda n: n * 3
declared_in_a_loop()
print(outer(1, z=3), outer.__doc__, count, sum(pairs()), factorial(300) % 997)
print(Child.make().get(), Point(1), double(1), triple(1))
print(functools.partial(double, 4)())
print(sorted(range(300), key=lambda n: -n)[:2], eval("count"))
try:
    outer()
except TypeError as error:
    print(error)
""",
    "new syntax": """
lazy import json
type Pair[T] = tuple[T, T]
def first[T](pair: Pair[T], note: Undefined = None) -> T:
    return pair[0]
def join(rows):
    return [*row for row in rows], {**{n: row} for n, row in enumerate(rows)}
rows = [[n, n + 1] for n in range(40)]
print(first((1, 2)), join(rows), json.dumps(rows[0]))
print({*row for row in rows if row[0] % 2}, sum(*row for row in rows))
print({**dict([row]) for row in rows})
width = 3
words = t"{first(rows)!r:>{width}} and {width + 1}"
print(words.strings, words.values, [each.format_spec for each in words.interpolations])
try:
    raise ExceptionGroup("both", [KeyError(1), OSError(2)])
except* KeyError, OSError:
    print("caught")
print(frozendict(a=1) | {"b": 2})
""",
    "edited file": """
import pathlib, tempfile
with tempfile.TemporaryDirectory() as folder:
    file, names = pathlib.Path(folder, "helper.py"), {}
    source = "def twice(n):\\n    return n * 2\\ndef more(n):\\n    return n + 1\\n"
    exec(compile(source, str(file), "exec"), names)
    file.write_text(source.replace("2", "3").replace("+", "-"))
    print(names["twice"](5), names["more"](5))
""",
    "random state": """
import random
import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.utils import resample, shuffle
np.random.seed(0), random.seed(0)
rng = np.random.default_rng(0)
X = rng.normal(size=(30, 2))
rows = X.tolist()
np.random.shuffle(X), rng.shuffle(X), random.shuffle(rows)
print(X[0], rows[0], rng.permutation(X)[0], random.sample(rows, 1))
print(train_test_split(X)[1][0], shuffle(X)[0], resample(X, rows, n_samples=2))
print(np.random.rand(), rng.random(), random.random())
def local_names(frame, limit):
    return len(frame.query("a > @limit")), len(frame.eval("a + @limit"))
print(local_names(pd.DataFrame(X, columns=["a", "b"]), 0))
""",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_same_is_printed(follow, name):
    with contextlib.redirect_stdout(io.StringIO()) as plain:
        exec(PROGRAMS[name], {"__name__": "__main__"})
    assert follow(PROGRAMS[name])[1] == plain.getvalue()


def test_no_table_is_kept_alive(follow):
    code = """
import weakref
import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
def study():
    X = np.random.default_rng(0).normal(size=(100, 3))
    tables = train_test_split(X - X.mean(axis=0), X[:, 0])
    for table in tables:
        table.sum()
    Ridge().fit(tables[0], tables[2]).score(tables[1], tables[3])
    return [weakref.ref(each) for each in (X, *tables)]
references = study()
print([reference() is None for reference in references])
"""
    report, printed = follow(code)
    assert report.verdict == "leak"
    assert printed == f"{[True] * 5}\n"
