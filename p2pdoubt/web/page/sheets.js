// What slides over a phone's page: a question, the menu, talk, and things to read.

import { addressOf, qrCode } from "./cards.js";
import { button, buttonsAt, switchRow } from "./controls.js";
import { h, oneLineForm } from "./dom.js";
import { arrangements, seatWords } from "./lobby.js";
import { podiumOf, summaryOf } from "./podium.js";

/** @import { Child, Local, Page, Question } from "./types" */

/** @param {Page} page */
export function sheetOf(page) {
  const { question, podium, invite } = page.state;
  const close = () => closeSheet(page);
  const notice = page.local.notice && h("p.notice", { role: "status" }, page.local.notice);
  if (question) return asking(page, question, notice);
  if (podium) return sheet("Podium", close, podiumOf(podium), summaryOf(podium));
  if (invite) {
    const advice = invite.advice.map((line) => h("p.dim", null, line));
    return sheet("Invite a phone", close, qrCode(invite), addressOf(invite), advice);
  }
  if (!page.local.sheet) return null;
  const [title, ...content] = SHEETS[page.local.sheet](page);
  return sheet(title, close, content, notice);
}

/**
 * Closes whichever is on top. A question's "no" changes nothing.
 * @param {Page} page
 */
export function closeSheet(page) {
  const { question, podium, invite } = page.state;
  if (question) page.act({ do: "answer", name: "no", question: question.number });
  else if (podium || invite) page.act({ do: "dismiss" });
  else if (page.local.sheet) page.open("");
}

/**
 * @param {string} title
 * @param {(() => void) | null} onclick closes it
 * @param {...Child} content
 */
function sheet(title, onclick, ...content) {
  return h(
    ".veil",
    { key: title },
    h(".outside", { onclick: onclick ?? undefined }),
    h(
      "section.sheet",
      { role: onclick ? "dialog" : "alertdialog", "aria-label": title, tabindex: -1 },
      h(
        "header",
        null,
        h("h2", null, title),
        onclick && h("button.step", { "aria-label": "Close", onclick }, "×"),
      ),
      h(".content", null, content),
    ),
  );
}

/**
 * @param {Page} page
 * @param {Question} question
 * @param {Child} notice
 */
function asking(page, { number, title, text, answers, takes_text }, notice) {
  /** @type {(name: string, text?: string) => void} */
  const answer = (name, text) => page.act({ do: "answer", question: number, name, text });
  const buttons = answers.map(({ name, label }) =>
    takes_text && name === "yes"
      ? oneLineForm({ id: "answer", "aria-label": title }, label, (typed) => answer(name, typed))
      : h("button.wide", { key: `${number} ${name}`, onclick: () => answer(name) }, label),
  );
  return sheet(title, null, h("p", null, text), notice, buttons);
}

/**
 * @param {string[]} lines
 * @param {string} ifNone
 */
function list(lines, ifNone = "") {
  return h(
    "ul.notes",
    null,
    (lines.length ? lines : [ifNone]).map((line) => line && h("li", null, line)),
  );
}

/** @type {Record<Exclude<Local["sheet"], "">, (page: Page) => [string, ...Child[]]>} */
const SHEETS = {
  menu(page) {
    /** @type {(name: Local["sheet"], label: string) => Child} */
    const opens = (name, label) =>
      h("button", { key: name, onclick: () => page.open(name) }, label);
    return [
      "Menu",
      h(
        ".tiles",
        null,
        opens("rules", "Rules"),
        opens("log", "Log"),
        page.state.felt && opens("track", "Keep track"),
        page.state.actions
          .filter((action) => action.spot === "menu")
          .map((action) => button(page, action, () => page.open(""))),
      ),
      seatWords(page.state.seat_words),
      page.state.menu.map((row) => switchRow(page, row)),
    ];
  },
  talk(page) {
    /** @param {string} text */
    const say = (text) => {
      page.act({ do: "say", text });
      page.open("");
    };
    const said = page.state.log.filter((line) => line.tone === "talk").slice(-5);
    return [
      "Talk",
      list(said.map((line) => line.text)),
      h(
        ".tiles",
        null,
        page.state.taunts.map((text) => h("button", { onclick: () => say(text) }, text)),
        !page.state.felt && buttonsAt(page, "popcorn"),
      ),
      oneLineForm({ id: "saying", "aria-label": "Say something", maxlength: 100 }, "Say", say),
      page.state.mutes.map((row) => !row.folded && switchRow(page, row)),
    ];
  },
  log({ state }) {
    const newestFirst = state.log.map((line) => h("li", { class: line.tone }, line.text)).reverse();
    return ["Log", h("ul.notes", null, newestFirst)];
  },
  track({ state }) {
    return [
      "Keeping track",
      h("h3", null, "In this pile"),
      list(
        state.in_the_pile.map((each) => each.text),
        "Nothing yet.",
      ),
      h("h3", null, "Seen to take"),
      list(
        state.seen_to_take.map((each) => each.text),
        "Nothing yet.",
      ),
    ];
  },
  rules({ state }) {
    const words = state.check_words && `Every screen should show: ${state.check_words}`;
    return [
      "Rules",
      state.how_to_play.map((text) => h("p", null, text)),
      list([...state.rules, words, state.onlookers]),
    ];
  },
  table(page) {
    return ["Seats and rules", page.state.lobby && arrangements(page, page.state.lobby)];
  },
};
