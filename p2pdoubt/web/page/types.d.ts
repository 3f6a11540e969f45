// The state as the laptop sends it. session/state.py explains each field.

export interface Action {
  do: string;
  label: string;
  why_not: string;
}
export interface Answer {
  name: string;
  label: string;
}
export interface Question {
  number: number;
  title: string;
  text: string;
  answers: Answer[];
  mine: boolean;
  covers: boolean;
  takes_text: boolean;
}
export interface Hint {
  text: string;
  short: string;
  do: string | null;
  cards: number[];
}
export interface Banner {
  topic: string;
  text: string;
  do: string | null;
}
export interface Row {
  name: string;
  label: string;
  value: string;
  explanation: string;
  folded: boolean;
}
export interface Seat {
  name: string;
  colour: number;
  face: string;
  me: boolean;
  bot: boolean;
  team: string;
  wins: number;
  says: string;
  asleep: boolean;
  status: string;
  tone: string;
  about: string;
  cards: number | null;
  nearly_out: boolean;
  turn: boolean;
  away: boolean;
  lifted: number;
}
export interface Face {
  card: number;
  name: string;
  rank: string;
  suit: string;
  picked: boolean;
  marked: boolean;
}
export interface Claim {
  play: number;
  seat: number;
  who: string;
  text: string;
  count: number;
  last: boolean;
}
export interface Reveal {
  play: number;
  title: string;
  brief: string;
  cards: (Face | null)[];
  lied: boolean | null;
  outcome: string;
  aside: string;
  taker: number | null;
}
export interface Clock {
  ends_at: number;
  total_s: number;
}
export interface Felt {
  pile: number;
  dealing: string;
  progress: number;
  claim: Claim | null;
  doubter: string;
  reveal: Reveal | null;
  next_up: string;
  due: string;
  lifted: number;
  put_back: number;
  cleared: string;
  waiting: string;
  asks_doubt: boolean;
  my_turn: boolean;
  clock: Clock | null;
}
export interface Hand {
  cards: Face[];
  hidden: boolean;
  coming: string[];
  choices: { rank: number; figure: string }[];
  claim: number | null;
  may_play: boolean;
  naming: boolean;
  plan: string;
}
export interface Lobby {
  seats: Seat[];
  hosting: boolean;
  invitation: string[];
  status: string;
  problem: string;
  notes: string[];
  rows: Row[];
  games: { name: string; title: string; line: string; chosen: boolean }[];
}
export interface Caption {
  title: string;
  sentence: string;
}
export interface Place {
  seat: number;
  place: string;
  won: boolean;
  standing: string;
  figures: string[];
  state: string;
}
export interface Results {
  headline: string;
  has_winner: boolean;
  i_won: boolean;
  columns: string[];
  places: Place[];
  story_title: string;
  story: Caption[];
  closed_hands: string;
  reel: Reveal | null;
  status: string;
}
export interface Podium {
  title: string;
  crowned: boolean;
  awards: Caption[];
  summary: string[];
  steps: { place: string; names: string[]; wins: number }[];
}
export interface Invite {
  address: string;
  door_code: string;
  url: string;
  qr: string[];
  advice: string[];
}
export interface LogLine {
  text: string;
  tone: string;
}
export interface State {
  scene: "joining" | "lobby" | "game" | "results" | "leaving" | "closed";
  moment: number;
  table: string;
  game: string;
  shout: string;
  facts: string[];
  check_words: string;
  how_to_play: string[];
  rules: string[];
  tonight: string;
  onlookers: string;
  seats: Seat[];
  felt: Felt | null;
  hand: Hand | null;
  lobby: Lobby | null;
  holding: string;
  in_the_pile: { text: string }[];
  seen_to_take: { text: string }[];
  results: Results | null;
  podium: Podium | null;
  invite: Invite | null;
  closing: { problem: string | null; awaits_the_laptop: boolean } | null;
  actions: Action[];
  question: Question | null;
  hint: Hint;
  tip: Hint;
  notice: { text: string; number: number };
  banners: Banner[];
  attention: { title: string; rings: number };
  menu: Row[];
  taunts: string[];
  log: LogLine[];
  news: string;
  logged: number;
  /** The number of this tab's latest tap that the state takes into account. */
  taps: number;
  seat_words: string;
}

/** The laptop's answer to a request. With none, the status is 0. */
export interface Reply {
  status: number;
  problem?: string;
  token?: string;
  trust?: string;
  claimable?: boolean;
  wants_code?: boolean;
}

export interface Intent {
  do: string;
  number?: number | null;
  text?: string;
  name?: string;
  cards?: number[];
  to?: number;
}

/** What a phone's page knows, and the laptop does not. */
export interface Local {
  sheet: "" | "menu" | "talk" | "log" | "track" | "rules" | "table";
  /** Places in the hand that I have picked, until the laptop has heard of it. */
  picked: number[] | null;
  cue: string;
  /** Whether the state takes all my taps into account. */
  isHeard: boolean;
}

/** What each part of a phone's page is drawn from. */
export interface Page {
  state: State;
  local: Local;
  act(intent: Intent): void;
  pick(places: number[]): void;
  open(sheet: Local["sheet"]): void;
  cue(text: string): void;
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
