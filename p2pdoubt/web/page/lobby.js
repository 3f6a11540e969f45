// The lobby on a seat's page: the game in brief, who is here, my look, and the host's choices.

import { buttonsAt, radios, stepperRow, suggested, switchRow } from "./controls.js";
import { h } from "./dom.js";
import { inBrief } from "./game.js";
import { avatar, nameTag } from "./seat.js";

/** @import { LobbyState, Page, Seat } from "./types" */

const LEVELS = ["easy", "normal", "expert"];

/** @param {string} words */
export function seatWords(words) {
  const use = ". With your name, they get your seat back in any browser. Keep them to yourself.";
  const secret = h("b", { translate: "no" }, words);
  return words && h("p.seat-words", null, "Your seat words are ", secret, use);
}

/**
 * @param {Page} page
 * @param {LobbyState} lobby
 */
export function lobbyOf(page, lobby) {
  return [
    h("main.scroll", { key: "lobby" }, inBrief(page.state.in_brief), arrangements(page, lobby)),
    wayOn(page, lobby.status),
  ];
}

/**
 * @param {Page} page
 * @param {string} status
 */
export function wayOn(page, status) {
  const { notice } = page.local;
  const line = h("p", { role: "status", class: notice && "notice" }, notice || status);
  return h("footer.next", null, line, buttonsAt(page, "next"));
}

/**
 * @param {Page} page
 * @param {LobbyState} lobby
 */
export function arrangements(page, lobby) {
  const { state } = page;
  const players = lobby.seats.map((seat, number) => player(page, lobby, seat, number));
  const notes = [state.tonight, ...lobby.notes].map((note) => h("li", null, note));
  const rowsCalled = (/** @type {string[]} */ ...names) =>
    state.menu.filter((row) => names.includes(row.name));
  return [
    radios("The length", lobby.lengths, lobby.hosting ? page.act : null),
    h("ol.players", { "aria-label": "At the table" }, players),
    h("p.dim", null, state.onlookers),
    lobby.hosting && bots(page),
    suggested(page, { do: "invite_phones" }),
    rowsCalled("face").length > 0 && h("h2", null, "You"),
    rowsCalled("name").map((row) => switchRow(page, row)),
    rowsCalled("face", "colour").map((row) => stepperRow(page, row)),
    seatWords(state.seat_words),
    h("h2", null, `Tonight: ${state.game}`),
    h("ul.notes", null, notes),
    lobby.hosting && houseRules(page, lobby),
  ];
}

/** @param {Page} page */
function bots(page) {
  const buttons = LEVELS.map((level) => {
    const onclick = () => page.act({ do: "add_bot", level });
    return h("button.small", { "aria-label": `Add a bot: ${level}`, onclick }, level);
  });
  return h(".bots", null, h("span", null, "Add a bot"), buttons);
}

/**
 * @param {Page} page
 * @param {LobbyState} lobby
 * @param {Seat} seat
 * @param {number} number
 */
function player(page, lobby, seat, number) {
  const moveUp = () => page.act({ do: "move_seat", seat: number, to: number - 1 });
  const remove = () => page.act({ do: "unseat", seat: number });
  const up = { key: "up", "aria-label": `Move up: ${seat.name}`, onclick: moveUp };
  const out = { key: "out", "aria-label": `Remove: ${seat.name}`, onclick: remove };
  const about = [seat.status, seat.about].filter(Boolean).join(" · ");
  return h(
    "li",
    { key: seat.name },
    avatar(seat),
    h("span.who", null, nameTag(seat), h("small", null, about)),
    lobby.hosting && number > 0 && h("button.step", up, "↑"),
    lobby.hosting && !seat.me && h("button.step", out, "×"),
  );
}

/**
 * @param {Page} page
 * @param {LobbyState} lobby
 */
function houseRules(page, lobby) {
  const withRadios = [lobby.games[0].row, lobby.lengths[0].row];
  const rows = lobby.rows.filter((row) => !withRadios.includes(row.name));
  /** @param {boolean} folded */
  const steppers = (folded) =>
    rows.filter((row) => row.folded === folded).map((row) => stepperRow(page, row));
  return [
    radios("The game", lobby.games, page.act),
    steppers(false),
    h("details", null, h("summary", null, "All the house rules"), steppers(true)),
  ];
}
