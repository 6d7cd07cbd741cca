// The log's events, in words.

import { type Content, html, theirs } from "../shared/dom.ts";
import { action, reason, spot } from "../shared/words.ts";
import type { Correction, Event, Settlement } from "./messages.ts";

const quoted = (text: string): Content => ["“", theirs(text), "”"];

function settled({ player, spot: code, staked, returned, currency, result, line }: Settlement): Content {
  const why = result === "BET_RESULT_CANCELLED" ? "cancelled" : result === "BET_RESULT_VOID" ? "void" : reason(line);
  return [theirs(player), `’s ${staked} on ${spot(code)} returns ${returned} ${currency}${why && ` (${why})`}.`];
}

function inStudio(event: Event): Content {
  const { draws_reported: report, draws_retracted: retraction, correction_asked: asked, correction_noted: noted, bet_adjusted: adjusted } = event;
  if (report) return ["The dealer", report.dealer && [" ", theirs(report.dealer)], ` reports ${report.draws.join(" ")}`, report.device && [" from ", theirs(report.device)], "."];
  if (retraction) return [`Draw ${retraction.first + 1} is taken back, with any after it: `, quoted(retraction.reason)];
  if (event.draws_confirmed) return "The dealer confirms it.";
  if (event.shoe_changed) return "The shoe is changed.";
  if (event.result_overdue) return "The dealer’s report is overdue.";
  if (asked) return [`An admin asks ${wish(asked)}: `, quoted(asked.reason)];
  if (noted) return noted.in_force ? "The correction takes effect." : "The correction waits for a second admin.";
  return adjusted && [theirs(adjusted.player), "’s bet ", quoted(adjusted.bet), ` is adjusted by ${adjusted.amount} ${adjusted.currency}.`];
}

export const wish = ({ draws }: Correction): string => (draws.length > 0 ? `to correct the result to ${draws.join(" ")}` : "to call the round off");

export function describe(event: Event): Content {
  const { cuts_added: cut, slip_placed: slip, acted, presence_set: presence, round_ended: ended, table_updated: update } = event;
  if (event.round_opened) return "The house commits to the round.";
  if (cut) return `The round is cut: ${cut.cuts.join(", ")}`;
  if (slip?.bets.length === 0) return [theirs(slip.player), " asks for the draw."];
  if (slip) return [theirs(slip.player), ` bets, in ${slip.currency}: ${slip.bets.map((bet) => `${bet.stake} on ${spot(bet.spot)}`).join("; ")}.`];
  if (event.slip_cancelled) return ["The slip ", quoted(event.slip_cancelled.slip), " is cancelled."];
  if (event.betting_closed) return "Betting closes.";
  if (event.drawn) return "The round is drawn.";
  if (acted) {
    const price = acted.price && `, for ${acted.price} ${acted.currency}`;
    return [theirs(acted.player), `${acted.timed_out ? " is out of time, so the rules decide" : " decides"}: ${action(acted.action)}${price}.`];
  }
  if (event.timed_out) return "The time for a decision runs out.";
  if (presence) return [theirs(presence.player), presence.connected ? " is back." : " has lost the connection."];
  if (event.clocks_restarted) return "The service was out of reach, so every clock starts again.";
  if (event.round_voided) return ["The round is called off: ", quoted(event.round_voided.reason)];
  if (event.round_abandoned) return "A restore abandons the round. Its open bets are not settled.";
  if (update) return [update.settings.paused ? "The table is set to pause" : "The table is set to run", event.call?.reason ? [": ", quoted(event.call.reason)] : "."];
  if (event.table_closing) return "The table is set to close.";
  if (event.bet_settled) return settled(event.bet_settled);
  if (ended) return ended.void_reason ? ["The round ends void: ", quoted(ended.void_reason)] : "The round ends, and its seed is revealed.";
  if (event.call_refused) {
    const { player, reason: code } = event.call_refused;
    return [html("span", { class: "bad mark" }, "Refused: "), theirs(event.message ?? code), ".", player && [" It was for ", theirs(player), "."]];
  }
  if (event.service_started) return `A node starts, at version ${event.service_started.version}.`;
  if (event.store_restored) return "The store is restored from a backup.";
  return inStudio(event) ?? "Something that this page does not know.";
}

const clock = new Intl.DateTimeFormat("en-GB", { hour: "2-digit", minute: "2-digit", second: "2-digit", fractionalSecondDigits: 3 });

export const timeOf = (event: Event): string => clock.format(Number(event.at_millis));

/** The events with their times and calls, and with whatever `where` adds to each. */
export function eventList(events: Event[], where: (event: Event) => Content = () => false): Content {
  const by = ({ call }: Event): Content => call && [" · call ", theirs(call.id), call.key && ` · key ${call.key}`];
  return html("ol", { class: "events" }, events.map((event) => html("li", {}, describe(event), html("small", {}, timeOf(event), where(event), by(event)))));
}
