// A worker with the engine in it. It starts when it is asked, and so again after it has failed.

/** @import { Program, Protocol } from "./protocol.js" */

/** The engine declines, for a reason that the user can read. */
class Refusal extends Error {}

/** The worker has ended before it could answer. */
class Stopped extends Error {}

export class Engine {
  /** @type {Worker | null} */
  #worker = null;
  /** Answers come in order. @type {{resolve: (answer: never) => void, reject: (error: Error) => void}[]} */
  #waiting = [];

  /** @param {WebAssembly.Module} module @param {() => Program} program @param {(why: string) => void} failed */
  constructor(module, program, failed) {
    this.module = module;
    this.program = program;
    this.failed = failed;
  }

  get isStarted() {
    return this.#worker !== null;
  }

  get isBusy() {
    return this.#waiting.length > 0;
  }

  /**
   * @template {keyof Protocol} Name
   * @param {Name} name @param {Protocol[Name][0]} request @returns {Promise<Protocol[Name][1]>}
   */
  ask(name, request) {
    const worker = this.#worker ?? this.#start();
    // Half of a character is no text to Rust. Its stand-in is as long.
    const whole = (/** @type {string} */ _, /** @type {unknown} */ value) =>
      typeof value === "string" ? value.toWellFormed() : value;
    worker.postMessage(JSON.stringify({ ask: name, ...request }, whole));
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Gives it the whole program as that is now. */
  open() {
    if (this.#worker) this.ask("open", this.program()).catch(() => {});
    else this.#start();
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.splice(0)) reject(new Stopped());
  }

  #start() {
    const worker = (this.#worker = new Worker(new URL("worker.js", import.meta.url)));
    const fail = (/** @type {string} */ why) => {
      if (worker !== this.#worker) return;
      this.stop();
      this.failed(why);
    };
    worker.addEventListener("error", () => fail("its worker has stopped"));
    worker.addEventListener("message", ({ data: reply }) => {
      if ("trap" in reply || worker !== this.#worker) return fail(reply.trap);
      const asker = this.#waiting.shift();
      if ("refusal" in reply) asker?.reject(new Refusal(reply.refusal));
      else asker?.resolve(/** @type {never} */ (reply.answer));
    });
    worker.postMessage(this.module);
    this.open();
    return worker;
  }
}

/**
 * The answer, or null if there is none. A refusal goes to `refused`.
 * @template T @param {Promise<T>} answer @param {(why: string) => void} refused
 */
export async function orNothing(answer, refused = () => {}) {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof Refusal) refused(error.message);
    else if (!(error instanceof Stopped)) throw error;
    return null;
  }
}
