import { type Position, SOLVED } from "./position";

/** Enough to take back every stroke of a painted cube. */
const MOST_KEPT = 200;

export interface Timeline {
  positions: Position[];
  now: number;
}

/** The positions that the cube has been in, and those that Undo has left behind. */
export class History implements Timeline {
  positions = [SOLVED];
  now = 0;

  get present(): Position {
    return this.positions[this.now];
  }

  /** For a change that is no step of its own, such as the next move of a lesson. */
  set present(position: Position) {
    this.positions[this.now] = position;
  }

  add(position: Position): void {
    this.positions = [...this.positions.slice(0, this.now + 1), position].slice(-MOST_KEPT);
    this.now = this.positions.length - 1;
  }

  canGo(steps: number): boolean {
    return this.now + steps >= 0 && this.now + steps < this.positions.length;
  }

  /** So many positions either side of the present. */
  near(most: number): Timeline {
    const first = Math.max(0, this.now - most);
    return { positions: this.positions.slice(first, this.now + most + 1), now: this.now - first };
  }
}
