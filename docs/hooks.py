"""Hooks for MkDocs. They put a game on the Play page, and fit the manual's tables to a phone."""

import logging
import re
import sys
from itertools import cycle
from pathlib import Path

sys.path.append(str(Path(__file__).parent / "examples" / "web_table"))
from build_static import NoPyodideError, build

PLACE = re.compile("<!-- hooks.py .*?<!-- end -->", re.DOTALL)
# The frame is as tall as what it holds, so that a swipe always scrolls the page.
TABLE = """<p><a href="ADDRESS">Open the table on the whole screen</a></p>
<iframe class="table" src="ADDRESS" title="The table"></iframe>
<script>
document.querySelector("iframe.table").onload = ({ target: frame }) => {
  const { body } = frame.contentDocument;
  const fit = () => {
    body.style.setProperty("--screen", getComputedStyle(frame).minHeight);
    frame.style.height = `${Math.ceil(body.getBoundingClientRect().height)}px`;
  };
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(body);
  addEventListener("resize", fit);
};
</script>"""
_LONGEST_ROW = 44  # In characters. A table with a longer one does not fit a phone.


def on_page_markdown(markdown, page, config, **_):
    if not PLACE.search(markdown):
        return markdown
    try:
        build(Path(config.site_dir) / "table")
    except NoPyodideError as error:  # No warning, so that a strict build still works offline.
        logging.getLogger("mkdocs.hooks").info("The Play page has no table. %s", error)
        return markdown
    return PLACE.sub(TABLE.replace("ADDRESS", "../" * page.url.count("/") + "table/"), markdown)


def on_page_content(html, **_):
    return re.sub("<table>.*?</table>", lambda found: labelled(found[0]), html, flags=re.DOTALL)


def labelled(table):
    """Gives each cell of a wordy table its column's title, for manual.css to stack them."""
    rows = [re.sub("<.*?>", "", row).strip() for row in table.split("</tr>")]
    titles = [re.sub("<.*?>", "", title) for title in re.findall("<th>(.*?)</th>", table)]
    if max(map(len, rows)) <= _LONGEST_ROW:
        return table
    labels = cycle(titles)
    table = re.sub("<td>", lambda _: f'<td data-label="{next(labels)}">', table)
    return table.replace("<table>", "<table data-wordy>")
