// Cycles that are drawn by clicking stickers.

import type { Puzzle } from "../drawing/puzzle";

export class DrawnCycles {
  private cycles: number[][] = [[]];

  constructor(private readonly puzzle: Puzzle) {}

  get places(): number[] {
    return this.cycles.flat();
  }

  startAnother(): void {
    this.cycles.push([]);
  }

  /**
   * A second click takes a sticker out again. Another sticker of the first piece ends the cycle
   * there, which flips or twists it.
   */
  pick(place: number): void {
    if (this.places.includes(place)) {
      const without = this.cycles.map((cycle) => cycle.filter((other) => other !== place));
      this.cycles = without.filter((cycle) => cycle.length > 0);
      return;
    }
    const last = this.cycles.at(-1);
    const cycle = last && this.twistOf(last) === 0 ? last : [];
    const piece = this.pieceAt(place);
    const closes = cycle.length > 0 && this.pieceAt(cycle[0]) === piece;
    if (closes && this.puzzle.isFourDimensional)
      throw new Error("to twist a piece of this puzzle in its place, type the cycle");
    if (!closes && this.places.some((other) => this.pieceAt(other) === piece))
      throw new Error("that piece is in a cycle already: only the first may be clicked again");
    if (cycle !== last) this.cycles.push(cycle);
    cycle.push(place);
  }

  toString(): string {
    const texts = this.cycles
      .filter((cycle) => cycle.length > 0)
      .map((cycle) => {
        const twist = this.twistOf(cycle);
        const size = this.puzzle.placesOf(this.pieceAt(cycle[0])).length;
        const sign = twist > 1 && twist === size - 1 ? "-" : "+".repeat(twist);
        const names = cycle.map((place) => this.puzzle.stickers[place].name);
        return `(${names.slice(0, twist === 0 ? undefined : -1).join(" ")})${sign}`;
      });
    return texts.join(" ");
  }

  private pieceAt(place: number): number {
    return this.puzzle.stickers[place].piece;
  }

  /** How far clockwise from its first sticker a cycle ends, if that is on the same piece. */
  private twistOf(cycle: number[]): number {
    if (cycle.length < 2) return 0;
    const own = this.puzzle.placesOf(this.pieceAt(cycle[0]));
    const end = own.indexOf(cycle[cycle.length - 1]);
    return end < 0 ? 0 : (end - own.indexOf(cycle[0]) + own.length) % own.length;
  }
}
