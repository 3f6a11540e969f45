// Runs in a page, and gives a sentence for each thing that is clipped, covered or out of reach.
({ crop, isEnlarged, zoom }) => {
  // A page at the door is a list, which may be longer than a phone. A television cannot scroll.
  const mayScroll = isEnlarged || (!crop && document.querySelector(".door") !== null);
  const SLACK_PX = 1.5;
  const SMALLEST_TEXT_PX = 9 / zoom;
  const SMALLEST_BUTTON_PX = 28 / zoom;
  const SMALLEST_CARD_PX = 14 / zoom;
  const faults = new Set();
  const sheet = document.querySelector(".sheet");
  const scope = sheet ?? document.body;

  // Whatever is drawn must be found under a point, even if a finger would pass through it.
  const solid = document.createElement("style");
  solid.textContent = "#layer .card { pointer-events: auto } .held { pointer-events: none }";

  const isSeen = (element) => element.checkVisibility() && !element.closest(".unseen, .flat");
  const nameOf = (element) =>
    element.ariaLabel || element.textContent.slice(0, 30) || element.getAttribute("class");

  function paints(element) {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    return (
      element.tagName === "path" ||
      backgroundImage !== "none" ||
      backgroundColor !== "rgba(0, 0, 0, 0)"
    );
  }

  function isWithin(box, frame) {
    return (
      box.left >= frame.left - SLACK_PX &&
      box.right <= frame.right + SLACK_PX &&
      box.top >= frame.top - SLACK_PX &&
      box.bottom <= frame.bottom + SLACK_PX
    );
  }

  function isOnTheScreen(box) {
    const [across, down] = [innerWidth * crop, innerHeight * crop];
    const safe = { left: across, right: innerWidth - across };
    return isWithin(box, { ...safe, top: down, bottom: innerHeight - down });
  }

  /** The box of each line, without the room that a font leaves above and below its letters. */
  function linesOf(text) {
    const range = document.createRange();
    range.selectNodeContents(text);
    return [...range.getClientRects()]
      .filter((box) => box.width > 1)
      .map(({ x, y, width, height }) => new DOMRect(x, y + height * 0.22, width, height * 0.58));
  }

  /** Only a list that is meant to scroll is scrolled, unless the whole page may. */
  function reveal(element) {
    if (mayScroll || element.closest(".scroll, .content, .showing")) {
      element.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    if (scrollX > 0) faults.add("the page scrolls sideways");
  }

  function whatCovers(element, box) {
    const own = element.closest(".card") ?? element;
    for (const share of [0.1, 0.5, 0.9]) {
      const [x, y] = [box.left + box.width * share, box.top + box.height / 2];
      for (const above of document.elementsFromPoint(x, y)) {
        if (own.contains(above) || above.contains(own)) break;
        if (paints(above)) return above.closest(".card, .portrait") ?? above;
      }
    }
    return null;
  }

  function checkText(text) {
    const element = text.parentElement;
    const said = `"${text.data.slice(0, 30)}"`;
    reveal(element);
    if (Number.parseFloat(getComputedStyle(element).fontSize) < SMALLEST_TEXT_PX) {
      if (!element.closest(".joker")) faults.add(`${said} is too small to read`);
    }
    const isLong = element.getBoundingClientRect().height > innerHeight / 2;
    for (const line of isLong ? [] : linesOf(text)) {
      if (!isOnTheScreen(line)) faults.add(`${said} is off the screen`);
      for (let frame = element; frame !== document.body; frame = frame.parentElement) {
        const isAFrame = paints(frame) || getComputedStyle(frame).overflowY !== "visible";
        if (isAFrame && !isWithin(line, frame.getBoundingClientRect())) {
          faults.add(`${said} spills out of ${frame.className || frame.tagName}`);
        }
      }
      const cover = whatCovers(element, line);
      // A long play is fanned, so its last card speaks for the backs under it.
      const isFanned = element.closest(".back") && cover?.matches(".card");
      if (cover && !isFanned) faults.add(`${said} is covered by ${nameOf(cover)}`);
    }
  }

  function checkThatNoTextsCross(texts) {
    const lines = texts
      .filter((text) => !text.parentElement.closest(".card"))
      .flatMap((text) => linesOf(text).map((box) => ({ text, box })));
    const listOf = ({ text }) => text.parentElement.closest(".scroll, .content, .showing");
    lines.forEach((one, place) => {
      for (const other of lines.slice(place + 1)) {
        const [a, b] = [one.box, other.box];
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > SLACK_PX && down > SLACK_PX && listOf(one) === listOf(other)) {
          faults.add(`"${one.text.data}" crosses "${other.text.data}"`);
        }
      }
    });
  }

  function checkControl(control) {
    reveal(control);
    const box = control.getBoundingClientRect();
    const touched = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const least = control.matches(".held") ? SMALLEST_CARD_PX : SMALLEST_BUTTON_PX;
    if (!isOnTheScreen(box) || !control.contains(touched)) {
      faults.add(`${nameOf(control)} is out of reach`);
    } else if (Math.min(box.width, box.height) < least) {
      faults.add(`${nameOf(control)} is too small to tap`);
    }
  }

  function checkPicture(picture) {
    reveal(picture);
    const box = picture.getBoundingClientRect();
    if (!isOnTheScreen(box)) faults.add(`${nameOf(picture)} is off the screen`);
    const { x, y, width, height } = box;
    const middle = new DOMRect(x + width * 0.3, y, width * 0.4, height);
    const cover = whatCovers(picture, middle);
    if (cover && !(picture.matches(".card") && cover.matches(".card"))) {
      faults.add(`${nameOf(picture)} is covered by ${nameOf(cover)}`);
    }
  }

  const all = (selector) => [...scope.querySelectorAll(selector)].filter(isSeen);
  const texts = all("*")
    .flatMap((element) => [...element.childNodes])
    .filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  if (!mayScroll && document.documentElement.scrollHeight > innerHeight + SLACK_PX) {
    faults.add("the page scrolls");
  }
  all("button, input, summary").forEach(checkControl);
  document.head.append(solid);
  texts.forEach(checkText);
  checkThatNoTextsCross(texts);
  all(".card, .portrait, .qr").forEach(checkPicture);
  solid.remove();
  for (const list of all(".scroll, .content, .showing")) list.scrollTo(0, 0);
  return [...faults];
};
