// What several views need of a round.

import { drawRound } from "../round/index.ts";
import type { Scene } from "../round/scene.ts";
import { sum } from "../shared/amounts.ts";
import type { ShownBet } from "../shared/bets.ts";
import type { Content } from "../shared/dom.ts";
import { readRules } from "../shared/rules.ts";
import { count } from "../shared/words.ts";
import type { Answers, Bet, Identity, Round } from "./messages.ts";
import { call } from "./service.ts";

const PHASES: Record<string, string> = {
  PHASE_BETTING: "Taking bets",
  PHASE_CLOSED: "Betting closed",
  PHASE_PLAYING: "Waiting for decisions",
  PHASE_ENDED: "Ended",
  PHASE_VOID: "Void",
  PHASE_PAUSED: "Paused",
  PHASE_WAITING: "About to take bets",
  PHASE_ABANDONED: "Abandoned by a restore",
};
const REFUNDS: Record<string, ShownBet["refund"]> = { BET_RESULT_CANCELLED: "cancelled", BET_RESULT_VOID: "void" };
const MOST_PAGES = 5;

export const phase = ({ phase, awaited }: Round): string =>
  awaited ? `Waiting for ${awaited.what}${awaited.overdue ? ", overdue" : ""}` : (PHASES[phase] ?? phase);

export const isStudio = (round: Round): boolean => round.source === "SOURCE_STUDIO";

export const isOver = (round: Round): boolean => round.server_seed !== "";

export function shownBet({ seat, spot, currency, stake, staked, settlement }: Bet): ShownBet {
  const settled = settlement && { returned: settlement.returned, line: settlement.line, refund: REFUNDS[settlement.result] };
  return { seat, spot, currency, staked, opening: stake === staked ? undefined : stake, ...settled };
}

/** The operator's bets in a round, or one player's: the first 5,000 of them. */
export async function betsIn({ table, number }: Round, player = ""): Promise<{ bets: Bet[]; isWhole: boolean }> {
  const bets: Bet[] = [];
  for (let [pages, token] = [0, ""]; pages < MOST_PAGES; pages++) {
    const page = await call("ListBets", { table, round: number, player, page_token: token });
    bets.push(...page.bets);
    token = page.next_page_token;
    if (token === "") return { bets, isWhole: true };
  }
  return { bets, isWhole: false };
}

/** Says what the operator's players have open in a round. It asks the service only when the round has moved on. */
export function openStakes(me: Identity): (round: Round) => Promise<string> {
  let [sequence, words] = ["", ""];
  return async (round) => {
    if (round.sequence === sequence || me.role === "dealer") return words;
    const { bets, isWhole } = await betsIn(round);
    const open = bets.filter((bet) => !bet.settlement);
    const total = (currency: string): string => `${sum(open.filter((bet) => bet.currency === currency).map((bet) => bet.staked))} ${currency}`;
    const totals = [...new Set(open.map((bet) => bet.currency))].map(total).join(", ");
    words = open.length === 0 && isWhole ? "No open stakes" : `Open: ${isWhole ? "" : "at least "}${totals} on ${count(open.length, "bet")}`;
    sequence = round.sequence;
    return words;
  };
}

const rulesets = new Map<string, Answers["GetRuleset"]["ruleset"]>();

export async function rulesetOf({ ruleset_hash: hash }: Round): Promise<Answers["GetRuleset"]["ruleset"]> {
  const ruleset = rulesets.get(hash) ?? (await call("GetRuleset", { ruleset: hash })).ruleset;
  rulesets.set(hash, ruleset);
  return ruleset;
}

/** The round as a spectator sees it, or as the `viewer` does. */
export async function picture(round: Round, viewer: Partial<Scene> = {}): Promise<Content> {
  const rules = readRules((await rulesetOf(round)).text);
  return drawRound(round.outcome, { rules, viewer: "", seats: [], decisions: [], hands: [], ...viewer });
}
