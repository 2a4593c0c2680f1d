// Saying a match aloud, once a player has asked for that.
import { element } from "../elements.js";
import { language, listed, tr } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { hashOf, setText } from "./page.js";
import { languagesOf, textsOf, voiceFor } from "./voices.js";

const VOICES_DUE_MS = 1500; // A browser lists its voices a moment after it is first asked.
const NOTE_MS = 6000;
const RATE = 0.9;
const all = (selector) => [...document.querySelectorAll(selector)];
const nameOf = (code) => new Intl.DisplayNames(language, { type: "language" }).of(code);

export class Speech {
  #isOn = recall("speech-1") === true;
  #chosen; // a language for each column of a person's own words, if the player has picked one
  #areVoicesDue = true;
  #noteTimer = null;

  constructor(art) {
    this.art = art;
    this.key = `speech-languages-1-${hashOf(art.fixed_names)}`;
    this.#chosen = recall(this.key) ?? {};
    for (const control of all("[data-speech]")) {
      control.disabled = false;
      control.addEventListener("click", () => this.#switch(!this.#isOn));
    }
    // An iPhone speaks only once it has been told to during a tap.
    addEventListener("click", () => this.#wake(), { once: true });
    this.#switch(this.#isOn);
  }

  // Until it is on, the voices are left alone: asking for them makes some systems start a program.
  get #voices() {
    return (this.#isOn && window.speechSynthesis?.getVoices()) || [];
  }

  #languageOf(entry) {
    return this.#chosen[entry.column] ?? entry.language ?? language;
  }

  #voiceOf(entry) {
    return voiceFor(this.#languageOf(entry), this.#voices, navigator.languages);
  }

  #switch(isOn) {
    this.hush();
    if (isOn !== this.#isOn) remember("speech-1", isOn);
    this.#isOn = isOn;
    for (const control of all("[data-speech]")) {
      if (control.matches("input")) control.checked = isOn;
      else control.setAttribute("aria-pressed", isOn);
    }
    if (isOn && window.speechSynthesis) {
      speechSynthesis.onvoiceschanged = () => this.#explain();
      setTimeout(() => {
        this.#areVoicesDue = false;
        if (!this.#voices.length) this.#explain();
      }, VOICES_DUE_MS);
    }
    this.#wake();
    this.#explain();
  }

  #wake() {
    const [code] = languagesOf(this.#voices);
    if (code && !speechSynthesis.speaking) this.#utter("", voiceFor(code, this.#voices));
  }

  #trouble() {
    const entries = this.art.symbols.flatMap(({ spoken }) => spoken);
    if (!this.#isOn || (window.speechSynthesis && this.#areVoicesDue && !this.#voices.length)) return "";
    if (!entries.length) return tr("These symbols have no names, so there is nothing to say.");
    if (!languagesOf(this.#voices).length) return tr("This device has no voice of its own, so nothing is spoken. Online voices are not used, as they would send your words away.");
    const needed = [...new Set(entries.map((entry) => this.#languageOf(entry)))];
    const lacking = needed.filter((code) => !voiceFor(code, this.#voices));
    // Translators: {languages} are names of languages, such as “Spanish”.
    return lacking.length ? tr("This device has no voice of its own for {languages}, so those words are not spoken. You may be able to add one in its settings.", { languages: listed(lacking.map(nameOf)) }) : "";
  }

  #explain() {
    const trouble = this.#trouble();
    for (const note of all("[data-speech-note]")) setText(note, trouble);
    // Over the cards it must not stay.
    clearTimeout(this.#noteTimer);
    this.#noteTimer = setTimeout(() => all(".table [data-speech-note]").forEach((note) => setText(note, "")), NOTE_MS);
    for (const place of all("[data-speech-languages]")) place.replaceChildren(...[0, 1].flatMap((column) => this.#picker(column)));
  }

  // The language of a person's own words is a guess, which they can correct.
  #picker(column) {
    const entry = this.art.symbols.flatMap(({ spoken }) => spoken).find((each) => each.column === column);
    const offered = languagesOf(this.#voices);
    if (!entry || !offered.length) return [];
    const now = this.#languageOf(entry);
    const options = [...new Set([entry.language ?? language, now, ...offered])].map((value) => element("option", { value, selected: value === now }, nameOf(value)));
    const select = element("select", { id: `speech-language-${column}` }, ...options.sort((a, b) => a.text.localeCompare(b.text, language)));
    select.addEventListener("change", () => {
      this.#chosen[column] = select.value;
      remember(this.key, this.#chosen);
      this.hush();
      this.#sayEntry(entry, []);
      this.#explain();
      document.getElementById(select.id).focus();
    });
    // Translators: {word} is one of the deck's words, as an example. A list of languages follows.
    const label = element("label", { htmlFor: select.id }, tr("Language of words like “{word}”", { word: textsOf(entry, [])[0] }));
    return [element("div", { className: "field" }, label, select)];
  }

  #utter(text, voice) {
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: RATE }));
  }

  #sayEntry(entry, faces) {
    const voice = this.#voiceOf(entry);
    if (voice) for (const text of textsOf(entry, faces)) this.#utter(text, voice);
  }

  // `faces` are those that the cards show of it.
  say(id, faces) {
    for (const entry of this.art.symbols[id].spoken) this.#sayEntry(entry, faces);
  }

  hush() {
    if (this.#isOn) window.speechSynthesis?.cancel();
  }
}
