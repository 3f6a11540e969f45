// The big screen: a table that is read from the sofa. It is never sent a hand.

import { addressOf, backs, qrCode } from "./cards.js";
import { byId, classes, h, patch } from "./dom.js";
import { codeForm, doorCode, readAddress } from "./entry.js";
import { portrait } from "./faces.js";
import { heap, reelShot, stage } from "./felt.js";
import { hostControls } from "./host.js";
import { Link } from "./link.js";
import { sound, wakeSound } from "./sound.js";
import { confetti, moments, nameOf, placesTable, podiumOf } from "./standings.js";
import { recall, remember } from "./storage.js";

/** @import { Child, Felt, Invite, Lobby, Results, Seat, State } from "./types" */

const MOST_IN_A_FAN = 16;
const RETRY_MS = 2000;
const CODE_RETRY_MS = 12000; // slower than the laptop forgives a wrong code

/** @type {State | null} */
let state = null;
/** How the last table ended, which stays up until there is another. */
let ending = /** @type {State | null} */ (null);
let refusal = "";
let frame = 0;
let wantsCode = false;
/** @type {Link | null} */
let link = null;

function connect() {
  link?.end("replaced");
  const entry = () => ({ ask: "watch", code: doorCode(), token: recall("screen") });
  link = new Link(entry, follow, (reason, reply) => {
    if (reason === "replaced") return;
    refusal = reply.problem ?? "";
    wantsCode = Boolean(reply.wants_code);
    redraw();
    // A screen that has shown the table keeps its code, which works again after a resume.
    if (!wantsCode) setTimeout(connect, RETRY_MS);
    else if (state) setTimeout(() => wantsCode && connect(), CODE_RETRY_MS);
  });
}

/** @param {State | null} next */
function follow(next) {
  if (next) {
    const tune = state && tuneOf(state, next);
    if (tune && recall("sound") !== "off") sound(tune);
    ending = next.closing ? next : next.scene === "joining" ? ending : null;
    // With the code, the laptop's own screen also outlasts a restart of the program.
    if (next.invite && !state?.invite) remember("code", next.invite.door_code);
    state = next;
    refusal = "";
    wantsCode = false;
  }
  redraw();
}

/**
 * @param {State} before
 * @param {State} next
 */
function tuneOf(before, next) {
  const [was, now] = [before, next].map((each) => each.felt?.reveal ?? each.results?.reel);
  if (next.results?.has_winner && before.felt) return "win";
  if (next.podium?.crowned && !before.podium) return "win";
  if (now && now.lied !== null && was?.lied === null) return now.lied ? "lie" : "true";
  if (next.felt?.doubter && !before.felt?.doubter) return "doubt";
  return next.felt?.claim && next.felt.claim.play !== before.felt?.claim?.play ? "play" : null;
}

/** Only the latest state is ever drawn, so a screen that falls behind catches up. */
function redraw() {
  if (frame) return;
  frame = requestAnimationFrame(() => {
    frame = 0;
    if (wantsCode) return patch(byId("root"), header(), codeForm(refusal, connect));
    const lost =
      !link?.isUp && state && !state.closing && "The laptop cannot be reached. Trying again…";
    const banners = [refusal || lost, ...(state?.banners ?? []).map((banner) => banner.text)];
    patch(
      byId("root"),
      header(),
      state && scene(state),
      state && link && hostControls(state, link),
      h(
        ".banners",
        null,
        banners.map((text) => text && h("p.banner", null, text)),
      ),
    );
  });
}

function header() {
  const isOn = recall("sound") !== "off";
  const isAwake = !isOn || wakeSound()?.state === "running";
  const onclick = () => {
    remember("sound", isOn && isAwake ? "off" : "on");
    setTimeout(redraw, 100);
  };
  return h(
    "header.top",
    null,
    h("h1", null, state?.game || "I Doubt It", h("small", null, state?.facts.join(" · "))),
    h(
      "button",
      { role: "switch", "aria-checked": isOn, "aria-label": "Sound", onclick },
      isOn ? (isAwake ? "Sound on" : "Click for sound") : "Sound off",
    ),
  );
}

/**
 * @param {State} state
 * @returns {Child}
 */
function scene(state) {
  const { felt, results, lobby, invite } = state;
  const podium = state.podium ?? ending?.podium;
  const corner =
    invite && h("aside.corner", null, qrCode(invite), "Scan to join ", invite.door_code);
  if (podium) return [podiumOf(podium), corner];
  if (results) return [resultsOf(state, results), corner];
  if (felt && !state.closing) return [table(state, felt), corner];
  return welcome(state, lobby, invite);
}

