// What a page arrives with in its address: the door code, or a ticket for the laptop's own browser.

import { h, oneLineForm } from "./dom.js";
import { askOnce } from "./sealing.js";
import { recall, remember } from "./storage.js";

/**
 * Keeps the code, or trades the ticket for a token.
 * @param {string} name under which a token is remembered
 * @returns {Promise<string>} why a ticket was not taken, or nothing
 */
export async function readAddress(name) {
  addEventListener("hashchange", () => location.hash && location.reload());
  const fragment = location.hash.slice(1);
  if (!fragment.startsWith("ticket=")) {
    if (fragment) remember("code", fragment);
    return "";
  }
  history.replaceState(null, "", location.pathname);
  const reply = await askOnce({ ask: "redeem", ticket: fragment.slice("ticket=".length) });
  if (reply.token) remember(name, reply.token);
  return reply.problem ?? "";
}

export function doorCode() {
  return recall("code");
}

/**
 * @param {string} problem
 * @param {() => void} tryAgain
 */
export function codeForm(problem, tryAgain) {
  const field = { id: "code", autocapitalize: "characters", spellcheck: false, maxlength: 20 };
  /** @param {string} typed */
  const submit = (typed) => {
    remember("code", typed);
    // A reload must not bring back the wrong code that the address held.
    history.replaceState(null, "", location.pathname);
    tryAgain();
  };
  return h(
    ".ask",
    { key: "code" },
    h("label", { for: "code" }, "Code"),
    oneLineForm(field, "Enter", submit),
    h("p", { role: "alert", class: doorCode() ? "problem" : "dim" }, problem),
  );
}
