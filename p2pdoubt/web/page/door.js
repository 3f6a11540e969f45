// The pages that a phone shows while it has no seat: the code, the name, and the ways back.

import { byId, h, oneLineForm, patch } from "./dom.js";
import { codeForm, doorCode } from "./entry.js";
import { askOnce } from "./sealing.js";
import { recall, remember } from "./storage.js";

/** @import { Child } from "./types" */

const RETRY_MS = 1500;
const JOIN_PATIENCE_MS = 15000; // A laptop loads the game for its first phone.

function randomText() {
  return crypto.getRandomValues(new Uint32Array(4)).join();
}

export function logo() {
  return h(
    ".logo",
    null,
    h("img", { src: "/logo.svg", alt: "" }),
    h("div", null, h("h1", { translate: "no" }, "I Doubt It"), h("p", null, "Lie to your friends")),
  );
}

/** @param {...Child} content */
export function doorway(...content) {
  return h("main.door", null, logo(), content);
}

/**
 * Asks for the code if need be, and then for a name, until the laptop gives a token.
 * @param {(token: string, mustWait: boolean) => void} enter
 * @param {string} problem
 */
export async function askToJoin(enter, problem = "") {
  const tryAgain = () => askToJoin(enter, problem);
  const welcome = await askOnce({ ask: "welcome", code: doorCode() });
  if (welcome.trust) {
    askForAName(enter, welcome.trust, problem);
  } else if (welcome.wants_code) {
    const note = problem && h("p.problem", null, problem);
    patch(byId("root"), doorway(codeForm(welcome.problem ?? "", tryAgain), note));
  } else {
    patch(byId("root"), doorway(h("p", { role: "status" }, problem || welcome.problem)));
    setTimeout(tryAgain, RETRY_MS);
  }
}

/**
 * @param {(token: string, mustWait: boolean) => void} enter
 * @param {string} trust
 * @param {string} problem
 */
function askForAName(enter, trust, problem) {
  const secret = randomText();
  // It lasts, so that whoever leaves and joins again is the same person, with the same score.
  const identity = recall("identity") || randomText();
  remember("identity", identity);
  let isAsking = false;
  let takenName = "";

  /** @param {{ask: string, name: string, words?: string}} request */
  async function send(request) {
    if (isAsking) return;
    isAsking = true;
    const about = { code: doorCode(), coached: Boolean(recall("coached")), secret, identity };
    const reply = await askOnce({ ...request, ...about }, JOIN_PATIENCE_MS);
    isAsking = false;
    if (reply.token) {
      remember("name", request.name.trim());
      enter(reply.token, request.ask === "claim" && request.words === undefined);
    } else if (reply.wants_code) {
      askToJoin(enter);
    } else {
      if (request.ask === "join") takenName = reply.claimable ? request.name : "";
      draw(reply.problem ?? "");
    }
  }

  function waysBack() {
    const claim = { ask: "claim", name: takenName };
    const field = { id: "words", autocapitalize: "none", maxlength: 60 };
    return h(
      ".ask",
      { key: "back" },
      h("label", { for: "words" }, "Seat words"),
      oneLineForm(field, "Take my seat back", (words) => void send({ ...claim, words })),
      h("p.dim", null, "Without them, you have your seat and score from the next deal."),
      h("button.wide", { onclick: () => send(claim) }, "Ask for my seat back"),
    );
  }

  /** @param {string} problem */
  function draw(problem) {
    const field = {
      id: "name",
      value: recall("name"),
      autocomplete: "given-name",
      autocapitalize: "words",
      maxlength: 200,
    };
    const join = (/** @type {string} */ name) => void send({ ask: "join", name });
    patch(
      byId("root"),
      doorway(
        h("label", { for: "name" }, "Your name"),
        oneLineForm(field, "Join", join, !takenName && h("p.dim", null, trust)),
        h("p.problem", { role: "alert" }, problem),
        takenName && waysBack(),
      ),
    );
  }

  draw(problem);
}
