/** Watching and holding back the page's requests, whether they go to a server or to a worker. */
import type { Page } from "@playwright/test";

/** Null lets a request through, an empty text holds it for ever, and any other is its answer. */
type Answer = string | null;

/** In the site's page: has each request wait for the test's word, and tells of those that are cut off. */
function interceptWorkers() {
  const test = window as unknown as Record<string, (address: string) => Promise<Answer>>;
  const { postMessage, terminate } = Worker.prototype;
  // A list, since the page may send the next order before we hear of the end of the last.
  const inHand = new Map<Worker, string[]>();

  Worker.prototype.postMessage = async function (this: Worker, order: { address?: string }) {
    if (!order.address) {
      inHand.set(this, []);
      this.addEventListener("message", ({ data }) => "memory" in data && inHand.get(this)?.shift());
      return postMessage.call(this, order);
    }
    inHand.get(this)?.push(order.address);
    const answer = await test.requestMade(order.address);
    if (answer === null) return postMessage.call(this, order);
    if (answer === "") return;
    // The worker was to get some tables with this request, so it is of no further use.
    for (const data of [{ bytes: new TextEncoder().encode(answer) }, { memory: Infinity }]) {
      this.dispatchEvent(new MessageEvent("message", { data }));
    }
  };
  Worker.prototype.terminate = function (this: Worker) {
    const address = inHand.get(this)?.at(-1);
    if (address) void test.requestDropped(address);
    terminate.call(this);
  };
}

export class Requests {
  /** The address of each request, such as `/page/study?effort=quick`, in order. */
  readonly made: string[] = [];
  /** Those whose work was cancelled. */
  readonly dropped: string[] = [];
  private rules: { pattern: RegExp; answer: string }[] = [];
  private awaited: { pattern: RegExp; resolve: (options: URLSearchParams) => void }[] = [];

  private constructor(
    private readonly page: Page,
    private readonly isSite: boolean,
  ) {}

  static async of(page: Page, isSite: boolean): Promise<Requests> {
    const self = new Requests(page, isSite);
    if (isSite) {
      await page.exposeFunction("requestMade", (address: string) => {
        self.hear(address);
        return self.answerTo(address);
      });
      await page.exposeFunction("requestDropped", (address: string) => self.dropped.push(address));
      await page.addInitScript(interceptWorkers);
    } else {
      const addressOf = (url: string) => url.slice(new URL(url).origin.length);
      page.on("request", (request) => self.hear(addressOf(request.url())));
      page.on("requestfailed", (request) => self.dropped.push(addressOf(request.url())));
    }
    return self;
  }

  /** The options of each request so far that matches. */
  all(pattern: RegExp): URLSearchParams[] {
    return this.made.filter((address) => pattern.test(address)).map(optionsOf);
  }

  /** The options of the next one. */
  next(pattern: RegExp): Promise<URLSearchParams> {
    return new Promise((resolve) => this.awaited.push({ pattern, resolve }));
  }

  /** Such requests get no answer, and nothing is done for them. */
  hold(pattern: RegExp): Promise<void> {
    return this.answerOnce(pattern, "");
  }

  async answerOnce(pattern: RegExp, answer: string): Promise<void> {
    this.rules.push({ pattern, answer });
    if (this.isSite) return;
    await this.page.route(pattern, (route) => {
      const body = this.answerTo(route.request().url());
      if (body === null) return route.continue();
      return body === "" ? undefined : route.fulfill({ body });
    });
  }

  private hear(address: string): void {
    this.made.push(address);
    const due = this.awaited.filter(({ pattern }) => pattern.test(address));
    this.awaited = this.awaited.filter((it) => !due.includes(it));
    for (const { resolve } of due) resolve(optionsOf(address));
  }

  private answerTo(address: string): Answer {
    const rule = this.rules.find(({ pattern }) => pattern.test(address));
    if (rule?.answer) this.rules = this.rules.filter((other) => other !== rule);
    return rule?.answer ?? null;
  }
}

const optionsOf = (address: string) => new URLSearchParams(address.split("?")[1]);
