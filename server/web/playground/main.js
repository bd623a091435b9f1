// Wires the page's controls to the playground, and opens the first grid.
import { readAddress } from "./address.js";
import { askForToken, token, tokens } from "./api.js";
import { Board } from "./board.js";
import { wireCopies } from "./copies.js";
import { byId, canvasById, inputById } from "./dom.js";
import { FileOpener } from "./files.js";
import { Input, ZOOM_STEP } from "./input.js";
import { wireMenu } from "./menu.js";
import { Navigation } from "./navigation.js";
import { followTheme } from "./palette.js";
import { copyCurl } from "./panel.js";
import { Playground } from "./playground.js";

const board = new Board(canvasById("board"));
const playground = new Playground(board);
const navigation = new Navigation(playground);

function wireQueryControls() {
  for (const form of [byId("toolbar"), byId("options")]) {
    form.onsubmit = (event) => event.preventDefault();
    form.oninput = ({ target }) => {
      const isMode = target instanceof HTMLInputElement && target.name === "mode";
      if (form.id === "toolbar" && !isMode) return playground.showControls();
      playground.update();
      playground.record();
    };
  }
  const slider = inputById("version");
  slider.oninput = () => playground.showVersion(slider.valueAsNumber);
  slider.onchange = async () => {
    await playground.showVersion(slider.valueAsNumber);
    // Back leaves the past in one step.
    playground.record(readAddress().settings.has("version") ? "replace" : "push");
  };
  const inPlace = inputById("in-place");
  inPlace.onchange = () => {
    if (playground.session) playground.session.editInPlace = inPlace.checked;
    playground.repaint();
  };
}

function wirePageControls() {
  byId("zoom-in").onclick = () => board.zoom(ZOOM_STEP);
  byId("zoom-out").onclick = () => board.zoom(1 / ZOOM_STEP);
  byId("zoom-fit").onclick = () => board.fit();
  byId("copy").onclick = copyCurl;
  byId("change-token").hidden = !token();
  byId("change-token").onclick = () => askForToken();
  tokens.addEventListener(
    "change",
    () => void (playground.session?.reload() ?? navigation.followAddress()),
  );
  followTheme(byId("theme"), () => playground.repaint());
}

new Input(board, playground);
new FileOpener((name) => navigation.choose(name));
wireMenu((name) => void navigation.choose(name));
wireCopies(playground, navigation);
wireQueryControls();
wirePageControls();
playground.close();
playground.showControls();
void navigation.followAddress();
