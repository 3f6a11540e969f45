// Cards and the QR code. Suits are drawn, since Android would show the letters as emoji.

import { classes, h, once } from "./dom.js";

/** @import { CardFace, PhoneInvite, Reveal } from "./types" */

const STAR = "M12 1l3.2 7.4 8 .7-6.1 5.3 1.8 7.9L12 18.1l-6.9 4.2 1.8-7.9L.8 9.1l8-.7z";
/** @type {Record<string, string>} */
const SUITS = {
  S: "M12 1C9 6 2 9 2 14a4.8 4.8 0 0 0 8.7 2.8C10.5 20 9.5 22 8 23h8c-1.5-1-2.5-3-2.7-6.2A4.8 4.8 0 0 0 22 14c0-5-7-8-10-13z",
  H: "M12 22.5C9 17.5 1.5 13.5 1.5 7.7A5.4 5.4 0 0 1 12 6a5.4 5.4 0 0 1 10.5 1.7c0 5.8-7.5 9.8-10.5 14.8z",
  D: "M12 .5Q16 7 21 12q-5 5-9 11.5Q8 17 3 12 8 7 12 .5z",
  C: "M12 1a4.9 4.9 0 0 0-3.7 8.2 4.9 4.9 0 1 0 2.5 7.3C10.5 20 9.5 22 8 23h8c-1.5-1-2.5-3-2.8-6.5a4.9 4.9 0 1 0 2.5-7.3A4.9 4.9 0 0 0 12 1z",
  R: STAR,
  B: STAR,
};

const BUST = "M2 64q2-17 22-17t22 17z";
const HEAD = "M11 24h26v13a13 13 0 0 1-26 0z";
const EYES = "M17 33a2 2 0 1 0 4 0 2 2 0 1 0-4 0M27 33a2 2 0 1 0 4 0 2 2 0 1 0-4 0";
const SMILE = "M19 41q5 5 10 0-5 1-10 0z";
/** Each shape of a court card's picture, with the class that colours it. */
const COURTS = /** @type {Record<string, [string, string][]>} */ ({
  J: [
    [BUST, "robe"],
    ["M8 24h32v17H8z", "hair"],
    [HEAD, "skin"],
    ["M30 16Q36 2 47 3q-3 11-14 16z", "gold"],
    ["M6 26q0-13 20-13 15 0 16 13z", "robe"],
    [EYES + SMILE, "line"],
  ],
  Q: [
    ["M24 17Q4 17 5 54h38Q44 17 24 17z", "hair"],
    [BUST, "robe"],
    [HEAD, "skin"],
    ["M11 25 9 11l9 6 6-12 6 12 9-6-2 14z", "gold"],
    [EYES, "line"],
    ["M19 42q5-3 10 0-5 6-10 0z", "lips"],
  ],
  K: [
    [BUST, "robe"],
    [HEAD, "skin"],
    ["M10 35q7 7 14 3 7 4 14-3 1 17-14 22Q9 52 10 35z", "beard"],
    ["M9 26 6 6l10 9 8-13 8 13 10-9-3 20z", "gold"],
    [`${EYES}M20 44h8v2h-8z`, "line"],
  ],
  W: [
    [BUST, "robe"],
    [HEAD, "skin"],
    ["M10 27Q8 17 0 20 6 5 19 16 20 6 24 1q4 5 5 15Q42 5 48 20q-8-3-10 7z", "robe"],
    ["M9 24h30v4H9zM9 50l7 9 8-7 8 7 7-9-15-1z", "gold"],
    [`${EYES}M17 40h14a7 6 0 0 1-14 0z`, "line"],
  ],
});

/**
 * @param {string} selector
 * @param {string} path on a square of 24
 */
export function icon(selector, path) {
  return h(selector, { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: path }));
}

/** @param {CardFace} card */
export function face({ rank, suit }) {
  return once(`face ${rank} ${suit}`, () =>
    h(
      "span.face",
      { class: classes({ red: "HDR".includes(suit) }) },
      rank === "W" ? h("b.joker", null, [..."JOKER"].map(letter)) : index(rank, suit),
      COURTS[rank] ? court(rank) : icon("svg.pip", SUITS[suit]),
    ),
  );
}

/** @param {string} text */
function letter(text) {
  return h("span", null, text);
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function index(rank, suit) {
  const figure = h("b", { class: classes({ wide: rank.length > 1 }) }, rank);
  return h("span.index", null, figure, icon("svg", SUITS[suit]));
}

/** @param {string} rank */
function court(rank) {
  const shapes = COURTS[rank].map(([d, paint]) => h("path", { d, class: paint }));
  return h("svg.court", { viewBox: "0 0 48 64", "aria-hidden": true }, shapes);
}

/** @param {string} mark the rank that it is claimed to be */
export function back(mark = "") {
  return once(`back ${mark}`, () => h("span.back", null, mark && h("b", null, mark)));
}

/**
 * A play that stays where it is, as in the reel. Each card turns over once it has a face.
 * @param {Reveal} play
 */
export function stillCards({ cards, claim }) {
  const drawn = cards.map((card, n) => {
    const shown = card && { role: "img", "aria-label": card.name };
    const looks = classes({ untrue: card?.marked });
    return h(
      "span.card",
      { key: n, ...shown, class: looks },
      card ? face(card) : back(claim.figure),
    );
  });
  return h(".still", { translate: "no", vars: { count: cards.length } }, drawn);
}

/** @param {PhoneInvite} invite */
export function addressOf({ address, door_code }) {
  const code = h("span", null, " Code ", h("b", { translate: "no" }, door_code));
  return h("p.address", null, h("span", { translate: "no" }, address), code);
}

/** @param {PhoneInvite} invite */
export function qrCode({ qr, url }) {
  const runs = qr.flatMap((row, y) =>
    Array.from(row.matchAll(/1+/g), (run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const box = `0 0 ${qr.length} ${qr.length}`;
  return h(
    "svg.qr",
    { viewBox: box, role: "img", "aria-label": `QR code of ${url}` },
    h("path", { d: runs.join("") }),
  );
}
