// Cards and the QR code. Suits are drawn, since Android would show the letters as emoji.

import { classes, h, once } from "./dom.js";

/** @import { Face, Invite, Props } from "./types" */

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

/**
 * @param {string} selector
 * @param {string} path on a square of 24
 */
export function icon(selector, path) {
  return h(selector, { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: path }));
}

/** @param {Face} card */
export function face(card) {
  return once(`face ${card.rank} ${card.suit}`, () => newFace(card));
}

/** @param {Face} card */
function newFace(card) {
  const suit = SUITS[card.suit];
  return h(
    "span.face",
    { class: classes({ red: "HDR".includes(card.suit) }) },
    h(
      "span.index",
      null,
      h("b", { class: card.rank.length > 1 && "wide" }, card.rank),
      icon("svg", suit),
    ),
    icon("svg.pip", suit),
  );
}

/**
 * A card on the felt, which turns over once it has a face.
 * @param {Face | null} card
 * @param {Props} props
 */
export function onTheFelt(card, props = {}) {
  const shown = card && { role: "img", "aria-label": card.name };
  const looks = classes({ up: card, untrue: card?.marked });
  return h(
    "span.card",
    { ...props, ...shown, class: looks },
    h("span.back", null),
    card && face(card),
  );
}

/** @param {number} count */
export function backs(count) {
  return Array.from({ length: count }, (_, n) =>
    once(`back ${n}`, () => h("span.back", { key: n, vars: { n } })),
  );
}

/** @param {Invite} invite */
export function addressOf({ address, door_code }) {
  return h("p.address", null, address, h("span", null, " Code ", h("b", null, door_code)));
}

/** @param {Invite} invite */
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
