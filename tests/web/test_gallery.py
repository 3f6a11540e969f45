"""Nothing is clipped, covered or out of reach, in any scene on any screen."""

import pytest
import zxingcpp

from tests.web.gallery import SCREENS, Easel
from tests.web.scenes import URL, every_scene

pytestmark = pytest.mark.long
BREAKAGES = {
    ".seat .name { width: 1em; overflow: hidden; white-space: nowrap }": "spills out of",
    ".aside { margin-top: -5em }": "is covered by",
    ".foot { margin-top: -1.4em }": "crosses",
    ".moves { position: relative; top: 9em }": "is out of reach",
}


def without_the_edges(picture):
    across, down = picture.width // 20, picture.height // 20
    return picture.crop((across, down, picture.width - across, picture.height - down))


def test_every_scene_fits_every_screen(browser):
    scenes = every_scene()
    faults = []
    for name, screen in SCREENS.items():
        easel = Easel(browser, screen)
        for scene in easel.each_of(scenes):
            faults += [f"{name}: {scene.name}: {fault}" for fault in easel.faults()]
            if screen.is_a_television and scene.name in ("10, the lobby", "10, a verdict"):
                (code,) = zxingcpp.read_barcodes(without_the_edges(easel.picture()))
                assert code.text == URL
        easel.page.close()
    assert not faults, "\n".join(faults)

    # The check itself must notice each kind of fault.
    a_claim = [scene for scene in scenes if scene.name == "5, a claim"]
    for style, complaint in BREAKAGES.items():
        easel = Easel(browser, SCREENS["small-phone"])
        easel.page.add_style_tag(content=style)
        assert complaint in str([easel.faults() for _ in easel.each_of(a_claim)])
