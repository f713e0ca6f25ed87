// The form's choices, and keeping what was entered while the tab stays open.

import { DIRECTIONS } from "../grid/geometry.js";
import { api } from "../common/api.js";
import { byId, el } from "../common/dom.js";
import { tabMemory } from "../common/memory.js";
import { dictionaryOptions } from "../common/puzzles.js";
import { titleOf } from "../common/text.js";

const LANGUAGES = "ar az bg cs da de el en es fi fr he hi hu it ja ko nl no pl pt ro ru sv th tr uk zh".split(" ");
const FIRST_THEME = "animals";

export const form = byId("recipe");

/** Adds the choices that need no request, and puts back what was entered before. */
export function prepareForm() {
  const names = new Intl.DisplayNames("en", { type: "language" });
  const languages = LANGUAGES.map((value) => el("option", { value }, names.of(value)));
  form.elements.language.append(...languages.sort((a, b) => a.text.localeCompare(b.text)));
  byId("directions").append(...Object.entries(DIRECTIONS).map(directionSwitch));
  restore([...form.elements]);
  showOrigin();
  form.addEventListener("input", () => {
    tabMemory.set("recipe", [...new FormData(form)]);
    showOrigin();
  });
}

/** Adds the service's dictionaries and shapes. */
export async function loadChoices() {
  const { dictionary, shape } = form.elements;
  const [themes, { shapes }] = await Promise.all([dictionaryOptions(), api.get("v1/shapes")]);
  dictionary.replaceChildren(...themes);
  dictionary.value = FIRST_THEME;
  shape.append(...shapes.map(({ name }) => el("option", { value: name }, titleOf(name))));
  restore([dictionary, shape]);
}

function directionSwitch([value, { arrow, name }]) {
  const input = el("input", { type: "checkbox", name: "directions", value, checked: true, "aria-label": name });
  return el("label", { title: name }, input, el("span", { "aria-hidden": "true" }, arrow));
}

function restore(fields) {
  const saved = tabMemory.get("recipe");
  if (!saved) return;
  const values = new URLSearchParams(saved);
  for (const field of fields.filter(({ name }) => name)) {
    if (["radio", "checkbox"].includes(field.type)) {
      field.checked = values.getAll(field.name).includes(field.value);
    } else if (values.has(field.name)) {
      field.value = values.get(field.name);
    }
  }
}

function showOrigin() {
  const ownWords = form.elements.origin.value === "words";
  byId("own-words").hidden = !ownWords;
  byId("theme").hidden = ownWords;
}
