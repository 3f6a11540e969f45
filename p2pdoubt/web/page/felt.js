// The middle of the table, on a phone and on the big screen.

import { backs, onTheFelt } from "./cards.js";
import { classes, h } from "./dom.js";
import { secondsUntil } from "./link.js";

/** @import { Child, Claim, Clock, Felt, Reveal } from "./types" */

const MOST_IN_A_HEAP = 40;

/**
 * @param {Felt} felt
 * @param {string} shout
 * @param {string} holding what my hand says about the claim
 * @returns {Child}
 */
export function stage(felt, shout, holding = "") {
  if (felt.dealing) return dealing(felt);
  const { claim, reveal } = felt;
  if (reveal && (!claim || claim.play === reveal.play)) {
    const isTurning = felt.doubter && reveal.lied === null;
    return revealing(
      reveal,
      isTurning && h("p.shout.above", null, h("small", null, felt.doubter), shout),
    );
  }
  return claim ? claimed(felt, claim, shout, holding) : waiting(felt);
}

/** @param {Felt} felt */
function dealing(felt) {
  return h(
    ".stage.dealing",
    { key: "deal" },
    h(".row", null, backs(7)),
    h("p.lead", null, `${felt.dealing}…`),
    h("progress", { value: felt.progress, "aria-label": "The deal" }),
    h("p.aside", null, felt.waiting),
  );
}

/** @param {Felt} felt */
function waiting(felt) {
  return h(
    ".stage",
    { key: "due" },
    h("p.lead", null, felt.my_turn ? h("strong.your-turn", null, "Your turn") : felt.next_up),
    h("p.huge", { class: felt.due.length > 12 && "long" }, felt.due),
    h(".row.lifted", null, backs(felt.lifted)),
    h("p.aside", null, felt.cleared),
  );
}

/**
 * @param {Felt} felt
 * @param {Claim} claim
 * @param {string} shout
 * @param {string} holding
 */
function claimed(felt, claim, shout, holding) {
  const cards = Array.from({ length: claim.count }, (_, n) =>
    onTheFelt(null, { key: n, vars: { n } }),
  );
  const earlier = felt.reveal && felt.reveal.lied !== null && felt.reveal;
  return h(
    ".stage",
    { key: claim.play },
    h("p.lead", null, claim.who),
    h("p.huge", null, claim.text),
    h(".row.played", { vars: { count: claim.count } }, cards),
    claim.last && !felt.doubter && h("p.alarm", null, "Last card!"),
    !claim.last &&
      h("p.aside", null, earlier ? `${verdictWord(earlier)} ${earlier.outcome}` : holding),
    felt.doubter && h("p.shout", null, h("small", null, felt.doubter), shout),
  );
}

/**
 * @param {Reveal} reveal
 * @param {Child} [shout] in place of its title
 */
function revealing(reveal, shout) {
  const cards = reveal.cards.map((card, n) => onTheFelt(card, { key: n }));
  return h(
    ".stage.revealing",
    { key: `reveal ${reveal.play}` },
    h(".over", null, shout || h("p.lead", null, reveal.title)),
    h(".row", { vars: { count: cards.length } }, cards),
    reveal.lied !== null &&
      h("p.verdict", { class: reveal.lied ? "lie" : "true" }, verdictWord(reveal)),
    h("p.outcome", null, `${reveal.outcome} ${reveal.aside}`),
  );
}

/** @param {Reveal} shot one of the reel's */
export function reelShot(shot) {
  return revealing({ ...shot, title: `${shot.title}. ${shot.brief}` });
}

/** @param {Reveal} reveal */
function verdictWord(reveal) {
  return reveal.lied ? "Lie!" : "True!";
}

/** @param {number} count */
export function heap(count) {
  const cards = backs(Math.min(count, MOST_IN_A_HEAP));
  const looks = classes({ empty: !count });
  return h(
    ".heap",
    { class: looks, role: "img", "aria-label": `Pile: ${count}` },
    cards,
    h("b", null, count),
  );
}

/** @type {Map<number, number>} */
const secondsLeftAtFirst = new Map();

/** @param {Clock | null} clock */
export function countdown(clock) {
  if (!clock) return null;
  // The bar runs by itself, so it must not be told the time again.
  const left = secondsLeftAtFirst.get(clock.ends_at) ?? secondsUntil(clock.ends_at);
  secondsLeftAtFirst.clear();
  secondsLeftAtFirst.set(clock.ends_at, left);
  const vars = { total: `${clock.total_s}s`, gone: `${left - clock.total_s}s` };
  return h(".countdown", { key: clock.ends_at, vars });
}
