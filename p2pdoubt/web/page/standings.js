// The places of a game and the podium of an evening, on a phone and on the big screen.

import { classes, h } from "./dom.js";

/** @import { Podium, Results, Seat, Caption } from "./types" */

/**
 * @param {Results} results
 * @param {Seat[]} seats
 */
export function placesTable({ columns, places }, seats) {
  const rows = places.map(({ seat, place, won, standing, figures, state }) =>
    h(
      "tr",
      { key: seat, class: classes({ won }) },
      h("td", null, place),
      h(
        "th",
        { scope: "row" },
        h("b", { class: `ink${seats[seat].colour}` }, nameOf(seats[seat])),
        h("small", null, seats[seat].says || [standing, state].filter(Boolean).join(", ")),
      ),
      figures.map((figure) => h("td", null, figure)),
    ),
  );
  const titles = ["", "", ...columns].map((title) => h("th", { scope: "col" }, title));
  return (
    rows.length > 0 &&
    h("table.places", null, h("thead", null, h("tr", null, titles)), h("tbody", null, rows))
  );
}

/** @param {Seat} seat */
export function nameOf(seat) {
  return seat.team ? `[${seat.team}] ${seat.name}` : seat.name;
}

/** @param {Caption[]} told */
export function moments(told) {
  return h(
    "ul.moments",
    null,
    told.map(({ title, sentence }) => h("li", null, h("b", null, title), " ", sentence)),
  );
}

/** @param {Podium} podium */
export function podiumOf({ title, crowned, steps, awards }) {
  const blocks = steps.slice(0, 3).map(({ place, names, wins }) =>
    h(
      "li",
      null,
      h(
        "p",
        null,
        names.map((name) => h("b", null, name)),
      ),
      h(".block", null, h("strong", null, place), wins > 0 && `★ ${wins}`),
    ),
  );
  const rest = steps.slice(3).map(({ place, names }) => `${place} ${names.join(", ")}`);
  return h(
    "section.podium",
    null,
    crowned && confetti(),
    h("h2", null, title),
    h("ol", null, blocks),
    h("p.dim", null, rest.join(" · ")),
    moments(awards),
  );
}

export function confetti() {
  const bits = Array.from({ length: 28 }, (_, n) =>
    h("i", { class: `ink${n % 10}`, vars: { n, x: (n * 37) % 100 } }),
  );
  return h(".confetti", { "aria-hidden": true }, bits);
}
