// The time spent looking at some cards. It stands still while the page is hidden.

export class Stopwatch {
  isRunning = false;
  #before = 0;
  #since = null;

  constructor() {
    document.addEventListener("visibilitychange", () => this.#set(this.ms));
  }

  get ms() {
    return this.#before + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  #set(ms) {
    this.#before = ms;
    this.#since = this.isRunning && !document.hidden ? performance.now() : null;
  }

  start(ms) {
    this.isRunning = true;
    this.#set(ms);
  }

  stop() {
    this.isRunning = false;
    this.#set(this.ms);
  }
}
