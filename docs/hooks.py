"""A hook for MkDocs, which puts the table without a server on the manual's Play page."""

import logging
import re
import sys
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


def on_page_markdown(markdown, page, config, **_):
    if not PLACE.search(markdown):
        return markdown
    try:
        build(Path(config.site_dir) / "table")
    except NoPyodideError as error:  # No warning, so that a strict build still works offline.
        logging.getLogger("mkdocs.hooks").info("The Play page has no table. %s", error)
        return markdown
    return PLACE.sub(TABLE.replace("ADDRESS", "../" * page.url.count("/") + "table/"), markdown)
