// A day's totals and significant events. A day is that of the browser's time zone.

import { sign, sum } from "../shared/amounts.ts";
import { type Content, facts, html, paragraph } from "../shared/dom.ts";
import { eventList } from "./events.ts";
import type { Event, Totals } from "./messages.ts";
import { Refused, call } from "./service.ts";
import { type View, field, fill, link, live, panel, search, title } from "./view.ts";

const MOST_EVENTS = 200;

export const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Reads a day page by page. Each `catchUp` goes on from the last, and says how it is getting on in `progress`. */
export class DayReader {
  readonly events: Event[] = [];
  readonly totals = new Map<string, Totals>();
  readonly progress = html("p", { class: "soft", role: "status" }, "Reading the day…");
  private readonly request: { from_millis: number; until_millis: number; player?: string; next?: number };

  constructor(day: string, player?: string) {
    const start = new Date(`${day}T00:00`);
    if (Number.isNaN(start.getTime())) throw new Refused("write the day as 2026-11-30", 400);
    const end = new Date(start.getFullYear(), start.getMonth(), start.getDate() + 1);
    this.request = { from_millis: start.getTime(), until_millis: end.getTime(), player };
  }

  async catchUp(signal: AbortSignal): Promise<void> {
    for (let left = 1; left > 0 && !signal.aborted; ) {
      const page = await call("GetPeriod", this.request);
      [this.request.next, left] = [page.next, page.left];
      this.events.push(...page.events);
      page.totals.forEach((totals) => this.add(totals));
      fill(this.progress, left > 0 && `Reading the day: ${left.toLocaleString("en-GB")} events to go…`);
    }
  }

  private add(more: Totals): void {
    const held = this.totals.get(more.currency);
    for (const name of held ? (["settlements", "staked", "returned", "refunded", "adjusted"] as const) : []) more[name] = sum([more[name], held?.[name] ?? "0"]);
    this.totals.set(more.currency, more);
  }
}

function figures({ currency, settlements, staked, returned, refunded, adjusted }: Totals): Content {
  return html("div", { class: "totals" }, html("h3", {}, currency), facts([
    ["Bets settled", settlements],
    ["Staked", sum([staked], [refunded])],
    ["Returned", sum([returned], [refunded])],
    ["Adjusted", sign(adjusted) !== 0 && adjusted],
    ["GGR", sum([staked], [returned, adjusted])],
    ["Refunded", refunded],
  ]));
}

export function dayPanels(day: string, signal: AbortSignal): Content {
  const [reader, totals, events] = [new DayReader(day), html("div", { class: "cards" }), html("div")];
  const where = ({ table, round }: Event): Content => table && [" · ", link("round", { table, round }, `${table}, round ${round}`)];
  const trouble = live(signal, async () => {
    await reader.catchUp(signal);
    const settled = [...reader.totals.values()].filter((each) => each.settlements !== "0" || sign(each.adjusted) !== 0);
    fill(totals, settled.length > 0 ? settled.map(figures) : paragraph("No bet was settled."));
    fill(events, [
      reader.events.length > MOST_EVENTS && paragraph(`The latest ${MOST_EVENTS} of ${reader.events.length}.`),
      reader.events.length > 0 ? eventList(reader.events.slice(-MOST_EVENTS).reverse(), where) : paragraph("None."),
    ]);
  });
  return [
    panel(`Totals of ${day}`, html("small", {}, `Bets settled on that day in ${ZONE}. Stakes and returns leave refunds out.`), trouble, reader.progress, totals),
    panel("Significant events", html("small", {}, "Voids, retractions, corrections, overdue results, changes to tables, and returns of 100 stakes or more. Newest first."), events),
  ];
}

export const dayView: View = async ({ asked, signal }) => {
  const day = asked.get("day") ?? today();
  return [title("A day"), search("day", field("Day", "day", day, { type: "date" })), dayPanels(day, signal)];
};
