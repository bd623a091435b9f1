// Runs the mode's query whenever something changes, so that what is on show belongs together.
/** @import { Board, Pane } from "./board.js" */
/** @import { Results } from "./panel.js" */
import { backOff, isPassing } from "./api.js";
import { SLOW_MS, wordsOf } from "./notices.js";
import { showCurl, showResults } from "./panel.js";

/** @typedef {{ panes: Pane[], results: Results }} Scene */

/**
 * Jobs with the same `question` differ only in the grid's version.
 * @typedef {{ question: string, run: (signal: AbortSignal) => Promise<Scene> }} Job
 */

export class Runner {
  /** @type {Job | undefined} */
  #next;
  /** @type {{ job: Job, stop: AbortController, isSlow: boolean } | undefined} */
  #running;
  /** That of the curl line on show. */
  #question = "";

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /**
   * A drag thus has one request in flight, and ends on the newest answer.
   * @param {Job} job
   */
  ask(job) {
    this.#next = job;
    if (this.#running) this.#dropIfOvertaken();
    else void this.#runAll();
  }

  /**
   * Takes the answer off the page, and lets none that is on its way come back.
   * @param {string[]} notes
   */
  clear(notes = []) {
    this.#next = undefined;
    this.#running?.stop.abort();
    this.#showNothing(notes);
  }

  /** @param {string[]} notes */
  #showNothing(notes) {
    this.board.clearPanes();
    showResults({ rows: [], notes });
  }

  #dropIfOvertaken() {
    const running = this.#running;
    if (running?.isSlow && this.#next && this.#next.question !== running.job.question)
      running.stop.abort();
  }

  async #runAll() {
    for (let job = this.#next; job; job = this.#next) {
      this.#next = undefined;
      const running = { job, stop: new AbortController(), isSlow: false };
      this.#running = running;
      if (job.question !== this.#question) showCurl([]);
      this.#question = job.question;
      const timer = setTimeout(() => {
        running.isSlow = true;
        if (!running.stop.signal.aborted) this.#showNothing(["Searching…"]);
        this.#dropIfOvertaken();
      }, SLOW_MS);
      await this.#runOne(job, running.stop.signal, () => clearTimeout(timer));
    }
    this.#running = undefined;
  }

  /** @param {Job} job @param {AbortSignal} signal @param {() => void} onAnswer */
  async #runOne(job, signal, onAnswer) {
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        const { panes, results } = await job.run(signal).finally(onAnswer);
        if (signal.aborted) return;
        this.board.showPanes(panes);
        return showResults(results);
      } catch (error) {
        if (signal.aborted) return;
        this.#showNothing([wordsOf(error) + (isPassing(error) ? " Trying again…" : "")]);
        if (!isPassing(error)) return;
      }
      await backOff(failures);
      if (this.#next) return;
    }
  }
}
