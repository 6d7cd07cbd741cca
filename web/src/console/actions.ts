// The changes that need a reason. Buttons are only offered where they can work; it is the service that decides.

import { type Content, html, paragraph } from "../shared/dom.ts";
import type { Identity, Round, Table } from "./messages.ts";
import { isStudio } from "./rounds.ts";
import { change } from "./service.ts";
import { alertLine, button, field, fill, told } from "./view.ts";

export const mayChange = (me: Identity): boolean => me.role === "backend" || me.role === "admin";

export const seesPlayers = (me: Identity): boolean => me.role !== "dealer";

export const deals = (me: Identity, table: Table): boolean =>
  (me.role === "dealer" || me.role === "admin") && table.owner === me.operator && isStudio(table.round);

export const runs = (me: Identity, table: Table): boolean => mayChange(me) && table.owner === me.operator;

/** Asks for a reason, and stays open until `act` has succeeded with one or the person gives up. */
export async function withReason(question: string, effect: Content, verb: string, act: (reason: string) => Promise<void>): Promise<void> {
  const [trouble, confirm] = [alertLine(), html("button", {}, verb)];
  const form = html("form", {},
    html("h2", { id: "question" }, question),
    paragraph(effect),
    field("Reason, which goes in the log and which players can read", "reason", "", { maxlength: 256, pattern: ".*\\S.*" }),
    trouble,
    html("div", { class: "row" }, confirm, button("Leave it", () => dialog.close(), { class: "quiet" })));
  const dialog: HTMLDialogElement = html("dialog", { class: "panel", "aria-labelledby": "question" }, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    await act(String(new FormData(form).get("reason")).trim()).then(() => dialog.close(), (error) => fill(trouble, told(error)));
    confirm.disabled = false;
  });
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  // Chromium gives a field its focus back without a caret, and then drops what is typed or scanned into it.
  const focused = document.activeElement;
  if (focused instanceof HTMLInputElement) {
    focused.blur();
    focused.focus();
  }
}

export const voidRound = ({ table, number }: Round): Promise<void> =>
  withReason(`Void round ${number} at ${table}?`, "Every stake that is still open is returned. This cannot be undone.", "Void the round",
    (reason) => change("VoidRound", { table, round: number, reason }));

export const retract = ({ table, number, dealt }: Round): Promise<void> =>
  withReason(`Take back ${dealt.at(-1)?.what}?`, "The bets stand, and the round waits for that draw again.", "Take it back",
    (reason) => change("RetractDraws", { table, round: number, first: dealt.length - 1, reason }));

export const pause = ({ id: table, round }: Table): Promise<void> =>
  withReason(`Pause ${table}?`, `The pause begins after round ${round.number}, which goes on taking bets. To stop it now, void it too.`, "Pause the table",
    (reason) => change("UpdateTable", { table, paused: true, reason }));

export const resume = ({ id: table }: Table): Promise<void> =>
  withReason(`Resume ${table}?`, "A paused table begins a round at once, and a pause that has not begun is taken back.", "Resume the table",
    (reason) => change("UpdateTable", { table, paused: false, reason }));

export const isSetToPause = (table: Table): boolean => (table.next_settings ?? table.settings).paused;
