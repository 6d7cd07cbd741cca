// The verdict, and the words that go with it.

import type { Opinion } from "../opinion/index.ts";
import { type Content, html, paragraph, theirs } from "../shared/dom.ts";
import { capital, when } from "../shared/words.ts";
import { explain } from "./failure.ts";
import type { Checked, Refused } from "./module.ts";

export interface Verdict {
  /** The page is green for `holds` alone. */
  state: "holds" | "fails" | "unchecked" | "unreadable";
  title: string;
  content: Content;
}

const CLEAN_COPY = "Download the proof again, or ask the casino for it as an attached file or a link, and open that here.";

export function refused(answer: Refused, source: string): Verdict {
  const verdict = (title: string, ...lines: Content[]): Verdict => ({ state: "unreadable", title, content: lines.map((line) => paragraph(line)) });
  const name = theirs(source);
  switch (answer.kind) {
    case "damaged":
      return verdict(
        "This copy is damaged",
        "Its spaces, quotes or apostrophes were changed on the way, as mail and chat programs do. That says nothing about the round or the house.",
        CLEAN_COPY);
    case "other":
      return verdict("This is not a proof", [name, ` is ${answer.what}.`], "A proof is a .json file or a link, which the casino can give you once a round has ended.");
    case "unreadable":
      return verdict("This cannot be checked", [name, " cannot be checked: ", theirs(answer.why), "."], "That says nothing about the round.");
    case "bad_key":
      return verdict("That is not a house’s key", [capital(answer.why), "."], "Paste the whole line that the casino publishes, or leave the key empty.");
    case "bad_witnesses":
      return verdict("That is not a policy of witnesses", [theirs(capital(answer.why)), "."], "Paste the whole of it, or leave it empty.");
  }
}

const NO_CUT =
  "Nobody cut this round: no one but the house added anything to its seed. So the house could not change " +
  "the draws after your bet, but it could have chosen them before.";

/** The page says in its own words that the signer is unchecked, and must not offer the proof's key as the house's. */
const isForPlayers = (warning: string): boolean => !warning.includes("--key");

export function judged({ proof, verification }: Checked, opinion: Opinion, hasKey: boolean): Verdict {
  const { failure, assurance, vouched, unchecked, warnings } = verification;
  if (failure) return { state: "fails", ...explain(failure) };

  const isUncut = assurance === "none" && proof.key !== null;
  const notes = [
    proof.void !== undefined && paragraph("The round was called off, and stakes that were still open came back. The reason given: ", theirs(proof.void)),
    isUncut && paragraph(NO_CUT),
    vouched && paragraph("Witnesses vouch for this round: ", theirs(vouched.witnesses.map(({ witness }) => witness).join(", ")), `. They had seen it by ${when(vouched.by)}.`),
    [...unchecked.map((what) => `not checked: ${what}`), ...warnings.filter(isForPlayers)].map((note) => paragraph(theirs(capital(note)), ".")),
  ];
  const verdict = (state: Verdict["state"], title: string, ...words: Content[]): Verdict => ({ state, title, content: [paragraph(words), notes] });
  if (opinion.state === "objects") {
    return verdict("unchecked", "The two checks disagree", `The house’s own check passes, and the independent one does not. ${opinion.says} Send this proof to the casino’s support.`);
  }
  if (!hasKey) {
    const ask = html("label", { for: "key", class: "ask" }, "Enter the house’s public key");
    return verdict("unchecked", "It adds up, but the signer is unchecked", "Anyone can make up a round that adds up. ", ask, " to see whether the house signed this one.");
  }
  if (unchecked.length > 0) return verdict("unchecked", "Only part of this could be checked");
  if (proof.reported?.length) {
    const title = proof.corrections ? "This round was corrected, and the money is right" : "The money is right for what the dealer reported";
    return verdict("holds", title, "The result is the dealer’s word, which no proof can check. Each return is what the rules give for it, and the house signed for it.");
  }
  const what = proof.bets.length > 0 ? "The draws are the promised ones, each return is what the rules give," : "The draws are the promised ones,";
  const title = `This ${proof.void === undefined ? "" : "void "}round checks out${isUncut ? ", but nobody cut it" : ""}`;
  return verdict("holds", title, proof.key === null ? "Nothing was drawn, each stake was returned," : what, " and the house signed for it.");
}
