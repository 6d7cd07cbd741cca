// A player's bets of one day, round by round.

import { sum } from "../shared/amounts.ts";
import { betTables } from "../shared/bets.ts";
import { type Content, html, paragraph, theirs } from "../shared/dom.ts";
import { count } from "../shared/words.ts";
import { DayReader, ZONE, today } from "./day.ts";
import { describe, timeOf } from "./events.ts";
import type { Event } from "./messages.ts";
import { shownBet } from "./rounds.ts";
import { type View, field, fill, link, live, panel, search, title } from "./view.ts";

function round(player: string, events: Event[]): Content {
  const [{ table, round }] = events;
  const settled = events.flatMap(({ bet_settled: settlement }) => (settlement ? shownBet({ ...settlement, settlement }) : []));
  const isSettled = events.findLast((event) => !event.bet_adjusted)?.bet_settled?.last ?? !events.some((event) => event.slip_placed);
  return panel(link("round", { table, round, player }, `${table}, round ${round}`),
    html("small", {}, timeOf(events[0])),
    !isSettled && [events.map((event) => event.slip_placed && paragraph(describe(event))), paragraph("Not all of it was settled on this day.")],
    betTables(settled),
    events.map((event) => event.bet_adjusted && paragraph(describe(event))));
}

function listing(player: string, events: Event[]): Content {
  const rounds = new Map<string, Event[]>();
  for (const event of events) {
    const name = `${event.table} ${event.round}`;
    rounds.set(name, [...(rounds.get(name) ?? []), event]);
  }
  const settled = events.flatMap((event) => event.bet_settled ?? []);
  const total = (currency: string): Content => {
    const bets = settled.filter((bet) => bet.currency === currency);
    const [staked, returned] = [sum(bets.map((bet) => bet.staked)), sum(bets.map((bet) => bet.returned))];
    return paragraph(`${count(bets.length, "bet")} settled in ${currency}: ${staked} staked and ${returned} returned, refunds included.`);
  };
  const summary = rounds.size > 0 ? [...new Set(settled.map((bet) => bet.currency))].map(total) : paragraph("No bets on that day. An id must match exactly, letter case included.");
  return [panel([theirs(player), `: ${count(rounds.size, "round")}`], summary), [...rounds.values()].reverse().map((events) => round(player, events))];
}

export const playerView: View = async ({ asked, signal }) => {
  const [player, day] = [asked.get("player") ?? "", asked.get("day") ?? today()];
  const head = [title("A player’s bets"), search("player", field("Player’s id", "player", player), field(`Day, in ${ZONE}`, "day", day, { type: "date" }))];
  if (player === "") return head;
  const [reader, found] = [new DayReader(day, player), html("div", { id: "found" })];
  const trouble = live(signal, async () => {
    await reader.catchUp(signal);
    fill(found, listing(player, reader.events));
  });
  return [head, trouble, reader.progress, found];
};
