"""A hook for MkDocs, which puts the table without a server on the manual's Play page."""

import logging
import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent / "examples" / "web_table"))
from build_static import NoPyodideError, build

PLACE = re.compile("<!-- hooks.py .*?<!-- end -->", re.DOTALL)
TABLE = """<p><a href="{address}">Open the table on the whole screen</a></p>
<iframe class="table" src="{address}" title="The table"></iframe>"""


def on_page_markdown(markdown, page, config, **_):
    if not PLACE.search(markdown):
        return markdown
    try:
        build(Path(config.site_dir) / "table")
    except NoPyodideError as error:  # No warning, so that a strict build still works offline.
        logging.getLogger("mkdocs.hooks").info("The Play page has no table. %s", error)
        return markdown
    return PLACE.sub(TABLE.format(address="../" * page.url.count("/") + "table/"), markdown)
