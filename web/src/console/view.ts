// What every view is given, and the parts that they share.

import { type Content, flat, html } from "../shared/dom.ts";
import type { Identity } from "./messages.ts";
import { Refused } from "./service.ts";

export interface Visit {
  me: Identity;
  /** What follows the view's name in the address. */
  asked: URLSearchParams;
  /** Aborts when the view is left. */
  signal: AbortSignal;
  /** Shows the view afresh. */
  reload(): void;
}

export type View = (visit: Visit) => Promise<Content>;

const POLL_MILLIS = 2000;

export const address = (view: string, asked: Record<string, string>): string => `#${view}?${new URLSearchParams(asked)}`;

export const link = (view: string, asked: Record<string, string>, ...content: Content[]): HTMLElement =>
  html("a", { href: address(view, asked) }, content);

export const title = (...content: Content[]): HTMLElement => html("h1", { tabindex: -1 }, content);

export const panel = (heading: Content, ...content: Content[]): HTMLElement =>
  html("section", { class: "panel" }, html("h2", {}, heading), content);

/** Replaces what `element` holds, unless it would look the same. So a refresh takes no focus or selection away. */
export function fill(element: HTMLElement, content: Content): void {
  const fresh = element.cloneNode() as HTMLElement;
  fresh.append(...flat(content));
  if (!fresh.isEqualNode(element)) element.replaceChildren(...fresh.childNodes);
}

export function button(name: Content, press: () => unknown, attributes = {}): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, name);
  element.addEventListener("click", press);
  return element;
}

/** A form whose fields go into the address of `view`. */
export function search(view: string, ...fields: Content[]): HTMLElement {
  const form = html("form", { class: "panel" }, fields, html("button", {}, "Show"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const next = address(view, Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()])));
    if (location.hash === next) dispatchEvent(new HashChangeEvent("hashchange"));
    else location.hash = next;
  });
  return form;
}

export const field = (label: string, name: string, value: string, attributes = {}): HTMLElement =>
  html("label", {}, label, html("input", { name, value, required: true, autocomplete: "off", autocapitalize: "off", ...attributes }));

export const alertLine = (): HTMLElement => html("p", { class: "bad mark", role: "alert" });

export function told(error: unknown): string {
  if (error instanceof Refused) return error.message;
  reportError(error);
  return "The page failed. Reload it.";
}

/** Runs `refresh` now and every two seconds, until the view is left. The line that it returns says when that fails. */
export function live(signal: AbortSignal, refresh: () => Promise<void>): HTMLElement {
  const line = alertLine();
  const poll = async (): Promise<void> => {
    if (signal.aborted) return;
    await refresh().then(() => fill(line, false), (error) => fill(line, `${told(error)} What is shown may be out of date.`));
    setTimeout(poll, POLL_MILLIS);
  };
  void poll();
  return line;
}
