/** Where the service is, path prefix included: this file is served as ROOT/assets/common/root.js. */
export const ROOT = new URL("../../", import.meta.url);

/** The full address of a path such as "v1/solve". */
export const urlOf = (path) => new URL(path, ROOT);

/** The id in the address of a play link, as it stands there, or null on any other page. */
export const PLAY_ID = location.pathname.slice(ROOT.pathname.length).match(/^play\/([^/]+)/)?.[1] ?? null;
