// Calls to the studio's routes.
import { sentences, tr } from "../i18n.js";
import { newId } from "../unsent-drafts.js";

export const root = document.querySelector("[data-root]").dataset.root;
const OFFLINE = tr("The connection is lost. Check it, and try again.");
const BUSY_TRIES = 20;
const PAUSES_MS = [500, 1000, 2000, 3000, 5000];
const PIECE_BYTES = 1_000_000;
const STALL_MS = 20_000;

export const address = (path) => `${root}studio/${path}`;
export const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

export class Refusal extends Error {
  constructor(problem, status) {
    super(problem.errors?.length ? sentences(...problem.errors.map((error) => error.message)) : (problem.detail ?? OFFLINE));
    this.errors = problem.errors?.length ? problem.errors : [{ field: "", message: this.message }];
    this.status = status;
    this.isPassing = [0, 408, 429, 502, 503, 504].includes(status);
  }
}

// A busy service says 429, which is worth waiting out.
async function patiently(send) {
  for (let tries = 1; ; tries++) {
    const { status, body } = await send();
    if (status >= 200 && status < 300 && body !== undefined) return body;
    if (status !== 429 || tries === BUSY_TRIES) throw new Refusal(body ?? {}, status < 300 ? 0 : status);
    await pause(400 * tries * (0.5 + Math.random()));
  }
}

// Waits out a lost connection, however long that takes.
export async function persistently(send, onWaiting = () => {}) {
  for (let tries = 0; ; tries++) {
    try {
      const answer = await send();
      if (tries) onWaiting(false);
      return answer;
    } catch (error) {
      onWaiting(Boolean(error.isPassing));
      if (!error.isPassing) throw error;
      await pause(PAUSES_MS[navigator.onLine ? Math.min(tries, PAUSES_MS.length - 1) : 0]);
    }
  }
}

export function call(path, body, method = body ? "POST" : "GET") {
  const settings = body && { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return patiently(async () => {
    const response = await fetch(address(path), settings).catch(() => null);
    return { status: response?.status ?? 0, body: await response?.json().catch(() => undefined) };
  });
}

// For a `Session`.
export const draftServer = (deck) => ({
  get: (version = "") => call(`drafts/${deck}?${new URLSearchParams({ version })}`),
  put: (body) => call(`drafts/${deck}`, body, "PUT"),
});

// Unlike fetch, XMLHttpRequest reports how much has been sent, and so tells when it is stuck.
function sendPiece(piece, name, query, onProgress) {
  return new Promise((resolve) => {
    const [request, form] = [new XMLHttpRequest(), new FormData()];
    let stall = setTimeout(() => request.abort(), STALL_MS);
    form.append("files", piece, name);
    request.upload.onprogress = ({ loaded, total }) => {
      clearTimeout(stall);
      stall = setTimeout(() => request.abort(), loaded < total ? STALL_MS : 30 * STALL_MS); // A ZIP takes a while to open.
      onProgress(loaded / total);
    };
    request.onloadend = () => {
      clearTimeout(stall);
      resolve({ status: request.status, body: request.response ?? undefined });
    };
    request.open("POST", address(`uploads?${new URLSearchParams(query)}`));
    request.responseType = "json";
    request.send(form);
  });
}

// It goes in pieces, so a connection that breaks costs only one. Gives what the file holds, or
// nothing once it is not wanted any more.
export async function upload(file, deck, { onProgress = () => {}, onWaiting, isWanted = () => true } = {}) {
  const id = newId(16);
  for (let offset = 0; ; ) {
    // A file that has gone from the device would look like a lost connection.
    const piece = new Blob([await file.slice(offset, offset + PIECE_BYTES).arrayBuffer()]);
    const report = (share) => onProgress((offset + share * piece.size) / (file.size || 1));
    const send = () => patiently(() => sendPiece(piece, file.name, { deck, id, offset, size: file.size }, report));
    const answer = await persistently(() => isWanted() && send(), onWaiting);
    if (!answer) return null;
    // A busy service keeps the file, and tells what it is when asked again.
    if (answer.waiting) return (await persistently(() => call(`uploads/${id}?deck=${deck}`, {}), onWaiting)).items;
    if (answer.items) return answer.items;
    offset = answer.received;
  }
}

// Runs tasks in the order given, a few at a time.
export function lanes(count) {
  const waiting = [];
  let free = count;
  return async (task) => {
    if (free > 0) free--;
    else await new Promise((resume) => waiting.push(resume));
    try {
      return await task();
    } finally {
      if (waiting.length) waiting.shift()();
      else free++;
    }
  };
}
