// Dates in the reader's own time. The hour matters only if it is soon.
import { locale } from "./i18n.js";

const SOON_MS = 3 * 24 * 3600e3;

export const moment = (date) => date.toLocaleString(locale, { dateStyle: "long", ...(date - Date.now() < SOON_MS && { timeStyle: "short" }) });

for (const time of document.querySelectorAll("time[datetime]")) time.textContent = moment(new Date(time.dateTime));
