// The fields of the API's messages that the back office reads, as protobuf's JSON has them: a 64-bit number is a string.

import type { Outcome } from "../round/scene.ts";

export interface Identity {
  origin: string;
  operator: string;
  role: "backend" | "auditor" | "admin";
}

export interface Table {
  id: string;
  owner: string;
  settings: { paused: boolean };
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
  bet_settled?: Settlement;
  round_ended?: { void_reason: string };
  call_refused?: { reason: string };
  service_started?: { version: string };
  store_restored?: object;
}

/** What each call answers. */
export interface Answers {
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
  CloseBetting: object;
  Draw: object;
  UpdateTable: object;
  VoidRound: object;
}
