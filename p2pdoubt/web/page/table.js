// The whole table: the seats, as a strip or round the felt, and a line for talk and news.

import { classes, h } from "./dom.js";
import { feltOf } from "./felt.js";
import { nameTag, seatAt } from "./seat.js";

/** @import { Banner, Child, Felt, State } from "./types" */

const MOST_IN_A_ROW = 5;
const MOST_WITH_ROOM = 6;
const LONG_TALK = 30;
/** For each number of seats, how many sit on the left and along the top. The rest are on the right. */
const SIDES = [
  [1, 0],
  [1, 1],
  [2, 0],
  [2, 1],
  [2, 2],
  [3, 1],
  [3, 2],
  [3, 3],
  [4, 3],
];

/**
 * Play goes clockwise, from my own seat if I have one.
 * @param {State} state
 * @param {Felt} felt
 * @param {{below: Child, choices?: Child, corner?: Child}} parts
 */
export function roundTable(state, felt, { below, choices, corner }) {
  const first = Math.max(
    state.seats.findIndex((seat) => seat.me),
    0,
  );
  const all = state.seats.map(seatAt);
  const seats = [...all.slice(first), ...all.slice(0, first)];
  const [left, top] = SIDES[seats.length - 2];
  const room = seats.length > MOST_WITH_ROOM ? "crowded" : "roomy";
  return h(
    ".ring",
    { role: "group", "aria-label": "The table", class: `${tension(felt)} ${room}` },
    h("ul.side.left", null, seats.slice(0, left)),
    h(
      ".centre",
      null,
      top > 0 && h("ul.top-side", null, seats.slice(left, left + top)),
      feltOf(state, felt, choices),
      below,
    ),
    h(".right", null, h("ul.side", null, seats.slice(left + top)), corner),
  );
}

/**
 * @param {State} state
 * @param {Felt} felt
 * @param {{below: Child, choices?: Child}} parts
 */
export function narrowTable(state, felt, { below, choices }) {
  const count = state.seats.length;
  const across = count > MOST_IN_A_ROW ? Math.ceil(count / 2) : count;
  const strip = { "aria-label": "The table", class: classes({ double: across < count }) };
  return h(
    ".narrow",
    { class: tension(felt) },
    h("ul.strip", { ...strip, vars: { across, count } }, state.seats.map(seatAt)),
    h(".cloth", null, feltOf(state, felt, choices), below),
  );
}

/** @param {Felt} felt */
function tension({ beat, reveal }) {
  return classes({ tense: beat === "doubt" && (reveal?.lied ?? null) === null });
}

/**
 * One line of its own, so that it covers nothing: a banner, or else talk, or else the news.
 * @param {State} state
 * @param {(banner: Banner) => Child} buttonFor
 */
export function ticker({ banners, lobby, news, seats, felt }, buttonFor) {
  const talkers = (felt || !lobby ? seats : lobby.seats).filter((seat) => seat.says);
  const talker = talkers[talkers.length - 1];
  const rows = banners.map((banner) =>
    h("p.banner", { key: banner.topic }, h("span", null, banner.text), buttonFor(banner)),
  );
  if (rows.length) return h(".ticker", null, rows);
  if (talker) {
    const said = h("q", { dir: "auto" }, talker.says);
    const props = { key: talker.says, class: classes({ long: talker.says.length > LONG_TALK }) };
    return h(".ticker", null, h("p.speech", props, nameTag(talker), " ", said));
  }
  return h(".ticker", null, news && h("p.speech", { key: news }, news));
}
