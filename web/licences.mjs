// The licences of all that the site ships.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

const web = import.meta.dirname;
const root = resolve(web, "..");

/** @typedef {{ name: string, version: string, license: string, source: string | null, manifest_path: string }} Crate */

/** @param {string} command */
function cargo(command) {
  return execFileSync("cargo", command.split(" "), {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });
}

/** @param {string} target */
function ofCrates(target) {
  const linked = cargo(
    `tree --locked -p sema-playground -e normal,no-proc-macro --prefix none --target ${target}`,
  ).split("\n");
  /** @type {Crate[]} */
  const all = JSON.parse(
    cargo(`metadata --locked --format-version 1 --filter-platform ${target}`),
  ).packages;
  return all
    .filter((crate) => crate.source && linked.includes(`${crate.name} v${crate.version}`))
    .map((crate) => {
      const folder = dirname(crate.manifest_path);
      // Each that offers Apache's offers a shorter one too.
      const files = readdirSync(folder).filter((name) => /^LICENSE(?!-APACHE)/.test(name));
      const texts = files.map((name) => readFileSync(join(folder, name), "utf8"));
      return [`${crate.name} (${crate.license})`, ...texts].join("\n\n");
    });
}

/** @param {string[]} inputs */
function ofPackages(inputs) {
  const packages = new Set(
    inputs.flatMap((path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  return [...packages].map(
    (path) => `${basename(path)}\n\n${readFileSync(join(web, path, "LICENSE"), "utf8")}`,
  );
}

/** @param {string[]} inputs The files that were bundled. @param {string} target That of the engine. */
export function licences(inputs, target) {
  const own = `sema\n\n${readFileSync(join(root, "LICENSE-MIT"), "utf8")}`;
  return [own, ...ofPackages(inputs), ...ofCrates(target)].join("\n\n");
}
