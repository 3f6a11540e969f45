// Before a phone has a seat, and after.

import { face } from "./cards.js";
import { byId, h, oneLineForm, patch } from "./dom.js";
import { post } from "./link.js";
import { recall, remember } from "./storage.js";

/** @import { Child } from "./types" */

const RETRY_MS = 1500;
const JOIN_PATIENCE_MS = 15000; // a laptop loads the game for its first phone
const EMBLEM = [
  ["A", "S"],
  ["?", "H"],
  ["K", "C"],
];

/** @param {...Child} content */
export function doorway(...content) {
  const cards = EMBLEM.map(([rank, suit]) =>
    face({ card: 0, name: "", rank, suit, picked: false, marked: false }),
  );
  return h(
    "main.door",
    null,
    h(".emblem", { "aria-hidden": true }, cards),
    h("h1", null, "I Doubt It"),
    content,
  );
}

/**
 * Asks for a name until the laptop gives a token.
 * @param {(token: string, isClaim: boolean) => void} enter
 * @param {string} problem
 */
export async function askToJoin(enter, problem = "") {
  const welcome = await post("/welcome", {});
  if (!welcome.trust) {
    patch(byId("root"), doorway(h("p", { role: "status" }, welcome.problem)));
    setTimeout(() => askToJoin(enter, problem), RETRY_MS);
    return;
  }
  const secret = crypto.getRandomValues(new Uint32Array(4)).join();
  let isAsking = false;

  /**
   * @param {string} path
   * @param {string} name
   */
  async function knock(path, name) {
    if (isAsking) return;
    isAsking = true;
    const coached = Boolean(recall("coached"));
    const answer = await post(path, { name, coached, secret }, JOIN_PATIENCE_MS);
    if (answer.token) {
      remember("name", name.trim());
      enter(answer.token, path === "/ask-back");
    } else {
      isAsking = false;
      draw(answer.problem ?? "", answer.claimable ? name : "");
    }
  }

  /**
   * @param {string} problem
   * @param {string} claimable
   */
  function draw(problem, claimable) {
    const field = {
      id: "name",
      value: recall("name"),
      autocomplete: "given-name",
      autocapitalize: "words",
    };
    const onclick = () => knock("/ask-back", claimable);
    patch(
      byId("root"),
      doorway(
        h("label", { for: "name" }, "Your name"),
        oneLineForm(
          field,
          "Join",
          (name) => void knock("/join", name),
          h("p.dim", null, welcome.trust),
        ),
        h("p.problem", { role: "alert" }, problem),
        claimable && h("button.wide", { onclick }, "Ask for my seat back"),
      ),
    );
  }

  draw(problem, "");
}
