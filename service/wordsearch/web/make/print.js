// The dialog that downloads a PDF. Closing it cancels the download.

import { Actions } from "../common/actions.js";
import { byId, el, saveFile } from "../common/dom.js";
import { showFindings } from "../common/problems.js";
import { PagePreview } from "./page.js";

const dialog = byId("print-dialog");
const form = byId("print-form");
const preview = new PagePreview(byId("print-page"), byId("print-page-problem"), (warnings) => showFindings(byId("print-warnings"), warnings));
const printing = new Actions(byId("print-problem"));
let beyondDialog = {}; // settings of the opened work that the dialog can't show

/** The query parameters for printing a work as the dialog is set. */
export function printOptions(work) {
  const chosen = [...new FormData(form)].filter(([name, value]) => value && name !== "copies");
  // The puzzle's own language wins over the browser's.
  const headings = work.language ? {} : { heading_language: navigator.language };
  return { ...headings, ...beyondDialog, ...Object.fromEntries(chosen) };
}

/** The same as JSON, to be stored. Printing the answers alone is no part of the work. */
export function printSettings(work) {
  const typed = Object.entries(printOptions(work)).map(([name, value]) => [name, /^(true|false|\d)$/.test(value) ? JSON.parse(value) : value]);
  return { solution: false, ...Object.fromEntries(typed), answers_only: undefined };
}

export function setPrintSettings(settings) {
  const { font } = form.elements;
  form.reset();
  beyondDialog = Object.fromEntries(Object.entries(settings).filter(([name, value]) => name === "heading_language" || (name === "name_line" && value)));
  if (settings.font && ![...font.options].some(({ value }) => value === settings.font)) font.append(el("option", {}, settings.font));
  for (const field of [...form.elements].filter(({ name }) => name in settings)) {
    if (field.type === "checkbox") field.checked = field.value === String(settings[field.name]);
    else field.value = settings[field.name] ?? "";
  }
}

/** `onClose` is called when the dialog has gone, with its settings perhaps changed. */
export function openPrintDialog(work, onClose) {
  const { copies } = form.elements;
  byId("copies").hidden = copies.disabled = !work.copies;
  byId("print-note").textContent = [
    work.copies && "One copy is the puzzle in the preview. Of several, each has a different grid.",
    "What you print is saved in the Library, so that you can mend it or print it again.",
  ]
    .filter(Boolean)
    .join(" ");
  form.oninput = ({ target }) => {
    printing.cancel();
    if (target !== copies) preview.show(work, printOptions(work));
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const wanted = work.copies && copies.valueAsNumber > 1 ? work.copies(copies.valueAsNumber) : work;
    const query = { ...printOptions(work), to: "pdf" };
    const download = async (api) => {
      saveFile(await wanted.print(api, query));
      dialog.close();
    };
    printing.replace(download, { button: event.submitter });
  };
  dialog.onclose = onClose;
  byId("print-cancel").onclick = () => dialog.close();
  printing.cancel();
  preview.clear();
  dialog.showModal();
  preview.show(work, printOptions(work));
}
