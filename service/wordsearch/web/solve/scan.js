// Asking the service about a puzzle.

const PAGE_SIZE = 10_000;
const MOST_LISTED = 50_000;
const READING_SECONDS = 120; // a photo may wait behind others
const QUICKLY_READ = ["text", "plain", "json", "legacy"];

/**
 * Resolves to `{ report, solution }`: the answer of validating, and the solution with its pages
 * joined, which is null if the puzzle is not valid. `reading` and `search` are query parameters.
 */
export async function scan(api, body, { reading, search }) {
  const report = await api.post("v1/validate", body, { query: reading, patience: READING_SECONDS });
  if (!report.valid) return { report, solution: null };
  // A photo or a document is sent and read only once.
  const [puzzle, options] = QUICKLY_READ.includes(report.format) ? [body, reading] : [report.puzzle, {}];
  const fetchPage = (more) =>
    api.post("v1/solve", puzzle, { query: { ...options, ...search, limit: PAGE_SIZE, ...more } });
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
