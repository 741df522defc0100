/** The mouse, fingers and keys on a board. */

import type { Cell } from "demine/play";
import type { Board } from "./board.js";
import { attempt, tell } from "./dom.js";

type Handler = (cell: Cell) => unknown;

export interface Handlers {
  /** A click, a tap or the space bar. */
  press?: Handler;
  /** A right click or `f`. */
  mark?: Handler;
  /** A long press, if that is not the same as `mark`. */
  hold?: Handler;
  /** Both buttons, the middle one or `c`. */
  chord?: Handler;
  /** By the key's name in lower case. */
  keys?: Record<string, Handler>;
}

const LONG_PRESS_MS = 320;
/** A finger that moves by more pixels is scrolling. */
const SLIP = 10;
const [LEFT, RIGHT, MIDDLE] = [1, 2, 4];

const MOVES: Record<string, Cell> = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  pageup: [-10, 0],
  pagedown: [10, 0],
  home: [0, -Infinity],
  end: [0, Infinity],
};

export function listen(board: Board, handlers: Handlers): void {
  const act = (handler: Handler | undefined, cell: Cell | undefined): void => {
    if (!cell) return;
    board.cursor = cell;
    tell();
    void attempt(() => handler?.(cell));
  };
  board.element.addEventListener("contextmenu", (event) => event.preventDefault());
  board.element.addEventListener("focus", () =>
    board.element.classList.toggle("keyed", board.element.matches(":focus-visible")),
  );
  listenToTheMouse(board, handlers, act);
  listenToFingers(board, handlers, act);
  board.element.addEventListener("keydown", (event) => {
    const [key, [row, col]] = [event.key.toLowerCase(), board.cursor];
    const handler = {
      " ": handlers.press,
      enter: handlers.press,
      f: handlers.mark,
      c: handlers.chord,
      ...handlers.keys,
    }[key];
    const [move, stride] = [MOVES[key], event.shiftKey ? 5 : 1];
    if (event.ctrlKey || event.metaKey || event.altKey || !(move ?? handler)) return;
    event.preventDefault();
    board.element.classList.add("keyed");
    if (move) board.moveTo([row + stride * move[0], col + stride * move[1]]);
    else act(handler, board.cursor);
  });
  // The keys that stand for buttons still work once a button has the focus.
  board.element.closest("section")?.addEventListener("keydown", ({ target, key, ctrlKey, metaKey, altKey }) => {
    const handler = /^[a-z]$/i.test(key) && !(ctrlKey || metaKey || altKey) && handlers.keys?.[key.toLowerCase()];
    if (handler && target instanceof HTMLButtonElement) act(handler, board.cursor);
  });
}

type Act = (handler: Handler | undefined, cell: Cell | undefined) => void;

/** As in the classic game: a flag comes as its button goes down, and all else as the first button comes up. */
function listenToTheMouse(board: Board, handlers: Handlers, act: Act): void {
  let held: "press" | "chord" | undefined;
  const showHeld = (event: MouseEvent): void => {
    const cell = held && handlers.chord && board.cellAt(event);
    const near = cell && (held === "chord" || board.faceAt(cell) > 0) ? [-1, 0, 1] : [0];
    board.press(cell ? near.flatMap((down) => near.map((across): Cell => [cell[0] + down, cell[1] + across])) : []);
  };
  board.sheet.addEventListener("mousedown", (event) => {
    board.element.classList.remove("keyed");
    if (event.button === 1) event.preventDefault();
    if (event.buttons & MIDDLE || event.buttons === (LEFT | RIGHT)) held = "chord";
    else if (event.button === 2 || event.ctrlKey) act(handlers.mark, board.cellAt(event));
    else if (event.button === 0) held = "press";
    showHeld(event);
  });
  window.addEventListener("mousemove", (event) => held && showHeld(event));
  window.addEventListener("mouseup", (event) => {
    if (!held) return;
    const [handler, cell] = [handlers[held], board.cellAt(event)];
    held = undefined;
    board.press([]);
    act(handler, cell);
  });
  // A screen reader may click a cell without any button.
  board.sheet.addEventListener("click", (event) => {
    if (event.detail !== 0) return;
    const box = (event.target as Element).getBoundingClientRect();
    act(handlers.press, board.cellAt({ clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 }));
  });
}

function listenToFingers(board: Board, handlers: Handlers, act: Act): void {
  let tap: { start: Touch; timer: number } | undefined;
  let spread = 0;
  const distance = (one?: Touch, other?: Touch): number =>
    one && other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
  const endTap = (): Cell | undefined => {
    const cell = tap && board.cellAt(tap.start);
    clearTimeout(tap?.timer);
    tap = undefined;
    return cell;
  };
  const hold = (): void => {
    navigator.vibrate?.(15);
    act(handlers.hold ?? handlers.mark, endTap());
  };
  board.sheet.addEventListener(
    "touchstart",
    ({ touches: [first, second] }) => {
      endTap();
      spread = distance(first, second);
      if (first && !second) tap = { start: first, timer: setTimeout(hold, LONG_PRESS_MS) };
    },
    { passive: true },
  );
  board.sheet.addEventListener(
    "touchmove",
    (event) => {
      const [first, second] = event.touches;
      if (distance(first, tap?.start) > SLIP) endTap();
      if (!second || spread === 0) return;
      if (event.cancelable) event.preventDefault();
      board.zoom(distance(first, second) / spread);
      spread = distance(first, second);
    },
    { passive: false },
  );
  board.sheet.addEventListener("touchend", (event) => {
    // No mouse events are to follow.
    if (event.cancelable) event.preventDefault();
    act(handlers.press, endTap());
  });
  board.sheet.addEventListener("touchcancel", endTap);
}
