// Builds the playground into `site/`. With `--serve`, it then serves that on this machine.
//
// `WASM_TOOLCHAIN` can name the prefix of a Rust that has the target, in place of rustup's.

import { execFileSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { build } from "esbuild";
import { licences } from "./licences.mjs";
import { serve } from "./serve.mjs";

const TARGET = "wasm32-unknown-unknown";
const web = import.meta.dirname;
const root = resolve(web, "..");
const work = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "playground");
const site = join(web, "site");

/** @param {string} program @param {string[]} options @param {NodeJS.ProcessEnv} env */
function run(program, options, env = process.env) {
  execFileSync(program, options, { cwd: root, env, stdio: "inherit" });
}

function compileEngine() {
  const prefix = process.env.WASM_TOOLCHAIN;
  // Messages of panics name source files, and the site is made to be published.
  const flags = ["-Clink-arg=-zstack-size=4194304", `--remap-path-prefix=${homedir()}=~`];
  const env = {
    ...process.env,
    PATH: [...(prefix ? [join(prefix, "bin")] : []), process.env.PATH].join(delimiter),
    CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
  };
  const library = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], {
    cwd: root,
    env,
    encoding: "utf8",
  });
  if (!existsSync(library.trim())) run("rustup", ["target", "add", TARGET]);
  run(
    "cargo",
    [
      "build",
      "--locked",
      "-p",
      "sema-playground",
      "--profile",
      "playground",
      "--target",
      TARGET,
      "--target-dir",
      work,
    ],
    env,
  );
  run("cargo", [
    "run",
    "--locked",
    "-p",
    "sema-bindgen",
    join(work, TARGET, "playground/sema_playground.wasm"),
    join(work, "glue"),
  ]);
}

/** Each folder is a language. Its first example is the one with a number in front, which is dropped. */
function examples() {
  const folder = join(web, "playground/examples");
  return readdirSync(folder).flatMap((language) =>
    readdirSync(join(folder, language))
      .sort()
      .map((file) => ({
        language,
        name: file.replace(/^\d+-/, ""),
        text: readFileSync(join(folder, language, file), "utf8"),
      })),
  );
}

async function bundle() {
  writeFileSync(join(work, "examples.json"), JSON.stringify(examples()));
  const common = {
    absWorkingDir: web,
    outdir: site,
    bundle: true,
    minify: true,
    alias: { "#engine": join(work, "glue/engine.js"), "#examples": join(work, "examples.json") },
  };
  const { metafile } = await build({
    ...common,
    metafile: true,
    format: "esm",
    entryPoints: [
      { in: "playground/main.js", out: "playground" },
      { in: "style/playground.css", out: "playground" },
    ],
  });
  await build({
    ...common,
    entryPoints: ["playground/worker.js"],
    logOverride: { "empty-import-meta": "silent" },
  });
  writeFileSync(join(site, "licences.txt"), licences(Object.keys(metafile.inputs), TARGET));
  copyFileSync(join(work, "glue/engine_bg.wasm"), join(site, "engine.wasm"));
  const [page, views] = ["playground/index.html", "views/views.html"].map((path) =>
    readFileSync(join(web, path), "utf8"),
  );
  writeFileSync(
    join(site, "index.html"),
    page.replace("<!-- VIEWS -->", () => views),
  );
}

if (!process.argv.includes("--skip-engine")) compileEngine();
rmSync(site, { recursive: true, force: true });
mkdirSync(site);
await bundle();
console.log(`The site is in ${site}`);
if (process.argv.includes("--serve"))
  console.log(`Open ${(await serve(site, Number(process.env.PORT ?? 8000))).url}`);
