// Someone who has wandered off from their room is offered the way back to it.
import { byId } from "../elements.js";
import { tr } from "../i18n.js";
import { forgetSeat, hasLeft, latestSeat } from "./seats.js";
import { call, isFinal } from "./server.js";

const notice = byId("way-back");
const { root } = notice.dataset;

async function offer() {
  const [code, token] = latestSeat();
  if (!code || hasLeft(token)) return void (notice.hidden = true);
  try {
    await call(`${root}api/v1/rooms/${code}`, { token });
    notice.querySelector("span").textContent = tr("You still have a seat in room {code}.", { code });
    notice.querySelector("a").href = `${root}play/${code}`;
    notice.hidden = false;
  } catch (error) {
    if (isFinal(error)) forgetSeat(code, token);
    notice.hidden = true;
  }
}

// Back may show the page as it was left, with no script run again.
addEventListener("pageshow", offer);
