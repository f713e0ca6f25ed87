// The form's choices, and keeping what was entered while the tab stays open.

import { DIRECTIONS } from "../grid/geometry.js";
import { byId, el } from "../common/dom.js";
import { tabMemory } from "../common/memory.js";
import { describeLevel, LEVELS } from "../common/levels.js";
import { listThemes, themeOptions } from "../common/themes.js";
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
  const levels = Object.entries(LEVELS).map(([value, { name }]) => el("option", { value }, `${value}: ${name}`));
  form.elements.level.append(...levels);
  restore([...form.elements]);
  showWhatApplies();
  form.addEventListener("input", ({ target }) => {
    // A number that is filled in would overrule the level.
    if (target.name === "level" && target.value) fillIn({ count: "", width: "", height: "" });
    fillIn({});
  });
}

/** Sets some fields, as if the user had, but sends no event. */
export function fillIn(values) {
  for (const field of [...form.elements].filter(({ name }) => Object.hasOwn(values, name))) {
    const value = values[field.name] ?? "";
    if (!["radio", "checkbox"].includes(field.type)) field.value = value;
    else field.checked = field.value === "on" ? Boolean(value) : [value].flat().includes(field.value);
  }
  tabMemory.set("recipe", [...new FormData(form)]);
  showWhatApplies();
}

/** Adds the service's themes and shapes. */
export async function loadChoices(api) {
  const { dictionary, shape } = form.elements;
  const [themes, { shapes }] = await Promise.all([listThemes(api), api.get("v1/shapes")]);
  dictionary.replaceChildren(...themeOptions(themes));
  dictionary.value = FIRST_THEME;
  shape.append(...shapes.map(({ name }) => el("option", { value: name }, titleOf(name))));
  restore([dictionary, shape]);
}

/** Selects a line of the list that is in view. */
export function goToLine(number) {
  const field = form.elements[form.elements.origin.value === "book" ? "lists" : "words"];
  const lines = field.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  field.focus();
  field.setSelectionRange(start, start + lines[number - 1].length);
  field.scrollTop = (field.scrollHeight * (number - 3)) / lines.length;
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

function showWhatApplies() {
  const { origin, level, ways } = form.elements;
  for (const part of form.querySelectorAll("[data-origin]")) {
    part.hidden = !part.dataset.origin.split(" ").includes(origin.value);
  }
  ways.hidden = Boolean(level.value);
  byId("level-meaning").hidden = !level.value;
  byId("level-meaning").textContent = level.value && describeLevel(level.value);
}
