// One round: its bets, its picture and its timeline, for all of the operator's players or as one of them saw it.

import type { Scene } from "../round/scene.ts";
import { betTables } from "../shared/bets.ts";
import { type Content, facts, html, paragraph, theirs } from "../shared/dom.ts";
import { when } from "../shared/words.ts";
import { mayChange, voidRound } from "./actions.ts";
import { corrections } from "./corrections.ts";
import { eventList } from "./events.ts";
import type { Bet, Round } from "./messages.ts";
import { betsIn, isOver, isStudio, phase, picture, rulesetOf, shownBet } from "./rounds.ts";
import { call } from "./service.ts";
import { type View, alertLine, button, field, fill, link, panel, search, title, told } from "./view.ts";

const MOST_PLAYERS = 100;

async function saveProof({ table, number }: Round, player: string): Promise<void> {
  const { proof } = await call("GetProof", { table, round: number, player });
  const href = URL.createObjectURL(new Blob([proof], { type: "application/json" }));
  html("a", { href, download: `${table}-${number}-${player || "spectator"}.json` }).click();
  URL.revokeObjectURL(href);
}

function byPlayer({ table, number: round }: Round, bets: Bet[], isWhole: boolean): Content {
  const players = [...new Set(bets.map((bet) => bet.player))];
  return [
    bets.length === 0 && paragraph("None."),
    (!isWhole || players.length > MOST_PLAYERS) && paragraph("Only the first players are listed. Name one below to see all of that player’s."),
    players.slice(0, MOST_PLAYERS).map((player) => [
      html("h3", {}, link("round", { table, round, player }, theirs(player))),
      betTables(bets.filter((bet) => bet.player === player).map(shownBet)),
    ]),
  ];
}

const finder = (table: string, round: string, player: string): Content =>
  search("round",
    field("Table", "table", table),
    field("Round, or empty for the current one", "round", round, { type: "number", min: 1, required: false }),
    field("Player, or empty for all", "player", player, { required: false }));

export const roundView: View = async ({ me, asked, reload }) => {
  const [table, player] = [asked.get("table") ?? "", asked.get("player") ?? ""];
  if (table === "") return [title("A round"), finder("", "", "")];
  const { round } = await call("GetRound", { table, round: asked.get("round") || "0", player });
  const number = Number(round.number);
  const [ruleset, { bets, isWhole }, timeline] = await Promise.all([
    rulesetOf(round),
    betsIn(round, player),
    call("GetTimeline", { table, round: number, player: player || undefined }),
  ]);

  const viewer: Partial<Scene> = player === "" ? {} : {
    viewer: `\u2068${player}\u2069`,
    seats: [...new Set(bets.filter((bet) => shownBet(bet).refund !== "cancelled").map((bet) => bet.seat))],
    // A match's moves are in the timeline, since only a proof tells which hand each belongs to.
    decisions: ruleset.is_match ? [] : timeline.events.flatMap((event) => event.acted ?? []),
  };
  const trouble = alertLine();
  const other = (step: number, name: string): Content => link("round", { table, round: String(number + step), player }, name);
  return [
    title(`${table}, round ${number}`),
    html("p", { class: "row" },
      number > 1 && other(-1, "Round before"),
      player && link("round", { table, round: round.number }, "All players"),
      round.next_commitment && other(1, "Round after")),
    panel(phase(round),
      facts([
        ["Game", theirs(ruleset.name)],
        ["Opened", when(round.opened_at)],
        ["Deadline", !isOver(round) && round.deadline && when(round.deadline)],
        ["Void because", round.void_reason && theirs(round.void_reason)],
        ["Reported", round.dealt.length > 0 && round.dealt.map((draw) => draw.value).join(" ")],
        ["Commitment", html("code", {}, round.commitment)],
        ["Cuts", round.cuts.length > 0 ? html("code", {}, round.cuts.join(" ")) : "None"],
      ]),
      html("div", { class: "row" },
        isOver(round)
          ? button(player ? "Save this player’s proof" : "Save a spectator’s proof", () => saveProof(round, player).catch((error) => fill(trouble, told(error))))
          : button("Refresh", reload, { class: "quiet" }),
        !isOver(round) && mayChange(me) && button("Void", () => voidRound(round).then(reload), { class: "danger" })),
      trouble),
    isStudio(round) && isOver(round) && corrections(me, round, timeline.events, reload),
    panel("Bets", byPlayer(round, bets, isWhole)),
    await picture(round, viewer),
    panel("Timeline",
      player && html("small", {}, "The log does not say whose call was refused, so every refusal of yours in this round is here."),
      !timeline.is_whole && paragraph("This round is too large to show whole. Name a player, or use an export."),
      eventList(timeline.events)),
    finder(table, round.number, player),
  ];
};
