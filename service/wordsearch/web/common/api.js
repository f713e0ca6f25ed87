// The client of the public API. Paths are relative to the service, as in "v1/solve".

import { askForKey, currentKey } from "./key.js";
import { urlOf } from "./root.js";

/** A failed request. `code` and `errors` are those of the service's problem document. */
export class Problem extends Error {
  constructor({ detail, code = "unknown", status = 0, errors = [] }) {
    super(detail);
    Object.assign(this, { name: "Problem", code, status, errors });
  }
}

/**
 * Each call resolves to the parsed answer (null for 204) or rejects with a Problem.
 * A body is sent as JSON, unless it is a Blob or FormData. Options: `query`, `signal`.
 */
export const api = {
  get: (path, options) => send("GET", path, options).then(readJson),
  post: (path, body, options) => send("POST", path, { ...options, body }).then(readJson),
  patch: (path, body, options) => send("PATCH", path, { ...options, body }).then(readJson),
  delete: (path, options) => send("DELETE", path, options).then(readJson),
  getFile: (path, options) => send("GET", path, options).then(readFile),
  postForFile: (path, body, options) => send("POST", path, { ...options, body }).then(readFile),
};

async function send(method, path, { query = {}, body, signal } = {}) {
  const url = urlOf(path);
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values ?? []].flat()) url.searchParams.append(name, value);
  }
  const isJson = body !== undefined && !(body instanceof Blob || body instanceof FormData);
  for (;;) {
    const key = currentKey();
    const headers = {
      ...(isJson && { "Content-Type": "application/json" }),
      ...(key && { Authorization: `Bearer ${key}` }),
    };
    const request = { method, headers, signal, body: isJson ? JSON.stringify(body) : body };
    const response = await fetch(url, request).catch(unreachable);
    if (response.ok) return response;
    const problem = await readProblem(response);
    const retry = response.status === 401 && (key !== currentKey() || (await askForKey()));
    if (!retry) throw problem;
  }
}

function unreachable(error) {
  if (error.name === "AbortError") throw error;
  const detail = "The service could not be reached. Check the connection and try again.";
  throw new Problem({ code: "network", detail });
}

async function readProblem(response) {
  // A proxy in front of the service may answer with something other than a problem document.
  const answer = await response.json().catch(() => null);
  const detail = `The service answered with status ${response.status}. Try again in a moment.`;
  return new Problem({ detail, ...answer, status: response.status });
}

const readJson = (response) => (response.status === 204 ? null : response.json().catch(unreachable));

async function readFile(response) {
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const encoded = disposition.match(/filename\*=utf-8''([^;]+)/i)?.[1];
  const name = encoded ? decodeURIComponent(encoded) : disposition.match(/filename="?([^";]+)/)?.[1];
  const blob = await response.blob().catch(unreachable);
  return new File([blob], name ?? "download", { type: blob.type });
}
