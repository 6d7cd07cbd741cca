// Calls the service that served the page.

import { capital } from "../shared/words.ts";
import type { Answers, Changes } from "./messages.ts";

/** The service refused a call, or could not be reached. */
export class Refused extends Error {
  /** The HTTP status, or 0 if there was no answer. */
  readonly status: number;

  constructor(message: string, status: number) {
    super(`${capital(message)}.`);
    this.status = status;
  }

  /** Whether a change may have happened all the same. */
  get isInDoubt(): boolean {
    return this.status === 0 || this.status >= 500;
  }
}

/** Hears `signed-out` when the service no longer knows the session. */
export const session = new EventTarget();

export async function call<Name extends keyof Answers>(name: Name, request: object = {}): Promise<Answers[Name]> {
  const sent = { method: "POST", headers: { "x-cutcard-console": "1" }, body: JSON.stringify(request), signal: AbortSignal.timeout(30_000) };
  const [response, answer] = await fetch(`console/${name}`, sent)
    .then(async (response) => [response, await response.json()])
    .catch(() => Promise.reject(new Refused("the service does not answer", 0)));
  if (response.ok) return answer;
  if (response.status === 401 && name !== "SignIn") session.dispatchEvent(new Event("signed-out"));
  throw new Refused(answer.message, response.status);
}

/** The ids of the changes that got no sure answer. Sending the same change again is then a retry, and never a second. */
const inDoubt = new Map<string, string>();

export async function change(name: keyof Changes, request: object): Promise<void> {
  const same = JSON.stringify([name, request]);
  const id = inDoubt.get(same) ?? `console-${crypto.getRandomValues(new BigUint64Array(2)).join("-")}`;
  inDoubt.delete(same);
  try {
    await call(name, { id, ...request });
  } catch (error) {
    if (!(error instanceof Refused && error.isInDoubt)) throw error;
    inDoubt.set(same, id);
    throw new Refused("there was no sure answer, so this may or may not have happened. It is safe to send it again", error.status);
  }
}
