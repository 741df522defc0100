/** The form that says what the next game is. */

import { type Dealing, type Difficulty, type Habits, type Preset, type Rules, TimedGame } from "demine/play";
import { field, find, on } from "./dom.js";
import { keepSettings, settings } from "./store.js";

const form = find<HTMLFormElement>("#dealing");
const fields = [...form.querySelectorAll<HTMLInputElement>("[name]")];
const isCheckbox = (one: HTMLInputElement): boolean => one.type === "checkbox";

export function dealing(): Dealing {
  const [preset, kind] = [field(form, "preset").value as Preset | "", field(form, "kind").value];
  const [rows, cols, mines] = ["rows", "cols", "mines"].map((name) => field(form, name).valueAsNumber);
  if (!preset && [rows, cols].some(Number.isNaN)) throw new Error("a custom board needs its rows and its columns");
  if (preset && kind === "kata") {
    // The kata draws its own number of mines.
    const { rows, cols } = TimedGame.deal({ preset }).state;
    return { rows, cols, rules: kind };
  }
  const isPuzzle = form.querySelector("optgroup :checked") !== null;
  return {
    ...(preset ? { preset } : { rows, cols, mines }),
    ...(isPuzzle ? { difficulty: kind as Difficulty } : { rules: kind as Rules }),
  };
}

export function habits(): Habits {
  return { questionMarks: field(form, "questionMarks").checked, automaticFlags: field(form, "automaticFlags").checked };
}

/** Everybody gets the same board on the same day, from this first step. */
export function dailyPuzzle(today = new Date()): { dealing: Dealing; start: [number, number] } {
  const seed = 10_000 * today.getFullYear() + 100 * (today.getMonth() + 1) + today.getDate();
  return { dealing: { preset: "intermediate", difficulty: "chain", seed }, start: [8, 8] };
}

/** Fills the form in as it was left. `deal` is called for a new game, and `adjust` when a field has changed. */
export function setUp(deal: () => unknown, adjust: (isAHabit: boolean) => unknown): void {
  const kept = settings();
  for (const one of fields.filter(({ name }) => name in kept)) {
    if (isCheckbox(one)) one.checked = kept[one.name] === true;
    else one.value = String(kept[one.name]);
  }
  const showSizes = (): void => void (find("#custom").hidden = field(form, "preset").value !== "");
  showSizes();
  on(form, "submit", deal);
  on(form, "change", ({ target }) => {
    showSizes();
    keepSettings(Object.fromEntries(fields.map((one) => [one.name, isCheckbox(one) ? one.checked : one.value])));
    return adjust(isCheckbox(target as HTMLInputElement));
  });
}
