// Opens map files. Options belong to one try at one file, and are asked for beside its error.
/** @import { Summary } from "./types.js" */
import { hasCode } from "./api.js";
import { byId, dialogById, formById, inputById } from "./dom.js";
import { COPY_TTL_S, createOwned, remove, uniqueName } from "./grids.js";
import { notify, withdraw, wordsOf } from "./notices.js";

/** The files that others name come last, so that a grid is called after its map. */
const NOT_MAPS = /\.(tsx|tsj|tx|tj|ldtkl|tres|png|pgm)$/i;

/**
 * A grid's name may have only plain letters, digits and a few marks.
 * @param {File[]} files
 */
function nameFor(files) {
  const { name } = files.find((file) => !NOT_MAPS.test(file.name)) ?? files[0];
  const stem = name
    .replace(/\.[^.]*(\.gz)?$/, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "");
  return (stem.match(/\w+(?:[.-]\w+)*/g)?.join("-") ?? "map").slice(0, 128);
}

/**
 * Uploads under the map's own name, or one like it if that is taken.
 * @param {File[]} files
 * @param {string} options As in a query string.
 */
async function upload(files, options) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  const query = new URLSearchParams(`ttl_s=${COPY_TTL_S}&${options.trim()}`).toString();
  const name = nameFor(files);
  try {
    return await createOwned(name, body, query);
  } catch (error) {
    if (!hasCode(error, "version_mismatch")) throw error;
    return createOwned(uniqueName(name), body, query);
  }
}

export class FileOpener {
  /** @type {File[]} */
  #files = [];
  /** What the last try at these files made, which the next replaces. @type {Summary | undefined} */
  #made;

  /** @param {(name: string) => Promise<void>} show */
  constructor(show) {
    this.show = show;
    const picker = inputById("file");
    byId("open-file").onclick = byId("add-files").onclick = () => picker.click();
    picker.onchange = () => {
      this.#take([...(picker.files ?? [])], true);
      picker.value = "";
    };
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      event.preventDefault();
      const files = [...(event.dataTransfer?.files ?? [])];
      this.#take(
        files,
        files.every(({ name }) => NOT_MAPS.test(name)),
      );
    };
    formById("file-form").onsubmit = (event) => {
      event.preventDefault();
      void this.#open();
    };
    byId("file-cancel").onclick = () => dialogById("file-dialog").close();
  }

  /**
   * @param {File[]} given
   * @param {boolean} mayAdd Whether they join the files that an error on show is about.
   */
  #take(given, mayAdd) {
    if (given.length === 0) return;
    if (!mayAdd || !dialogById("file-dialog").open)
      [this.#files, this.#made, inputById("upload-options").value] = [[], undefined, ""];
    const others = this.#files.filter(({ name }) => !given.some((file) => file.name === name));
    this.#files = [...others, ...given];
    void this.#open();
  }

  async #open() {
    try {
      const made = await upload(this.#files, inputById("upload-options").value);
      const [{ name, warnings }, earlier] = [made, this.#made];
      this.#made = made;
      dialogById("file-dialog").close();
      await this.show(name);
      // One that has been edited or kept since is left.
      if (earlier) await remove(earlier, "&if_version=1").catch(() => {});
      const words = warnings.map((warning) => `Warning: ${warning}.`).join(" ");
      if (words) notify("file", words, { label: "Change options…", act: () => this.#ask(words) });
    } catch (error) {
      this.#ask(wordsOf(error));
    }
  }

  /** @param {string} why */
  #ask(why) {
    withdraw("file");
    byId("file-title").textContent = this.#files.map(({ name }) => name).join(", ");
    byId("file-error").textContent = why;
    if (!dialogById("file-dialog").open) dialogById("file-dialog").showModal();
    inputById("upload-options").focus();
  }
}
