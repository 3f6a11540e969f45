// Between games on a phone: the lobby and the results.

import { button, stepperRow, switchRow } from "./controls.js";
import { h } from "./dom.js";
import { portrait } from "./faces.js";
import { reelShot } from "./felt.js";
import { confetti, moments, nameOf, placesTable } from "./standings.js";

/** @import { Lobby, Page, Results, Seat } from "./types" */

const LEVELS = ["easy", "normal", "expert"];

/** @param {string} words */
export function seatWords(words) {
  const use = ". With your name, they get your seat back in any browser. Keep them to yourself.";
  return words && h("p.seat-words", null, "Your seat words are ", h("b", null, words), use);
}

/**
 * @param {Page} page
 * @param {Lobby} lobby
 */
export function arrangements(page, lobby) {
  const { state } = page;
  const bots = LEVELS.map((level) => {
    const onclick = () => page.act({ do: "add_bot", text: level });
    return h("button.small", { "aria-label": `Add a bot: ${level}`, onclick }, level);
  });
  return [
    h(
      "ol.players",
      { "aria-label": "At the table" },
      lobby.seats.map((seat, n) => player(page, lobby, seat, n)),
    ),
    h("p.dim", null, state.onlookers),
    state.menu.map((row) => row.name === "name" && switchRow(page, row)),
    state.menu.map((row) => ["face", "colour"].includes(row.name) && stepperRow(page, row)),
    seatWords(state.seat_words),
    lobby.hosting && h(".bots", null, h("span", null, "Add a bot"), bots),
    button(page, "phones", "wide"),
    h("h2", null, `Tonight: ${state.game}`),
    h(
      "ul.notes",
      null,
      [state.tonight, ...lobby.notes].map((note) => h("li", null, note)),
    ),
    lobby.hosting ? houseRules(page, lobby) : h("p.dim", null, state.how_to_play.join(" ")),
  ];
}

/**
 * @param {Page} page
 * @param {Lobby} lobby
 * @param {Seat} seat
 * @param {number} number
 */
function player(page, lobby, seat, number) {
  const moveUp = () => page.act({ do: "move_seat", number, to: number - 1 });
  const remove = () => page.act({ do: "unseat", number });
  return h(
    "li",
    { key: seat.name },
    portrait(seat, seat.asleep ? "asleep" : ""),
    h(
      "span",
      null,
      h("b", null, nameOf(seat)),
      seat.says
        ? h("q", null, seat.says)
        : h("small", null, [seat.status, seat.about].filter(Boolean).join(" · ")),
    ),
    lobby.hosting &&
      number > 0 &&
      h("button.step", { key: "up", "aria-label": `Move up: ${seat.name}`, onclick: moveUp }, "↑"),
    lobby.hosting &&
      !seat.me &&
      h("button.step", { key: "out", "aria-label": `Remove: ${seat.name}`, onclick: remove }, "×"),
  );
}

/**
 * @param {Page} page
 * @param {Lobby} lobby
 */
function houseRules(page, lobby) {
  const [named, ...rows] = lobby.rows;
  const games = lobby.games.map(({ name, title, line, chosen }) => {
    const onclick = () => page.act({ do: "set", name: named.name, text: name });
    return h(
      "button",
      { role: "radio", "aria-checked": chosen, onclick },
      h("b", null, title),
      h("small", null, line),
    );
  });
  /** @param {boolean} folded */
  const steppers = (folded) =>
    rows.filter((row) => row.folded === folded).map((row) => stepperRow(page, row));
  return [
    h(".games", { role: "radiogroup", "aria-label": "The game" }, games),
    steppers(false),
    h("details", null, h("summary", null, "All the house rules"), steppers(true)),
  ];
}

/**
 * @param {Page} page
 * @param {Lobby} lobby
 */
export function lobbyOf(page, lobby) {
  const start = lobby.hosting ? button(page, "deal", "gold") : button(page, "rematch", "gold");
  return [
    h("main.scroll", { key: "lobby" }, arrangements(page, lobby)),
    h("footer.next", null, h("p", { role: "status" }, lobby.status), start),
  ];
}

/**
 * @param {Page} page
 * @param {Results} results
 */
export function resultsOf(page, results) {
  const { state } = page;
  const onclick = () => page.open("table");
  return [
    h(
      "main.scroll",
      { key: "results" },
      results.i_won && confetti(),
      h(
        "section.felt",
        null,
        results.reel ? reelShot(results.reel) : h("h2.headline", null, results.headline),
      ),
      placesTable(results, state.seats),
      h("h2", null, results.story_title),
      moments(results.story),
      h("p.dim", null, results.closed_hands),
      h(
        ".more",
        null,
        ["open", "reel", "sit_out", "podium", "phones"].map((name) => button(page, name, "small")),
        state.lobby && h("button.small", { onclick }, "Seats and rules"),
      ),
    ),
    h(
      "footer.next",
      null,
      h("p", { role: "status" }, state.tip.text || results.status),
      button(page, "rematch", "gold") ?? button(page, "leave", "gold"),
    ),
  ];
}
