// Generated from the session's classes by `python -m tests.web.page_types`.

export type Scene =
  | "home"
  | "joining"
  | "lobby"
  | "game"
  | "results"
  | "leaving"
  | "closed";

export type Sign =
  | "none"
  | "turn"
  | "played"
  | "let_go"
  | "doubts"
  | "passed"
  | "picking"
  | "out"
  | "gone"
  | "away"
  | "asleep"
  | "stand_in"
  | "shuffles"
  | "ready";

export interface Seat {
  name: string;
  colour: number;
  face: string;
  me: boolean;
  bot: boolean;
  team: string;
  wins: number;
  says: string;
  mood: string;
  asleep: boolean;
  sign: Sign;
  status: string;
  tone: string;
  about: string;
  cards: number | null;
  nearly_out: boolean;
  turn: boolean;
  away: boolean;
  lifted: number;
}

export type Beat =
  | "shuffle"
  | "claim"
  | "turn"
  | "doubt"
  | "over";

export interface BuriedPlay {
  play: number;
  count: number;
}

export interface Shuffling {
  step: string;
  progress: number;
  holder: number | null;
}

export interface LatestPlay {
  play: number;
  seat: number;
  who: string;
  text: string;
  figure: string;
  count: number;
  last: boolean;
}

export interface CardFace {
  card: number;
  name: string;
  rank: string;
  suit: string;
  picked: boolean;
  marked: boolean;
  key: number;
}

export interface Reveal {
  title: string;
  brief: string;
  claim: LatestPlay;
  doubter: number | null;
  cards: (CardFace | null)[];
  proven: boolean;
  lied: boolean | null;
  outcome: string;
  aside: string;
  taker: number | null;
  taken: number;
}

export interface Clock {
  ends_at: number;
  total_s: number;
}

export interface Felt {
  beat: Beat;
  pile: number;
  buried: BuriedPlay[];
  shuffle: Shuffling | null;
  claim: LatestPlay | null;
  doubter: number | null;
  reveal: Reveal | null;
  next_up: string;
  due: string;
  due_figures: string;
  lifted: number;
  put_back: number;
  cleared: string;
  passed: string;
  compare: string;
  asks_doubt: boolean;
  my_turn: boolean;
  clock: Clock | null;
}

export interface RankChoice {
  rank: number;
  figure: string;
}

export interface Hand {
  cards: CardFace[];
  hidden: boolean;
  jokers: boolean;
  true_ranks: number[];
  coming: string[];
  choices: RankChoice[];
  claim: number | null;
  may_play: boolean;
  naming: boolean;
}

export interface Tracked {
  colour: number;
  text: string;
}

export type Happening =
  | "joined"
  | "shuffled"
  | "dealt"
  | "your_turn"
  | "played"
  | "doubted"
  | "turned"
  | "lied"
  | "told_the_truth"
  | "took"
  | "cleared"
  | "won"
  | "awarded"
  | "crowned";

export interface Cue {
  number: number;
  what: Happening;
  seat: number | null;
  count: number;
}

export interface Way {
  name: string;
  label: string;
  detail: string;
}

export interface Home {
  name: string;
  ways: Way[];
  notes: string[];
}

export interface Alternative {
  row: string;
  value: string;
  title: string;
  line: string;
  chosen: boolean;
}

export interface Row {
  name: string;
  label: string;
  value: string;
  explanation: string;
  folded: boolean;
}

export interface ExampleStep {
  caption: string;
  play: Reveal;
  players: Seat[];
  shout: string;
}

export interface LobbyState {
  number: number;
  seats: Seat[];
  hosting: boolean;
  deals_itself: boolean;
  invitation: string[];
  browser_invitation: string;
  status: string;
  problem: string;
  notes: string[];
  lengths: Alternative[];
  games: Alternative[];
  rows: Row[];
  example: ExampleStep[];
}

export interface Finisher {
  seat: number;
  place: string;
  won: boolean;
  standing: string;
  wins: number;
  figures: string[];
  summary: string;
  state: string;
}

export interface Caption {
  title: string;
  sentence: string;
  play: number;
}

export interface Award {
  seat: number;
  title: string;
  sentence: string;
}

export interface Results {
  headline: string;
  winners: number[];
  i_won: boolean;
  columns: string[];
  places: Finisher[];
  story_title: string;
  story: Caption[];
  reel: Reveal[];
  awards: Award[];
  closed_hands: string;
  checked: string;
  status: string;
}

