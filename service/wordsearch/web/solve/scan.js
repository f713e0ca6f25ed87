// Asking the service about a puzzle.

import { api } from "../common/api.js";

const PAGE_SIZE = 10_000;
const MOST_LISTED = 50_000;

/**
 * Resolves to `{ report, solution }`: the answer of validating, and the solution with its pages
 * joined, which is null if the puzzle is not valid. `reading` and `search` are query parameters.
 */
export async function scan(body, { reading, search }, signal) {
  const report = await api.post("v1/validate", body, { query: reading, signal });
  if (!report.valid) return { report, solution: null };
  const fetchPage = (more) =>
    api.post("v1/solve", body, { query: { ...reading, ...search, limit: PAGE_SIZE, ...more }, signal });
  const solution = await fetchPage({ include_leftover: true });
  const occurrences = solution.occurrences.map(withoutCells);
  let offset = solution.next_offset;
  while (offset !== null && offset < MOST_LISTED) {
    const page = await fetchPage({ offset });
    occurrences.push(...page.occurrences.map(withoutCells));
    offset = page.next_offset;
  }
  return { report, solution: { ...solution, occurrences } };
}

// The cells follow from the ends, and are most of an occurrence's memory.
const withoutCells = ({ word, start, direction, endpoint }) => ({ word, start, direction, endpoint });
