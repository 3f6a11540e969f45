// The podium of an evening, on a seat's page and on the big screen.

import { icon } from "./cards.js";
import { h } from "./dom.js";
import { portrait } from "./faces.js";
import { CROWN, nameTag } from "./seat.js";

/** @import { Caption, Podium, Step } from "./types" */

const STEPS = 3;
const MOST_FACES_ON_A_STEP = 5;
const BITS_OF_CONFETTI = 28;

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
  const rest = steps.slice(STEPS).map(({ place, people }) => {
    return h("li", null, h("span", null, place), people.map(nameTag));
  });
  return h(
    "section.podium",
    null,
    crowned && confetti(),
    h("h2.headline", { vars: { letters: title.length } }, title),
    h(
      "ol.steps",
      null,
      steps.slice(0, STEPS).map((step, n) => stepOf(step, crowned && n === 0)),
    ),
    h(".honours", null, h("ul.rest", null, rest), moments(awards)),
  );
}

/**
 * @param {Step} step
 * @param {boolean} isCrowned
 */
function stepOf({ place, people, wins }, isCrowned) {
  const faces = people.slice(0, MOST_FACES_ON_A_STEP).map((each) => portrait(each, "right"));
  return h(
    "li",
    null,
    isCrowned && icon("svg.crown", CROWN),
    h(".stars", { vars: { count: faces.length } }, faces),
    h(".names", null, people.map(nameTag)),
    h(".block", null, h("strong", null, place), wins > 0 && `★ ${wins}`),
  );
}

/** @param {Podium} podium */
export function summaryOf({ summary }) {
  /** @param {Event} event */
  const copy = (event) => {
    const button = /** @type {HTMLElement} */ (event.currentTarget);
    // Plain http has no clipboard to write to, but it may copy a selection.
    getSelection()?.selectAllChildren(/** @type {Element} */ (button.previousElementSibling));
    button.textContent = document.execCommand("copy") ? "Copied" : "Copy the selected text";
  };
  return h(
    "figure.summary",
    null,
    h("figcaption", null, "For the group chat"),
    h("p", null, summary.join("\n")),
    h("button.small", { onclick: copy }, "Copy"),
  );
}

export function confetti() {
  const bits = Array.from({ length: BITS_OF_CONFETTI }, (_, n) =>
    h("i", { class: `ink${n % 10}`, vars: { n, x: (n * 37) % 100 } }),
  );
  return h(".confetti", { "aria-hidden": true }, bits);
}
