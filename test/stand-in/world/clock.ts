import { timestamp } from "../git/objects.ts";

/** The scenario's time, in whole seconds as GitHub gives it. It moves only when something happens. */
export class Clock {
  #ms = Date.parse("2026-01-05T09:00:00Z");
  /** Seconds from one event to the next. Zero makes them simultaneous. */
  step = 1;

  get now() {
    return timestamp(this.#ms);
  }

  tick(seconds = this.step) {
    this.#ms += seconds * 1000;
    return this.now;
  }
}
