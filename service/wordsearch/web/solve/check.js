// Checking every puzzle of a book or a zip: the offer, the faulty puzzles, and the report.

import { Actions } from "../common/actions.js";
import { announce, byId, el, saveFile } from "../common/dom.js";
import { findingList } from "../common/problems.js";
import { capitalised, formatNumber, isolated, plural } from "../common/text.js";

const CHECKING_SECONDS = 1800;
const MOST_LISTED = 500;

export const isZip = (file) => /\.zip$/i.test(file.name) || /\/(x-)?zip/.test(file.type);

export class BookCheck {
  #actions = new Actions(byId("check-problem"));
  #offered = null; // a request, as `{ body, query }`
  #checked = null; // that of the report; kept, since opening a puzzle takes the file out of the form
  #open;

  /** `open(entry, count)` shows a faulty puzzle, of a file that has that many. */
  constructor(open) {
    this.#open = open;
    byId("check-all").addEventListener("click", ({ target }) => this.#check(target));
    for (const button of byId("check-downloads").querySelectorAll("button")) {
      button.addEventListener("click", () => this.#download(button));
    }
  }

  /** `count` is null if it is not known. */
  offer(body, query, count) {
    this.#offered = { body, query: { ...query, puzzle_index: null } };
    byId("check-all").textContent = count ? `Check all ${plural(count, "puzzle")}` : "Check all puzzles";
    this.#showParts();
  }

  /** The form has changed. A report stays, since the user may be looking through its puzzles. */
  withdrawOffer() {
    this.#offered = null;
    this.#showParts();
  }

  clear() {
    this.#actions.cancel();
    this.#checked = null;
    this.withdrawOffer();
  }

  #showParts() {
    byId("check-all").hidden = !this.#offered;
    byId("check-report").hidden = !this.#checked;
    byId("check").hidden = !(this.#offered || this.#checked);
  }

  #check(button) {
    const request = this.#offered;
    const options = { query: { ...request.query, include_sources: true }, patience: CHECKING_SECONDS };
    const check = async (api) => {
      const report = await api.post("v1/check", request.body, options);
      this.#checked = request;
      this.withdrawOffer();
      this.#show(report);
    };
    this.#actions.replace(check, { button });
  }

  #download(button) {
    const { body, query } = this.#checked;
    const options = { query: { ...query, to: button.value }, patience: CHECKING_SECONDS };
    this.#actions.run(async (api) => saveFile(await api.postForFile("v1/check", body, options)), { button });
  }

  #show({ passed, puzzle_count: count, counts, puzzles }) {
    const faulty = puzzles.filter(({ findings }) => findings.some(isSerious));
    const inFile = Map.groupBy(puzzles, ({ file }) => file);
    const found = Object.entries(counts).map(([severity, number]) => plural(number, severity));
    const summary = `${passed ? "Passed" : "Failed"}: ${found.join(", ")} in ${plural(count, "puzzle")}.`;
    const more = faulty.length - MOST_LISTED;
    const unchecked = puzzles.flatMap(({ findings }) => findings).filter(({ code }) => code === "not_checked");
    const remarks = [...new Set(unchecked.map(({ message }) => message))].slice(0, 5);
    if (more > 0) remarks.unshift(`The CSV report has ${formatNumber(more)} more faulty puzzles.`);
    const itemOf = (entry) => this.#item(entry, inFile.get(entry.file).length, inFile.size);
    byId("check-summary").textContent = summary;
    byId("check-summary").className = `notice ${passed ? (faulty.length > 0 ? "warn" : "good") : "bad"}`;
    byId("faulty").replaceChildren(...faulty.slice(0, MOST_LISTED).map(itemOf));
    byId("check-remarks").textContent = remarks.join(" ");
    byId("check-summary").focus();
    announce(summary);
  }

  #item(entry, countInFile, fileCount) {
    const { file, puzzle_index: index, page_number: page, title, findings, source } = entry;
    const needsFileName = fileCount > 1 || countInFile === 1;
    const parts = [needsFileName && isolated(file), countInFile > 1 && `puzzle ${index + 1}`, page && `page ${page}`];
    const name = capitalised(parts.filter(Boolean).join(", ")) + (title ? `: ${isolated(title)}` : "");
    const onclick = () => this.#open(entry, countInFile);
    const heading = source ? el("button", { type: "button", onclick }, name) : el("strong", {}, name);
    const described = findings.filter(isSerious).map(({ severity, message, cells }) => ({
      message: `${capitalised(severity)}: ${message}`,
      cells,
    }));
    return el("li", {}, heading, findingList(described));
  }
}

export const isSerious = ({ severity }) => severity !== "note";
