// "My decks" shows what the server has, so whatever it lacks is sent first.
import "../dates.js";
import "./double-taps.js";
import { sendLeftBehind } from "./left-behind.js";

sendLeftBehind().then((isAnySent) => isAnySent && location.reload());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
