// The dialog that downloads a PDF. Closing it cancels the download.

import { Actions } from "../common/actions.js";
import { byId, saveFile } from "../common/dom.js";
import { PagePreview } from "./page.js";

const dialog = byId("print-dialog");
const form = byId("print-form");
const preview = new PagePreview(byId("print-page"), byId("print-page-problem"));
const printing = new Actions(byId("print-problem"));

/** The query parameters for printing a work as the dialog is set. */
export function printOptions(work) {
  const chosen = [...new FormData(form)].filter(([name, value]) => value && name !== "copies");
  // The puzzle's own language wins over the browser's.
  const headings = work.language ? {} : { heading_language: navigator.language };
  return { ...Object.fromEntries(chosen), ...headings };
}

/** `onClose` is called when the dialog has gone, with its settings perhaps changed. */
export function openPrintDialog(work, onClose) {
  const { copies } = form.elements;
  byId("copies").hidden = copies.disabled = !work.copies;
  byId("print-note").textContent = [
    work.copies && "One copy is the puzzle in the preview. Of several, each has a different grid.",
    work.save && "What you print is saved in the Library, so that you can print it again with its key.",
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
