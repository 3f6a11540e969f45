// What a party's own big screen can do: deal, remove people, and get a stopped table moving.

import { h } from "./dom.js";

/** @import { Link } from "./link.js" */
/** @import { Intent, State } from "./types" */

/**
 * Any other big screen is offered none of this, and so shows nothing.
 * @param {State} state
 * @param {Link} link
 */
export function hostControls({ actions, lobby, moment, notice, question }, link) {
  /** @type {(label: string, intent: Intent, looks?: string) => import("./types").Tag} */
  const button = (label, intent, looks = "") =>
    h("button", { key: label, class: looks, onclick: () => link.send(intent, moment) }, label);
  if (question) {
    const { number, title, text, answers } = question;
    return h(
      "section.host",
      { role: "alertdialog", "aria-label": title },
      h("p", null, text),
      answers.map(({ name, label }) => button(label, { do: "answer", number, name })),
    );
  }
  const offered = actions.filter((action) => ["deal", "drop"].includes(action.do));
  const removals = (lobby?.hosting ? lobby.seats : []).map((seat, number) =>
    button(`Remove: ${seat.name}`, { do: "unseat", number }),
  );
  return h(
    "section.host",
    { "aria-label": "The host's controls" },
    h("p", { role: "status" }, offered.length > 0 && notice.text),
    removals.length > 0 && h("details", null, h("summary", null, "Remove someone"), removals),
    offered.map((action) => !action.why_not && button(action.label, { do: action.do }, "gold")),
  );
}
