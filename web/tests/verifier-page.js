// The verifier's page, as a player works it.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { cutcard, launch, scratch } from "./harness.js";

let pages = 0;

/** The address of a page that `cutcard verifier` has written with these flags. */
export function written(...flags) {
  const path = join(scratch, `verifier-${++pages}.html`);
  cutcard("verifier", "--out", path, flags);
  return pathToFileURL(path).href;
}

export async function open(name) {
  const { browser, page, surprises } = await launch(name, (url) => url.startsWith("file:"));

  /** Waits for a verdict. */
  async function shown() {
    await page.waitForSelector("body[data-verdict]");
    return page.evaluate(() => ({
      verdict: document.body.dataset.verdict,
      title: document.querySelector("h2").textContent,
      top: document.querySelector(".verdict").innerText,
      round: document.querySelector(".felt")?.innerText,
      all: document.querySelector("#result").textContent,
    }));
  }

  /** Pastes each text and presses Check. Gives each verdict, and what the second opinion said. */
  const verdicts = (texts) =>
    page.evaluate(async (texts) => {
      const [box, found] = [document.querySelector("textarea"), []];
      for (const text of texts) {
        box.value = text;
        box.dispatchEvent(new Event("input"));
        await new Promise((resolve) => {
          const observer = new MutationObserver(() => document.body.dataset.verdict && resolve(observer.disconnect()));
          observer.observe(document.body, { attributeFilter: ["data-verdict"] });
          document.querySelector("form").requestSubmit();
          // Laying out a whole proof in the box would take most of a test's time.
          box.value = "";
        });
        found.push({ verdict: document.body.dataset.verdict, opinion: document.querySelector(".steps li:last-child")?.className });
      }
      return found;
    }, texts);

  async function paste(proof) {
    const [{ opinion }] = await verdicts([typeof proof === "string" ? proof : JSON.stringify(proof)]);
    return { ...(await shown()), opinion };
  }

  return { browser, page, surprises, shown, verdicts, paste };
}
