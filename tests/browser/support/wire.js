/** Stands between a page and the real server, to lose or alter frames as a bad network or a race would. */
export class Wire {
  sockets = 0;
  /** Every request that the page has sent. */
  sent = [];
  /** Each returns the frame to pass on, or null to lose it. */
  toServer = (frame) => frame;
  toPage = (frame) => frame;
  #route;

  /** Also takes over the page's clock, which keeps running but can be put forward. */
  prepare = async (page) => {
    await page.clock.install();
    await page.routeWebSocket(/\/ws$/, (route) => {
      this.sockets++;
      this.#route = route;
      const server = route.connectToServer();
      route.onMessage((text) => {
        this.sent.push(JSON.parse(text));
        const frame = this.toServer(JSON.parse(text));
        if (frame) server.send(JSON.stringify(frame));
      });
      server.onMessage((text) => {
        const frame = this.toPage(JSON.parse(text));
        if (frame) route.send(JSON.stringify(frame));
      });
    });
  };

  mend() {
    this.toServer = this.toPage = (frame) => frame;
  }

  /** As a phone's sleep does: the socket closes, and none works until `wake`. */
  sleep() {
    this.toServer = this.toPage = () => null;
    return this.cut();
  }

  wake() {
    this.mend();
    return this.cut();
  }

  cut() {
    return this.#route.close();
  }
}
