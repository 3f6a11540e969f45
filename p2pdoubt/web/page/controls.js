// The buttons and rows that stand for what the laptop says may be done.

import { classes, h } from "./dom.js";

/** @import { Action, Alternative, Intent, Page, Row, Spot } from "./types" */

/**
 * @param {Page} page
 * @param {Spot} spot
 */
export function buttonsAt(page, spot) {
  const actions = page.state.actions.filter((action) => action.spot === spot);
  return actions.map((action) => button(page, action));
}

/**
 * The button for what an instruction or a banner suggests, if that is on offer.
 * @param {Page} page
 * @param {Intent | null} intent
 */
export function suggested(page, intent) {
  const action = page.state.actions.find((each) => each.intent.do === intent?.do);
  return action && button(page, action);
}

/**
 * One that cannot be done now says why when it is tapped.
 * @param {Page} page
 * @param {Action} action
 * @param {() => void} [first]
 */
export function button(page, { intent, is_main, label, spot, why_not }, first) {
  // Until the laptop has heard my picks, it cannot say whether they may be played.
  const whyNot = spot === "play" && page.local.picked?.length ? "" : why_not;
  const onclick = () => {
    if (whyNot) return page.explain(whyNot);
    first?.();
    page.act(intent);
  };
  const props = {
    key: intent.do,
    class: classes({ [`at-${spot}`]: true, main: is_main }),
    "aria-disabled": Boolean(whyNot),
    "aria-busy": page.local.pending === intent.do,
    onclick,
  };
  return h("button.action", props, label);
}

/**
 * @param {Page} page
 * @param {Row} row
 */
export function switchRow(page, row) {
  const onclick = () => page.act({ do: "set", row: row.name });
  return h("button.setting", { key: row.name, onclick }, caption(row), h("b", null, row.value));
}

/**
 * @param {Page} page
 * @param {Row} row
 */
export function stepperRow(page, row) {
  return h(
    ".setting",
    { key: row.name },
    caption(row),
    stepper(page, row, -1),
    h("b", null, row.value),
    stepper(page, row, 1),
  );
}

/**
 * @param {Page} page
 * @param {Row} row
 * @param {number} step
 */
function stepper(page, row, step) {
  const onclick = () => page.act({ do: "set", row: row.name, step });
  const label = `${step < 0 ? "Previous" : "Next"}: ${row.label}`;
  return h("button.step", { key: step, "aria-label": label, onclick }, step < 0 ? "‹" : "›");
}

/** @param {Row} row */
function caption({ label, explanation }) {
  return h("span", null, label, h("small", null, explanation));
}

/**
 * @param {string} label
 * @param {Alternative[]} alternatives
 * @param {((intent: Intent) => void) | null} act is null where they are only shown
 */
export function radios(label, alternatives, act) {
  const buttons = alternatives.map(({ row, value, title, line, chosen }) => {
    const props = {
      key: value,
      role: "radio",
      "aria-checked": chosen,
      "aria-disabled": !act,
      onclick: () => act?.({ do: "set", row, value }),
    };
    return h("button", props, h("b", null, title), h("small", null, line));
  });
  return h(".radios", { role: "radiogroup", "aria-label": label }, buttons);
}
