// Lines on a grid. No DOM.
//
// A grid is rows of letters, with null for a blank. A cell is `{ row, col }`, a line is
// `{ start, endpoint }`, and a point is `{ x, y }`, measured in cells from the top left corner.

export const DIRECTIONS = {
  E: { arrow: "→", name: "right" },
  W: { arrow: "←", name: "left" },
  S: { arrow: "↓", name: "down" },
  N: { arrow: "↑", name: "up" },
  SE: { arrow: "↘\uFE0E", name: "down and right" }, // U+FE0E asks for the arrow, not its emoji
  NW: { arrow: "↖\uFE0E", name: "up and left" },
  NE: { arrow: "↗\uFE0E", name: "up and right" },
  SW: { arrow: "↙\uFE0E", name: "down and left" },
};

export const sameCell = (a, b) => a.row === b.row && a.col === b.col;
export const centreOf = ({ row, col }) => ({ x: col + 0.5, y: row + 0.5 });
export const cellAt = ({ x, y }) => ({ row: Math.floor(y), col: Math.floor(x) });
export const letterAt = (grid, { row, col }) => grid[row]?.[col] ?? null;

/** The line that is one cell. */
export const dotAt = (cell) => ({ start: cell, endpoint: cell });

export function cellsOf({ start, endpoint }) {
  const [down, across] = [endpoint.row - start.row, endpoint.col - start.col];
  return Array.from({ length: Math.max(Math.abs(down), Math.abs(across)) + 1 }, (_, index) => ({
    row: start.row + index * Math.sign(down),
    col: start.col + index * Math.sign(across),
  }));
}

export const covers = (line, cell) =>
  touches(line, { top: cell.row, bottom: cell.row + 1, left: cell.col, right: cell.col + 1 }) &&
  cellsOf(line).some((other) => sameCell(other, cell));

/** Whether the box around a line meets an area, whose `bottom` and `right` are exclusive. */
export const touches = ({ start, endpoint }, area) =>
  Math.max(start.row, endpoint.row) >= area.top &&
  Math.min(start.row, endpoint.row) < area.bottom &&
  Math.max(start.col, endpoint.col) >= area.left &&
  Math.min(start.col, endpoint.col) < area.right;

/**
 * The line from `start` towards `point`, turned to the nearest of the eight directions.
 * It ends at the cell nearest to the point, or earlier at a blank or the edge of the grid.
 */
export function snap(grid, start, point) {
  if (sameCell(start, cellAt(point))) return dotAt(start);
  const [dx, dy] = [point.x - centreOf(start).x, point.y - centreOf(start).y];
  const eighth = Math.PI / 4;
  const angle = Math.round(Math.atan2(dy, dx) / eighth) * eighth;
  const [across, down] = [Math.round(Math.cos(angle)), Math.round(Math.sin(angle))];
  const steps = Math.round((dx * across + dy * down) / (across ** 2 + down ** 2));
  let endpoint = start;
  for (let step = 0; step < steps; step++) {
    const next = { row: endpoint.row + down, col: endpoint.col + across };
    if (letterAt(grid, next) === null) break;
    endpoint = next;
  }
  return { start, endpoint };
}
