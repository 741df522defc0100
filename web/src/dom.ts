/** Small helps with the document. Text always goes in as text. */

import type { Remark } from "demine/play";

export function find<T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T {
  const found = within.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function field(form: ParentNode, name: string): HTMLInputElement {
  return find(`[name="${name}"]`, form);
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Whatever goes wrong in `action` becomes a message. A cancelled call is no failure. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if ((error as Error)?.name !== "AbortError") tell(sentence((error as Error)?.message ?? String(error)));
  }
}

export function sentence(clause: string): string {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (clause.endsWith(".") ? "" : ".");
}

/** Shows a message until the next action, or takes it away. */
export function tell(message = ""): void {
  find("#notice").hidden = message === "";
  write("#notice p", message);
}

/** For screen readers alone. */
export function say(words: string): void {
  const spoken = find("#spoken");
  spoken.textContent = spoken.textContent === words ? `${words}\u00a0` : words;
}

export function on(
  target: string | Element,
  type: "click" | "change" | "input" | "submit",
  action: (event: Event) => unknown,
): void {
  const element = typeof target === "string" ? find(target) : target;
  element.addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    if (element.ariaDisabled === "true") return;
    tell();
    void attempt(() => action(event));
  });
}

export function onFile(selector: string, action: (file: File) => unknown): void {
  const input = find<HTMLInputElement>(selector);
  on(input, "change", () => {
    const file = input.files?.[0];
    input.value = "";
    return file && action(file);
  });
}

export function button(label: string, action: () => unknown): HTMLButtonElement {
  const made = make("button", { type: "button" }, label);
  on(made, "click", action);
  return made;
}

/** Text that is the same is left alone, as writing it would lay the page out again. */
export function write(selector: string, text: string): void {
  const element = find(selector);
  if (element.textContent !== text) element.textContent = text;
}

/** It keeps the focus, which a `disabled` button would lose. */
export function enable(selector: string, isEnabled: boolean): void {
  find(selector).ariaDisabled = String(!isEnabled);
}

export function isOn(selector: string): boolean {
  return find(selector).ariaPressed === "true";
}

export function turn(selector: string, toOn = !isOn(selector)): void {
  find(selector).ariaPressed = String(toOn);
}

export type Said = Remark | string | null | undefined | false;

export function paragraphs(remarks: Said[]): HTMLElement[] {
  const paragraph = (one: Remark | string): HTMLElement =>
    typeof one === "string" ? make("p", {}, one) : make("p", { className: one.tone }, one.text);
  return remarks.flatMap((one) => (one ? [paragraph(one)] : []));
}

/** What is the same is left alone, so that a screen reader does not repeat it. */
export function showRemarks(section: Element, remarks: Said[]): void {
  const [box, fresh] = [find(".remarks", section), paragraphs(remarks)];
  if (box.textContent !== fresh.map((one) => one.textContent).join("")) box.replaceChildren(...fresh);
}

export function table(caption: string, titles: string[], rows: (string | number)[][]): HTMLElement[] {
  const head = make("tr", {}, ...titles.map((title) => make("th", { scope: "col" }, title)));
  const body = rows.map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, String(cell)))));
  return rows.length
    ? [make("table", {}, make("caption", {}, caption), make("thead", {}, head), make("tbody", {}, ...body))]
    : [];
}

export function seconds(milliseconds: number | null): string {
  return milliseconds === null ? "–" : (milliseconds / 1000).toFixed(2);
}

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function when(time: number): string {
  return Math.abs(time) <= 8.64e15 ? dates.format(time) : "–";
}

export function download(name: string, content: Uint8Array | string): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  if (file.size > 200 << 20) throw new Error("a file has at most 200 MiB");
  return new Uint8Array(await file.arrayBuffer());
}
