// Which of a browser's voices says what. These are pure functions.

// Apple's joke voices come first by name, and some browsers call every voice the default.
const NOVELTY = /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

// Android writes "en_US", and Hong Kong's "Chinese" is Cantonese.
function localeOf(code) {
  try {
    const { language, region } = new Intl.Locale(code.replace(/_/g, "-").replace(/-?#.*/, "")).maximize();
    return { language: language === "zh" && region === "HK" ? "yue" : { no: "nb" }[language] ?? language, region };
  } catch {
    return {};
  }
}

// Any other voice would send the words to its maker.
const onDevice = (voices) => voices.filter((voice) => voice.localService === true);

export const languagesOf = (voices) => [...new Set(onDevice(voices).map(({ lang }) => localeOf(lang).language))].filter(Boolean);

// Null if there is none. `preferred` are the reader's own languages, whose accents come first.
export function voiceFor(code, voices, preferred = []) {
  const wanted = localeOf(code);
  const isPlain = !code.includes("-");
  const regions = preferred.map(localeOf).filter(({ language }) => isPlain && language === wanted.language).map(({ region }) => region);
  const worth = (voice) => {
    const { region } = localeOf(voice.lang);
    return -8 * NOVELTY.test(voice.name) + 4 * (region === regions[0]) + 2 * (region === wanted.region) + Boolean(voice.default);
  };
  const able = onDevice(voices).filter(({ lang }) => wanted.language && localeOf(lang).language === wanted.language);
  return able.sort((a, b) => worth(b) - worth(a))[0] ?? null;
}

// Of a side with several forms, such as 3×4 and 2×6, those among the `faces` on show are said.
export function textsOf({ texts }, faces) {
  const shown = faces.filter((face) => face in texts).map((face) => texts[face]);
  return [...new Set(shown.length ? shown : Object.values(texts).slice(0, 1))].map((text) => text.replace(/ \/ /g, ", "));
}
