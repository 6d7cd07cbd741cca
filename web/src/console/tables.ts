// The operator's tables, live.

import { sign } from "../shared/amounts.ts";
import { html, paragraph } from "../shared/dom.ts";
import { isSetToPause, pause, resume, runs, seesPlayers } from "./actions.ts";
import { dayPanels, today } from "./day.ts";
import type { Identity, Round, Table } from "./messages.ts";
import { openStakes, phase, rulesetOf } from "./rounds.ts";
import { Refused, call } from "./service.ts";
import { type View, button, fill, link, live, title } from "./view.ts";

const TABLES_IN_PAGE = 24;

/** One table. Its links and its buttons stay while its state is refreshed, and so does the focus. */
class Card {
  readonly element: HTMLElement;
  private readonly state = html("div");
  private readonly controls = html("div", { class: "row", hidden: true });
  private readonly pause = this.button("Pause", pause);
  private readonly resume = this.button("Resume", resume);
  private readonly stakes: (round: Round) => Promise<string>;
  private readonly id: string;
  private readonly me: Identity;
  private table?: Table;

  constructor(id: string, me: Identity) {
    [this.id, this.me, this.stakes] = [id, me, openStakes(me)];
    this.controls.append(link("pad", { table: id }, "Dealer’s pad"), this.pause, this.resume);
    this.element = html("section", { class: "panel", "data-table": id }, html("h2", {}, link(seesPlayers(me) ? "round" : "pad", { table: id }, id)), this.state, this.controls);
  }

  private button(name: string, act: (table: Table) => Promise<void>): HTMLElement {
    return button(name, () => this.table && act(this.table), { class: "quiet" });
  }

  async refresh(): Promise<void> {
    const { table } = await call("GetTable", { table: this.id });
    const [{ name }, stakes] = await Promise.all([rulesetOf(table.round), this.stakes(table.round)]);
    this.table = table;
    fill(this.state, [
      html("small", {}, name, table.owner !== this.me.operator && `, run by ${table.owner}`),
      paragraph(html("strong", {}, phase(table.round)), `, round ${table.round.number}`),
      paragraph(stakes),
      table.updating && html("small", {}, "A change waits for the next round."),
      table.closing && html("small", {}, "This is its last round."),
    ]);
    [this.pause.hidden, this.resume.hidden] = [isSetToPause(table), !isSetToPause(table)];
    this.controls.hidden = !runs(this.me, table);
  }
}

export const tablesView: View = async ({ me, asked, signal }) => {
  const [open, list, paging] = [paragraph(), html("div", { class: "cards" }), html("p", { class: "row" })];
  let cards = new Map<string, Card>();
  const trouble = live(signal, async () => {
    const request = { page_size: TABLES_IN_PAGE, page_token: asked.get("page") ?? "" };
    const [{ tables, next_page_token: page }, { totals }] = await Promise.all([call("ListTables", request), seesPlayers(me) ? call("GetTotals") : { totals: [] }]);
    const stakes = totals.filter((each) => sign(each.open) !== 0).map((each) => `${each.open} ${each.currency}`);
    fill(open, seesPlayers(me) && `Open stakes at all tables: ${stakes.join(", ") || "none"}.`);
    fill(paging, [tables.length === 0 && "No table is open.", asked.has("page") && link("tables", {}, "First page"), page && link("tables", { page }, "More tables")]);

    const listed = new Map(tables.map(({ id }) => [id, cards.get(id) ?? new Card(id, me)]));
    for (const [id, card] of cards) if (!listed.has(id)) card.element.remove();
    for (const [id, card] of listed) if (!cards.has(id)) list.append(card.element);
    cards = listed;
    // A guest can lose its place at a table between the two calls.
    await Promise.all([...cards.values()].map((card) => card.refresh().catch((error) => error instanceof Refused && error.status === 404 ? undefined : Promise.reject(error))));
  });
  return [title("Tables"), open, trouble, list, paging, seesPlayers(me) && dayPanels(today(), signal)];
};
