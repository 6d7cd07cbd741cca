import type { Decision, Outcome } from "../round/scene.ts";

/** The fields of a proof that the pages use. `docs/fairness.md` describes them all. */
export interface Proof {
  origin: string;
  table: string;
  round: number;
  ruleset: string;
  shoe: string;
  commitment: string;
  server_seed: string;
  cuts: string[];
  openings: string[];
  key: string | null;
  draws: string[];
  /** Only at a studio table. */
  reported?: string[];
  corrections?: { draws: string[]; reason: string; adjustments: Record<string, string> }[];
  outcome?: Outcome;
  void?: string;
  operator?: string;
  player?: string;
  actions: Decision[];
  bets: ProvenBet[];
  log?: { receipts: string[] };
}

export interface ProvenBet {
  id?: string;
  seat?: number;
  spot: string;
  currency?: string;
  opening_stake?: string;
  staked: string;
  returned: string;
  line?: string;
  refund?: "cancelled" | "void";
  accepted_at?: string;
  sale_draws?: string[];
  draws?: string[];
}
