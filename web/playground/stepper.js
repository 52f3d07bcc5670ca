// The tab that runs the program. Its worker takes a few steps at a time, so it can always be paused.

import { Decoration, EditorView } from "@codemirror/view";
import { abridged, byId, counted, element, onKeys, span, visible } from "../views/dom.js";
import { LazyList } from "../views/list.js";
import { orNothing } from "./engine.js";
import { breakpointLines, currentLayer, marking } from "./marks.js";
import { rangeOf } from "./protocol.js";
import { showStack } from "./stack.js";
/** @import { Engine } from "./engine.js" */
/** @import { Command, Machine, Protocol, Remark, Span } from "./protocol.js" */

/** In milliseconds. */
const [REDRAW_GAP, RESTART_DELAY] = [80, 300];

export class Stepper {
  /** @type {Protocol["start"][1]} */
  #listing = [];
  /** Null until a run is started. @type {Machine | null} */
  #machine = null;
  /** Each command takes a new one, which ends the one before it. */
  #turn = 0;
  #isRunning = false;
  /** What goes on when input has come. @type {(() => Command) | null} */
  #interrupted = null;
  #timer = 0;
  #list = new LazyList(byId("run"), (address) => this.#row(address));
  #input = /** @type {HTMLInputElement} */ (byId("input"));
  #strict = /** @type {HTMLInputElement} */ (byId("strict"));

