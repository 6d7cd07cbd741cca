// Joins a page's markup, style and script into one file. Nothing is minified, so that an auditor can read it.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { buildSync } from "esbuild";

export const WEB = join(import.meta.dirname, "..");

/** @param {string[]} path */
const read = (...path) => readFileSync(join(WEB, ...path), "utf8");

/**
 * The file with all that it imports, after the notices of the libraries among that.
 * @param {string} entry
 */
function bundle(entry) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: WEB,
    entryPoints: [entry],
    bundle: true,
    charset: "utf8",
    format: "esm",
    legalComments: "none",
    metafile: true,
    target: "es2022",
    write: false,
  });
  const libraries = new Set(Object.keys(metafile.inputs).flatMap((path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...libraries].sort().map((folder) => {
    const { name, version } = JSON.parse(read(folder, "package.json"));
    return `/*\n${name} ${version}\n\n${read(folder, "LICENSE").replaceAll("\r", "").trim()}\n*/\n`;
  });
  return `\n${notices.join("")}${outputFiles[0].text}`;
}

/**
 * The page in `src/NAME`, with each `{{mark}}` filled in.
 * @param {string} name
 * @param {Record<string, string>} more
 */
export function page(name, more = {}) {
  const [script, style] = [bundle(`src/${name}/main.ts`), bundle(`src/${name}/style.css`)];
  const hash = (/** @type {string} */ text) => `sha256-${createHash("sha256").update(text).digest("base64")}`;
  /** @type {Record<string, string>} */
  const parts = { script, style, "script-hash": hash(script), "style-hash": hash(style), ...more };
  return read("src", name, "page.html").replace(/\{\{([\w-]+)\}\}/g, (_, mark) => parts[mark]);
}