export type Part =
  | "winner"
  | "reel"
  | "awards";

export interface Show {
  part: Part;
  shot: Reveal | null;
  award: Award | null;
}

export interface Step {
  place: string;
  people: Seat[];
  wins: number;
}

export interface Podium {
  title: string;
  crowned: boolean;
  steps: Step[];
  awards: Caption[];
  summary: string[];
}

export interface PhoneInvite {
  address: string;
  door_code: string;
  url: string;
  qr: string[];
  advice: string[];
  alert: string;
}

export interface Closing {
  problem: string | null;
  awaits_the_laptop: boolean;
  may_join_again: boolean;
}

export type Intent =
  | { do: "touch" }
  | { do: "leave" }
  | { do: "answer"; name: string; question?: number | null; text?: string }
  | { do: "dismiss" }
  | { do: "say"; text: string }
  | { do: "popcorn" }
  | { do: "set"; row: string; value?: string; step?: number }
  | { do: "invite_phones" }
  | { do: "show_podium" }
  | { do: "choose"; way: string }
  | { do: "deal" }
  | { do: "add_bot"; level?: string }
  | { do: "unseat"; seat: number }
  | { do: "move_seat"; seat: number; to: number }
  | { do: "edit" }
  | { do: "edited" }
  | { do: "rematch" }
  | { do: "sit_out" }
  | { do: "doubt"; seat?: number | null }
  | { do: "let_go" }
  | { do: "pick"; keys?: number[] }
  | { do: "pick_rank"; rank: number }
  | { do: "pick_true" }
  | { do: "put_back"; rank?: number | null }
  | { do: "claim"; rank?: number | null }
  | { do: "play"; cards?: number[]; rank?: number | null }
  | { do: "play_true"; rank?: number | null }
  | { do: "skip" }
  | { do: "take_back" }
  | { do: "lift"; count: number }
  | { do: "hide" }
  | { do: "unhide" }
  | { do: "advise" }
  | { do: "pause" }
  | { do: "go_on" }
  | { do: "resign" }
  | { do: "ask_to_go_on" }
  | { do: "hand_to_bot"; level?: string }
  | { do: "take_seat" }
  | { do: "open_cards" }
  | { do: "skip_show" }
  | { do: "reel" };

export interface Hint {
  text: string;
  short: string;
  suggests: Intent | null;
  cards: number[];
  is_routine: boolean;
}

export type Spot =
  | "doubt"
  | "let_go"
  | "play"
  | "pick_true"
  | "skip"
  | "take_back"
  | "popcorn"
  | "beside"
  | "next"
  | "more"
  | "menu";

export interface Action {
  intent: Intent;
  label: string;
  spot: Spot;
  why_not: string;
  is_main: boolean;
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

export interface Notice {
  text: string;
  number: number;
  was_late: boolean;
}

export interface Banner {
  topic: string;
  text: string;
  suggests: Intent | null;
}

export interface Attention {
  title: string;
  rings: number;
  has_sound: boolean;
}

export interface Reaction {
  text: string;
  name: string;
  mood: string;
}

export interface LogLine {
  text: string;
  tone: string;
  private: boolean;
  play: number;
  most_bytes: number;
}

export interface State {
  scene: Scene;
  moment: number;
  table: string;
  game: string;
  game_number: number;
  shout: string;
  facts: string[];
  is_practice: boolean;
  is_lesson: boolean;
  check_words: string;
  onlookers: string;
  in_brief: string[];
  how_to_play: string[];
  tonight: string;
  rules: string[];
  seats: Seat[];
  felt: Felt | null;
  hand: Hand | null;
  holding: string;
  in_the_pile: Tracked[];
  seen_to_take: Tracked[];
  cues: Cue[];
  home: Home | null;
  lobby: LobbyState | null;
  results: Results | null;
  show: Show | null;
  podium: Podium | null;
  invite: PhoneInvite | null;
  closing: Closing | null;
  resumable: boolean;
  instruction: Hint;
  tip: Hint;
  actions: Action[];
  question: Question | null;
  notice: Notice;
  banners: Banner[];
  attention: Attention;
  menu: Row[];
  mutes: Row[];
  taunts: string[];
  reactions: Reaction[];
  log: LogLine[];
  news: string;
  logged: number;
  taps: number;
  seat_words: string;
}
