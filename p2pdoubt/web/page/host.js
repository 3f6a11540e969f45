// What a party's own big screen can do: deal, remove people, and get a stopped table moving.

import { h } from "./dom.js";

/** @import { BigScreen, Intent, State } from "./types" */

const OFFERED = ["deal", "ask_to_go_on", "skip_show"];

/**
 * Any other big screen is offered none of this, and so shows nothing.
 * @param {BigScreen} screen
 * @param {State} state
 */
export function hostControls({ act }, { actions, lobby, notice, question }) {
  /** @type {(label: string, intent: Intent, looks?: string) => import("./types").Tag} */
  const button = (label, intent, looks = "") =>
    h("button", { key: label, class: looks, onclick: () => act(intent) }, label);
  if (question) {
    const { number, title, text, answers } = question;
    return h(
      "section.host",
      { role: "alertdialog", "aria-label": title },
      h("p", null, text),
      answers.map(({ name, label }) => button(label, { do: "answer", question: number, name })),
    );
  }
  const offered = actions.filter((action) => OFFERED.includes(action.intent.do));
  const removals = (lobby?.hosting ? lobby.seats : []).map(({ name }, seat) =>
    button(`Remove: ${name}`, { do: "unseat", seat }),
  );
  return h(
    "section.host",
    { "aria-label": "The host's controls" },
    h("p", { role: "status" }, offered.length > 0 && notice.text),
    removals.length > 0 &&
      h("details", null, h("summary", null, "Remove someone"), h(".removals", null, removals)),
    offered.map(({ label, intent, is_main, why_not }) => {
      return !why_not && button(label, intent, is_main ? "gold" : "");
    }),
  );
}
