// A failed step in a player's words, with what to do about it.

import { type Content, html, paragraph, theirs } from "../shared/dom.ts";
import { capital, spot } from "../shared/words.ts";

/** What each step of `verify` is called, and what it means if that step fails. */
export const STEPS: Record<string, { name: string; failed: string }> = {
  commitment: { name: "Commitment", failed: "This is not the round that was promised" },
  cuts: { name: "Cuts", failed: "A cut does not fit" },
  key: { name: "Round’s key", failed: "The round’s key does not follow from its seed" },
  bets: { name: "Bets", failed: "The rules do not allow these bets" },
  actions: { name: "Decisions", failed: "The rules do not allow these decisions" },
  draws: { name: "Draws", failed: "The draws are not the promised ones" },
  outcome: { name: "Result", failed: "The result does not follow from the draws" },
  payouts: { name: "Payouts", failed: "A payout is wrong" },
  corrections: { name: "Corrections", failed: "An adjustment is wrong" },
  log: { name: "Signed log", failed: "This is not what the house signed" },
  witnesses: { name: "Witnesses", failed: "The witnesses do not vouch for this" },
  receipts: { name: "Receipts", failed: "A receipt does not agree" },
};

export const stepName = (step: string): string => STEPS[step]?.name ?? capital(step);

const WRONG_RETURN = /^the return of bet (\d+) \((.*)\) is (.*) in the proof, but (\S+) by the rules$/;
const OTHER_SIGNER = /^the signer is .* by the key that was given$/;

const COMPLAIN =
  "Keep this proof as it is, and send it to the casino’s support with the words above. " +
  "If they do not put it right, send the same to the authority that licenses them.";

export function explain({ step, problem }: { step: string; problem: string }): { title: string; content: Content } {
  const told = (title: string, what: Content, advice: string): { title: string; content: Content } => ({
    title,
    content: [paragraph(html("strong", {}, `${stepName(step)}: `), what), paragraph(html("strong", {}, "What to do: "), advice)],
  });
  const title = STEPS[step]?.failed ?? "This proof fails";
  const [isWrongReturn, number, code, paid, due] = WRONG_RETURN.exec(problem) ?? [];
  if (isWrongReturn) return told(title, [`bet ${number} (`, theirs(spot(code)), ") paid ", theirs(paid), `; the rules give ${due}.`], COMPLAIN);
  if (OTHER_SIGNER.test(problem)) {
    const advice = "Make sure that this page and its key are those of the casino where you played. If they are, send this proof to its support.";
    return told("This proof is not signed with this house’s key", "another key signed it.", advice);
  }
  const first = step === "commitment" ? "If you copied it out of a message, first try the original file or link. If that fails too: " : "";
  return told(title, [theirs(problem), "."], first + COMPLAIN);
}
