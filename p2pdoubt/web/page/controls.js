// The buttons and rows that stand for what the laptop says may be done.

import { h } from "./dom.js";

/** @import { Page, Row } from "./types" */

/**
 * @param {Page} page
 * @param {string} name
 */
export function actionOf(page, name) {
  return page.state.actions.find((action) => action.do === name);
}

/**
 * Nothing, unless it is on offer. One that cannot be done now says why when tapped.
 * @param {Page} page
 * @param {string} name
 * @param {string} looks
 * @param {() => void} [first]
 */
export function button(page, name, looks = "", first) {
  const action = actionOf(page, name);
  if (!action) return null;
  // Until the laptop has heard my picks, it cannot say whether they may be played.
  const whyNot = name === "play" && !page.local.isHeard ? "" : action.why_not;
  const onclick = () => {
    if (whyNot) return page.cue(whyNot);
    first?.();
    page.act({ do: name });
  };
  const props = { key: name, class: looks, "aria-disabled": Boolean(whyNot), onclick };
  return h("button.action", props, action.label);
}

/**
 * @param {Page} page
 * @param {Row} row
 */
export function switchRow(page, row) {
  const onclick = () => page.act({ do: "set", name: row.name });
  return h(
    "button.setting",
    { key: row.name, onclick },
    h("span", null, row.label, h("small", null, row.explanation)),
    h("b", null, row.value),
  );
}

/**
 * @param {Page} page
 * @param {Row} row
 */
export function stepperRow(page, row) {
  /** @type {(number: number, sign: string, word: string) => import("./types").Tag} */
  const step = (number, sign, word) => {
    const onclick = () => page.act({ do: "set", name: row.name, number });
    return h("button.step", { key: number, "aria-label": `${word}: ${row.label}`, onclick }, sign);
  };
  return h(
    ".setting",
    { key: row.name },
    h("span", null, row.label, h("small", null, row.explanation)),
    step(-1, "‹", "Previous"),
    h("b", null, row.value),
    step(1, "›", "Next"),
  );
}
