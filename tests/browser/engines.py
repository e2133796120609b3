"""Firefox and WebKit, through Selenium, on a network that can be switched off."""

import os
import re
import shutil
import socket
import socketserver
import subprocess
import threading
from contextlib import contextmanager, suppress

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy

from tests.servers import eventually

# Not localhost, so that pages have only what a phone gets from a laptop over plain HTTP.
ORIGIN = "http://laptop.local"
REQUEST = re.compile(rb"^([A-Z]+) " + re.escape(ORIGIN.encode()))


class Wifi(socketserver.ThreadingTCPServer):
    """The browser's proxy. It leads to the test's server and nowhere else."""

    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), None)
        self.target = ("127.0.0.1", server.port)
        self.connections = []
        self.on = True

    def finish_request(self, browser, address):
        first = browser.recv(65536)
        if self.on and REQUEST.match(first):
            with socket.create_connection(self.target) as server:
                self.connections += [browser, server]
                server.sendall(REQUEST.sub(rb"\1 ", first))
                threading.Thread(target=_pass_on, args=(server, browser), daemon=True).start()
                _pass_on(browser, server)

    @contextmanager
    def switched_off(self):
        self.on = False
        while self.connections:
            _hang_up(self.connections.pop())
        try:
            yield
        finally:
            self.on = True


def _pass_on(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(REQUEST.sub(rb"\1 ", data))
    _hang_up(sink)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def _program(name):
    return shutil.which(name) or pytest.skip(f"This needs {name} on PATH: see docs/development.md")


@contextmanager
def firefox(proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.proxy = _program("firefox-esr"), proxy
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(proxy):
    driver_path = _program("WebKitWebDriver")
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = {
                **os.environ,
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # slow without a graphics card
            }
            options = webdriver.WebKitGTKOptions()
            options.proxy = proxy
            service = webdriver.WebKitGTKService(driver_path, env=environment)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


class Browser:
    """Like Playwright, it waits for what it is asked about."""

    def __init__(self, driver, wifi):
        self.driver, self.wifi = driver, wifi

    def open(self, path, width=500, height=800):
        self.driver.set_window_size(width, height)
        self.driver.get(ORIGIN + path)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def shown(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].filter(e => e.offsetHeight)"
        return self.run(script, selector)

    def tap(self, selector, words=""):
        def tapped():
            [element for element in self.shown(selector) if words in element.text][0].click()  # noqa: RUF015
            return True

        self._until(tapped, f"tap {selector} {words}")

    def fill(self, selector, text):
        self.sees(selector)
        field = self.driver.find_element(By.CSS_SELECTOR, selector)
        field.clear()
        field.send_keys(text)

    def texts(self, selector):
        return [" ".join(element.text.split()) for element in self.shown(selector)]

    def sees(self, selector, words=""):
        self._until(lambda: any(words in text for text in self.texts(selector)), selector + words)

    def sees_totals(self, *totals):
        expected = [str(total).replace("-", "−") for total in totals]
        self._until(lambda: self.texts("#board .total") == expected, f"totals {expected}")

    def _until(self, check, what):
        def attempt():
            with suppress(WebDriverException, IndexError):  # the page is still changing
                return check()

        try:
            eventually(attempt, seconds=20)
        except AssertionError:
            pytest.fail(f"Gave up on {what}. The page says: {self.texts('body')}")


@contextmanager
def started(engine, server):
    with Wifi(server) as wifi:
        threading.Thread(target=wifi.serve_forever, daemon=True).start()
        address = f"127.0.0.1:{wifi.server_address[1]}"
        try:
            with engine(Proxy({"httpProxy": address, "sslProxy": address})) as driver:
                yield Browser(driver, wifi)
        finally:
            wifi.shutdown()
