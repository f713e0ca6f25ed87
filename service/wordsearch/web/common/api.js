// The client of the public API. Paths are relative to the service, as in "v1/solve".

import { askForKey, currentKey } from "./key.js";
import { urlOf } from "./root.js";

const PATIENCE_SECONDS = 20;
const SLOWEST_BYTES_PER_SECOND = 16_384; // the service's own limit for an upload

// The service words these refusals for programmers, with ids and the names of headers.
const PLAIN_DETAILS = {
  unauthorized: "This service needs a key. Whoever runs it can give you one.",
  not_found: "That is no longer there. It may have been deleted.",
  internal_error: "Something went wrong in the service.",
};

/** A failed request. `code` and `errors` are those of the service's problem document. */
export class Problem extends Error {
  constructor({ detail, code = "unknown", status = 0, errors = [] }) {
    super(detail);
    Object.assign(this, { name: "Problem", code, status, errors });
  }

  /** Whether the same request may succeed later. */
  get isTemporary() {
    return ["network", "no_answer", "timeout", "rate_limited"].includes(this.code) || this.status >= 500;
  }
}

/** For `.catch`: gives null for something that is not there, and passes other failures on. */
export function unlessGone(problem) {
  if (problem.code !== "not_found") throw problem;
  return null;
}

/**
 * A client whose requests all end when `signal` is aborted.
 *
 * Each call resolves to the parsed answer (null for 204) or rejects with a Problem. A body is sent as
 * JSON, unless it is a Blob or FormData. Options: `query`, and `patience`, the seconds to wait for
 * an answer. An upload gets more time according to its size. `getAll` follows a list's cursor to its
 * end, and gives the items of `field` from every page.
 */
export function clientFor(signal) {
  const call = (method, read, path, options, body) => send(method, path, { signal, ...options, body, read });
  return {
    signal,
    get: (path, options) => call("GET", readJson, path, options),
    getAll: (path, field) => allPages(field, (query) => call("GET", readJson, path, { query })),
    post: (path, body, options) => call("POST", readJson, path, options, body),
    put: (path, body, options) => call("PUT", readJson, path, options, body),
    patch: (path, body, options) => call("PATCH", readJson, path, options, body),
    delete: (path, options) => call("DELETE", readJson, path, options),
    getFile: (path, options) => call("GET", readFile, path, options),
    postForFile: (path, body, options) => call("POST", readFile, path, options, body),
  };
}

/** For requests that nothing cancels, such as tidying up. An action is given a client of its own. */
export const api = clientFor(new AbortController().signal);

async function allPages(field, getPage) {
  const items = [];
  let cursor = null;
  do {
    const page = await getPage({ limit: 1000, cursor });
    items.push(...page[field]);
    cursor = page.next_cursor;
  } while (cursor);
  return items;
}

async function send(method, path, { query = {}, body, ...options }) {
  const url = urlOf(path);
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values ?? []].flat()) url.searchParams.append(name, value);
  }
  const isJson = body !== undefined && !(body instanceof Blob || body instanceof FormData);
  const content = isJson ? JSON.stringify(body) : body;
  for (;;) {
    const key = currentKey();
    const headers = {
      ...(isJson && { "Content-Type": "application/json" }),
      ...(key && { Authorization: `Bearer ${key}` }),
    };
    try {
      return await exchange(url, { method, headers, body: content }, options);
    } catch (problem) {
      const hasNewKey = problem.status === 401 && (key !== currentKey() || (await askForKey()));
      if (!hasNewKey) throw problem;
    } finally {
      options.signal.throwIfAborted(); // an answer that came just before the cancellation is dropped too
    }
  }
}

async function exchange(url, request, { signal, read, patience = PATIENCE_SECONDS }) {
  const deadline = new AbortController();
  const giveUpIn = (seconds) => setTimeout(() => deadline.abort(), 1000 * seconds);
  let timer = giveUpIn(patience + sizeOf(request.body) / SLOWEST_BYTES_PER_SECOND);
  try {
    const response = await fetch(url, { ...request, signal: AbortSignal.any([signal, deadline.signal]) });
    // A large answer on a slow link is not a lost one, so the wait starts again with every chunk.
    const body = await readBody(response, () => {
      clearTimeout(timer);
      timer = giveUpIn(patience);
    });
    if (!response.ok) throw await readProblem(body, response);
    return await read(body, response);
  } catch (error) {
    if (error instanceof Problem) throw error;
    if (deadline.signal.aborted) throw new Problem({ code: "no_answer", detail: "The service did not answer in time." });
    throw new Problem({ code: "network", detail: "The service could not be reached. Check the connection." });
  } finally {
    clearTimeout(timer);
  }
}

function sizeOf(body) {
  const parts = body instanceof FormData ? [...body.values()] : [body ?? ""];
  return new Blob(parts).size;
}

async function readBody(response, onProgress) {
  const chunks = [];
  const reader = response.body?.getReader();
  while (reader) {
    onProgress();
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
  }
  return new Blob(chunks, { type: response.headers.get("Content-Type") ?? "" });
}

const readJson = async (body) => (body.size === 0 ? null : JSON.parse(await body.text()));

async function readProblem(body, { status }) {
  // A proxy in front of the service may answer with something other than a problem document.
  const answer = await readJson(body).catch(() => null);
  const detail = PLAIN_DETAILS[answer?.code] ?? answer?.detail ?? `The service answered with status ${status}.`;
  return new Problem({ ...answer, detail, status });
}

function readFile(body, { headers }) {
  const disposition = headers.get("Content-Disposition") ?? "";
  const encoded = disposition.match(/filename\*=utf-8''([^;]+)/i)?.[1];
  const name = encoded ? decodeURIComponent(encoded) : disposition.match(/filename="?([^";]+)/)?.[1];
  const file = new File([body], name ?? "download", { type: body.type });
  const warningCodes = headers.get("X-Warning-Codes")?.split(", ") ?? [];
  return Object.assign(file, { pageCount: Number(headers.get("X-Page-Count")) || null, warningCodes });
}