  /** @param {EditorView} view @param {Engine} engine */
  constructor(view, engine) {
    this.view = view;
    this.engine = engine;
    const step = (/** @type {Exclude<Command["kind"], "run" | "input">} */ kind) => () =>
      void this.#obey(() => ({ kind }));
    const steps = {
      statement: step("statement"),
      instruction: step("instruction"),
      "back-statement": step("backStatement"),
      "back-instruction": step("backInstruction"),
    };
    for (const [id, action] of Object.entries({
      ...steps,
      go: () => this.runOrPause(),
      reset: () => this.reset(0),
      strict: () => this.reset(0),
      "end-input": () => this.#feed(null),
    })) {
      byId(id).addEventListener("click", action);
    }
    onKeys(byId("run"), {
      ArrowRight: steps.statement,
      ArrowLeft: steps["back-statement"],
      ArrowDown: steps.instruction,
      ArrowUp: steps["back-instruction"],
      Enter: () => this.runOrPause(),
    });
    onKeys(this.#input, { Enter: () => this.#feed(this.#input.value) });
  }

  /** Its tab has come into sight, or gone. */
  refresh() {
    if (!this.#machine && !this.engine.isBusy && !byId("run-panel").hidden)
      void this.#obey(() => ({ kind: "show" }));
  }

  /** Gets ready for a new run. The program may have changed. */
  reset(delay = RESTART_DELAY) {
    this.end();
    this.#timer = window.setTimeout(() => this.refresh(), delay);
  }

  end() {
    // One instruction can take long, and a worker can be ended at any time.
    if (this.engine.isBusy) this.engine.stop();
    const wasStarted = this.#machine !== null;
    [this.#machine, this.#interrupted] = [null, null];
    this.#turn++;
    this.#setRunning(false);
    clearTimeout(this.#timer);
    if (wasStarted)
      queueMicrotask(() => this.view.dispatch({ effects: currentLayer.replace.of([]) }));
  }

  /** @returns {void} */
  runOrPause() {
    if (this.#isRunning) return void this.#obey(() => ({ kind: "show" }));
    if (this.#machine?.state === "finished" || this.#machine?.state === "failed")
      this.#machine = null;
    void this.#obey(() => ({ kind: "run", breakpoints: breakpointLines(this.view.state) }));
  }

  /**
   * Null ends the input. It takes no turn, so a command that is under way goes on. Answers come in
   * order, so when this one comes, that command has finished, is interrupted, or has asked again.
   * @param {string | null} line
   */
  async #feed(line) {
    this.#input.value = "";
    if (!this.#machine && !this.engine.isBusy) void this.#obey(() => ({ kind: "show" }));
    const machine = await orNothing(
      this.engine.ask("machine", { command: { kind: "input", line } }),
    );
    if (!machine || this.engine.isBusy || !this.#machine) return;
    if (this.#interrupted) await this.#obey(this.#interrupted);
    else this.#show((this.#machine = machine));
  }

  /** Gives `command` until it has reached its goal. @param {() => Command} command */
  async #obey(command) {
    const turn = ++this.#turn;
    const refused = (/** @type {string} */ why) => turn === this.#turn && this.#showRefusal(why);
    this.#interrupted = null;
    clearTimeout(this.#timer);
    // After a long run that can take seconds.
    if (this.#machine && command().kind.startsWith("back"))
      byId("run-status").textContent = "Going back…";
    if (!this.#machine) {
      this.engine.open();
      const listing = await orNothing(
        this.engine.ask("start", { strict: this.#strict.checked }),
        refused,
      );
      if (!listing || turn !== this.#turn) return;
      this.#listing = listing;
    }
    for (let drawn = performance.now(); ;) {
      const machine = await orNothing(this.engine.ask("machine", { command: command() }), refused);
      if (!machine || turn !== this.#turn) return;
      this.#machine = machine;
      this.#setRunning(machine.state === "unfinished");
      if (!this.#isRunning) break;
      if (performance.now() - drawn < REDRAW_GAP) continue;
      drawn = performance.now();
      this.#show(machine);
    }
    this.#show(this.#machine);
    if (this.#machine.state !== "waiting") return;
    this.#interrupted = command;
    this.#input.focus();
  }

  /** @param {boolean} isRunning */
  #setRunning(isRunning) {
    if (isRunning !== this.#isRunning) byId("go").textContent = isRunning ? "Pause" : "Run";
    this.#isRunning = isRunning;
  }

  /** @param {string} why */
  #showRefusal(why) {
    [this.#machine, this.#listing, this.#list.current] = [null, [], -1];
    this.#setRunning(false);
    this.#list.redraw(0);
    showStack([]);
    byId("console").replaceChildren();
    byId("run-status").replaceChildren(
      span("error", abridged(why.charAt(0).toUpperCase() + why.slice(1), 300)),
    );
  }

  /** @param {Machine} machine */
  #show(machine) {
    const { state, error, steps, registers, frames, warnings, output, hiddenOutput, input } =
      machine;
    const ends = error?.span ?? (state === "finished" ? null : this.#listing[registers.p][1]);
    this.#list.redraw(this.#listing.length);
    this.#list.choose(ends ? registers.p : -1);
    this.#markSource(steps > 0 ? ends : null, state !== "unfinished");
    showStack(frames);
    const { p, b, t } = registers;
    byId("run-status").replaceChildren(
      element("b", state === "failed" ? "error" : "", summary(machine, ends)),
      ` · ${counted(steps, "step")} · p=${p} b=${b} t=${t}`,
    );
    byId("run-panel").dataset.state = state;

    const remark =
      (/** @type {string} */ severity) =>
      (/** @type {Remark} */ { message, span: at }) =>
        element("p", severity, abridged(`${severity}: line ${at[0][0] + 1}: ${message}`, 300));
    const text = (/** @type {string} */ all) =>
      all
        .split("\n")
        .map((line) => visible(line))
        .join("\n");
    const pane = byId("console");
    pane.replaceChildren(
      ...(input
        ? [
            element(
              "p",
              "faint",
              `input: ${abridged(input.trimEnd().replaceAll("\n", " ⏎ "), 300)}`,
            ),
          ]
        : []),
      ...(hiddenOutput > 0
        ? [element("p", "faint", `… ${counted(hiddenOutput, "byte")} before this`)]
        : []),
      element("samp", "", text(output)),
      ...warnings.map(remark("warning")),
      ...(error ? [error] : []).map(remark("error")),
    );
    pane.scrollTop = pane.scrollHeight;
  }

  /** @param {Span | null} ends @param {boolean} scrolls */
  #markSource(ends, scrolls) {
    const { doc } = this.view.state;
    if (!ends) return this.view.dispatch({ effects: currentLayer.replace.of([]) });
    const range = rangeOf(doc, ends);
    const line = doc.lineAt(range.from);
    const shown = [
      Decoration.line({ class: "current-line" }).range(line.from),
      ...marking("current", { ...range, to: Math.min(range.to, line.to) }),
    ];
    this.view.dispatch({
      effects: [
        currentLayer.replace.of(shown),
        ...(scrolls ? [EditorView.scrollIntoView(range.from, { yMargin: 44 })] : []),
      ],
    });
  }

  /** @param {number} address */
  #row(address) {
    const [instruction, [[line]]] = this.#listing[address];
    const [, [[lineBefore]]] = this.#listing[address - 1] ?? ["", [[-1]]];
    const isFirst = lineBefore !== line;
    return element(
      "div",
      "",
      span("faint", String(address)),
      span("", span("is-keyword", instruction.slice(0, 3)), instruction.slice(3)),
      span("faint", isFirst ? `line ${line + 1}` : ""),
    );
  }
}

/** @param {Machine} machine @param {Span | null} ends */
function summary({ state, steps, result }, ends) {
  const where = ends ? `on line ${ends[0][0] + 1}` : "";
  return {
    paused: steps > 0 ? `Paused ${where}` : "Ready",
    unfinished: "Running",
    waiting: `Waiting for input ${where}`,
    failed: `Failed ${where}`,
    finished: result === null ? "Finished" : `Finished with the result ${result}`,
  }[state];
}
