// The buttons that download, keep and delete the grid on show, or go back to its original.
/** @import { Navigation } from "./navigation.js" */
/** @import { Playground } from "./playground.js" */
/** @import { Summary } from "./types.js" */
import { readAddress } from "./address.js";
import { byId, dialogById, formById, inputById } from "./dom.js";
import { Editor } from "./editor.js";
import { download, keep, remove } from "./grids.js";
import { listGrids } from "./menu.js";
import { notify, whileBusy, wordsOf } from "./notices.js";
import { sampleKeyOf, sampleName } from "./samples.js";

/** The query on show, to be asked of another grid. */
function sameQuery() {
  const { settings } = readAddress();
  settings.delete("version");
  return settings;
}

/** @param {Playground} playground @param {Navigation} navigation */
export function wireCopies(playground, navigation) {
  /** @type {(id: string, act: (summary: Summary) => unknown) => void} */
  const onClick = (id, act) => {
    byId(id).onclick = async () => {
      try {
        if (playground.session) await act(playground.session.summary);
      } catch (error) {
        notify("edit", error);
      }
    };
  };
  onClick("download", ({ name }) => playground.cells && download(name, playground.cells));
  onClick("original", ({ forked_from: base }) => base && navigation.choose(base.name, sameQuery()));

  onClick("delete", async (summary) => {
    if (!confirm(`Delete “${summary.name}” from the server?`)) return;
    await remove(summary);
    playground.close();
    const names = await listGrids();
    const base = summary.forked_from?.name ?? "";
    if (names.includes(base) || sampleKeyOf(base))
      await navigation.choose(base, sameQuery(), "replace");
    else await navigation.choose(names[0] ?? sampleName("ruins"), undefined, "replace");
  });

  byId("keep-cancel").onclick = () => dialogById("keep-dialog").close();
  onClick("keep", (summary) => {
    [inputById("keep-name").value, byId("keep-error").textContent] = [summary.name, ""];
    dialogById("keep-dialog").showModal();
    formById("keep-form").onsubmit = async (event) => {
      event.preventDefault();
      const name = inputById("keep-name").value;
      try {
        await whileBusy("Saving", Editor.finished());
        await keep(summary, name, playground.past?.version);
        dialogById("keep-dialog").close();
        if (name === summary.name) await playground.session?.reload();
        else await navigation.choose(name, sameQuery());
      } catch (error) {
        byId("keep-error").textContent = wordsOf(error);
      }
    };
  });
}
