// Choosing, making, uploading, downloading and deleting maps.

import { confirmThen } from "../common/confirm.js";
import { byId, closeButton, el, field, openDialog, saveFile } from "../common/dom.js";
import { attempt } from "../common/problems.js";
import { mapFile } from "./service.js";

let listed = null;

const nameOf = (map) => map.name ?? `Map ${map.id.slice(0, 6)}`;

export function connectLibrary(session) {
  byId("map").addEventListener("change", (event) => session.openMap(event.target.value));
  byId("new-map").addEventListener("click", () => askForSize(session));
  byId("delete-map").addEventListener("click", () => askToDelete(session));
  byId("download").addEventListener("click", () => session.map && download(session.map));
  byId("upload").addEventListener("change", async ({ target }) => {
    const [file] = target.files;
    if (file) await session.addMap(file, file.name.replace(/\.map$/i, ""));
    target.value = ""; // so that the same file, once mended, can be chosen again
  });
}

export function showLibrary({ maps, map, waiting }) {
  if (maps !== listed) {
    listed = maps;
    const groups = { Samples: true, "Your maps": false };
    byId("map").replaceChildren(
      ...Object.entries(groups)
        .map(([label, readOnly]) => group(label, maps.filter(({ read_only }) => read_only === readOnly)))
        .filter((each) => each.children.length),
    );
  } else if (waiting) return; // the user may just have chosen another
  if (map && byId("map").value !== map.id) byId("map").value = map.id;
  byId("delete-map").disabled = !map || map.read_only;
}

function group(label, maps) {
  const option = (map) => el("option", { value: map.id }, `${nameOf(map)} · ${map.width} × ${map.height}`);
  return el("optgroup", { label }, maps.map(option));
}

function download(map) {
  return attempt(
    byId("problem"),
    async () => saveFile(new File([await mapFile(map)], `${nameOf(map)}.map`)),
    byId("download"),
  );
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
  const consequence = "This can’t be undone. To keep a copy, download the map first.";
  confirmThen(`Delete “${nameOf(session.map)}”?`, consequence, "Delete", () => session.deleteMap());
}
