// The fields of the API's messages that the back office reads, as protobuf's JSON has them: a 64-bit number is a string.

import type { Outcome } from "../round/scene.ts";

export interface Identity {
  origin: string;
  operator: string;
  role: "backend" | "auditor" | "admin" | "dealer";
}

export interface Table {
  id: string;
  owner: string;
  settings: { paused: boolean };
  next_settings?: { paused: boolean };
  round: Round;
  updating: boolean;
  closing: boolean;
}

export interface Round {
  table: string;
  number: string;
  phase: string;
  ruleset: string;
  ruleset_hash: string;
  commitment: string;
  cuts: string[];
  opened_at: string;
  deadline?: string;
  outcome?: Outcome;
  server_seed: string;
  void_reason: string;
  next_commitment: string;
  sequence: string;
  source: string;
  awaited?: { index: number; what: string; face_down: boolean; faces: string[]; confirmation: boolean; overdue: boolean };
  dealt: { what: string; value: string }[];
  studio_shoe: string;
  shoe_is_low: boolean;
  correction?: Correction & { outcome?: Outcome };
}

/** Without draws it calls the round off. */
export interface Correction {
  draws: string[];
  reason: string;
}

export interface Settlement {
  player: string;
  seat: number;
  spot: string;
  currency: string;
  stake: string;
  staked: string;
  returned: string;
  result: string;
  line: string;
  /** The player has no other bet open in the round. */
  last: boolean;
}

export interface Bet extends Pick<Settlement, "player" | "seat" | "spot" | "currency" | "stake" | "staked"> {
  settlement?: Settlement;
}

export interface Totals {
  currency: string;
  settlements: string;
  staked: string;
  returned: string;
  refunded: string;
  open: string;
  adjusted: string;
}

/** Has one of the optional fields from `round_opened` on. A `call` is there only if it is the operator's own. */
export interface Event {
  at_millis: string;
  table: string;
  round: string;
  call?: { id: string; key: string; reason: string };
  /** A refusal, in words. */
  message?: string;
  round_opened?: object;
  cuts_added?: { cuts: string[] };
  slip_placed?: { player: string; currency: string; bets: { spot: string; stake: string }[] };
  slip_cancelled?: { slip: string };
  betting_closed?: object;
  drawn?: object;
  acted?: { player: string; seat: number; action: string; price: string; currency: string; timed_out: boolean };
  timed_out?: object;
  presence_set?: { player: string; connected: boolean };
  clocks_restarted?: object;
  round_voided?: { reason: string };
  round_abandoned?: object;
  table_updated?: { settings: { paused: boolean } };
  table_closing?: object;
  draws_reported?: { draws: string[]; dealer: string; device: string };
  draws_retracted?: { first: number; reason: string };
  draws_confirmed?: object;
  shoe_changed?: object;
  result_overdue?: object;
  correction_asked?: Correction;
  correction_noted?: { in_force: boolean };
  bet_adjusted?: { player: string; bet: string; amount: string; currency: string };
  bet_settled?: Settlement;
  round_ended?: { void_reason: string };
  call_refused?: { reason: string; player: string };
  service_started?: { version: string };
  store_restored?: object;
}

export type Changes = Record<
  "ChangeShoe" | "CloseBetting" | "ConfirmDraws" | "CorrectRound" | "Draw" | "ReportDraws" | "RetractDraws" | "UpdateTable" | "VoidRound",
  object
>;

/** What each call answers. */
export interface Answers extends Changes {
  SignIn: Identity;
  SignOut: object;
  GetIdentity: Identity;
  GetPeriod: { events: Event[]; totals: Totals[]; next: number; left: number };
  GetProof: { proof: string };
  GetRound: { round: Round };
  GetRuleset: { ruleset: { name: string; text: string; is_match: boolean } };
  GetTable: { table: Table };
  GetTimeline: { events: Event[]; is_whole: boolean };
  GetTotals: { totals: Totals[] };
  ListBets: { bets: Bet[]; next_page_token: string };
  ListTables: { tables: { id: string }[]; next_page_token: string };
}
