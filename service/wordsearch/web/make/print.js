// Downloading a PDF of the previewed puzzle, or of many different copies of it.

import { api } from "../common/api.js";
import { byId, saveFile } from "../common/dom.js";
import { attempt } from "../common/problems.js";

const dialog = byId("print-dialog");

export function openPrintDialog({ puzzle, request }) {
  byId("print-problem").replaceChildren();
  byId("print-cancel").onclick = () => dialog.close();
  byId("print-form").onsubmit = (event) => {
    event.preventDefault();
    const { copies, ...query } = Object.fromEntries(new FormData(event.target));
    const download = async () => {
      saveFile(await (Number(copies) === 1 ? sheet(puzzle, query) : book(request, Number(copies), query)));
      dialog.close();
    };
    attempt(byId("print-problem"), download, event.submitter);
  };
  dialog.showModal();
}

const sheet = (puzzle, query) => api.postForFile("v1/convert", puzzle, { query: { to: "pdf", ...query } });

const book = (generate, copies, query) =>
  api.postForFile("v1/books", { puzzles: [{ generate, copies }] }, { query });
