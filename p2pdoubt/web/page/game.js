// A game on a phone. The three buttons at the bottom are always there, and never move.

import { actionOf, button } from "./controls.js";
import { classes, h } from "./dom.js";
import { countdown, heap, stage } from "./felt.js";
import { handOf } from "./hand.js";
import { nameOf } from "./standings.js";

/** @import { Child, Felt, Hand, Page, Seat } from "./types" */

/** Offered beside a hint that suggests them. */
const HINTED = ["popcorn", "drop", "take_seat"];

/**
 * @param {Page} page
 * @param {Felt} felt
 * @param {Child} banners
 */
export function game(page, felt, banners) {
  const { hand, seats, shout, tip } = page.state;
  const isUp = felt.my_turn || Boolean(hand?.may_play && felt.asks_doubt);
  const across = seats.length > 5 ? Math.ceil(seats.length / 2) : seats.length;
  return h(
    "main.game",
    { class: classes({ "my-turn": isUp, taught: tip.text }) },
    h(
      "ul.seats",
      { "aria-label": "The table", class: across > 4 && "tight", vars: { across } },
      seats.map(seatChip),
    ),
    h(
      "section.felt",
      null,
      !felt.dealing && heap(felt.pile),
      stage(felt, shout, page.state.holding),
      countdown(felt.clock),
      h(".aloft", null, banners, speech(seats)),
      hand && rankChoices(page, hand),
    ),
    prompt(page, felt, isUp),
    hand
      ? handOf(page, hand)
      : h("p.no-hand", null, felt.dealing ? beforePlay(page) : latest(page)),
  );
}

/**
 * @param {Seat} seat
 * @param {number} number
 */
function seatChip(seat, number) {
  const looks = classes({
    turn: seat.turn,
    idle: seat.cards === null,
    absent: seat.asleep || seat.away,
  });
  return h(
    "li",
    { key: number, class: `seat ${looks}` },
    h("b", { class: `ink${seat.colour}` }, nameOf(seat)),
    h("strong", { class: classes({ low: seat.nearly_out }) }, seat.cards),
    h("small", { class: seat.tone }, seat.wins > 0 && `★${seat.wins} `, seat.status),
  );
}

/** @param {Seat[]} seats */
export function speech(seats) {
  const talkers = seats.filter((seat) => seat.says).slice(0, 2);
  return h(
    ".speech",
    null,
    talkers.map(({ name, says }) => h("p", { key: name + says }, h("b", null, name), " ", says)),
  );
}

/**
 * @param {Page} page
 * @param {Hand} hand
 */
function rankChoices(page, hand) {
  if (!hand.choices.length || !hand.cards.some((card) => card.picked)) return null;
  const chips = hand.choices.map(({ rank, figure }) => {
    const onclick = () => page.act({ do: "claim", number: rank });
    return h(
      "button",
      { key: rank, role: "radio", "aria-checked": rank === hand.claim, onclick },
      figure,
    );
  });
  return h(".choices", { role: "radiogroup", "aria-label": "The rank that you claim" }, chips);
}

/**
 * @param {Page} page
 * @param {Felt} felt
 * @param {boolean} isUp
 */
function prompt(page, felt, isUp) {
  const { hand, hint, tip } = page.state;
  const hasPicked = hand?.cards.some((card) => card.picked);
  const coming = hand?.coming.length ? `You play ${hand.coming[0]} next.` : "";
  const plan = hand?.plan || [felt.dealing ? "" : felt.waiting, coming].join(" ");
  const canPickTrue = hand?.may_play && !hasPicked && hand.cards.some((card) => card.marked);
  const offer = ["take_back", "skip", "rematch"].find((name) => actionOf(page, name));
  const hinted = hint.do && HINTED.includes(hint.do) && hint.do;
  const extra = hinted || offer || (canPickTrue && "pick_true");
  return h(
    ".prompt",
    { class: classes({ tip: tip.text, up: isUp }) },
    h("p", null, tip.text || (hasPicked ? plan : (extra && hint.short) || hint.text || plan)),
    extra && button(page, extra, "small"),
  );
}

/** @param {Page} page */
function beforePlay({ state }) {
  const words = state.check_words && `Every screen should show: ${state.check_words}`;
  return [state.how_to_play[0], words].map((text) => h("span", null, text));
}

/** @param {Page} page */
function latest({ state }) {
  const lines = state.log.filter((line) => line.tone !== "aside").slice(-4);
  return lines.map((line) => h("span", { class: line.tone }, line.text));
}

/** @param {Page} page */
export function moves(page) {
  const [doubt, letGo, play] = ["doubt", "let_go", "play"].map((name) => button(page, name, name));
  return doubt && h("footer.moves", null, doubt, letGo, play);
}
