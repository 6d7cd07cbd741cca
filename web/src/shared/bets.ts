// A player's bets, with what each staked and returned, and the total.

import { isAmount, sign, sum } from "./amounts.ts";
import { type Content, html, theirs } from "./dom.ts";
import { reason, spot } from "./words.ts";

export interface ShownBet {
  spot: string;
  /** Only in a game that has seats. */
  seat?: number;
  currency: string;
  /** The opening stake, if decisions added to it. */
  opening?: string;
  staked: string;
  /** Absent while the bet is open. */
  returned?: string;
  line?: string;
  refund?: "cancelled" | "void";
}

function result({ staked, returned, line = "", refund }: ShownBet): string {
  if (returned === undefined) return "Open";
  if (refund) return refund === "void" ? "Refunded: the round was void" : "Cancelled";
  if (line === "through-ticket") return "Counted in the ticket’s prize";
  if (!isAmount(staked) || !isAmount(returned)) return "";
  const words = sign(returned) === 0 ? "Lost" : ["Part returned", "Stake returned", "Won"][sign(sum([returned], [staked])) + 1];
  return reason(line) ? `${words}: ${reason(line)}` : words;
}

const row = (name: Content, staked: string, returned: string): HTMLElement =>
  html("tr", {}, html("th", { scope: "row" }, name), [staked, returned].map((text) => html("td", { class: "amount" }, text)));

function table(currency: string, bets: ShownBet[], showsSeats: boolean): Content {
  const name = (bet: ShownBet): Content => [
    theirs(spot(bet.spot)),
    showsSeats && `, seat ${(bet.seat ?? 0) + 1}`,
    html("small", {}, result(bet), bet.opening && `. Raised from ${bet.opening}`),
  ];
  const [stakes, returns] = [bets.map((bet) => bet.staked), bets.flatMap((bet) => bet.returned ?? [])];
  const adds = [...stakes, ...returns].every(isAmount);
  const net = adds && returns.length === bets.length && sum(returns, stakes);
  const balance = net && [`Down ${net.slice(1)} ${currency}`, "Even", `Up ${net} ${currency}`][sign(net) + 1];
  return html("table", { class: "bets" },
    html("thead", {}, html("tr", {},
      html("th", { scope: "col" }, "Bets in ", theirs(currency)),
      ["Stake", "Return"].map((title) => html("th", { scope: "col", class: "amount" }, title)))),
    html("tbody", {}, bets.map((bet) => row(name(bet), bet.staked, bet.returned ?? "–"))),
    adds && html("tfoot", {}, row(["Total", html("small", {}, balance)], sum(stakes), returns.length > 0 ? sum(returns) : "–")));
}

/** One table for each currency. A return includes the stake. */
export function betTables(bets: ShownBet[]): Content {
  const showsSeats = new Set(bets.map((bet) => bet.seat ?? 0)).size > 1;
  const currencies = [...new Set(bets.map((bet) => bet.currency))];
  return currencies.map((currency) => table(currency, bets.filter((bet) => bet.currency === currency), showsSeats));
}
