"""Chromium and Firefox behind the few calls that the report's tests need."""

import base64
import io
import os
import shutil
import time

import pytest
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

QUIET = "gpu quic background-networking component-update sync"
# The parts of a page that reach past its right edge, or hide some of their width.
CUT_OFF = """Array.from(document.querySelectorAll("body *:not(svg *, option)"))
  .filter((part) => part.checkVisibility() && (part.getBoundingClientRect().right > innerWidth + 1
    || (part.clientWidth > 0 && part.scrollWidth > part.clientWidth + 1 && !part.matches("select"))))
  .map((part) => part.outerHTML.slice(0, 80))"""


def installed(variable, *names):
    found = next(filter(None, map(shutil.which, (os.environ.get(variable, names[0]), *names))), None)
    return found or pytest.skip(f"no {names[0]}; {variable} names it")


def launch_chromium(playwright):
    program = installed("NP_BROWSER", "chromium", "chromium-browser", "google-chrome")
    flags = ["--no-first-run", *(f"--disable-{name}" for name in QUIET.split())]
    return playwright.chromium.launch(executable_path=program, args=flags)


class Browser:
    def printed(self):
        return " ".join(
            " ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(self.pdf())).pages
        )

    def wait_for(self, expression):
        deadline = time.monotonic() + 30
        while not self.run(expression):
            assert time.monotonic() < deadline, expression
            time.sleep(0.05)


class Chromium(Browser):
    def __init__(self, downloads):
        self._playwright, self._downloads = sync_playwright().start(), downloads
        try:
            self._page = launch_chromium(self._playwright).new_page(offline=True)
        except BaseException:
            self._playwright.stop()
            raise

    def open(self, file, width=1200, is_dark=False):
        self._page.set_viewport_size({"width": width, "height": 800})
        self._page.emulate_media(color_scheme="dark" if is_dark else "light")
        self._page.goto("about:blank")
        self._page.goto(file.as_uri())

    def run(self, expression):
        return self._page.evaluate(expression)

    def type(self, selector, text):
        self._page.locator(selector).press_sequentially(text)

    def enter(self, selector):
        self._page.locator(selector).first.press("Enter")

    def choose(self, selector, label):
        self._page.select_option(selector, label=label)

    def back(self):
        self._page.go_back()

    def pdf(self):
        return self._page.pdf()

    def download(self, selector):
        with self._page.expect_download() as started:
            self.enter(selector)
        started.value.save_as(path := self._downloads / started.value.suggested_filename)
        return path

    def close(self):
        self._playwright.stop()


class Firefox(Browser):
    def __init__(self, downloads):
        from selenium import webdriver

        options, self._downloads = webdriver.FirefoxOptions(), downloads
        options.binary_location = installed("NP_FIREFOX", "firefox", "firefox-esr")
        options.add_argument("-headless")
        options.enable_bidi = True
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        driver = installed("NP_GECKODRIVER", "geckodriver")
        service = webdriver.FirefoxService(driver, service_args=["--allow-system-access"])
        self._driver = webdriver.Firefox(options, service)

    def open(self, file, width=1200, is_dark=False):
        driver = self._driver
        with driver.context(driver.CONTEXT_CHROME):
            scheme = "layout.css.prefers-color-scheme.content-override"
            driver.execute_script("Services.prefs.setIntPref(...arguments)", scheme, int(not is_dark))
        driver.get("about:blank")
        driver.get(file.as_uri())
        size = {"width": width, "height": 800}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)

    def run(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def type(self, selector, text):
        self._driver.find_element("css selector", selector).send_keys(text)

    def enter(self, selector):
        self.type(selector, "\ue007")

    def choose(self, selector, label):
        from selenium.webdriver.support.select import Select

        Select(self._driver.find_element("css selector", selector)).select_by_visible_text(label)

    def back(self):
        self._driver.back()

    def pdf(self):
        return base64.b64decode(self._driver.print_page())

    def download(self, selector):
        for earlier in self._downloads.glob("*.html"):
            earlier.unlink()
        self.enter(selector)
        deadline = time.monotonic() + 30
        while not (saved := [it for it in self._downloads.glob("*.html") if it.stat().st_size]):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return saved[0]

    def close(self):
        self._driver.quit()
