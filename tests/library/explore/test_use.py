"""Every reader can use every explorable: by any means, at any size, on paper too."""

import gzip
from pathlib import Path

import pytest

from booktools.legibility import blemishes
from booktools.site.browser import serving
from leaklab import explore, palette
from leaklab.explore.output import Explorable

each = pytest.mark.parametrize("name", explore.__all__)


@each
@pytest.mark.parametrize(("theme", "width"), [("light", 760), ("dark", 360)])
def test_it_fits_and_passes_axe(show, check_access, name, theme, width):
    card = show(name, theme=theme, width=width, reduced_motion="reduce")
    card.page.add_style_tag(content="h1 { color: #000; background: #fff }")
    for when in ("before", "after"):
        assert card.page.evaluate("document.documentElement.scrollWidth") == width
        assert card.words_out_of_place == []
        check_access(card.page)
        if when == "before":
            card.play()


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("splits", ["Tab", "Enter"]),
        ("scalers", ["Tab", "ArrowRight"]),
        ("twins", ["Tab", "ArrowRight"]),
        ("forecast", ["Tab", "Tab", "ArrowRight"]),
        ("coins", ["Tab", "Space"]),
        ("noise", ["Tab", "End"]),
        ("moment", ["Tab", "ArrowRight"]),
        ("smote", ["Tab", "Tab", "Tab", "Enter"]),
        ("window", ["Tab", "ArrowRight"]),
        ("buffer", ["Tab", "End"]),
    ],
)
def test_the_keyboard_works_it_announces_the_result_and_starts_again(show, name, keys):
    card = show(name)
    scores, says = card.scores, card.says
    for key in keys:
        card.page.keyboard.press(key)
    assert card.scores != scores
    assert card.says != says
    assert card.host.evaluate("host => host.shadowRoot.activeElement !== null")
    card.press("Start again")
    if name == "twins":  # it starts from a new random shuffle
        assert card.says.startswith("✗ Shuffled by row")
    else:
        assert (card.scores, card.says) == (scores, says)


def test_the_mouse_drags_the_test_point_and_lets_go(show):
    card = show("scalers")
    box, mouse = card.picture.bounding_box(), card.page.mouse
    mouse.move(box["x"] + box["width"] / 2, box["y"] + 80)
    mouse.down()
    mouse.move(box["x"] + box["width"] + 15, box["y"] + 80)
    mouse.up()
    mouse.move(box["x"] + 50, box["y"] + 80)
    assert card.scores == ["1.99", "24.60"]
    assert card.control("slider", "Test input").input_value() == "30"


def swipe(card, *offsets):
    box = card.picture.bounding_box()
    session = card.page.context.new_cdp_session(card.page)
    x, y = box["x"] + box["width"] / 2, box["y"] + 250
    for step, (dx, dy) in enumerate([(0, 0), *offsets]):
        kind = "touchMove" if step else "touchStart"
        touch = {"type": kind, "touchPoints": [{"x": x + dx, "y": y + dy}]}
        session.send("Input.dispatchTouchEvent", touch)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_drags_the_cut_but_a_scroll_does_not(show):
    card, _ = show("forecast", "twins", width=360, has_touch=True, is_mobile=True)
    cut = card.control("slider", "Cut")
    swipe(card, (-40, 0), (-140, 0))
    assert cut.input_value() == "40"
    swipe(card, (0, -30), (0, -60), (0, -90))
    card.page.wait_for_function("scrollY > 0")
    assert cut.input_value() == "40"


def test_a_finger_presses_buttons(show):
    card = show("coins", width=360, has_touch=True, is_mobile=True)
    card.control("button", "Add 10").tap()
    assert card.scores[0] == "11"


def test_several_share_a_page_and_keep_their_own_state(show):
    *cards, first, second = show(*explore.__all__, "twins", "twins")
    first.choose("by patient")
    assert second.control("radio", "by row").is_checked()
    assert "Shuffled by patient" in first.says
    assert "Shuffled by row" in second.says
    assert all(card.scores for card in cards)


def test_it_keeps_its_state_when_moved_and_refits_when_resized(show):
    card = show("coins")
    card.press("Add 10")
    card.host.evaluate("host => document.body.append(host)")  # as JupyterLab does
    card.page.set_viewport_size({"width": 360, "height": 900})
    card.page.wait_for_function(
        "svg => svg.getBBox().width < 330", arg=card.picture.element_handle()
    )
    assert card.scores[0] == "11"


@pytest.mark.parametrize(
    "darken",
    [
        "document.documentElement.dataset.theme = 'dark'",
        "document.body.dataset.jpThemeLight = 'false'",
    ],
)
def test_it_follows_the_pages_theme(show, darken):
    card = show("scalers")

    def paper():
        colour = card.host.locator(".card").evaluate(
            "card => getComputedStyle(card).backgroundColor"
        )
        return "#" + bytes(map(int, colour[4:-1].split(","))).hex()

    assert paper() == palette.PAPER
    card.page.evaluate(darken)
    assert paper() == palette.DARK[palette.PAPER]


@each
def test_a_still_stands_in_without_javascript_and_in_print(show, make, name):
    finding = repr(make(name))
    still = show(name, java_script_enabled=False, width=360).page.get_by_alt_text(
        finding
    )
    assert 300 < still.bounding_box()["width"] <= 328

    card = show(name)
    still = card.page.get_by_alt_text(finding)
    assert still.evaluate("image => image.naturalWidth") > 400
    assert card.picture.is_visible()
    assert not still.is_visible()
    card.page.emulate_media(media="print")
    assert still.is_visible()
    assert finding in card.host.locator("figcaption:visible").inner_text()
    assert not card.picture.is_visible()


@each
def test_it_is_small_and_the_same_every_time(make, name):
    first, second = (make(name)._repr_html_() for _ in range(2))
    assert first == second
    assert len(gzip.compress(first.encode())) < 40_000
    assert list(blemishes(make(name).still)) == []


def test_text_in_the_data_stays_text(new_page):
    awkward = '"><b id="stray"></script>'
    scalers = explore.scalers()
    output = Explorable(
        "scalers", scalers.data | {"x": awkward}, scalers.still, awkward
    )
    page = new_page()
    page.set_content(output._repr_html_())
    assert page.locator("dd").first.inner_text() == "1.90"
    assert page.locator("#stray").count() == 0


def test_each_module_imports_what_it_needs(new_page, make):
    """Outputs paste the modules together, which would hide a missing import."""
    folder = Path(explore.__file__).parent / "browser"
    page = new_page()
    with serving(folder) as url:
        page.goto(url)
        for name in explore.__all__:
            height = page.evaluate(
                """async ([name, data]) => {
                  const { start, view } = (await import(`./${name}.js`)).setup(data);
                  return view(start(), 600).height;
                }""",
                [name, make(name).data],
            )
            assert height > 200
