// Small helpers for building pages. Strings always become text nodes, never markup.

export const byId = (id) => document.getElementById(id);

/**
 * A new element: `el("a", { href, onclick }, "Text", child)`. An `on…` attribute is a listener,
 * `true` sets an empty attribute, and attributes or children that are null or false are left out.
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isGiven(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter(isGiven));
  return element;
}

const isGiven = (value) => value !== null && value !== undefined && value !== false;

/** Text for screen readers alone. */
export const unseen = (text) => el("span", { class: "visually-hidden" }, text);

/** A control under its label. */
export const field = (label, control) => el("label", { class: "field" }, el("span", {}, label), control);

/** Has a screen reader say `message`. */
export function announce(message) {
  byId("announcer").replaceChildren(el("p", {}, message));
}

/** Shows a modal dialog under `title`, and removes it once it is closed. */
export function openDialog(title, ...children) {
  const dialog = el(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    el("div", { class: "stack" }, el("h2", { dir: "auto" }, title), ...children),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A button that closes the dialog it is in. */
export function closeButton(label) {
  const onclick = (event) => event.target.closest("dialog").close();
  return el("button", { type: "button", onclick }, label);
}

/** Hands a File to the browser as a download. */
export function saveFile(file) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether a key press belongs to a field, a dialog or the browser, and so is no page shortcut. */
export function isTyping(event) {
  const field = 'textarea, select, dialog, input:not([type="checkbox"], [type="radio"])';
  return event.ctrlKey || event.metaKey || event.altKey || Boolean(event.target.closest?.(field));
}
