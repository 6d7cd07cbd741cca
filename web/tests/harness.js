// The browsers, the program and a running service, as the tests use them.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

import grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import puppeteer from "puppeteer-core";

export const ROOT = join(import.meta.dirname, "../..");
export const RELEASED = join(ROOT, "tests/data/released/0.1.0");
export const BROWSERS = (process.env.BROWSERS ?? "chromium firefox").split(" ");

export const scratch = mkdtempSync(join(tmpdir(), "cutcard-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** What `cutcard` prints, whatever its exit status. */
export function cutcard(...words) {
  const { stdout, error } = spawnSync("cutcard", words.flat(), { cwd: scratch, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (error) throw error;
  return stdout;
}

/** The proofs in a folder, by their files' names. */
export const proofsIn = (folder) =>
  Object.fromEntries(readdirSync(folder).sort().map((name) => [name.replace(".json", ""), JSON.parse(readFileSync(join(folder, name), "utf8"))]));

/** A phone-sized page. `surprises` gathers its errors, and its requests for anything that `isExpected` is not true of. */
export async function launch(name, isExpected) {
  const names = name === "firefox" ? "firefox || command -v firefox-esr" : "chromium || command -v chromium-browser";
  const browser = await puppeteer.launch({
    browser: name === "firefox" ? name : "chrome",
    executablePath: process.env[name.toUpperCase()] ?? execFileSync("sh", ["-c", `command -v ${names}`], { encoding: "utf8" }).trim(),
    args: name === "firefox" ? [] : ["--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
    defaultViewport: { width: 360, height: 740 },
    timeout: 120_000,
  });
  const [page, surprises] = [await browser.newPage(), []];
  page.on("request", (request) => request.url().startsWith("data:") || isExpected(request.url()) || surprises.push(request.url()));
  page.on("pageerror", (error) => surprises.push(String(error)));
  return { browser, page, surprises };
}

export const fitsPhone = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

const protos = join(ROOT, "proto");
const api = grpc.loadPackageDefinition(
  loadSync(["tables", "rounds", "audit"].map((name) => `cutcard/v1/${name}.proto`), { includeDirs: [protos], keepCase: true, longs: String, defaults: true }),
).cutcard.v1;

let calls = 0;

/** Starts `cutcard serve` on the folder `data`. Its `as(key)` is a backend with that API key. */
export async function serve(data, ...flags) {
  const child = spawn("cutcard", ["serve", "--data", data, "--origin", "casino.example", "--listen", "127.0.0.1:0", ...flags], {
    cwd: scratch,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [line] = await once(createInterface(child.stdout), "line", { signal: AbortSignal.timeout(60_000) });
  const address = /listening on (\S+)/.exec(line)[1];
  const clients = ["Tables", "Rounds", "Audit"].map((name) => new api[name](address, grpc.credentials.createInsecure()));
  const as = (key) => {
    const metadata = new grpc.Metadata();
    if (key) metadata.set("authorization", `Bearer ${key}`);
    const call = (method, request) => {
      const client = clients.find((client) => client[method]);
      return promisify(client[method]).call(client, { id: `call-${++calls}`, round: 1, ...request }, metadata);
    };
    const limits = [{ currency: "GEL", min: "0.20", max: "50" }];
    return {
      call,
      table: (table, ruleset, settings) => call("CreateTable", { table, ruleset, settings: { limits, decision_millis: 600_000, ...settings } }),
      bet: (table, player, spots, more) =>
        call("PlaceBets", { table, player, currency: "GEL", bets: spots.map((spot) => ({ spot, stake: "2", seat: more?.seat })), ...more }),
      proof: async (table, player) => JSON.parse((await call("GetProof", { table, player })).proof),
    };
  };
  const stop = async () => {
    clients.forEach((client) => client.close());
    child.kill();
    await once(child, "exit");
  };
  return { address, as, stop };
}
