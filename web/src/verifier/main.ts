// The page's controls. There is one source at a time, and any change to it, the key or the witnesses takes the verdict away.

import { secondOpinion } from "../opinion/index.ts";
import { type Content, byId, flat } from "../shared/dom.ts";
import { verify } from "./module.ts";
import { report, verdictPanel } from "./report.ts";
import { type Source, Unreadable, fromAddress, fromFile, fromText } from "./source.ts";
import { type Verdict, judged, refused } from "./verdict.ts";

const result = byId("result", HTMLElement);
const pasted = byId("text", HTMLTextAreaElement);
const chooser = byId("file", HTMLInputElement);
const chosen = byId("chosen", HTMLElement);
const typedKey = byId("key", HTMLInputElement);
const builtInKey = byId("house-key", HTMLMetaElement).content;
const typedWitnesses = byId("witnesses", HTMLTextAreaElement);
const builtInWitnesses = byId("house-witnesses", HTMLMetaElement).content;

/** A file or a link. While there is one, the text box is empty. */
let opened: Source | undefined;
let latest = 0;

function forgetVerdict(): number {
  delete document.body.dataset.verdict;
  result.replaceChildren();
  return ++latest;
}

async function examine(source: Source, key: string): Promise<[Verdict, Content]> {
  let verdict: Verdict;
  try {
    const answer = await verify(await source.read(), key, typedWitnesses.value.trim() || builtInWitnesses);
    if (answer.kind === "checked") {
      const opinion = await secondOpinion(answer.proof);
      verdict = judged(answer, opinion, key !== "");
      return [verdict, report(answer, opinion, verdict, source.name)];
    }
    verdict = refused(answer, source.name);
  } catch (error) {
    if (!(error instanceof Unreadable)) reportError(error);
    const why = error instanceof Unreadable ? error.message : "this page failed on it: reload, or use `cutcard verify`";
    verdict = refused({ kind: "unreadable", why }, source.name);
  }
  return [verdict, verdictPanel(verdict)];
}

async function check(): Promise<void> {
  if (pasted.value !== "") open(undefined);
  const turn = forgetVerdict();
  const [verdict, content] = await examine(opened ?? fromText(pasted.value), builtInKey || typedKey.value.trim());
  if (turn !== latest) return;
  result.replaceChildren(...flat(content));
  document.body.dataset.verdict = verdict.state;
  result.querySelector("h2")?.focus();
}

function open(source: Source | undefined, isInAddress = false): void {
  opened = source;
  if (source) pasted.value = "";
  chosen.textContent = source ? `Open: ${source.name}` : "";
  if (!isInAddress && fromAddress(location.hash)) history.replaceState(null, "", location.href.split("#")[0]);
}

function followAddress(): void {
  const source = fromAddress(location.hash);
  if (!source) return;
  open(source, true);
  void check();
}

byId("form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  void check();
});
pasted.addEventListener("input", () => {
  open(undefined);
  forgetVerdict();
});
typedKey.addEventListener("input", forgetVerdict);
typedWitnesses.addEventListener("input", forgetVerdict);
chooser.addEventListener("change", () => {
  if (!chooser.files?.[0]) return;
  open(fromFile(chooser.files[0]));
  // So that choosing the same file again checks it again.
  chooser.value = "";
  void check();
});
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  const file = event.dataTransfer?.files[0];
  open(file && fromFile(file));
  if (!file) pasted.value = event.dataTransfer?.getData("text") ?? "";
  void check();
});
addEventListener("hashchange", followAddress);

byId("asks-key", HTMLElement).hidden = builtInKey !== "";
byId("has-key", HTMLElement).textContent = builtInKey && `Checks against this house’s key: ${builtInKey}`;
followAddress();
