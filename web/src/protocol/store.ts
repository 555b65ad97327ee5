/** A value that tells its subscribers when it is replaced. */
export class Store<T> {
  private readonly listeners = new Set<(value: T, before: T) => void>();

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set(value: T): void {
    const before = this.current;
    this.current = value;
    for (const listener of [...this.listeners]) listener(value, before);
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: (value: T, before: T) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  until(holds: (value: T) => boolean): Promise<void> {
    if (holds(this.current)) return Promise.resolve();
    return new Promise((resolve) => {
      const unsubscribe = this.subscribe((value) => {
        if (!holds(value)) return;
        unsubscribe();
        resolve();
      });
    });
  }
}
