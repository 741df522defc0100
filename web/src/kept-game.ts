/** A game on the table, and its record in the store, which another tab may have too. */

import { type Remark, TimedGame } from "demine/play";
import { Jobs } from "./jobs.js";
import * as store from "./store.js";

/** None of these is ever cancelled. */
const jobs = new Jobs();

export class KeptGame {
  /** That of its record when this tab last wrote or read that. */
  #revision?: string;

  constructor(
    public timed: TimedGame,
    public id = store.newId(),
  ) {}

  /** The id of a daily puzzle begins with its day. */
  get name(): string {
    const day = /^daily-(\d{4})(\d\d)(\d\d)/.exec(this.id)?.slice(1);
    return day ? `the daily puzzle of ${day.join("-")}` : this.timed.state.name;
  }

  static open(record: store.LeftGame): KeptGame {
    const game = new KeptGame(TimedGame.restore(record.saved), record.id);
    game.#revision = record.revision;
    return game;
  }

  /** Takes over what another tab has played or the time that it has spent, and tells whether there was any. */
  catchUp(): boolean {
    const record = store.leftGame(this.id);
    const kept = record && TimedGame.restore(record.saved);
    if (!kept || (record.revision === this.#revision && kept.timeMs <= this.timed.timeMs)) return false;
    [this.timed, this.#revision] = [kept, record.revision];
    return true;
  }

  /** After a change. If another tab has changed or ended the game meanwhile, this one goes on as a game of its own. */
  keep(): void {
    if (store.leftGame(this.id)?.revision !== this.#revision) {
      this.id = store.newId();
      this.timed.noteSeen();
    }
    const { isUnderWay, openCells, status } = this.timed.state;
    if (isUnderWay || openCells > 0 || status !== "playing") this.#write(store.newId());
    else this.#forget();
  }

  /** When only its time has changed. */
  keepTime(): void {
    if (this.#revision && store.leftGame(this.id)?.revision === this.#revision) this.#write(this.#revision);
  }

  /** Its replay, as an EVF file. */
  record(): Promise<Uint8Array> {
    return jobs.call("record", this.timed.save());
  }

  /** Moves a game that has ended among the finished ones, and says how its time ranks. */
  async finish(): Promise<{ replay: Uint8Array; ranking?: Remark }> {
    const [{ name }, { status, ranksAs, openCells }] = [this, this.timed.state];
    const [id, revision, timed] = [
      `${this.id}-${status}-${openCells}`,
      this.#revision,
      TimedGame.restore(this.timed.save()),
    ];
    const replay = await this.record();
    const earlier = ranksAs ? (await store.finishedGames()).filter((other) => other.id !== id) : [];
    await store.keepFinishedGames([{ id, name, played: Date.now(), status, timeMs: timed.timeMs, ranksAs, replay }]);
    if (this.#revision === revision) this.#forget();
    return {
      replay,
      ranking:
        status === "won" ? timed.ranking(store.bestTimes(earlier).get(ranksAs ?? "")?.timeMs ?? null) : undefined,
    };
  }

  #write(revision: string): void {
    store.keepLeftGame({
      id: this.id,
      name: this.name,
      played: Date.now(),
      revision,
      saved: this.timed.save(),
    });
    this.#revision = revision;
  }

  #forget(): void {
    store.forgetLeftGame(this.id);
    this.#revision = undefined;
  }
}
