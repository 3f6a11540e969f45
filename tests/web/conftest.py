import pytest

from tests.conftest import need
from tests.web.browser import PHONES_HOST, browser_on, chromium


@pytest.fixture
def browser(party, tmp_path):
    """On another host than any laptop, since localhost has what plain http lacks."""
    need(not chromium() and "this test needs Chromium")
    with browser_on(party.lan, PHONES_HOST, tmp_path) as opened:
        yield opened
