// Draws the big screen from one state. It is read from the sofa, and is never sent a hand.

import { addressOf, qrCode, stillCards } from "./cards.js";
import { radios } from "./controls.js";
import { dealCards } from "./dealer.js";
import { byId, classes, h, patch } from "./dom.js";
import { logo } from "./door.js";
import { portrait } from "./faces.js";
import { stamp } from "./felt.js";
import { hostControls } from "./host.js";
import { podiumOf } from "./podium.js";
import { placesOf, showOf, storyOf } from "./results.js";
import { avatar, nameTag } from "./seat.js";
import { roundTable, ticker } from "./table.js";

/** @import { BigScreen, Child, Cue, ExampleStep, LobbyState, Results, State } from "./types" */

const SOUND = { on: "Sound on", off: "Sound off", asleep: "Click for sound" };
const STOPPED = "The party has stopped. It goes on when the laptop does.";
const MOST_IN_ONE_COLUMN = 5;

/**
 * @param {BigScreen} screen
 * @param {Cue[]} cues those that are new
 * @param {Child} [instead] of the table
 */
export function drawBigScreen(screen, cues, instead) {
  const { state } = screen;
  patch(byId("root"), header(screen), instead || (state ? scene(screen, state) : stopped(screen)));
  dealCards(state, cues);
}

/** @param {BigScreen} screen */
function header(screen) {
  const { state, sound, switchSound: onclick } = screen;
  const title = state?.game && h("h1", null, state.game, h("small", null, state.facts.join(" · ")));
  const props = { role: "switch", "aria-checked": sound !== "off", "aria-label": "Sound", onclick };
  return h(
    "header.top",
    null,
    h("img", { src: "/logo.svg", alt: "" }),
    title || h("h1", null, "I Doubt It"),
    state && hostControls(screen, state),
    h("button.quiet", props, SOUND[sound]),
  );
}

/**
 * @param {BigScreen} screen
 * @param {State} state
 * @returns {Child}
 */
function scene(screen, state) {
  const { closing, felt, invite, lobby, results } = state;
  const podium = state.podium ?? screen.ending?.podium;
  const below = newsLine(screen, state);
  const corner =
    invite &&
    !closing &&
    h(
      "aside.corner",
      null,
      qrCode(invite),
      h("p", null, "Scan to join ", h("b", null, invite.door_code)),
    );
  /** @param {Child} content */
  const beside = (content) => h("main.beside", null, h(".centre", null, content, below), corner);
  if (podium) return beside(podiumOf(podium));
  if (results) return beside(resultsOf(state, results));
  if (closing || screen.ending) return stopped(screen);
  if (felt) return h("main.table", null, roundTable(state, felt, { below, corner }));
  return lobby ? welcome(screen, state, lobby, below) : stopped(screen);
}

/**
 * @param {BigScreen} screen
 * @param {State} state
 */
function newsLine({ trouble }, state) {
  const text = state.closing ? endingOf(state) : trouble || state.invite?.alert;
  const banners = text ? [{ topic: "trouble", text, suggests: null }] : state.banners;
  const news = state.news || (state.show ? "" : (state.results?.status ?? ""));
  return ticker({ ...state, banners, news }, () => null);
}

/** @param {State} state */
function endingOf({ closing }) {
  return closing?.problem ?? (closing?.awaits_the_laptop ? STOPPED : "The party is over.");
}

/** @param {BigScreen} screen */
function stopped({ ending, trouble }) {
  const text = ending ? endingOf(ending) : trouble || "Finding the table…";
  return h("main.door", null, logo(), h("p", { role: "status" }, text));
}

/**
 * @param {State} state
 * @param {Results} results
 */
function resultsOf({ seats, show }, results) {
  if (show) return showOf(show, results, seats);
  return h(
    ".results",
    { class: classes({ crowded: seats.length > MOST_IN_ONE_COLUMN }) },
    h("h2.headline", { vars: { letters: results.headline.length } }, results.headline),
    placesOf(results, seats),
    storyOf(results),
  );
}

/**
 * @param {BigScreen} screen
 * @param {State} state
 * @param {LobbyState} lobby
 * @param {Child} below
 */
function welcome({ exampleStep }, { invite, table }, lobby, below) {
  const players = lobby.seats.map((seat) =>
    h("li", { key: seat.name }, avatar(seat), nameTag(seat)),
  );
  const step = lobby.example[exampleStep % lobby.example.length];
  return h(
    "main.welcome",
    null,
    h(
      "section.scan",
      null,
      logo(),
      h("h2", null, invite ? "Scan to play" : table),
      invite && [qrCode(invite), addressOf(invite)],
    ),
    h(
      "section.company",
      null,
      step && exampleOf(step),
      h("ol.guests", { class: classes({ crowded: players.length > MOST_IN_ONE_COLUMN }) }, players),
      h(
        ".plans",
        null,
        h("p.status", null, lobby.status),
        radios("The length", lobby.lengths, null),
      ),
      h("p.dim", null, lobby.notes.slice(0, 2).join(" ")),
      below,
    ),
  );
}

/** @param {ExampleStep} step */
function exampleOf({ caption, play, players, shout }) {
  const [left, right] = players.map((player, seat) => {
    const isFaceDown = !play.cards[0];
    const claim = isFaceDown ? play.claim.text : "";
    const says = seat === play.claim.seat ? claim : shout;
    const words = says && h("p", { key: says, class: says === shout ? "shout" : "speech" }, says);
    const judged = seat === play.taker && stamp(play);
    return h(".actor", null, portrait(player, player.mood), h(".lines", null, judged || words));
  });
  return h(
    "section.example",
    { "aria-label": "An example" },
    h(".middle", null, left, h(".played", { key: play.claim.play }, stillCards(play)), right),
    h("p.caption", null, caption),
  );
}
