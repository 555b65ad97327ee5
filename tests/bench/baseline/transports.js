// Each hands requests to `handle` with a peer, {user, send(event)}, and keeps the rooms' members. Both serialise a
// room's event once, neither compresses, and each loads only its own library.

export async function overSocketIo(http, handle) {
  const { Server } = await import('socket.io');
  const io = new Server(http, { transports: ['websocket'], serveClient: false });
  io.engine.on('connection', (raw) => (raw.request = null)); // socket.io's own advice on memory
  io.on('connection', (socket) => {
    const peer = { user: null, socket, send: (event) => socket.emit(event.type, event) };
    socket.onAny(async (type, request, ack) => ack(await handle(peer, type, request)));
  });
  return {
    join: (room, peer) => peer.socket.join(room.id),
    tell: (room, event, except) => (except ? except.socket : io).to(room.id).emit(event.type, event),
  };
}

export async function overWs(http, handle) {
  const { WebSocketServer } = await import('ws');
  new WebSocketServer({ server: http, path: '/ws' }).on('connection', (socket) => {
    const peer = { user: null, socket, send: (event) => socket.send(JSON.stringify(event)) };
    socket.on('error', () => socket.terminate());
    socket.on('message', async (data) => {
      const request = JSON.parse(data);
      peer.send({ id: request.id, ...(await handle(peer, request.type, request)) });
    });
  });
  return {
    join: (room, peer) => (room.members ??= new Set()).add(peer),
    tell(room, event, except) {
      const bytes = Buffer.from(JSON.stringify(event));
      for (const peer of room.members) if (peer !== except) peer.socket.send(bytes, { binary: false });
    },
  };
}
