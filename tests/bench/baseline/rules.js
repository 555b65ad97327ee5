// Xiangqi for the baselines, written to be fast. A board is 90 small integers, a square is rank * 9 + file, and Red
// is positive.

const [KING, ADVISOR, ELEPHANT, HORSE, ROOK, CANNON, PAWN] = [1, 2, 3, 4, 5, 6, 7];
const LETTERS = 'pcrnbak KABNRCP'; // index: piece + 7
export const START = 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1';
const STRAIGHT = [[1, 0], [-1, 0], [0, 1], [0, -1]];
const DIAGONAL = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
const SQUARES = Array.from({ length: 90 }, (_, s) => 'abcdefghi'[s % 9] + Math.floor(s / 9));
export const MOVES = SQUARES.flatMap((from) => SQUARES.map((to) => from + to));
const inside = (f, r) => f >= 0 && f < 9 && r >= 0 && r < 10;
const home = (r, side) => (side > 0 ? r < 5 : r > 4);
const palace = (f, r) => f > 2 && f < 6 && (r < 3 || r > 6);

export function startBoard() {
  const rows = START.split(' ')[0].replace(/\d/g, (n) => ' '.repeat(n)).split('/').reverse();
  return Int8Array.from(rows.join(''), (c) => LETTERS.indexOf(c) - 7);
}

function inCheck(board, king, side) {
  const f = king % 9, r = (king - f) / 9;
  for (let i = 0; i < 4; i++) {
    const df = STRAIGHT[i][0], dr = STRAIGHT[i][1];
    for (let x = f + df, y = r + dr, screens = 0; screens < 2 && inside(x, y); x += df, y += dr) {
      const foe = board[y * 9 + x] * -side;
      if (foe === 0) continue;
      if (screens++ ? foe === CANNON : foe === ROOK || foe === KING) return true;
      if (foe === PAWN && x === f + df && y === r + dr && dr !== -side) return true;
    }
    const x = f + DIAGONAL[i][0], y = r + DIAGONAL[i][1], x2 = 2 * x - f, y2 = 2 * y - r;
    if (!inside(x, y) || board[y * 9 + x]) continue;
    if (inside(x2, y) && board[y * 9 + x2] === -side * HORSE) return true;
    if (inside(x, y2) && board[y2 * 9 + x] === -side * HORSE) return true;
  }
  return false;
}

export function legalMoves(board, side) {
  const legal = [], king = board.indexOf(side * KING);
  const add = (from, x, y) => {
    const to = y * 9 + x;
    if (!inside(x, y) || board[to] * side > 0) return;
    const taken = board[to];
    board[to] = board[from], board[from] = 0;
    if (!inCheck(board, from === king ? to : king, side)) legal.push(MOVES[from * 90 + to]);
    board[from] = board[to], board[to] = taken;
  };
  for (let from = 0; from < 90; from++) {
    const kind = board[from] * side, f = from % 9, r = (from - f) / 9;
    for (let i = 0; kind > 0 && i < 4; i++) {
      const step = kind === ADVISOR || kind === ELEPHANT ? DIAGONAL[i] : STRAIGHT[i];
      const df = step[0], dr = step[1];
      let x = f + df, y = r + dr;
      if (!inside(x, y)) continue;
      if (kind === KING || kind === ADVISOR) {
        if (palace(x, y)) add(from, x, y);
      } else if (kind === PAWN) {
        if (dr === side || (df && !home(r, side))) add(from, x, y);
      } else if (kind === ELEPHANT) {
        if (!board[y * 9 + x] && home(y + dr, side)) add(from, x + df, y + dr);
      } else if (kind === HORSE) {
        if (!board[y * 9 + x]) add(from, x + df + dr, y + dr + df), add(from, x + df - dr, y + dr - df);
      } else {
        for (; inside(x, y) && !board[y * 9 + x]; x += df, y += dr) add(from, x, y);
        if (kind === CANNON) do x += df, y += dr; while (inside(x, y) && !board[y * 9 + x]);
        add(from, x, y);
      }
    }
  }
  return legal;
}

export function placement(board) {
  let text = '';
  for (let r = 9; r >= 0; r--) {
    let gap = 0;
    for (let s = r * 9; s < r * 9 + 9; s++) {
      if (board[s]) text += (gap || '') + LETTERS[board[s] + 7], gap = 0;
      else gap++;
    }
    text += (gap || '') + (r ? '/' : '');
  }
  return text;
}

// The four-character Chinese name, without the front/rear forms.
export function notation(piece, from, to) {
  const red = piece > 0, kind = Math.abs(piece);
  const digit = (n) => (red ? '一二三四五六七八九' : '１２３４５６７８９')[n - 1];
  const file = (s) => digit(red ? 9 - (s % 9) : (s % 9) + 1);
  const advance = (Math.floor(to / 9) - Math.floor(from / 9)) * Math.sign(piece);
  return (red ? '帅仕相马车炮兵' : '将士象马车炮卒')[kind - 1] + file(from) + '退平进'[Math.sign(advance) + 1] +
    (from % 9 === to % 9 ? digit(Math.abs(advance)) : file(to));
}
