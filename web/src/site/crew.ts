/** The workers. Each does one request at a time, so a long one holds up no other. */
import { Hand } from "./hand";
import type { Start } from "./messages";
import { files } from "./tables";

/** Past this many requests at once, the next has to wait. */
const MOST_BUSY = 8;
/** A move makes about this many requests at once, and a new worker takes longer than they do. */
const MOST_IDLE = 3;

export class Crew {
  /** The last to finish comes last. It is the likeliest to have the right tables in memory. */
  private idle: Hand[] = [];
  private readonly busy = new Set<Hand>();
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly start: Start) {
    // A deleted table takes up room for as long as a worker has it.
    files.subscribe(() => {
      for (const hand of this.busy) hand.checkFiles();
      this.dismissUnfit();
    });
  }

  /** A hand for one request, which must then be released. */
  async hire(): Promise<Hand> {
    while (this.busy.size >= MOST_BUSY) await new Promise<void>((wake) => this.waiting.push(wake));
    const hand = this.idle.pop() ?? new Hand(this.start);
    this.busy.add(hand);
    return hand;
  }

  release(hand: Hand): void {
    this.busy.delete(hand);
    this.idle.push(hand);
    this.dismissUnfit();
    if (this.idle.length > MOST_IDLE) this.idle.shift()?.dismiss();
    this.waiting.shift()?.();
  }

  /** Of the large ones, only the last is worth its memory. */
  private dismissUnfit(): void {
    const large = this.idle.findLast((hand) => hand.isLarge);
    const unfit = this.idle.filter((hand) => !hand.isFit || (hand.isLarge && hand !== large));
    this.idle = this.idle.filter((hand) => !unfit.includes(hand));
    for (const hand of unfit) hand.dismiss();
  }
}
