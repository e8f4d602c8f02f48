"""Questions that people have asked in public, typed into the real site's search."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

ANSWERS = "lessons/questions"
# Each question, with the lesson that works it through.
QUESTIONS = {
    "May I fit a second scaler on the test set?": "statistics",
    "I selected features once and then cross-validated. "
    "Is the score good?": "nested-cv",
    "My windows over one signal overlap. Can I shuffle them?": "relatives",
    "Can early stopping watch the test set?": "nested-cv",
    "Does a rolling mean of the target need shift?": "forecasting",
    "My wells lie close together. Is random CV fine?": "space",
    "After SMOTE my CV score is 0.97 and in use it is poor. Why?": "resampling",
    "How do I leave a gap between training and test periods?": "forecasting",
    "May actual departure time predict a delay?": "late-features",
    "My model is perfect, and one column is the target in other words": "late-features",
    "Is the writer's id a usable feature for handwriting?": "relatives",
    "Benchmark items turn up, reworded, in my training text. "
    "Does exact matching clear me?": "benchmarks",
}
# In a reader's own words. Close scores here shift when a page leaves _toc.yml.
REWORDED = {
    "should I use a separate scaler for my test data": "statistics",
    "is it ok to shuffle overlapping sliding windows": "relatives",
    "xgboost early stopping on test set": "nested-cv",
    "SMOTE before cross validation": "resampling",
    "my CV score is much higher than my test score": "symptoms",
}
# Words that the lesson itself spells otherwise, or hardly uses.
SYNONYMS = {
    "normalize": "statistics",
    "upsampling": "resampling",
    "hyperparameter tuning": "nested-cv",
    "moving average": "forecasting",
    "geospatial": "space",
    "deduplicate": "copies",
    "RAG": "language-models",
    "BatchNorm": "networks",
    "collaborative filtering": "pairs",
}


@pytest.fixture(scope="module")
def search(browser, book_url):
    """The pages that a query finds, in order."""
    tab = browser.new_page()

    def ask(query):
        tab.goto(f"{book_url}/search.html?{urlencode({'q': query})}")
        expect(tab.get_by_role("status")).to_contain_text("match")
        links = tab.locator("ul.search a")
        addresses = links.evaluate_all("all => all.map(a => a.getAttribute('href'))")
        return [address.partition(".html")[0] for address in addresses]

    return ask


@pytest.mark.parametrize(("question", "lesson"), [*(QUESTIONS | REWORDED).items()])
def test_search_finds_the_answer(search, book, question, lesson):
    answers = {page.name for page in book.pages} & {ANSWERS, f"lessons/{lesson}"}
    if not answers:
        pytest.skip("no page in _toc.yml answers this")
    places = 3 if question in REWORDED else 1
    assert answers & set(search(question)[:places])


@pytest.mark.parametrize(("word", "lesson"), SYNONYMS.items())
def test_another_name_finds_the_lesson(search, book, word, lesson):
    if f"lessons/{lesson}" not in [page.name for page in book.pages]:
        pytest.skip(f"{lesson} is not in _toc.yml")
    assert f"lessons/{lesson}" in search(word)[:3]


def test_us_spellings_are_the_same_words(new_page, book_url):
    tab = new_page()
    tab.goto(f"{book_url}/search.html")
    british = "memorised generalisation analyse neighbours centred labelled licence"
    american = "memorized generalization analyze neighbors centered labeled license"
    assert tab.evaluate("terms", british) == tab.evaluate("terms", american)


def test_every_passage_leads_to_its_section(new_page, built_book, book_url):
    tab = new_page()
    tab.goto(f"{book_url}/search.html")
    for page in tab.evaluate("PAGES"):
        html = (built_book / f"{page['name']}.html").read_text(encoding="utf-8")
        anchors = {passage["anchor"] for passage in page["passages"]} - {""}
        assert [anchor for anchor in anchors if f'id="{anchor}"' not in html] == []


def test_nonsense_finds_nothing(search):
    assert search("how do I qwxzv?") == []
