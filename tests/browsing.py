"""What the tests of practice in a browser share, for the local page and for the site."""

import threading
from base64 import b64decode
from contextlib import closing, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from srmgen.practice.history import History

PATIENCE = 120_000  # milliseconds, for Python to start on a busy machine
_REPEATABLE_DRAWS = b"""let randomState = 1;
crypto.getRandomValues = (bytes) => bytes.set(bytes.map(() => (randomState = (randomState * 48271) % 2147483647))) ?? bytes;
"""  # noqa: E501
_VIOLATIONS = """async (options) => {
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    return violations.map((found) => [found.id, found.nodes[0].html.slice(0, 200)]);
}"""


class _PlainHost(SimpleHTTPRequestHandler):
    """A file server that knows only the commonest types."""

    def guess_type(self, path):
        types = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
        return types.get(Path(path).suffix, "application/octet-stream")

    def do_GET(self):
        if "/worker-" not in self.path:
            super().do_GET()
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript")
        self.end_headers()
        self.wfile.write(_REPEATABLE_DRAWS + Path(self.translate_path(self.path)).read_bytes())

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder, port=0):
    with ThreadingHTTPServer(("127.0.0.1", port), partial(_PlainHost, directory=folder)) as server:
        server.handle_error = lambda *_: None  # a tab that closes drops its downloads
        thread = threading.Thread(target=server.serve_forever, args=(0.05,))
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
            thread.join()


@contextmanager
def profile(browser, **options):
    """Opens tabs of one browser profile. None may throw, or ask anything of another host."""
    context, faults = browser.new_context(**options), []
    context.set_default_timeout(PATIENCE)
    own = ("http://127.0.0.1:", "data:", "file:", "blob:")
    context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))

    def open_tab(url):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return settled(page)

    open_tab.context = context
    with closing(context):
        yield open_tab
    assert faults == []


def settled(page):
    expect(page.locator("body[aria-busy=true]")).to_have_count(0, timeout=PATIENCE)
    return page


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()
    settled(page)


def follow(page, name):
    press(page, name, "link")


def reload(page):
    page.reload()
    settled(page)


def assert_accessible(page, schemes=("dark", "light")):
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {Axe().axe_script} }}")
    for scheme in schemes:
        page.emulate_media(color_scheme=scheme)
        # A dark page differs only in its colors.
        options = {"runOnly": ["color-contrast", "link-in-text-block"]} if scheme == "dark" else {}
        assert page.evaluate(_VIOLATIONS, options) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@contextmanager
def history_of(page):
    """The history that the page would save, opened here."""
    encoded = page.evaluate(
        """async () => {
            const [reader, reply] = [new FileReader(), await server.send("/progress/history.sqlite")];
            reader.readAsDataURL(await reply.blob());
            return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
        }"""  # noqa: E501
    )
    Path("saved.sqlite").write_bytes(b64decode(encoded.partition(",")[2]))
    with closing(History(Path("saved.sqlite"))) as history:
        yield history


def questions_in(page):
    with history_of(page) as history:
        return [question.work for question in history.questions_of(1)]


def tick(page, selector):
    """Tick a box in a test, and wait until that is stored."""
    page.locator(selector).check()
    page.wait_for_function("() => !Object.keys(localStorage).some((k) => k.includes('mock'))")
