// Taking and leaving seats in rooms.
// Tokens are kept by room code. Each tab has its own, and a new tab takes up the browser's latest.
import { overhear, recall, remember } from "../storage.js";
import { pause } from "./page.js";
import { call, isFinal } from "./server.js";

const SEATS = "seats-1";
const LEFT = "left-1";
const ROLL_CALL = "roll-call-1";
const MOST_KEPT = 10;
const ANSWER_MS = 400;
const RETRY_MS = 3000;

function write(where, code, token) {
  const others = Object.entries(recall(SEATS, where) ?? {}).filter(([other]) => other !== code);
  remember(SEATS, Object.fromEntries([...others.slice(1 - MOST_KEPT), [code, token]]), where);
}

export const tokenFor = (code) => recall(SEATS, "sessionStorage")?.[code] ?? recall(SEATS)?.[code] ?? "";

// Its code and token, or nothing.
export function latestSeat() {
  const seats = ["localStorage", "sessionStorage"].flatMap((where) => Object.entries(recall(SEATS, where) ?? {}));
  return seats.filter(([, token]) => token).pop() ?? [];
}

export function takeSeat(code, token) {
  for (const where of ["sessionStorage", "localStorage"]) write(where, code, token);
}

export function standUp(code) {
  write("sessionStorage", code, "");
}

export function forgetSeat(code, token) {
  standUp(code);
  if (recall(SEATS)?.[code] === token) write("localStorage", code, "");
}

// Gives a function that finds out whether another tab sits in this one's seat.
export function joinRollCalls(currentToken, onCompany) {
  let heard = 0;
  const speak = (isCall) => remember(ROLL_CALL, { token: currentToken(), isCall, lot: Math.random() });
  overhear(ROLL_CALL, (word) => {
    if (!word?.token || word.token !== currentToken()) return;
    heard++;
    if (word.isCall) speak(false);
    onCompany();
  });
  return async () => {
    const before = heard;
    speak(true);
    await pause(ANSWER_MS);
    return heard > before;
  };
}

const noted = () => recall(LEFT) ?? [];
const note = (seat) => remember(LEFT, [...noted().filter(({ token }) => token !== seat.token), seat].slice(-MOST_KEPT));

export const hasLeft = (token) => noted().some((seat) => seat.token === token);
export const onLeavingElsewhere = (listener) => overhear(LEFT, listener);

// Leaving is noted first, so that with no connection any later game page can say it.
// It ends when the server knows. `url` is the player's own.
export async function leave({ url, token }, onOffline = () => {}) {
  note({ url, token });
  const send = () => call(url, { method: "DELETE", token }).then(() => true, isFinal);
  while (!(await send())) {
    onOffline();
    await pause(RETRY_MS);
  }
  note({ token });
}

for (const seat of noted()) if (seat.url) leave(seat);
