// Tokens by room code. Each tab has its own, and a new tab takes up the browser's latest.
import { recall, remember } from "./page.js";

const KEY = "seats-1";
const MOST_KEPT = 10;

function write(where, code, token) {
  const others = Object.entries(recall(KEY, where) ?? {}).filter(([other]) => other !== code);
  remember(KEY, Object.fromEntries([...others.slice(1 - MOST_KEPT), [code, token]]), where);
}

export const tokenFor = (code) => recall(KEY, "sessionStorage")?.[code] ?? recall(KEY)?.[code] ?? "";

export function takeSeat(code, token) {
  for (const where of ["sessionStorage", "localStorage"]) write(where, code, token);
}

export function standUp(code) {
  write("sessionStorage", code, "");
}

export function forgetSeat(code, token) {
  standUp(code);
  if (recall(KEY)?.[code] === token) write("localStorage", code, "");
}
