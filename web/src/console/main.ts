// Signs in, and shows the view that the address names.

import { type Content, byId, flat, html, paragraph, theirs } from "../shared/dom.ts";
import { seesPlayers } from "./actions.ts";
import { dayView } from "./day.ts";
import type { Identity } from "./messages.ts";
import { padView } from "./pad.ts";
import { playerView } from "./player.ts";
import { roundView } from "./round.ts";
import { Refused, call, session } from "./service.ts";
import { tablesView } from "./tables.ts";
import { type View, alertLine, field, fill, title, told } from "./view.ts";

const VIEWS = new Map<string, View>(Object.entries({ tables: tablesView, day: dayView, player: playerView, round: roundView, pad: padView }));

const [header, main] = [byId("header", HTMLElement), byId("main", HTMLElement)];
let me: Identity | undefined;
let visit = new AbortController();

/** Ends the view that is shown, with all that it was waiting for. */
function leave(): AbortSignal {
  visit.abort();
  visit = new AbortController();
  document.querySelector("dialog")?.close();
  main.replaceChildren();
  header.hidden = !me;
  fill(byId("me", HTMLElement), me && [theirs(me.operator), `, ${me.role}, at ${me.origin}`]);
  return visit.signal;
}

function show(content: Content): void {
  main.replaceChildren(...flat(content));
  document.title = `${main.querySelector("h1")?.textContent} · cutcard`;
  main.querySelector("h1")?.focus();
}

async function route(): Promise<void> {
  if (!me) return;
  const signal = leave();
  const [name, query] = location.hash.slice(1).split("?");
  const view = VIEWS.get(name) ?? tablesView;
  for (const link of header.querySelectorAll("a")) {
    link.ariaCurrent = VIEWS.get(link.hash.slice(1)) === view ? "page" : null;
    link.hidden = !seesPlayers(me) && link.hash !== "#tables";
  }
  const content = await view({ me, asked: new URLSearchParams(query), signal, reload: route }).catch((error) => [
    title("That cannot be shown"),
    html("p", { role: "alert" }, told(error)),
  ]);
  if (!signal.aborted) show(content);
}

function signedIn(identity: Identity): Promise<void> {
  me = identity;
  return route();
}

function askForKey(why?: string): void {
  me = undefined;
  leave();
  const trouble = alertLine();
  const form = html("form", { class: "panel" }, field("API key", "key", "", { type: "password" }), trouble, html("button", {}, "Sign in"));
  const failed = (error: unknown): void =>
    fill(trouble, error instanceof Refused && error.status === 401 ? "That is no API key of this service, or it was revoked." : told(error));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    call("SignIn", { key: new FormData(form).get("key") }).then(signedIn, failed);
  });
  show([title("Back office"), why && paragraph(why), form]);
  form.querySelector("input")?.focus();
}

addEventListener("hashchange", route);
session.addEventListener("signed-out", () => me && askForKey("Your sign-in has ended."));
byId("sign-out", HTMLButtonElement).addEventListener("click", () =>
  call("SignOut").then(() => askForKey(), (error) => show([title("You are still signed in"), paragraph(told(error))])));
call("GetIdentity").then(signedIn, () => askForKey());
