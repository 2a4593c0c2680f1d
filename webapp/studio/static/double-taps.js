// The second half of a double tap does nothing. It would switch a thing back, or land on whatever
// has moved under the finger. Safari does not count taps, so they are told by time and place.
const DOUBLE_TAP_MS = 350;
const NEAR_PX = 30;
let [pointer, last] = [];

addEventListener("pointerdown", ({ pointerType }) => (pointer = pointerType), true);
addEventListener(
  "click",
  (event) => {
    const { target, detail, timeStamp, clientX, clientY } = event;
    // A key has no detail, and a label passes its click on.
    if (!detail || (last?.timeStamp === timeStamp && !last.isIgnored)) return;
    const isNear = last && timeStamp - last.timeStamp < DOUBLE_TAP_MS && Math.hypot(clientX - last.clientX, clientY - last.clientY) < NEAR_PX;
    const isSecond = detail > 1 || (pointer === "touch" && isNear);
    const isIgnored = isSecond && target.closest("button, summary, label, [type=checkbox], [type=radio]") && !target.closest("[data-repeats]");
    last = { timeStamp, clientX, clientY, isIgnored };
    if (!isIgnored) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
