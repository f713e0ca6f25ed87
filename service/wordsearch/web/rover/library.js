// Choosing, making, uploading, downloading and deleting maps.

import { Actions } from "../common/actions.js";
import { confirmThen } from "../common/confirm.js";
import { byId, closeButton, el, field, openDialog, saveFile } from "../common/dom.js";
import { isolated } from "../common/text.js";
import { mapFile } from "./service.js";

const downloads = new Actions(byId("problem"));
let listed = null;

const nameOf = (map) => map.name ?? "Unnamed map";

export function connectLibrary(session) {
  byId("map").addEventListener("change", ({ target }) => session.openMap(target.value));
  byId("new-map").addEventListener("click", () => askForSize(session));
  byId("delete-map").addEventListener("click", () => askToDelete(session));
  byId("download").addEventListener("click", () => download(session));
  byId("upload").addEventListener("change", ({ target }) => {
    const [file] = target.files;
    if (file) session.addMap(file, file.name.replace(/\.map$/i, ""));
    target.value = ""; // so that the same file, once mended, can be chosen again
  });
}

export function showLibrary({ maps, workspace, isOpening, isReady }) {
  const select = byId("map");
  const chosenId = isOpening ? select.value : (workspace?.map.id ?? "");
  if (maps !== listed) {
    listed = maps;
    const groups = { Samples: true, "Your maps": false };
    select.replaceChildren(
      ...Object.entries(groups)
        .map(([label, readOnly]) => group(label, maps.filter(({ read_only }) => read_only === readOnly)))
        .filter((each) => each.children.length),
    );
  }
  if (select.value !== chosenId) select.value = chosenId;
  byId("download").disabled = !isReady;
  byId("delete-map").disabled = !isReady || workspace.map.read_only;
}

function group(label, maps) {
  const option = (map) => el("option", { value: map.id }, `${nameOf(map)} · ${map.width} × ${map.height}`);
  return el("optgroup", { label }, maps.map(option));
}

function download(session) {
  const { workspace } = session;
  const action = async (api) => {
    if (!(await session.save())) return;
    const { map } = workspace; // only now, since saving a stroke on a sample makes a copy
    saveFile(new File([await mapFile(api, map)], `${nameOf(map)}.map`));
  };
  downloads.run(action, { button: byId("download") });
}

function askForSize(session) {
  const name = el("input", { value: "New map", maxlength: 200 });
  const [width, height] = [64, 48].map((value) =>
    el("input", { type: "number", required: true, min: 4, max: 4096, step: 4, value }),
  );
  const onsubmit = () => session.addMap({ width: width.valueAsNumber, height: height.valueAsNumber }, name.value);
  const form = el(
    "form",
    { class: "stack", method: "dialog", onsubmit },
    field("Name", name),
    el("div", { class: "fields" }, field("Width", width), field("Height", height)),
    el("p", { class: "small muted" }, "In tiles: multiples of 4, up to 4,096."),
    el("div", { class: "row actions" }, closeButton("Cancel"), el("button", { class: "primary" }, "Create")),
  );
  openDialog("A new map of dirt", form);
}

function askToDelete(session) {
  const { map } = session.workspace;
  const consequence = "This can’t be undone. To keep a copy, download the map first.";
  confirmThen(`Delete “${isolated(nameOf(map))}”?`, consequence, "Delete", (api) => session.deleteMap(api, map));
}
