// My hand: rows of overlapping cards, which lift when picked and fly to the felt when played.

import { backs, face } from "./cards.js";
import { classes, h } from "./dom.js";

/** @import { Hand, Page } from "./types" */

const MOST_IN_A_ROW = 13;

/**
 * @param {Page} page
 * @param {Hand} hand
 */
export function handOf(page, hand) {
  if (hand.hidden) {
    const onclick = () => page.act({ do: "unhide" });
    return h("button.hidden-hand", { onclick }, h("span.row", null, backs(5)), "Show my hand");
  }
  const count = hand.cards.length;
  const rows = Math.max(Math.ceil(count / MOST_IN_A_ROW), count > 18 ? 3 : count > 7 ? 2 : 1);
  const across = Math.ceil(count / rows) || 1;
  const picked =
    page.local.picked ?? hand.cards.flatMap((card, place) => (card.picked ? [place] : []));
  const cards = hand.cards.map((card, place) => {
    const isPicked = picked.includes(place);
    const onclick = () =>
      page.pick(isPicked ? picked.filter((n) => n !== place) : [...picked, place]);
    const twins = hand.cards.slice(0, place).filter((each) => each.card === card.card).length;
    const lean = ((place % across) - (across - 1) / 2) / across;
    const props = {
      key: `${card.card} ${twins}`,
      class: classes({ due: card.marked, urged: page.state.tip.cards.includes(card.card) }),
      "aria-label": card.name,
      "aria-pressed": isPicked,
      vars: { lean: lean.toFixed(3) },
      onclick,
    };
    return h("button.held", props, face(card));
  });
  const looks = `rows${Math.min(rows, 4)}`;
  return h(
    ".hand",
    { role: "group", "aria-label": "Your hand", class: looks, vars: { across } },
    cards,
  );
}

/** Called while the picked cards are still in the hand. */
export function flyToTheFelt() {
  const felt = document.querySelector(".felt")?.getBoundingClientRect();
  if (!felt || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const card of document.querySelectorAll('.held[aria-pressed="true"] .face')) {
    const from = card.getBoundingClientRect();
    const flier = document.body.appendChild(/** @type {HTMLElement} */ (card.cloneNode(true)));
    flier.classList.add("flying");
    const start = `translate(${from.x}px, ${from.y}px)`;
    const end = `translate(${felt.x + (felt.width - from.width) / 2}px, ${felt.y + felt.height / 3}px)`;
    const path = { transform: [start, `${end} rotate(200deg) scale(0.6)`], opacity: [1, 1, 1, 0] };
    flier.animate(path, { duration: 380, easing: "ease-out" }).onfinish = () => flier.remove();
  }
}
