"""The web table without a server: its download, and the time to the first card in Chromium.

Run: python -m benchmarks.static_table
"""

import gzip
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.programs import program
from tests.support.web_table import PHONE, build_static, serving_files


def cpu_seconds(browser):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    return sum(each["cpuTime"] for each in processes["processInfo"])


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build_static.build(Path(folder))
        files = [path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()]
        plain, packed = sum(map(len, files)), sum(len(gzip.compress(data, 6)) for data in files)
        print(f"Download: {plain / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip")

        browser = playwright.chromium.launch(executable_path=program("chromium"))
        page = browser.new_page(**PHONE)
        with serving_files(folder) as address:
            for name, load in ("First visit", lambda: page.goto(address)), ("Reload", page.reload):
                start, cpu = time.perf_counter(), cpu_seconds(browser)
                load()
                page.wait_for_selector("#hand .card", timeout=0)
                seconds, cpu = time.perf_counter() - start, cpu_seconds(browser) - cpu
                print(f"{name}: {seconds:.1f} s to the first card, {cpu:.1f} s of CPU")


if __name__ == "__main__":
    main()