/**
 * @param {State} state
 * @param {Lobby | null} lobby
 * @param {Invite | null} invite
 */
function welcome(state, lobby, invite) {
  const players = lobby?.seats.map((seat) =>
    h(
      "li",
      { key: seat.name, class: classes({ absent: seat.asleep }) },
      portrait(seat, seat.asleep ? "asleep" : ""),
      h(
        "span",
        null,
        h("b", null, nameOf(seat)),
        seat.says
          ? h("q", null, seat.says)
          : h("small", null, [seat.status, !seat.bot && seat.about].filter(Boolean).join(" · ")),
      ),
    ),
  );
  const waiting =
    ending?.closing?.problem ?? (invite ? "The first to join is the host." : "Finding the table…");
  return h(
    "main.welcome",
    null,
    invite &&
      h(
        "section.scan",
        null,
        qrCode(invite),
        addressOf(invite),
        h("p.dim", null, invite.advice[0]),
      ),
    h(
      "section.company",
      null,
      h("h2", null, invite ? "Scan to play" : state.table),
      h("ol.players", null, players),
      h("p.status", null, lobby ? lobby.status : waiting),
      lobby &&
        h(
          "ul.notes",
          null,
          [
            lobby.seats.length <= 6 && state.tonight,
            ...lobby.notes,
            lobby.invitation.join(" "),
          ].map((note) => h("li", null, note)),
        ),
    ),
  );
}

/**
 * Clockwise from the bottom, in hundredths of the table from its middle.
 * @param {number} seat
 * @param {number} seats
 */
function placeOf(seat, seats) {
  const angle = 2 * Math.PI * (seat / seats + (seats === 2 ? 0.25 : 0));
  // Squarer than an ellipse, so that ten seats keep apart and clear of the middle.
  const out = (/** @type {number} */ part) => Math.sign(part) * Math.abs(part) ** 0.85;
  return { x: (-41 * out(Math.sin(angle))).toFixed(1), y: (40 * out(Math.cos(angle))).toFixed(1) };
}

/**
 * @param {State} state
 * @param {Felt} felt
 */
function table({ seats, shout }, felt) {
  const { claim, reveal } = felt;
  const from = placeOf(claim?.seat ?? 0, seats.length);
  const taken = reveal &&
    reveal.taker !== null && { key: reveal.play, vars: placeOf(reveal.taker, seats.length) };
  return h(
    "main.table",
    { vars: { "from-x": from.x, "from-y": from.y } },
    h(
      "section.felt",
      { class: classes({ tense: felt.doubter || reveal?.lied === null }) },
      !felt.dealing && heap(felt.pile),
      stage(felt, shout),
    ),
    taken && h(".sweep", taken, backs(9)),
    seats.map((seat, n) => seatAt(seat, n, seats.length)),
  );
}

/**
 * @param {Seat} seat
 * @param {number} number
 * @param {number} seats
 */
function seatAt(seat, number, seats) {
  const place = placeOf(number, seats);
  const fanned = Math.min(seat.cards ?? 0, MOST_IN_A_FAN);
  const looks = classes({
    turn: seat.turn,
    idle: seat.cards === null,
    absent: seat.asleep || seat.away,
    lifting: seat.lifted,
    high: Number(place.y) < -20,
  });
  return h(
    ".seat",
    { key: number, class: looks, vars: place },
    h(".fan", { vars: { count: fanned } }, backs(fanned)),
    h(
      ".plate",
      null,
      h("b", { class: `ink${seat.colour}`, vars: { letters: nameOf(seat).length } }, nameOf(seat)),
      h("strong", { class: classes({ low: seat.nearly_out }) }, seat.cards),
      h(
        "small",
        { class: seat.tone },
        seat.wins > 0 && h("em", null, `★${seat.wins} `),
        seat.status,
      ),
    ),
    seat.says && h("q", { key: seat.says }, seat.says),
  );
}

/**
 * @param {State} state
 * @param {Results} results
 */
function resultsOf({ seats, news }, results) {
  const story = h(
    ".story",
    null,
    h("h3", null, results.story_title),
    moments(results.story.slice(0, 4)),
  );
  return h(
    "main.results",
    { vars: { rows: results.places.length } },
    results.has_winner && confetti(),
    h("h2.headline", null, results.headline),
    placesTable(results, seats),
    results.reel ? h("section.felt", null, reelShot(results.reel)) : story,
    h("p.status", null, news || results.status),
  );
}

/** Only loopback has a wake lock, and it is lost whenever the page is hidden. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
addEventListener("click", () => {
  stayAwake();
  setTimeout(redraw, 100);
});
stayAwake();
redraw();
readAddress("screen").then(connect);
