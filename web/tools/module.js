// The verifier's WebAssembly module: what it is made from, and how.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";

import { WEB } from "./page.js";

const ROOT = join(WEB, "..");
const FOLDERS = ["crates/api", "crates/core", "crates/wasm", "proto"];
const SOURCE = /\.(rs|toml|proto)$/;
const TEST = /(^|\/)(tests|testing)(\/|\.rs$)/;

/** The SHA-256 of all that goes into the module: our sources but for tests, other crates' versions, and the recipe. */
export function sourcesHash() {
  const files = FOLDERS.flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => relative(ROOT, join(entry.parentPath, entry.name)))
    .filter((path) => SOURCE.test(path) && !TEST.test(path) && !path.startsWith("crates/api/proto/"));
  const hash = createHash("sha256");
  for (const path of [...files.sort(), ".ci/wasm"]) {
    const bytes = readFileSync(join(ROOT, path));
    hash.update(`${path} ${bytes.length}\n`).update(bytes);
  }
  const tree = "tree --locked --package cutcard-wasm --target wasm32-unknown-unknown --edges normal,no-proc-macro --prefix none";
  const crates = execFileSync("cargo", [...tree.split(" "), "--format", "{p} {f}"], { cwd: ROOT, encoding: "utf8" });
  const profiles = readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(/^\[profile\.(release|browser|browser\.package)\]\n(.+\n)*/gm);
  return hash.update(crates.replace(/ \(.*?\)/g, "")).update(String(profiles)).digest("hex");
}

/** Compiles the module and renews its bindings. Returns it gzipped, in base64. */
export function compileModule() {
  const out = mkdtempSync(join(tmpdir(), "cutcard-module-"));
  try {
    execFileSync(join(ROOT, ".ci/wasm"), [out], { stdio: "inherit" });
    for (const name of ["verify.js", "verify.d.ts"]) copyFileSync(join(out, name), join(WEB, "generated", name));
    return gzipSync(readFileSync(join(out, "verify_bg.wasm")), { level: 9 }).toString("base64");
  } finally {
    rmSync(out, { recursive: true });
  }
}
