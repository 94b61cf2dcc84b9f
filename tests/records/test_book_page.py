import base64
import shutil
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import pyhearts as ph
from pyhearts import records
from tests.support.records import perfect

MARKUP = '"><script>x()</script>'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.words = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words += data.split()

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]


def content(data_url):
    return base64.b64decode(data_url.partition(",")[2])


@pytest.fixture
def book(tmp_path):
    book = records.RecordBook(tmp_path / "book.sqlite")
    log = "".join(f"{day} Victory 2004/01/{day}\n" for day in range(1, 23))
    (tmp_path / "log.txt").write_text(log, encoding="utf-8")
    book.import_log(tmp_path / "log.txt")
    book.add(perfect(), 0, names=[MARKUP, "Bo", "\ud800千代", ""])
    return book


@pytest.fixture
def page(book, tmp_path):
    book.export_html(tmp_path / "book.html")
    return Page(tmp_path / "book.html")


def test_the_page_has_every_entry_ten_to_a_group(page):
    outline = "".join({"section": "|", "li": "x"}.get(tag, "") for tag, _ in page.tags)
    assert outline == "|xxxxxxxxxx|xxxxxxxxxx|xxx"
    assert "004 Victory 2004-01-04" in " ".join(page.words)
    targets = [f"#{section['id']}" for section in page.all("section")]
    assert [link["href"] for link in page.all("a")[:3]] == targets


def test_a_played_entry_carries_its_sheet_and_its_game(page):
    [picture], download = page.all("img"), page.all("a")[-1]
    assert "104" in ElementTree.fromstring(content(picture["src"])).itertext()
    assert records.loads(content(download["href"])) == perfect()


def test_names_stay_text(page):
    assert not page.all("script")
    assert page.all("img")[0]["alt"] == f"Score sheet: {MARKUP} 0, Bo 104, 千代 104, East 104."


def test_the_book_is_never_exported_over_itself(book):
    with pytest.raises(ph.RecordError, match="is the record book itself"):
        book.export_html(book.path.parent / "." / book.path.name)
    assert len(book.entries()) == 23


def test_an_empty_book_gives_a_page_that_says_so(tmp_path):
    records.RecordBook(tmp_path / "none.sqlite").export_html(tmp_path / "book.html")
    assert "No entries yet." in " ".join(Page(tmp_path / "book.html").words)


def test_a_sheet_enlarges_on_a_click_and_shrinks_on_the_next_or_on_escape(book, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    book.export_html(tmp_path / "book.html")
    with playwright.sync_playwright() as driver:
        tab = driver.chromium.launch(executable_path=chromium).new_page()
        tab.goto((tmp_path / "book.html").as_uri())
        sheet = tab.locator("img")
        small = sheet.bounding_box()["height"]
        for close in sheet.click, lambda: tab.keyboard.press("Escape"):
            sheet.click()
            assert sheet.bounding_box()["height"] > 3 * small
            close()
            assert sheet.bounding_box()["height"] == small
        assert sheet.evaluate("picture => picture.naturalWidth")
