// The whole screen for the page. Safari before 16.4 has only the prefixed names, and an iPhone has neither.
/* eslint-disable compat/compat, no-restricted-syntax -- Each name that a browser lacks has its stand-in. */
const page = document.documentElement;
const enter = page.requestFullscreen ?? page.webkitRequestFullscreen;
const leave = document.exitFullscreen ?? document.webkitExitFullscreen;

export const canFillScreen = Boolean(document.fullscreenEnabled ?? document.webkitFullscreenEnabled);
export const fillsScreen = () => Boolean(document.fullscreenElement ?? document.webkitFullscreenElement);

export function fillScreen(isWanted) {
  // A browser that refuses leaves the game in its window.
  if (canFillScreen && isWanted !== fillsScreen()) (isWanted ? enter.call(page) : leave.call(document))?.catch(() => {});
}

export function onFillingScreen(listener) {
  for (const type of ["fullscreenchange", "webkitfullscreenchange"]) document.addEventListener(type, () => listener(fillsScreen()));
}
