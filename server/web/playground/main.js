// Wires the page's controls to the playground, and opens the first grid.
/** @import { GridList } from "gridpath-client" */
import { askForToken, hasCode, request, token } from "./api.js";
import { Board } from "./board.js";
import { byId, canvasById, inputById, selectById } from "./dom.js";
import { Input, ZOOM_STEP } from "./input.js";
import { followTheme } from "./palette.js";
import { SAMPLE_PREFIX, copyCurl, hideNotice, showGridMenu, showNotice, wordsOf } from "./panel.js";
import { Playground } from "./playground.js";
import { SAMPLES } from "./samples.js";
import { createFromFile, createScratch } from "./session.js";
import { CannotShow, undrawable } from "./worlds.js";

const REFRESH_MS = 1500;
const MENU_GRIDS = 200;

const board = new Board(canvasById("board"));
const playground = new Playground(board);

/** @param {string} key */
async function openSample(key) {
  const { upload, start, goal } = SAMPLES[key];
  const { name } = await createScratch(`sample-${key}`, upload());
  await playground.open(name, { start, goal });
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  const { name, warnings } = await createFromFile(file, inputById("upload-options").value);
  await playground.open(name);
  if (warnings.length > 0) showNotice(warnings.join(" "));
}

async function listGrids() {
  /** @type {GridList} */
  const { grids } = await request({ method: "GET", path: `v1/grids?limit=${MENU_GRIDS}` });
  showGridMenu(
    grids.map(({ name }) => name),
    playground.session?.summary.name,
  );
  return grids;
}

/**
 * Opens the first grid that can be drawn, or else a sample.
 * @param {GridList["grids"]} grids
 */
function openDefault(grids) {
  const first = grids.find((grid) => undrawable(grid).length === 0);
  return first ? playground.open(first.name) : openSample("ruins");
}

/** Opens the grid in the address, or else the server's first. Failing that, it says why. */
async function begin() {
  const grids = await listGrids();
  const name = location.hash.slice(1) || grids[0]?.name;
  if (!name) return openDefault(grids);
  try {
    await playground.open(name);
  } catch (error) {
    // With a read token no sample can be made, and the first error is still the one to tell.
    await openDefault(grids).catch(() => {});
    showNotice(error);
  }
}

/** Keeps up with other clients' edits. Each failure is told once, and taken back when it ends. */
async function keepRefreshing() {
  let failure = "";
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    if (document.hidden || !playground.session) continue;
    try {
      await playground.session.refresh();
      if (failure) {
        hideNotice();
        playground.update(); // The query on show may have failed too, or the game's stream closed.
      }
      failure = "";
    } catch (error) {
      if (error instanceof CannotShow) {
        // Another client has made a world of the grid, so routes would not fit the picture.
        playground.session = undefined;
        await begin().catch(showNotice);
        continue;
      }
      if (failure !== wordsOf(error)) showNotice(error);
      failure = wordsOf(error);
      // The user has closed the token dialog: leave it closed until they ask for it.
      if (hasCode(error, "unauthorized")) playground.session = undefined;
    }
  }
}

function wireGridControls() {
  const [menu, file, inPlace] = [selectById("grid"), inputById("file"), inputById("in-place")];
  menu.onchange = () => {
    const isSample = menu.value.startsWith(SAMPLE_PREFIX);
    const opening = isSample
      ? openSample(menu.value.slice(SAMPLE_PREFIX.length))
      : playground.open(menu.value);
    opening.catch((/** @type {unknown} */ error) => {
      menu.value = playground.session?.summary.name ?? "";
      showNotice(error);
    });
  };
  // Other clients make and delete grids. If the server is in trouble, keepRefreshing says so.
  menu.onpointerenter = menu.onfocus = () => {
    if (playground.session) listGrids().catch(() => {});
  };
  window.onhashchange = () => playground.open(location.hash.slice(1)).catch(showNotice);
  byId("open-file").onclick = () => file.click();
  file.onchange = () => {
    openFile(file.files?.[0]).catch(showNotice);
    file.value = "";
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    openFile(event.dataTransfer?.files[0]).catch(showNotice);
  };
  inPlace.onchange = () => {
    if (playground.session) playground.session.editInPlace = inPlace.checked;
    playground.showGrid([]);
  };
}

function wireViewControls() {
  for (const form of [byId("toolbar"), byId("options")]) {
    form.oninput = playground.update;
    form.onsubmit = (event) => event.preventDefault();
  }
  byId("zoom-in").onclick = () => board.zoom(ZOOM_STEP);
  byId("zoom-out").onclick = () => board.zoom(1 / ZOOM_STEP);
  byId("zoom-fit").onclick = () => board.fit();
  byId("copy").onclick = copyCurl;
  byId("dismiss").onclick = hideNotice;
  byId("change-token").hidden = !token();
  byId("change-token").onclick = async () => {
    if (await askForToken()) begin().catch(showNotice);
  };
  followTheme(byId("theme"), () => playground.showGrid());
}

new Input(board, playground);
wireGridControls();
wireViewControls();
playground.update();
begin().catch(showNotice);
void keepRefreshing();
