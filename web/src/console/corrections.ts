// What has been asked and done to put an ended studio round right, and an admin's means to ask or approve.

import { type Content, html, paragraph, theirs } from "../shared/dom.ts";
import { withReason } from "./actions.ts";
import { wish } from "./events.ts";
import type { Correction, Event, Identity, Round } from "./messages.ts";
import { change } from "./service.ts";
import { button, field, panel } from "./view.ts";

/** The requests since the last that took effect. */
function waiting(events: Event[]): Correction[] {
  const since = events.findLastIndex((event) => event.correction_noted?.in_force) + 1;
  return events.slice(since).flatMap((event) => event.correction_asked ?? []);
}

export function corrections(me: Identity, round: Round, timeline: Event[], reload: () => unknown): Content {
  const ask = (draws: string[], verb: string): Promise<unknown> =>
    withReason(`Ask ${wish({ draws, reason: "" })}?`, "Once two admins have asked for the same, each bet is adjusted to what it should have returned.", verb,
      (reason) => change("CorrectRound", { table: round.table, round: round.number, draws, reason })).then(reload);
  const form = html("form", {},
    field("All the true draws, with spaces between", "draws", (round.correction?.draws ?? round.dealt.map((draw) => draw.value)).join(" "), { pattern: ".*\\S.*" }),
    html("div", { class: "row" }, html("button", {}, "Correct"), button("Call the round off", () => ask([], "Ask to call it off"), { class: "danger" })));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void ask(String(new FormData(form).get("draws")).trim().split(/\s+/), "Ask for the correction");
  });
  const [made, asked, isAdmin] = [round.correction, waiting(timeline), me.role === "admin"];
  return (made || asked.length > 0 || isAdmin) && panel("Corrections",
    made && paragraph(html("strong", {}, made.draws.length > 0 ? `Corrected to ${made.draws.join(" ")}: ` : "Called off: "), theirs(made.reason),
      ". The bets and the picture below are as first paid, and the timeline has the adjustments."),
    asked.map((request) => html("div", { class: "row" },
      paragraph(`An admin asks ${wish(request)}: `, theirs(request.reason)),
      isAdmin && button("Approve", () => ask(request.draws, "Approve it")))),
    isAdmin && form);
}
