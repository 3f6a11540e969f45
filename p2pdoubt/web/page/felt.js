// The middle of the table, on a phone and on the big screen. Its cards are in the layer.

import { back } from "./cards.js";
import { classes, h } from "./dom.js";
import { portrait } from "./faces.js";
import { secondsUntil } from "./link.js";
import { nameTag } from "./seat.js";

/** @import { Child, Clock, Felt, LatestPlay, Reveal, Shuffling, State } from "./types" */

const WORST_PILE = 20;

/**
 * @param {State} state
 * @param {Felt} felt
 * @param {Child} [choices] of a rank, which take the words' place
 */
export function feltOf(state, felt, choices) {
  const duel = duelOf(felt);
  return h(
    "section.felt",
    { class: classes({ [felt.beat]: true, duel, mine: felt.my_turn }) },
    choices ? [nextUp(felt), choices] : words(state, felt, duel),
    h(
      ".middle",
      null,
      duel && duellist(state, duel.doubter, felt.reveal),
      h(".arena", null, felt.shuffle ? shuffler(state, felt.shuffle) : emptyPlace(felt)),
      duel && duellist(state, duel.claim.seat, felt.reveal),
    ),
    felt.shuffle ? progress(felt.shuffle) : [aside(state, felt), foot(felt)],
  );
}

/**
 * @param {Felt} felt
 * @returns {{doubter: number, claim: LatestPlay} | null}
 */
function duelOf(felt) {
  const { doubter, claim } = felt.reveal ?? felt;
  return doubter !== null && claim ? { doubter, claim } : null;
}

/**
 * @param {State} state
 * @param {Felt} felt
 * @param {{doubter: number, claim: LatestPlay} | null} duel
 */
function words({ seats, shout }, felt, duel) {
  if (felt.shuffle) return h(".words", { key: "deal" }, huge(felt.shuffle.step));
  if (duel) {
    const doubter = h("small", { dir: "auto" }, seats[duel.doubter].name);
    return h(
      ".words",
      { key: "duel" },
      h("p.shout", null, doubter, " ", shout),
      h("p.lead", null, `${duel.claim.who} `, h("b", null, duel.claim.text)),
    );
  }
  if (felt.claim && felt.beat !== "turn") {
    const lead = h("p.lead", null, felt.claim.who);
    return h(".words", { key: felt.claim.play }, lead, huge(felt.claim.text));
  }
  return h(".words", { key: "due" }, nextUp(felt), huge(felt.due));
}

/** @param {Felt} felt */
function nextUp({ my_turn, next_up }) {
  return h("p.lead", { class: classes({ "your-turn": my_turn }) }, next_up);
}

/** @param {string} text */
function huge(text) {
  return h("p.huge", { vars: { letters: text.length } }, text);
}

/**
 * @param {State} state
 * @param {Shuffling} shuffle
 */
function shuffler({ seats }, { holder }) {
  if (holder === null) return null;
  const halves = [0, 1].map((half) => h("span.card.riffling", { key: half }, back()));
  return h(".shuffler", { key: holder }, halves[0], portrait(seats[holder], "last"), halves[1]);
}

/**
 * Where the next play will land, marked with its rank.
 * @param {Felt} felt
 */
function emptyPlace({ beat, due_figures, pile, reveal }) {
  if (beat !== "turn" || reveal) return null;
  const figures = due_figures.split(/, | or /).map((figure) => h(".place", null, figure));
  const looks = classes({ raised: pile });
  return h(".places-due", { class: looks, "aria-hidden": true, translate: "no" }, figures);
}

/**
 * @param {State} state
 * @param {number} number
 * @param {Reveal | null} reveal
 */
function duellist({ seats }, number, reveal) {
  const seat = seats[number];
  const hasLost = reveal?.taker === number;
  const weight = hasLost ? Math.min(reveal.taken / WORST_PILE, 1).toFixed(2) : 0;
  return h(
    ".duellist",
    { key: number, class: classes({ loser: hasLost }), vars: { weight } },
    portrait(seat, seat.mood),
    (reveal && verdictOn(number, reveal)) || nameTag(seat),
    hasLost && h("b.taken", null, h("i.pile-sign", null), `+${reveal.taken}`),
  );
}

/**
 * A green stamp on a wrong doubter would read as praise, so each gets a stamp of their own.
 * @param {number} seat
 * @param {Reveal} reveal
 */
function verdictOn(seat, reveal) {
  if (seat === reveal.claim.seat) return stamp(reveal);
  return seat === reveal.taker && h("p.verdict.lie.wrong", null, "Wrong!");
}

/** @param {Reveal} reveal */
export function stamp({ lied }) {
  return lied !== null && h("p.verdict", { class: lied ? "lie" : "true" }, lied ? "Lie!" : "True!");
}

/**
 * @param {State} state
 * @param {Felt} felt
 */
function aside({ holding }, { beat, claim, cleared, clock, compare, doubter, passed, reveal }) {
  if (reveal) {
    const proof = reveal.proven && reveal.cards.some(Boolean) ? "✓ Proven. " : "";
    return h("p.aside", null, `${proof}${reveal.outcome} ${reveal.aside}`);
  }
  if (beat === "claim" && claim?.last) {
    return [countdown(clock), h("p.aside", null, h("b.alarm", null, "Last card!"), " ", holding)];
  }
  if (claim && doubter === null) {
    const said = beat === "turn" ? `${claim.who} ${claim.text}. ` : "";
    return [countdown(clock), h("p.aside", null, said + holding)];
  }
  const words = compare && ["Every screen should show: ", h("b", { translate: "no" }, compare)];
  return [countdown(clock), h("p.aside", null, words || cleared || passed)];
}

/** @param {Felt} felt */
function foot({ beat, due, my_turn, next_up, pile, reveal }) {
  const isAbove = beat === "turn" && !reveal;
  const next = next_up && !isAbove && [`${next_up}: `, h("b", null, due)];
  return h(
    ".foot",
    null,
    h(
      "p.pile",
      { role: "img", "aria-label": `Pile: ${pile}` },
      h("i.pile-sign", null),
      h("b", null, pile),
    ),
    next && h("p.next-up", { class: classes({ "your-turn": my_turn }) }, next),
  );
}

/** @param {Shuffling} shuffle */
function progress({ progress: value }) {
  return h("progress", { value, "aria-label": "The deal" });
}

let running = { endsAt: 0, secondsLeft: 0 };

/** @param {Clock | null} clock */
function countdown(clock) {
  if (!clock) return null;
  // The bar runs by itself, so it must not be told the time again.
  if (running.endsAt !== clock.ends_at) {
    running = { endsAt: clock.ends_at, secondsLeft: secondsUntil(clock.ends_at) };
  }
  const vars = { total: `${clock.total_s}s`, gone: `${running.secondsLeft - clock.total_s}s` };
  return h(".countdown", { key: clock.ends_at, vars }, h("i", null));
}
