// Sends the user's edits to a grid, in order. It forks first unless the version is theirs to edit,
// and holds paint for as long as the server is away.
/** @import { Cell, Patch } from "./types.js" */
import { backOff, isPassing } from "./api.js";
import { fork, forkNameFor, isOwned } from "./grids.js";
import { notify, withdraw, wordsOf } from "./notices.js";
import { Session } from "./session.js";

/** Those with work on its way. They outlast the showing of their grid. @type {Set<Editor>} */
const busyEditors = new Set();

window.addEventListener("beforeunload", (event) => {
  if (busyEditors.size > 0) event.preventDefault();
});

/** @param {Patch} patch */
const isPaint = (patch) => Object.keys(patch).every((key) => key === "edits" || key === "legend");

export class Editor {
  /** @type {Patch[]} */
  #queue = [];
  #sending = 0;
  /** @type {Promise<unknown>} */
  #lastTurn = Promise.resolve();
  #emptied = Promise.resolve();
  /** @type {string | undefined} */
  #forkName;

  /**
   * @param {Session} session
   * @param {number | undefined} version A past one, which the first edit forks.
   * @param {{ onFork: (session: Session) => void, onQueue: () => void }} listener
   */
  constructor(session, version, listener) {
    this.session = session;
    this.version = version;
    this.listener = listener;
  }

  /** The edits that are not yet on the server, oldest first. @returns {readonly Patch[]} */
  get held() {
    return this.#queue;
  }

  /** The cells that those edits touch. @returns {Cell[]} */
  get unsent() {
    return this.#queue.flatMap(({ edits = [], barriers = [], links = [] }) => [
      ...edits.flatMap(({ at }) => (at ? [at] : [])),
      ...barriers.flatMap(({ between }) => between),
      ...links.flatMap(({ from, to }) => [from, to]),
    ]);
  }

  /** Resolves once every editor has sent what it holds. */
  static async finished() {
    for (const editor of busyEditors) await editor.#emptied;
  }

  /**
   * One try, for an edit that only makes sense now.
   * @param {Patch} patch
   */
  send(patch) {
    const turn = this.#lastTurn.then(async () => {
      const { summary, editInPlace } = this.session;
      if (this.version || !(isOwned(summary) || editInPlace)) {
        this.#forkName ??= forkNameFor(summary.name);
        await fork(summary, this.#forkName, this.version);
        this.session = await Session.read(this.#forkName);
        this.version = this.#forkName = undefined;
        this.listener.onFork(this.session);
      }
      await this.session.edit(patch);
    });
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }

  /**
   * For an edit that does no harm if it is made twice. It is tried until the server takes it.
   * @param {Patch} patch
   */
  queue(patch) {
    const last = this.#queue.length > this.#sending ? this.#queue.at(-1) : undefined;
    if (last && isPaint(last) && isPaint(patch)) {
      last.edits?.push(...(patch.edits ?? []));
      last.legend = { ...last.legend, ...patch.legend };
    } else this.#queue.push(patch);
    this.listener.onQueue();
    if (!busyEditors.has(this)) this.#emptied = this.#sendQueue();
  }

  async #sendQueue() {
    busyEditors.add(this);
    for (let failures = 0; this.#queue.length > 0;) {
      this.#sending = 1;
      try {
        await this.send(this.#queue[0]);
        withdraw("edit");
      } catch (error) {
        if (isPassing(error)) {
          notify(
            "unsent",
            "Your edits are not saved yet. They will be sent when the server is back.",
          );
          await backOff(failures++);
          continue;
        }
        notify("edit", `Your edit was not made. ${wordsOf(error)}`);
      }
      this.#queue.shift();
      this.#sending = 0;
      this.listener.onQueue();
    }
    busyEditors.delete(this);
    if (busyEditors.size === 0) withdraw("unsent");
  }
}
