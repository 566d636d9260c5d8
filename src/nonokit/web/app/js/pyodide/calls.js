// The caller's side of a worker that runs Python. Calls go one at a time, and can be abandoned.

/** @typedef {{name: string, fields: object, data?: Uint8Array}} Request */
/** @typedef {{value?: any, error?: string, broken?: string}} Answer */
/**
 * @typedef {object} Thread
 * @property {(request: Request) => void} post
 * @property {() => void} stop
 * @property {(isAwaited: boolean) => void} [hold] Tells it whether any caller is waiting.
 */
/**
 * @typedef {object} Host What differs between the pages and the module.
 * @property {(hear: (answer: Answer) => void) => Thread} start
 * @property {(warmUp: () => void) => void} whenWanted It may put off the download for a call.
 * @property {(message: string) => Error} refusal The error for a call that Python turns down.
 * @property {(cause: string, hadStarted: boolean) => Error} failure That for a broken Python.
 */
/**
 * @typedef {object} Call
 * @property {Request} request
 * @property {(value: any) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @property {AbortSignal} [signal]
 */

// Python cannot be interrupted from outside. An abandoned call gets this long to end by itself,
// which is cheaper than starting Python again.
const GRACE_MS = 700;

export class Calls {
  #host;
  /** @type {Call[]} */
  #queue = [];
  /** @type {Thread | undefined} */
  #thread;
  /** @type {Call | undefined} */
  #running;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #grace;
  #awaited = 0;
  #endStart = () => {};
  isReady = false;
  /** @type {Promise<void> | undefined} Resolves once Python has started or failed to. */
  starting;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** Whether a call would have to wait its turn. */
  get isBusy() {
    return !this.isReady || Boolean(this.#running);
  }

  /** Starts loading Python, if that has not begun. */
  warmUp() {
    if (this.#thread) return;
    this.starting = new Promise((resolve) => (this.#endStart = resolve));
    /** @type {Thread} A thread that was stopped may have posted something before it ended. */
    const thread = this.#host.start((answer) => thread === this.#thread && this.#hear(answer));
    this.#thread = thread;
    this.#countAwaited(0);
  }

  /**
   * Calls a method of bridge.py. Aborting the signal rejects at once.
   * @type {(request: Request, signal?: AbortSignal) => Promise<any>}
   */
  async call(request, signal) {
    signal?.throwIfAborted();
    this.#host.whenWanted(() => this.warmUp());
    let abandon = () => {};
    try {
      return await new Promise((resolve, reject) => {
        const call = { request, resolve, reject, signal };
        abandon = () => {
          reject(signal?.reason);
          if (this.#running === call) this.#grace = setTimeout(() => this.#restart(), GRACE_MS);
        };
        this.#countAwaited(1);
        signal?.addEventListener("abort", abandon);
        this.#queue.push(call);
        this.#sendNext();
      });
    } finally {
      signal?.removeEventListener("abort", abandon);
      this.#countAwaited(-1);
    }
  }

  /** @param {number} change */
  #countAwaited(change) {
    this.#awaited += change;
    this.#thread?.hold?.(this.#awaited > 0);
  }

  /** @param {Answer} answer */
  #hear({ value, error, broken }) {
    if (broken) return this.#fail(broken);
    this.isReady = true;
    this.#endStart();
    if (error) this.#running?.reject(this.#host.refusal(error));
    else this.#running?.resolve(value);
    this.#endCall();
    this.#sendNext();
  }

  #sendNext() {
    while (!this.isBusy && this.#queue.length) {
      const next = /** @type {Call} */ (this.#queue.shift());
      if (next.signal?.aborted) continue;
      this.#running = next;
      this.#thread?.post(next.request);
    }
  }

  #endCall() {
    clearTimeout(this.#grace);
    this.#running = undefined;
  }

  #discard() {
    this.#thread?.stop();
    this.#thread = undefined;
    this.isReady = false;
    this.#endCall();
    this.#endStart();
  }

  #restart() {
    this.#discard();
    this.warmUp();
  }

  /** Rejects every call that is waiting. The next call starts Python afresh. */
  #fail(/** @type {string} */ cause) {
    const error = this.#host.failure(cause, this.isReady);
    for (const call of [this.#running, ...this.#queue.splice(0)]) call?.reject(error);
    this.#discard();
  }
}
