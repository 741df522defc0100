/** What the coach says of one game or of many. */

import type { Tally } from "demine/play";
import { paragraphs, seconds, table } from "./dom.js";

export function coaching({ patterns, advice }: Tally): HTMLElement[] {
  const rows = patterns.map(({ pattern, count, timeMs, errors }) => [
    pattern,
    count,
    seconds(count ? timeMs / count : null),
    errors,
  ]);
  return [
    ...paragraphs(advice.map((text) => ({ tone: "good", text }))),
    ...table("Where the time went", ["Pattern", "Times", "Seconds each", "Errors"], rows),
  ];
}
