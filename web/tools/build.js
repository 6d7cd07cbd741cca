// See `web/build`.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

import { compileModule, sourcesHash } from "./module.js";
import { WEB, page } from "./page.js";

const { values: options } = parseArgs({ options: { check: { type: "boolean" }, module: { type: "boolean" } } });

/** @param {string} what */
function stale(what) {
  console.error(`${what} Run \`web/build\`, and commit what it writes.`);
  process.exit(1);
}

/**
 * @param {string} name
 * @param {string} fresh
 */
function ship(name, fresh) {
  const path = join(WEB, name);
  if (!options.check) writeFileSync(path, fresh);
  else if (readFileSync(path, "utf8") !== fresh) stale(`${path} is not what its sources give.`);
}

// The module is kept only in the page, beside the hash of what it was compiled from.
const shipped = /data-sources="(\w+)">([^<]+)</.exec(readFileSync(join(WEB, "verifier.html"), "utf8"));
const sources = sourcesHash();
const isCurrent = shipped?.[1] === sources;
if (options.check && !isCurrent) stale("The Rust in web/verifier.html was compiled from other sources than these.");
const module = shipped && isCurrent && !options.module ? shipped[2] : compileModule();

ship("verifier.html", page("verifier", { sources, module }));
ship("../crates/node/src/transport/console/page.html", page("console"));
