import { createHash } from 'node:crypto';

/** Random choices that the same name repeats. */
export class Dice {
  #throws = 0;

  constructor(name) {
    this.name = name;
  }

  between(low, high) {
    const bytes = createHash('md5').update(`${this.name} ${this.#throws++}`).digest();
    return low + ((high - low) * bytes.readUInt32BE()) / 2 ** 32;
  }

  chance(share) {
    return this.between(0, 1) < share;
  }

  pick(items) {
    return items[Math.floor(this.between(0, items.length))];
  }
}
