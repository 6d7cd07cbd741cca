// Lays out what was found: the verdict with the bets, then the round, then the steps.

import type { Opinion } from "../opinion/index.ts";
import { drawRound } from "../round/index.ts";
import { betTables } from "../shared/bets.ts";
import { type Content, facts, folded, html, paragraph, theirs } from "../shared/dom.ts";
import type { Proof } from "../shared/proof.ts";
import { readRules } from "../shared/rules.ts";
import { capital, spot, when } from "../shared/words.ts";
import { stepName } from "./failure.ts";
import type { Checked, Verification } from "./module.ts";
import type { Verdict } from "./verdict.ts";

const LOOKS = { holds: ["good", "✓"], fails: ["bad", "✗"], unchecked: ["open", "?"], unreadable: ["open", "?"] };

export function verdictPanel({ state, title, content }: Verdict, ...more: Content[]): Content {
  const [tone, mark] = LOOKS[state];
  return html("section", { class: `panel verdict ${tone}` },
    html("h2", { class: "mark", tabindex: -1 }, html("span", { "aria-hidden": "true" }, `${mark} `), title), content, more);
}

/** When the first bet was taken or, with no bet, when the house committed to the round. */
function timeOf({ bets, log }: Proof): string | undefined {
  const time = bets[0]?.accepted_at ?? /^time (.*)$/m.exec(log?.receipts[0] ?? "")?.[1];
  return time && when(time);
}

/** A later correction, with what it added to or took from each bet. */
function corrected({ bets }: Proof, { draws, reason, adjustments }: NonNullable<Proof["corrections"]>[number]): Content {
  const changed = bets.filter((bet) => Object.hasOwn(adjustments, bet.id ?? ""));
  const signed = (amount: string): string => (amount.startsWith("-") ? amount : `+${amount}`);
  return [
    html("h3", {}, draws.length > 0 ? ["Later corrected to ", theirs(draws.join(" "))] : "Later called off"),
    facts([["Reason", theirs(reason)], ...changed.map((bet): [string, Content] => [spot(bet.spot), theirs(`${signed(adjustments[bet.id ?? ""])} ${bet.currency ?? "GEL"}`)])]),
  ];
}

function summary(proof: Proof, game: unknown, source: string): Content {
  return [
    facts([
      ["Player", proof.player === undefined ? "None: a spectator’s proof" : theirs(proof.player)],
      ["Time", timeOf(proof)],
      ["Game", typeof game === "string" && theirs(game)],
      ["Round", `${proof.round} at table ${proof.table} of ${proof.origin}`],
      ["From", theirs(source)],
    ]),
    betTables(proof.bets.map((bet) => ({ ...bet, currency: bet.currency ?? "GEL", opening: bet.opening_stake }))),
    proof.corrections?.map((correction) => corrected(proof, correction)),
    proof.bets.length > 0 && html("small", {}, "A return includes the stake. Compare these figures with your account."),
  ];
}

const ASSURANCES = {
  none: "Nobody cut this round.",
  seed: "The house could have chosen the draws only together with whoever cut last. It knew them during betting.",
  sha256: "The house could have chosen the draws, or known them during betting, only together with whoever cut.",
  drand: "A public beacon cut this round, so nobody could choose the draws or know them during betting.",
};

function steps(proof: Proof, { checks, failure, assurance }: Verification, opinion: Opinion): Content {
  const step = (tone: string, title: string, ...lines: Content[]): Content =>
    html("li", { class: tone }, html("h3", { class: "mark" }, title), lines.map((line) => html("small", {}, line)));
  const held = [...new Set(checks.map((check) => check.step))].filter((name) => name !== failure?.step);
  const [tone, mark] = LOOKS[({ agrees: "holds", objects: "fails", abstains: "unchecked" } as const)[opinion.state]];
  const code = (values: string[]): Content => values.length > 0 && values.map((value) => html("div", { class: "code" }, value));
  return html("section", { class: "panel" },
    folded("What was checked",
      html("ol", { class: "steps" },
        held.map((name) => step("good", `✓ ${stepName(name)}`, ...checks.filter((check) => check.step === name).map((check) => theirs(capital(check.detail))))),
        failure ? step("bad", `✗ ${stepName(failure.step)}`, theirs(capital(failure.problem)), "Nothing after this was checked.") : undefined,
        step(tone, `${mark} Second opinion on the draws`, opinion.says))),
    folded("The commitment and the cuts",
      paragraph("If you noted the commitment before you bet, or gave a cut, see that they are here."),
      facts([["Commitment", code([proof.commitment])], ["Cuts", code(proof.cuts)], ["Seed", code([proof.server_seed])]]),
      assurance ? paragraph(ASSURANCES[assurance]) : undefined));
}

export function report({ proof, verification, hands }: Checked, opinion: Opinion, verdict: Verdict, source: string): Content {
  const rules = readRules(proof.ruleset);
  const claims = summary(proof, rules.name, source);
  // A failed proof's round may be any shape, and did not happen as it says.
  if (verification.failure) {
    return [verdictPanel(verdict, html("h3", {}, "What the proof claims"), claims), steps(proof, verification, opinion)];
  }
  const seats = [...new Set(proof.bets.filter((bet) => bet.refund !== "cancelled").map((bet) => bet.seat ?? 0))];
  const round = drawRound(proof.outcome, { rules, viewer: "You", seats, decisions: proof.actions, hands });
  const bare = proof.draws.length > 0 && html("section", { class: "felt" }, html("h3", {}, "The draws"), paragraph(proof.draws.join(" ")));
  return [verdictPanel(verdict, claims), round || bare, steps(proof, verification, opinion)];
}
