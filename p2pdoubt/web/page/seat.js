// A player at the table: a face, a name, a count of cards, and a sign for what they are doing.

import { icon } from "./cards.js";
import { classes, h } from "./dom.js";
import { portrait } from "./faces.js";

/** @import { Seat, Sign } from "./types" */

export const CROWN = "M2 7l6 5 4-9 4 9 6-5-2 13H4z";
const TICK = "M9.5 19 2.5 12l3-3 4 4 9-9 3 3z";
/** @type {Record<Exclude<Sign, "none">, string>} */
const SIGNS = {
  turn: "M6 3l15 9-15 9z",
  played: "M7 2h10a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2z",
  let_go: TICK,
  ready: TICK,
  doubts: "M9 2h6l-1 13h-4zM9.5 17h5v5h-5z",
  passed: "M2 5l9 7-9 7zM12 5l9 7-9 7z",
  picking: "M12 2l9 10h-6v10H9V12H3z",
  out: CROWN,
  gone: "M3 6l3-3 6 6 6-6 3 3-6 6 6 6-3 3-6-6-6 6-3-3 6-6z",
  away: "M1 8q11-9 22 0l-3 3q-8-6-16 0zM6.5 13.5q5.5-4 11 0L12 21zM3 1l20 20-2 2L1 3z",
  asleep: "M10 2a10 10 0 1 0 12 12A8 8 0 0 1 10 2z",
  stand_in: "M11 1h2v5h6a2 2 0 0 1 2 2v13H3V8a2 2 0 0 1 2-2h6zM7 10v4h3v-4zm7 0v4h3v-4z",
  shuffles: "M1 5h6l9 11h2v-3l5 4.5-5 4.5v-3h-4L5 8H1zM1 16h4l9-11h4V2l5 4.5L18 11V8h-2L7 19H1z",
};

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
const RULER_PX = 100;

/**
 * How many ems wide a text is in the display face, so that a style can shrink it to fit.
 * @param {string} text
 */
function emsOf(text) {
  ruler.font = `${RULER_PX}px Display, system-ui, sans-serif`;
  return (ruler.measureText(text).width / RULER_PX + 0.2).toFixed(1);
}

/**
 * A long name is set smaller, and one in another script keeps its own direction.
 * @param {Seat} seat
 */
export function nameTag({ colour, me, name }) {
  const props = { class: `ink${colour}`, dir: "auto", vars: { ems: emsOf(name) } };
  return h("b.name", { ...props, translate: me ? null : "no" }, name);
}

/** @param {Seat} seat */
export function avatar(seat) {
  const sign = seat.sign !== "none" && icon("svg", SIGNS[seat.sign]);
  const team = { role: "img", "aria-label": `Team ${seat.team}`, translate: "no" };
  return h(
    "span.avatar",
    { class: seat.mood },
    portrait(seat, seat.mood),
    sign && h("i.sign", { key: seat.sign, class: seat.sign }, sign),
    seat.team && h("i.team", { ...team, class: `team-${seat.team}` }, seat.team),
  );
}

/**
 * @param {Seat} seat
 * @param {number} number
 */
export function seatAt(seat, number) {
  const looks = classes({
    [`ink${seat.colour}`]: true,
    turn: seat.turn,
    idle: seat.sign === "gone" || seat.sign === "away",
  });
  // Until there is a count, its place is kept for the deck, which visits each seat.
  const countLooks = classes({ low: seat.nearly_out, none: seat.cards === null });
  const count = h("strong.count", { class: countLooks }, seat.cards);
  return h(
    "li.seat",
    { key: number, class: looks, "data-seat": number },
    avatar(seat),
    nameTag(seat),
    h("span.tally", null, count, seat.wins > 0 && h("em.wins", null, `★${seat.wins}`)),
    h("span.unseen", null, seat.status),
  );
}
