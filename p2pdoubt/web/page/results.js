// The end of a game, on a seat's page and on the big screen: the show, and then the places.

import { stillCards } from "./cards.js";
import { classes, h } from "./dom.js";
import { portrait } from "./faces.js";
import { stamp } from "./felt.js";
import { confetti, moments } from "./podium.js";
import { avatar, nameTag } from "./seat.js";

/** @import { Award, Finisher, Results, Reveal, Seat, Show } from "./types" */

/**
 * @param {Show} show
 * @param {Results} results
 * @param {Seat[]} seats
 */
export function showOf({ award, shot }, results, seats) {
  if (shot) return shotOf(shot, seats[shot.claim.seat]);
  if (award) return awardOf(award, seats[award.seat]);
  const winners = results.winners.map((seat) => portrait(seats[seat], "right"));
  return h(
    "section.stage",
    { key: "winner" },
    confetti(),
    h(".stars", { vars: { count: winners.length } }, winners),
    h("h2.headline", { vars: { letters: results.headline.length } }, results.headline),
  );
}

/**
 * @param {Reveal} shot
 * @param {Seat} player
 */
function shotOf(shot, player) {
  const mood = shot.lied ? "last" : "calm";
  return h(
    "section.stage",
    { key: shot.claim.play },
    h("h2.ribbon", null, shot.title),
    h(
      "p.said",
      null,
      portrait(player, mood),
      h("span", null, `${shot.claim.who} ${shot.claim.text}`),
    ),
    stillCards(shot),
    h(".judgement", null, stamp(shot), h("p", null, shot.outcome)),
  );
}

/**
 * @param {Award} award
 * @param {Seat} player
 */
function awardOf({ seat, title, sentence }, player) {
  return h(
    "section.stage",
    { key: `award ${seat}` },
    h(".stars", { vars: { count: 1 } }, portrait(player, "right")),
    h("h2.ribbon", null, title),
    h("p.said", null, sentence),
  );
}

/**
 * @param {Results} results
 * @param {Seat[]} seats
 */
export function placesOf({ awards, places }, seats) {
  const rows = places.map((place) => {
    const award = awards.find((each) => each.seat === place.seat);
    return placeOf(place, seats[place.seat], award);
  });
  return h("ol.places", { "aria-label": "The places" }, rows);
}

/**
 * @param {Finisher} finisher
 * @param {Seat} seat
 * @param {Award | undefined} award
 */
function placeOf({ place, won, wins, standing, state }, seat, award) {
  /** @type {Seat["sign"]} */
  const sign = state === "ready" || state === "asleep" || state === "gone" ? state : "none";
  const facts = [award?.title, standing, state].filter(Boolean).join(" · ");
  return h(
    "li",
    { key: seat.name, class: classes({ won }) },
    h("strong", null, place),
    avatar({ ...seat, sign, mood: won && seat.mood === "calm" ? "right" : seat.mood }),
    h("span.who", null, nameTag(seat), h("small", null, facts)),
    wins > 0 && h("em.wins", null, `★${wins}`),
  );
}

/** @param {Results} results */
export function storyOf({ story, story_title, closed_hands, checked }) {
  return h(
    "section.story",
    null,
    h("h3", null, story_title),
    moments(story),
    h("p.dim", null, closed_hands),
    h("p.dim", null, checked),
  );
}

/**
 * @param {Results} results
 * @param {Seat[]} seats
 */
export function figuresOf({ columns, places }, seats) {
  const rows = places.map(({ seat, figures }) => {
    const cells = figures.map((figure, n) => h("li", null, `${columns[n]} `, h("b", null, figure)));
    return h("li", { key: seat }, nameTag(seats[seat]), h("ul", null, cells));
  });
  return h("details", null, h("summary", null, "The figures"), h("ul.figures", null, rows));
}
