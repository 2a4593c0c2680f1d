"""The system's own WebKit and Firefox, at a phone's width. Playwright drives only its own builds.

Selenium drives WebKit. Debian has no geckodriver, so Firefox is driven by Mozilla's Marionette,
whose elements have the same methods.
"""

import json
import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import Keys
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.file_detector import UselessFileDetector
from urllib3.exceptions import ReadTimeoutError

from tests.browser.conftest import PATIENCE_MS
from tests.support.processes import Process, free_port, until

WIDTH, HEIGHT = 360, 740
LOOK_S = 5


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{names[0]} is missing: run `make test`, which installs it or says how to"
    return str(path)


def at_home_in(folder):
    return os.environ | {"HOME": str(folder), "LANGUAGE": "en_GB", "NO_AT_BRIDGE": "1"}


class Page:
    """Each step waits until it can be done, as the page may be loading or redrawing."""

    def __init__(self, driver, log, *, goto, back):
        self.driver, self.log, self.goto, self.back = driver, log, goto, back

    def patiently(self, step, what):
        def done():
            try:
                return [step()]
            except (AssertionError, MarionetteException, WebDriverException) as error:
                what_failed[1:] = [str(error)]

        what_failed = [what]
        return until(done, what_failed, PATIENCE_MS / 1000)[0]

    def evaluate(self, script, *arguments):
        raise NotImplementedError

    def look(self, script, *arguments):
        """For a script that changes nothing, and may meet a page that is being left."""
        return self.evaluate(script, *arguments)

    def find(self, selector, text=""):
        found = self.look(
            """const [selector, text] = arguments;
            return document.readyState === "complete" && [...document.querySelectorAll(selector)]
              .find((each) => each.getClientRects().length && each.textContent.includes(text));""",
            selector,
            text,
        )
        assert found, "it is not shown"
        return found

    def wait_for(self, selector, text=""):
        return self.patiently(lambda: self.find(selector, text), f"{selector} {text}")

    def tap(self, selector, text=""):
        def step():
            element = self.find(selector, text)
            # The bar with "Make my deck" covers the foot of the screen.
            self.evaluate("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()

        self.patiently(step, f"a tap on {selector} {text}")

    def type(self, selector, text):
        self.tap(selector)
        self.evaluate("document.activeElement.select()")
        self.find(selector).send_keys(text.replace("\n", Keys.RETURN))

    def choose(self, selector, files):
        self.wait_for(selector).send_keys("\n".join(map(str, files)))

    def expect(self, selector, wanted, member="textContent"):
        def step():
            every = "[...document.querySelectorAll(arguments[0])]"
            found = self.look(f"return {every}.map((each) => each.{member})", selector)
            assert found == wanted, found

        self.patiently(step, f"{selector} to be {wanted}")


class WebKit(Page):
    # Its driver tells of no errors, so each page listens from our first step on it. A module that
    # had failed before that fails again when it is imported.
    LISTEN = """
      if (!window.isListening && document.readyState === "complete") {
        window.isListening = true;
        const keep = (error) => (sessionStorage.errors = [sessionStorage.errors ?? "",
          `${error} at ${error?.sourceURL}\\n`].join(""));
        addEventListener("error", ({ error, message }) => keep(error ?? message));
        addEventListener("unhandledrejection", ({ reason }) => keep(reason));
        for (const { src } of document.querySelectorAll("[type=module]")) import(src).catch(keep);
      }"""

    def evaluate(self, script, *arguments):
        return self.driver.execute_script(self.LISTEN + script, *arguments)

    def look(self, script, *arguments):
        # A page that goes into the cache for Back takes the script along, and never answers.
        client = self.driver.command_executor.client_config
        usual, client.timeout = client.timeout, LOOK_S
        try:
            return self.evaluate(script, *arguments)
        except ReadTimeoutError:
            raise AssertionError("the page did not answer") from None
        finally:
            client.timeout = usual

    def script_errors(self):
        return self.evaluate("return sessionStorage.errors ?? ''").splitlines()


class Firefox(Page):
    def evaluate(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def script_errors(self):
        return re.findall(r"JavaScript error: http.*", self.log.read_text(errors="replace"))


@contextmanager
def webkit(folder):
    browsers = [
        *Path("/usr").glob("lib*/*/webkit*/MiniBrowser"),
        *Path("/usr/libexec").glob("webkit*/MiniBrowser"),
    ]
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("MiniBrowser", *browsers)
    options.add_argument("--automation")
    options.page_load_strategy = "none"  # Each step does its own waiting.
    with Process(
        [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], folder / "x.log"
    ) as screen:
        display = screen.logged(r"(?m)^(\d+)$")[1]
        port = free_port()
        command = [program("WebKitWebDriver"), f"--port={port}"]
        env = at_home_in(folder) | {
            "DISPLAY": f":{display}",
            "GDK_BACKEND": "x11",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with Process(command, folder / "webkit.log", env) as running:
            until(lambda: is_connectable(port, "127.0.0.1"), "WebKit's driver")
            address = f"http://127.0.0.1:{port}"
            client = ClientConfig(address, timeout=PATIENCE_MS // 1000)
            driver = webdriver.Remote(address, options=options, client_config=client)
            driver.file_detector = UselessFileDetector()  # Files need not be sent to the driver.
            driver.set_window_size(WIDTH, HEIGHT)  # Its toolbar keeps it nearly 450 wide.
            yield WebKit(driver, running.log, goto=driver.get, back=driver.back)
            driver.quit()


@contextmanager
def firefox(folder):
    profile, port = folder / "profile", free_port()
    (profile / "chrome").mkdir(parents=True)
    # Its window cannot be as narrow as a phone, but the page within it can.
    size = f"max-width: {WIDTH}px !important; max-height: {HEIGHT}px !important"
    (profile / "chrome/userChrome.css").write_text(f".browserStack {{ {size} }}")
    preferences = {
        "toolkit.legacyUserProfileCustomizations.stylesheets": True,
        "marionette.port": port,
        "intl.accept_languages": "en-GB",
        "devtools.console.stdout.content": True,
        "dom.ipc.processPrelaunch.enabled": False,
        # It is to reach no other host.
        "network.dns.disabled": True,
        "network.proxy.type": 0,
    }
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [
        program("firefox-esr", "firefox"),
        "--headless",
        "--marionette",
        "--profile",
        profile,
    ]
    with Process(command, folder / "firefox.log", at_home_in(folder)) as running:
        running.logged("Listening on port")
        driver = Marionette(port=port)
        driver.start_session()
        yield Firefox(driver, running.log, goto=driver.navigate, back=driver.go_back)
        driver.delete_session()
