"""Draws every scene on every screen, and finds what is clipped, covered or out of reach.

`python -m tests.web.gallery FOLDER [SCREEN...]` saves a picture of each, and one sheet of them all
for each screen. It needs root, iproute2 and Chromium.
"""

import io
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from p2pdoubt.web.server import page_files
from tests.benchmarks.network import new_party
from tests.web.browser import PHONES_HOST, browser_on
from tests.web.scenes import every_scene

_ORIGIN = "http://gallery.test/"
_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text()
_DRAW_A_SEAT = """async ([state, local]) => {
    const { drawSeat } = await import("/phone_view.js");
    local = { sheet: "", picked: null, pending: "", notice: "", isHeard: true, ...local };
    scrollTo(0, 0);
    drawSeat({ state, local }, []);
    await document.fonts.ready;
    drawSeat({ state, local }, []);
}"""
_DRAW_THE_BIG_SCREEN = """async ([state]) => {
    const { drawBigScreen } = await import("/tv_view.js");
    const screen = { state, ending: null, trouble: "", sound: "on", exampleStep: 4 };
    drawBigScreen(screen, []);
    await document.fonts.ready;
    drawBigScreen(screen, []);
}"""
_SHEET_WIDTH = 2000


@dataclass(frozen=True)
class Screen:
    width: int
    height: int
    is_a_television: bool = False
    zoom: float = 1
    text_px: int = 16

    @property
    def may_scroll(self):
        """Only for someone who has asked for things to be larger may a game need scrolling."""
        return self.zoom > 1 or self.text_px > 16


SCREENS = {
    "small-phone": Screen(360, 640),
    "phone": Screen(390, 844),
    "phone-on-its-side": Screen(640, 360),
    "tablet": Screen(768, 1024),
    "laptop": Screen(1280, 720),
    "zoomed-phone": Screen(360, 640, zoom=1.5),
    "zoomed-laptop": Screen(1280, 720, zoom=1.5),
    "large-text": Screen(390, 844, text_px=24),
    "television": Screen(1280, 720, is_a_television=True),
    "television-4k": Screen(3840, 2160, is_a_television=True),
}


class Easel:
    """One page that is handed scenes, with the page's real files and no server."""

    def __init__(self, browser, screen):
        self.screen = screen
        size = round(screen.width / screen.zoom), round(screen.height / screen.zoom)
        settings = {"reduced_motion": "reduce", "device_scale_factor": screen.zoom}
        self.page = browser.open("about:blank", size, **settings).page
        sizes = {"fontSizes": {"standard": screen.text_px}}
        self.page.context.new_cdp_session(self.page).send("Page.setFontSizes", sizes)
        self.page.route("**/*", self._serve)
        self.page.goto(_ORIGIN + ("tv" if screen.is_a_television else ""))

    def _serve(self, route):
        name = route.request.url.removeprefix(_ORIGIN)
        kind, content = page_files()[name]
        # These two would open a link to a laptop.
        route.fulfill(content_type=kind, body=b"" if name in ("phone.js", "tv.js") else content)

    def each_of(self, scenes):
        """Gives each scene that this screen has, while it is drawn."""
        for scene in scenes:
            if not self.screen.is_a_television:
                self.page.evaluate(_DRAW_A_SEAT, [scene.phone, scene.local])
            elif scene.big_screen:
                self.page.evaluate(_DRAW_THE_BIG_SCREEN, [scene.big_screen])
            else:
                continue
            yield scene

    def faults(self):
        crop = 0.05 if self.screen.is_a_television else 0
        allowances = {"crop": crop, "isEnlarged": self.screen.may_scroll, "zoom": self.screen.zoom}
        return self.page.evaluate(_FAULTS, allowances)

    def picture(self):
        return Image.open(io.BytesIO(self.page.screenshot(full_page=self.screen.may_scroll)))


def contact_sheet(pictures):
    is_wide = pictures[0].width > pictures[0].height
    across = 3 if is_wide else 6
    width = _SHEET_WIDTH // across
    height = max(width * each.height // each.width for each in pictures)
    sheet = Image.new("RGB", (_SHEET_WIDTH, height * -(-len(pictures) // across)), "white")
    for place, picture in enumerate(pictures):
        picture.thumbnail((width - 6, height - 6))
        sheet.paste(picture, (place % across * width, place // across * height))
    return sheet


def main(folder, *names):
    scenes = every_scene()
    with new_party() as party, browser_on(party.lan, PHONES_HOST, party.folder) as browser:
        for name in names or SCREENS:
            easel, pictures = Easel(browser, SCREENS[name]), []
            (Path(folder) / name).mkdir(parents=True, exist_ok=True)
            for number, scene in enumerate(easel.each_of(scenes)):
                pictures.append(easel.picture())
                title = re.sub(r"\W+", "-", scene.name)
                pictures[-1].save(Path(folder) / name / f"{number:02}-{title}.png")
                for fault in easel.faults():
                    print(f"{name}: {scene.name}: {fault}")
            contact_sheet(pictures).save(Path(folder) / f"{name}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
