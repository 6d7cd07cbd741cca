// What every game's picture is told besides its outcome, and the parts that they are all laid out with.

import { type Content, html } from "../shared/dom.ts";
import type { Rules } from "../shared/rules.ts";
import { action } from "../shared/words.ts";

/** An `Outcome` of the API: one game's message, under that game's name. */
export type Outcome = Record<string, unknown>;

export interface Decision {
  seat?: number;
  action: string;
  timed_out?: boolean;
}

/** A hand after which a match went on: how many decisions it had taken by then, and how it stood. */
export interface EarlierHand {
  actions: number;
  outcome: Outcome;
}

export interface Scene {
  rules: Rules;
  /** What the viewer is called: "You", or in the back office the player's id. */
  viewer: string;
  /** The seats on which the viewer has a bet. An open table's only seat is 0. */
  seats: number[];
  decisions: Decision[];
  hands: EarlierHand[];
}

/** Seats count from 1 for people. */
export const seatName = ({ viewer, seats }: Scene, seat: number): string =>
  seats.includes(seat) ? `${viewer} (seat ${seat + 1})` : `Seat ${seat + 1}`;

export const headline = (text: string): Content => html("h3", {}, text);

export const pieces = (content: Content): HTMLElement => html("div", { class: "pieces" }, content);

/** Pieces under a caption. With no pieces there is no caption either. */
export const group = (caption: string, content: Element[], isWinner = false): Content =>
  content.length > 0 && html("figure", { class: isWinner && "winner" }, html("figcaption", {}, caption), pieces(content));

export const groups = (...content: Content[]): Content => html("div", { class: "groups" }, content);

export const decided = (decision: Decision): string =>
  action(decision.action) + (decision.timed_out ? " (time ran out)" : "");

/** The decisions of one seat, in a line. */
export function decisionsOf({ decisions }: Scene, seat: number): Content {
  const own = decisions.filter((decision) => (decision.seat ?? 0) === seat);
  return own.length > 0 && html("small", {}, `Decided: ${own.map(decided).join(", ")}`);
}
