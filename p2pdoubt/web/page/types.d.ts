// The types that belong to the page itself. Those that the laptop sends are in state.d.ts.

import type { CardFace, Intent, State } from "./state";

export type * from "./state";

export interface Reply {
  status: number;
  problem?: string;
  token?: string;
  trust?: string;
  claimable?: boolean;
  wants_code?: boolean;
}

/** What a seat's page knows, and the laptop does not. */
export interface Local {
  sheet: "" | "menu" | "talk" | "log" | "track" | "rules" | "table";
  /** The keys of the cards that I have picked, until the laptop has heard of it. */
  picked: number[] | null;
  /** The kind of intent that is on its way. */
  pending: string;
  /** Why a tap did nothing. */
  notice: string;
  /** Whether the state takes all my taps into account. */
  isHeard: boolean;
}

/** What each part of a seat's page is drawn from. */
export interface Page {
  state: State;
  local: Local;
  act(intent: Intent): void;
  pick(keys: number[]): void;
  open(sheet: Local["sheet"]): void;
  explain(text: string): void;
  joinAgain(): void;
}

/** What the big screen is drawn from. */
export interface BigScreen {
  state: State | null;
  /** How the last table ended, which stays up until there is another. */
  ending: State | null;
  trouble: string;
  sound: "on" | "off" | "asleep";
  exampleStep: number;
  act(intent: Intent): void;
  switchSound(): void;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where a card lies: its middle, its width, its turn in degrees, and how flat it looks. */
export interface Pose {
  x: number;
  y: number;
  width: number;
  turn?: number;
  squash?: number;
}

/** One card that the layer should show. */
export interface LaidCard {
  key: string;
  /** A card that arrives in one group takes over the element of one that leaves the other. */
  group: "hand" | "table";
  pose: Pose;
  face?: CardFace | null;
  /** On its back: the rank that it is claimed to be. */
  mark?: string;
  looks?: string;
}

export type Child = Tag | string | number | null | undefined | false | Child[];
export interface Props {
  /** An element is kept for as long as its key stays, and so are its focus and its animation. */
  key?: string | number;
  /** Custom CSS properties, without their dashes. */
  vars?: Record<string, string | number>;
  onclick?: (event: Event) => void;
  onsubmit?: (event: Event) => void;
  [attribute: string]: unknown;
}
export interface Tag {
  name: string;
  /** Its name, first class and key. An element is only ever redrawn from a tag with the same. */
  identity: string;
  props: Props;
  children: (Tag | string)[];
}
